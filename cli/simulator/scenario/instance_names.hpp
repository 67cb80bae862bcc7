#pragma once

// How a scenario names the programs and instances of a world.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/simulator/census.hpp"
#include "gsg/tree.hpp"

namespace gsg::cli {

/// The program of each instance that a `create` step names.
using GivenNames = std::map<std::string, std::uint32_t>;

/// The programs that have this stem. If there are none, it reports that.
std::vector<std::uint32_t> find_programs(std::string_view stem, compiler::Span where,
                                         const ProgramSet& programs,
                                         compiler::Diagnostics& diagnostics);
/// The same, where the stem must be that of only one.
std::optional<std::uint32_t> find_one_program(std::string_view stem, compiler::Span where,
                                              const ProgramSet& programs,
                                              compiler::Diagnostics& diagnostics);

/// Reads a given name, or `wolf#2` for the second wolf that was made, or `wolf` for the first.
std::optional<InstanceName> read_instance_name(const compiler::Tree& written,
                                               const ProgramSet& programs, const GivenNames& given,
                                               compiler::Diagnostics& diagnostics);

}  // namespace gsg::cli
