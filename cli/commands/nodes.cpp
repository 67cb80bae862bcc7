#include "cli/commands/nodes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <ostream>
#include <string_view>
#include <vector>

#include "gsg/catalogue.hpp"

namespace gsg::cli {
namespace {

using compiler::FunctionEntry;
using compiler::NodeEntry;
using compiler::PortEntry;
using compiler::PortGroup;

/// So that `smooth_step` finds SmoothStep.
std::string searchable(std::string_view text) {
  std::string folded;
  for (const char letter : text) {
    if (letter != '_') {
      folded += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
  }
  return folded;
}

std::string port_summary(const PortEntry& port) {
  return fmt::format("{}{}{}{}{}", port.name, port.type.empty() ? "" : ": ", port.type,
                     port.default_value.empty() ? "" : " = ", port.default_value);
}

std::string port_summaries(const std::vector<PortEntry>& ports) {
  std::vector<std::string> summaries;
  std::ranges::transform(ports, std::back_inserter(summaries), port_summary);
  return fmt::format("{}", fmt::join(summaries, ", "));
}

std::string node_line(const NodeEntry& node) {
  std::vector<PortEntry> inputs = node.own.inputs;
  for (const PortGroup& list : node.lists) {
    inputs.push_back({.name = list.name, .type = "list"});
  }
  std::vector<PortEntry> results = node.own.triggers;
  results.insert(results.end(), node.own.outputs.begin(), node.own.outputs.end());
  return fmt::format("{}({}){}{}\n", node.own.name, port_summaries(inputs),
                     results.empty() ? "" : " -> ", port_summaries(results));
}

std::string port_lines(const PortGroup& group, std::string_view indent) {
  std::string text;
  const auto add = [&](std::string_view role, const PortEntry& port, bool is_optional) {
    const std::string summary = port_summary(port) + (is_optional ? " (optional)" : "");
    text += port.doc.empty() ? fmt::format("{}{:8} {}\n", indent, role, summary)
                             : fmt::format("{}{:8} {:26} {}\n", indent, role, summary, port.doc);
  };
  for (const PortEntry& port : group.inputs) {
    add("input", port, !port.required && port.default_value.empty());
  }
  for (const PortEntry& port : group.triggers) {
    add("trigger", port, false);
  }
  for (const PortEntry& port : group.outputs) {
    add("output", port, false);
  }
  return text;
}

std::string node_in_full(const NodeEntry& node) {
  std::string text = fmt::format("{} ({} node{}{})\n", node.own.name, node.kind,
                                 node.system.empty() ? "" : " of ", node.system);
  if (!node.doc.empty()) {
    text += fmt::format("  {}\n", node.doc);
  }
  if (!node.pins.empty()) {
    text += fmt::format("  {:8} {}\n", "pins", fmt::join(node.pins, ", "));
  }
  text += port_lines(node.own, "  ");
  for (const PortGroup& list : node.lists) {
    text += fmt::format("  each of {}:\n{}", list.name, port_lines(list, "    "));
  }
  return text;
}

std::string function_in_full(const FunctionEntry& function) {
  std::string text =
      fmt::format("{} (function{}{}{}{})\n", compiler::signature_of(function),
                  function.owner.empty() ? "" : " of ", function.owner,
                  function.node_type.empty() ? "" : ", and the data node ", function.node_type);
  if (!function.doc.empty()) {
    text += fmt::format("  {}\n", function.doc);
  }
  return function.takes.empty() ? text : text + fmt::format("  It takes {}.\n", function.takes);
}

void list_everything(const compiler::Catalogue& catalogue, std::ostream& out) {
  std::string current;
  const auto begin_section = [&](const std::string& heading) {
    if (heading != current) {
      out << (current.empty() ? "" : "\n") << heading << '\n';
      current = heading;
    }
  };
  for (const NodeEntry& node : catalogue.nodes) {
    begin_section(node.system.empty() ? "Nodes: " + node.category : "Nodes of " + node.system);
    out << "  " << node_line(node);
  }
  for (const FunctionEntry& function : catalogue.functions) {
    begin_section(function.owner.empty() ? "Functions: " + function.category
                                         : "Functions of " + function.owner);
    out << "  " << compiler::signature_of(function) << '\n';
  }
}

/// The entries with the word in their names, or failing those, anywhere in their descriptions.
std::vector<std::string> search_catalogue(const compiler::Catalogue& catalogue,
                                          const std::string& word) {
  std::vector<std::string> by_name;
  std::vector<std::string> by_description;
  const auto consider = [&, wanted = searchable(word)](const std::string& name,
                                                       const std::string& description) {
    if (searchable(name).find(wanted) != std::string::npos) {
      by_name.push_back(description);
    } else if (searchable(description).find(wanted) != std::string::npos) {
      by_description.push_back(description);
    }
  };
  for (const NodeEntry& node : catalogue.nodes) {
    consider(node.own.name, node_in_full(node));
  }
  for (const FunctionEntry& function : catalogue.functions) {
    consider(function.name, function_in_full(function));
  }
  return by_name.empty() ? by_description : by_name;
}

std::string suggest_entry(const compiler::Catalogue& catalogue, const std::string& word) {
  std::vector<std::string_view> names;
  names.reserve(catalogue.nodes.size() + catalogue.functions.size());
  for (const NodeEntry& node : catalogue.nodes) {
    names.emplace_back(node.own.name);
  }
  for (const FunctionEntry& function : catalogue.functions) {
    names.emplace_back(function.name);
  }
  return compiler::suggest(word, names);
}

}  // namespace

ExitStatus execute(const NodesCommand& command, const Console& console) {
  const std::vector<std::string> systems = compiler::built_in_systems();
  const bool is_built_in = std::ranges::count(systems, command.system) > 0;
  const bool is_path = std::filesystem::path(command.system).has_extension();
  if (!is_built_in && !is_path && !command.word.empty()) {
    return console.usage_error(fmt::format("there is no system '{}'; give a file, or one of {}",
                                           command.system, fmt::join(systems, ", ")));
  }
  const bool has_system = is_built_in || is_path;
  const std::string& word = has_system ? command.word : command.system;
  const compiler::Catalogue catalogue =
      has_system ? compiler::catalogue_of(command.system) : compiler::full_catalogue();
  console.report(catalogue.diagnostics);
  if (has_errors(catalogue.diagnostics)) {
    return ExitStatus::Failure;
  }
  if (word.empty()) {
    list_everything(catalogue, console.out);
    return ExitStatus::Success;
  }
  const std::vector<std::string> found = search_catalogue(catalogue, word);
  if (found.empty()) {
    console.err << fmt::format("gsgc: no node type or function mentions '{}'{}\n", word,
                               suggest_entry(catalogue, word));
  }
  console.out << fmt::format("{}", fmt::join(found, "\n"));
  return success_if(!found.empty());
}

}  // namespace gsg::cli
