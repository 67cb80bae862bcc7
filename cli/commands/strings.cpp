#include "cli/commands/strings.hpp"

#include <ostream>
#include <set>
#include <string_view>

#include "cli/simulator/plain_value.hpp"
#include "gsg/compiler.hpp"

namespace gsg::cli {

ExitStatus execute(const StringsCommand& command, const Console& console) {
  // Checking would also take a system, and find no texts in it, since only a graph is translated.
  const compiler::Compilation compilation = compiler::compile_file(command.file);
  console.report(compilation.diagnostics);
  if (!compilation.succeeded) {
    return ExitStatus::Failure;
  }
  NamedValues texts;
  std::set<std::string_view> keys;
  for (const compiler::KeyedText& text : compilation.texts) {
    if (keys.insert(text.key).second) {
      texts.push_back({text.key, {text.text}});
    }
  }
  console.out << to_json({texts}, true) << '\n';
  return ExitStatus::Success;
}

}  // namespace gsg::cli
