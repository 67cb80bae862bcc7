#include "cli/commands/import.hpp"

#include <filesystem>
#include <ostream>

#include "cli/output_file.hpp"
#include "cli/output_rule.hpp"
#include "gsg/import.hpp"

namespace gsg::cli {

ExitStatus execute(const ImportCommand& command, const Console& console) {
  if (!compiler::is_importable(command.file)) {
    return console.usage_error(
        "import takes a .gltf, .glb, .scxml, .yarn or .yarnproject file, not '" + command.file +
        "'");
  }
  if (compiler::is_importable(command.output) || command.output.ends_with(".json")) {
    return console.usage_error("import writes YAML, so -o names a .yaml file");
  }
  compiler::Import imported =
      compiler::import_file(command.file, {.system = command.system}, command.output);
  DiagnosticList& diagnostics = imported.checked.diagnostics;
  if (command.output.empty()) {
    console.out << imported.yaml;
  } else if (imported.checked.succeeded) {
    // What `import` printed has no stamp, so a copy of that is known only by being the same.
    std::error_code ignored;
    const bool is_same = std::filesystem::is_regular_file(command.output, ignored) &&
                         compiler::read_from_disk(command.output) == imported.yaml;
    const auto clash = find_output_clash(
        {{OutputKind::ImportedGraph, command.output, "the imported graph"}}, {command.file});
    if (clash && !is_same) {
      return console.usage_error(*clash);
    }
    write_file(command.output, with_import_stamp(imported.yaml), diagnostics);
  }
  console.report(diagnostics);
  return success_if(!has_errors(diagnostics));
}

}  // namespace gsg::cli
