#include "cli/header/header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "cli/header/macros.hpp"
#include "cli/header/spelling.hpp"
#include "cli/header/system_part.hpp"
#include "cli/header/types.hpp"
#include "gsg/cpp/contract.hpp"
#include "gsg/cpp/enums.hpp"
#include "gsg/world.h"

namespace gsg::cli::header {
namespace {

// No name from the graph goes into a comment, where it could end the comment or the line.
constexpr std::string_view header_outline =
    R"(// Written by gsgc compile --header. Edit the graph, not this file.
// NOLINTBEGIN
// clang-format off
#pragma once

#include "gsg/{}.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

{}// NOLINTEND
)";

constexpr std::string_view declarations_outline =
    R"({definitions}// The headers of all of a system's graphs share this part, so one class serves them all.
#ifndef GSG_SYSTEM_{hash:016X}
#define GSG_SYSTEM_{hash:016X}
namespace gsg::system_{hash:016x} {{

{system}
}}
#endif

namespace {name} {{

using Nodes = gsg::system_{hash:016x}::Nodes;
namespace triggers = gsg::system_{hash:016x}::triggers;
namespace pins = gsg::system_{hash:016x}::pins;

namespace enums {{
using namespace gsg::system_{hash:016x}::enums;
{enums}}}

namespace structs {{
using namespace gsg::system_{hash:016x}::structs;
{structs}}}

{ids}{rows}{contract}
/// Each refuses bytecode that does not fit this header, with GSG_ERROR_HEADER.
inline gsg::Result<gsg::Program> load(const gsg::Bytes& bytes, const gsg::Host& host = {{}}) {{
  return gsg::Program::load(bytes, host, contract);
}}
inline gsg::Result<gsg::Program> load_file(const std::string& path, const gsg::Host& host = {{}}) {{
  return gsg::Program::load_file(path, host, contract);
}}

}}
)";

/// Ids of one sort, in the program's order.
struct IdGroup {
  std::string_view name_space;
  std::vector<std::string> names;
  std::vector<std::string> types;

  void add(const char* name, std::string type) {
    names.emplace_back(name);
    types.push_back(std::move(type));
  }

  std::string write() const {
    const std::vector<std::string> words = identifiers(names);
    const std::vector<std::string> seconds = second_spellings(words);
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
      text += fmt::format("inline constexpr gsg::{} {}{{{}, {}}};\n", types[i], words[i],
                          literal(names[i]), i);
      if (!seconds[i].empty()) {
        text += fmt::format("inline constexpr auto {} = {};\n", seconds[i], words[i]);
      }
    }
    return text.empty() ? text : fmt::format("namespace {} {{\n{}}}\n\n", name_space, text);
  }
};

std::string write_ids(const gsg_program_info& info, const std::vector<gsg_port>& shared_variables,
                      const Types& types) {
  IdGroup shared{"shared"};
  for (const gsg_port& port : shared_variables) {
    shared.add(port.name, fmt::format("Shared<{}>", types.spell(*port.type)));
  }
  IdGroup variables{"variables"};
  for (const gsg_port& port : std::span(info.variables.at, info.variables.count)) {
    variables.add(port.name, fmt::format("Variable<{}>", types.spell(*port.type)));
  }
  IdGroup outputs{"outputs"};
  for (const gsg_port& port : std::span(info.outputs.at, info.outputs.count)) {
    outputs.add(port.name, fmt::format("Output<{}>", types.spell(*port.type)));
  }
  IdGroup events{"events"};
  for (const gsg_event_info& event : std::span(info.events, info.event_count)) {
    std::vector<std::string> fields;
    for (const gsg_port& field : std::span(event.fields.at, event.fields.count)) {
      fields.push_back(
          fmt::format("{} /* {} */", types.spell(*field.type), identifier(field.name)));
    }
    events.add(event.name, fmt::format("Event<{}>", fmt::join(fields, ", ")));
  }
  IdGroup states{"states"};
  for (const gsg_state_info& state : std::span(info.states, info.state_count)) {
    states.add(state.path, "State");
  }
  IdGroup graphs{"graphs"};
  for (const char* graph : std::span(info.graphs.at, info.graphs.count)) {
    if (*graph != '\0') {
      graphs.add(graph, "Graph");
    }
  }
  return variables.write() + shared.write() + outputs.write() + events.write() + states.write() +
         graphs.write();
}

