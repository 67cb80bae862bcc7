// What an editor does: compiles text that is not saved, marks its mistakes, and previews it.

#include <gsg/compiler.hpp>
#include <gsg/gsg.hpp>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace {

using Buffers = std::map<std::string, std::string>;

gsg::compiler::Compilation compile(const std::string& graph, const Buffers& unsaved) {
  gsg::compiler::CompileOptions options;
  options.reader = [&](const std::string& path) -> std::optional<std::string> {
    const auto buffer = unsaved.find(path);
    return buffer == unsaved.end() ? gsg::compiler::read_from_disk(path) : buffer->second;
  };
  gsg::compiler::Compilation result = gsg::compiler::compile_file(graph, options);
  for (const gsg::compiler::Diagnostic& found : result.diagnostics) {
    std::cout << "Line " << found.position.line << ": " << found.message << '\n';
  }
  return result;
}

void preview(const gsg::Bytes& bytecode) {
  gsg::Host host;
  host.fallback = [](gsg::Call& /*call*/) { return gsg::done; };
  host.on_log = [](gsg::InstanceView /*instance*/, std::string_view message) {
    std::cout << message << '\n';
  };
  gsg::Instance instance(*gsg::Program::load(bytecode, host));
  if (const gsg::Status started = instance.start(); !started) {
    std::cout << started.message() << '\n';
  }
}

}  // namespace

int main() {
  const std::string start = "system: flow\nvariables: {name: Ada}\nnodes:\n";
  for (const char* typed :
       {"  begin: {type: OnStart, Output: {type: Log, Message: 'Hello, {nane}'}}",
        "  begin: {type: OnStart, Output: {type: Log, Message: 'Hello, {name}'}}"}) {
    const gsg::compiler::Compilation result = compile("new.yaml", {{"new.yaml", start + typed}});
    if (result.succeeded) {
      preview(result.bytecode);
    }
  }
}
