#include "cli/commands/schema.hpp"

#include <ostream>

#include "cli/output_file.hpp"
#include "cli/output_rule.hpp"
#include "cli/simulator/plain_value.hpp"
#include "gsg/json_schema.hpp"

namespace gsg::cli {
namespace {

PlainValue schema_leaf(const compiler::Tree& tree) {
  if (const auto flag = compiler::to_bool(tree); flag && !tree.quoted) {
    return {*flag};
  }
  if (const auto number = compiler::to_integer(tree); number && !tree.quoted) {
    return {*number};
  }
  return {tree.text};
}

}  // namespace

ExitStatus execute(const SchemaCommand& command, const Console& console) {
  const bool is_for_graphs = command.file_kind == "graph";
  if (is_for_graphs == command.system.empty()) {
    return console.usage_error(
        "schema takes either a SYSTEM, such as flow, or '--for system' or '--for scenario'");
  }
  if (!command.output.empty() && !command.output.ends_with(".json")) {
    return console.usage_error("schema writes JSON, so -o names a .json file");
  }
  if (const auto clash = find_output_clash({{OutputKind::Schema, command.output, "the schema"}})) {
    return console.usage_error(*clash);
  }
  compiler::GraphSchema result;
  if (is_for_graphs) {
    result = compiler::graph_schema(command.system);
  } else {
    result.schema =
        command.file_kind == "system" ? compiler::system_schema() : compiler::scenario_schema();
  }
  if (result.schema) {
    const std::string json = to_json(from_tree(*result.schema, schema_leaf), true) + '\n';
    if (command.output.empty()) {
      console.out << json;
    } else {
      write_file(command.output, json, result.diagnostics);
    }
  }
  console.report(result.diagnostics);
  return success_if(!has_errors(result.diagnostics));
}

}  // namespace gsg::cli
