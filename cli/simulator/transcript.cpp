#include "cli/simulator/transcript.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <vector>

#include "cli/simulator/encoding.hpp"
#include "gsg/diagnostics.hpp"

namespace gsg::cli {
namespace {

bool has_text_input(const gsg_port_set& ports) {
  return std::ranges::any_of(std::span(ports.inputs.at, ports.inputs.count),
                             [](const gsg_port& port) { return port.type->kind == GSG_TEXT; });
}

bool node_speaks(const gsg_node_info& node) {
  return has_text_input(node.own) ||
         std::ranges::any_of(std::span(node.multiports, node.multiport_count), has_text_input);
}

/// Gives the value as a player would read it: without quotes, and "" if it is empty.
std::string as_words(const PlainValue& value) {
  if (const auto* text = std::get_if<std::string>(&value.content)) {
    std::vector<std::string> lines;
    for (std::size_t start = 0; start < text->size();) {
      const std::size_t end = std::min(text->find('\n', start), text->size());
      lines.push_back(compiler::printable(text->substr(start, end - start)));
      start = end + 1;
    }
    return fmt::to_string(fmt::join(lines, "\n"));
  }
  return std::holds_alternative<std::monostate>(value.content) ? "" : to_text(value);
}

/// Names a table's row by its first column if that is a string or text, and otherwise by its key.
std::string row_name(const PlainValue& key, const gsg_type& type, const Program& program) {
  const auto* row = std::get_if<std::string>(&key.content);
  const std::uint32_t table = gsg_find_table(program.loaded.get(), type.name);
  gsg_value cell{};
  const bool is_named =
      row != nullptr &&
      gsg_get_cell(program.loaded.get(), table, gsg_find_name(type.values, row->c_str()), 0,
                   &cell) == GSG_OK &&
      (cell.kind == GSG_TEXT || cell.kind == GSG_STRING);
  const std::string name =
      is_named ? as_words(decode(cell, *program.info().tables[table].columns.at[0].type)) : "";
  // Only the graph can work out the holes of a name.
  return is_named && name.find('{') == std::string::npos ? name : as_words(key);
}

/// The input that has the name of a key input's row, as SpeakerName has for Speaker; or GSG_NONE.
std::uint32_t input_that_names(gsg_ports ports, const gsg_port& key) {
  return key.type->kind == GSG_KEY ? gsg_find_port(ports, fmt::format("{}Name", key.name).c_str())
                                   : GSG_NONE;
}

std::string said_by(gsg_ports ports, const NamedValues& inputs) {
  std::vector<std::string> texts;
  for (std::uint32_t index = 0; index < ports.count; ++index) {
    std::string text = as_words(inputs[index].value);
    const bool is_name = std::ranges::any_of(
        std::span(ports.at, ports.count),
        [&](const gsg_port& key) { return input_that_names(ports, key) == index; });
    if (ports.at[index].type->kind == GSG_TEXT && !text.empty() && !is_name) {
      texts.push_back(std::move(text));
    }
  }
  return fmt::to_string(fmt::join(texts, "\n"));
}

std::string describe_deed(const CallRecord& call, const Program& program) {
  std::vector<std::string> parts;
  for (std::uint32_t index = 0; index < call.inputs.size(); ++index) {
    const gsg_type& type = *call.type->own.inputs.at[index].type;
    const PlainValue& value = call.inputs[index].value;
    std::string part = type.kind == GSG_KEY ? row_name(value, type, program) : as_words(value);
    if (!part.empty()) {
      parts.push_back(std::move(part));
    }
  }
  return fmt::format("[{}{}{}]", call.type->own.name, parts.empty() ? "" : ": ",
                     fmt::join(parts, ", "));
}

}  // namespace

bool speaks_to_player(const ProgramSet& programs) {
  const auto waits_and_speaks = [](const gsg_node_info& node) {
    return node.kind == GSG_NODE_LATENT && node_speaks(node);
  };
  return std::ranges::any_of(programs.all, [&](const NamedProgram& named) {
    const gsg_program_info& info = named.program->info();
    return std::ranges::any_of(std::span(info.nodes, info.node_count), waits_and_speaks);
  });
}

Speech speech_of(const CallRecord& call, const Program& program) {
  const gsg_ports ports = call.type->own.inputs;
  const std::string words = said_by(ports, call.inputs);
  for (std::uint32_t index = 0; index < ports.count && !words.empty(); ++index) {
    if (ports.at[index].type->kind == GSG_KEY) {
      const std::uint32_t named = input_that_names(ports, ports.at[index]);
      const std::string name =
          named != GSG_NONE ? as_words(call.inputs[named].value)
                            : row_name(call.inputs[index].value, *ports.at[index].type, program);
      return {name, words};
    }
  }
  return {"", words};
}

std::string spoken_line(const CallRecord& call, const Program& program) {
  const auto [speaker, words] = speech_of(call, program);
  return speaker.empty() ? words : fmt::format("{}: {}", speaker, words);
}

std::string option_label(const Option& option) {
  std::string text = said_by(option.ports->inputs, option.inputs);
  if (!text.empty()) {
    return text;
  }
  return option.inputs.empty() ? option.id : as_words(option.inputs.front().value);
}

std::string stage_direction(const Record& record, const Program& program) {
  if (const auto* call = std::get_if<CallRecord>(&record.what)) {
    const bool begins = call->phase == GSG_PHASE_CALL || call->phase == GSG_PHASE_START;
    const bool is_deed = begins && !is_data_call(*call) && !node_speaks(*call->type) &&
                         call->type->multiport_count == 0;
    return is_deed ? describe_deed(*call, program) : "";
  }
  if (const auto* log = std::get_if<LogRecord>(&record.what)) {
    return fmt::format("[Log: {}]", compiler::printable(log->message));
  }
  if (error_name(record).empty()) {
    return "";
  }
  return fmt::format("[{}{}{}: {}]", error_name(record) == "fault" ? "Fault" : "Error",
                     record.label.empty() ? "" : " in ", record.label, error_text(record));
}

}  // namespace gsg::cli
