#include "cli/commands/import.hpp"

#include <ostream>

#include "cli/output_file.hpp"
#include "gsg/import.hpp"

namespace gsg::cli {

ExitStatus execute(const ImportCommand& command, const Console& console) {
  if (!compiler::is_importable(command.file)) {
    return console.usage_error("import takes a .gltf, .glb or .scxml file, not '" + command.file +
                               "'");
  }
  if (compiler::is_importable(command.output) || command.output.ends_with(".json")) {
    return console.usage_error("import writes YAML, so -o names a .yaml file");
  }
  compiler::Import imported = compiler::import_file(command.file);
  DiagnosticList& diagnostics = imported.checked.diagnostics;
  if (command.output.empty()) {
    console.out << imported.yaml;
  } else if (imported.checked.succeeded) {
    write_file(command.output, imported.yaml, diagnostics);
  }
  console.report(diagnostics);
  return success_if(!has_errors(diagnostics));
}

}  // namespace gsg::cli
