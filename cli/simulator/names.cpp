#include "cli/simulator/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <string>

#include "cli/simulator/codes.hpp"
#include "gsg/isolation.hpp"

namespace gsg::cli {

NameList names_of(gsg_names names) {
  return {names.at, names.at + names.count};
}

NameList names_of(gsg_ports ports) {
  NameList names;
  for (const gsg_port& port : std::span(ports.at, ports.count)) {
    names.emplace_back(port.name);
  }
  return names;
}

NameList event_names(const gsg_program_info& info) {
  NameList names;
  for (const gsg_event_info& event : std::span(info.events, info.event_count)) {
    names.emplace_back(event.name);
  }
  return names;
}

NameList node_type_names(const gsg_program_info& info) {
  NameList names;
  for (const gsg_node_info& node : std::span(info.nodes, info.node_count)) {
    names.emplace_back(node.own.name);
  }
  return names;
}

NameList leaf_state_paths(const gsg_program_info& info) {
  NameList paths;
  for (const gsg_state_info& state : std::span(info.states, info.state_count)) {
    if (state.is_leaf) {
      paths.emplace_back(state.path);
    }
  }
  return paths;
}

NameList names_in_all(const ProgramSet& programs, NameList (*names_in)(const gsg_program_info&)) {
  NameList names;
  for (const NamedProgram& named : programs.all) {
    for (const std::string_view name : names_in(named.program->info())) {
      if (std::ranges::count(names, name) == 0) {
        names.push_back(name);
      }
    }
  }
  return names;
}

void report_unknown(std::string_view name, compiler::Span where, const NameList& names,
                    std::string_view what, compiler::Diagnostics& diagnostics) {
  constexpr std::size_t most_listed = 12;
  NameList written = names;
  std::erase_if(written,
                [](std::string_view known) { return known.starts_with(compiler::wrapper_prefix); });
  std::string advice = compiler::suggest(name, written);
  if (advice.empty() && !written.empty() && written.size() <= most_listed) {
    advice = fmt::format("; choose from '{}'", fmt::join(written, "', '"));
  }
  diagnostics.report(codes::unknown_scenario_name, where,
                     fmt::format("there is no {} '{}'{}", what, name, advice));
}

std::optional<std::uint32_t> look_up(std::string_view name, compiler::Span where,
                                     const NameList& names, std::string_view what,
                                     compiler::Diagnostics& diagnostics) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) {
    return static_cast<std::uint32_t>(found - names.begin());
  }
  report_unknown(name, where, names, what, diagnostics);
  return std::nullopt;
}

}  // namespace gsg::cli