std::string write_keys(const gsg_table_info& table) {
  const std::vector<std::string> names = names_in(table.rows);
  const std::vector<std::string> words = identifiers(names);
  const std::vector<std::string> seconds = second_spellings(words);
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    text += fmt::format("inline constexpr gsg::Key {} = gsg::Key::named({}, {}, {});\n", words[i],
                        literal(table.name), literal(names[i]), i);
    if (!seconds[i].empty()) {
      text += fmt::format("inline constexpr gsg::Key {} = {};\n", seconds[i], words[i]);
    }
  }
  return text;
}

std::string write_rows(std::span<const gsg_table_info> tables) {
  std::vector<std::string> names;
  for (const gsg_table_info& table : tables) {
    names.emplace_back(table.name);
  }
  const std::vector<std::string> words = identifiers(names);
  const std::vector<std::string> seconds = second_spellings(words);
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    text += fmt::format("namespace {} {{\n{}}}\n", words[i], write_keys(tables[i]));
    if (!seconds[i].empty()) {
      text += fmt::format("namespace {} = {};\n", seconds[i], words[i]);
    }
  }
  return text.empty() ? text : fmt::format("namespace rows {{\n{}}}\n\n", text);
}

std::string write_contract(const gsg_program_info& info, gsg_ports shared,
                           const std::string& native) {
  const detail::Terms terms = detail::terms_of(info, shared);
  std::string rows;
  for (const auto& [subject, definition] : terms) {
    rows += fmt::format("  {{{}, {}}},\n", literal(subject), literal(definition));
  }
  const std::string table =
      terms.empty() ? "" : fmt::format("inline constexpr gsg::Term terms[] = {{\n{}}};\n", rows);
  return fmt::format("{}inline constexpr gsg::Contract contract{{{}, {}, {}, {}}};\n", table,
                     terms.empty() ? "nullptr" : "terms", terms.size(),
                     shared.count == 0 ? "nullptr" : "gsg_program_shared",
                     native.empty() ? "nullptr" : "&::" + native);
}

}  // namespace

std::string default_namespace(const std::string& graph_path) {
  return identifier(std::filesystem::path(graph_path).stem().string() + "_graph");
}

std::string write_header(const gsg_program& program, const std::string& name_space,
                         const std::string& native, const ExtraInputs& extras) {
  gsg_program_info info = *gsg_program_describe(&program);
  info.variables.count -= info.private_variable_count;
  const std::span tables(info.tables, info.table_count);
  Types types;
  const std::string system = write_system_part(info, extras, types);
  std::vector<gsg_ports> ports{info.variables, info.outputs};
  for (const gsg_event_info& event : std::span(info.events, info.event_count)) {
    ports.push_back(event.fields);
  }
  for (const gsg_table_info& table : tables) {
    ports.push_back(table.columns);
  }
  const std::vector<gsg_port> shared = detail::shared_ports(program, gsg_program_shared);
  const gsg_ports shared_view{shared.data(), static_cast<std::uint32_t>(shared.size())};
  ports.push_back(shared_view);
  const Types::ShortNames defined = types.define(ports);
  const std::string declarations = fmt::format(
      declarations_outline, fmt::arg("hash", hash_name(system)), fmt::arg("system", system),
      fmt::arg("name", name_space), fmt::arg("definitions", types.definitions()),
      fmt::arg("enums", defined.enums), fmt::arg("structs", defined.structs),
      fmt::arg("rows", write_rows(tables)), fmt::arg("ids", write_ids(info, shared, types)),
      fmt::arg("contract", write_contract(info, shared_view, native)));
  const std::string declared =
      native.empty() ? "" : fmt::format("extern \"C\" const gsg_native {};\n\n", native);
  return fmt::format(header_outline, shared.empty() ? "gsg" : "world",
                     declared + with_macros_hidden(declarations));
}

}  // namespace gsg::cli::header
