#pragma once

// Looking up what a scenario names in what the program contains.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "cli/simulator/program_set.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/gsg.h"

namespace gsg::cli {

using NameList = std::vector<std::string_view>;

NameList names_of(gsg_names names);
NameList names_of(gsg_ports ports);
NameList event_names(const gsg_program_info& info);
NameList node_type_names(const gsg_program_info& info);
NameList leaf_state_paths(const gsg_program_info& info);
/// What one of those gives for any of the programs, each once.
NameList names_in_all(const ProgramSet& programs, NameList (*names_in)(const gsg_program_info&));

/// Reports that there is no `what`, such as "event", of that name, and suggests some `names`.
void report_unknown(std::string_view name, compiler::Span where, const NameList& names,
                    std::string_view what, compiler::Diagnostics& diagnostics);
/// Gives the index of `name`, or reports it as unknown.
std::optional<std::uint32_t> look_up(std::string_view name, compiler::Span where,
                                     const NameList& names, std::string_view what,
                                     compiler::Diagnostics& diagnostics);

}  // namespace gsg::cli
