#include "cli/simulator/scenario/instance_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/simulator/codes.hpp"
#include "cli/simulator/names.hpp"
#include "cli/simulator/numbers.hpp"

namespace gsg::cli {

std::vector<std::uint32_t> find_programs(std::string_view stem, compiler::Span where,
                                         const ProgramSet& programs,
                                         compiler::Diagnostics& diagnostics) {
  std::vector<std::uint32_t> found = programs.with_stem(stem);
  if (found.empty()) {
    const std::vector<std::string> known = programs.short_names();
    report_unknown(stem, where, {known.begin(), known.end()}, "graph with the stem", diagnostics);
  }
  return found;
}

std::optional<std::uint32_t> find_one_program(std::string_view stem, compiler::Span where,
                                              const ProgramSet& programs,
                                              compiler::Diagnostics& diagnostics) {
  if (const std::optional<std::uint32_t> named = programs.find_name(stem)) {
    return named;
  }
  const std::vector<std::uint32_t> found = find_programs(stem, where, programs, diagnostics);
  if (found.size() > 1) {
    NameList names;
    for (const std::uint32_t index : found) {
      names.emplace_back(programs.all[index].name);
    }
    diagnostics.report(codes::unknown_scenario_name, where,
                       fmt::format("several graphs have the stem '{}'; choose from '{}'", stem,
                                   fmt::join(names, "', '")));
  }
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

std::optional<InstanceName> read_instance_name(const compiler::Tree& written,
                                               const ProgramSet& programs, const GivenNames& given,
                                               compiler::Diagnostics& diagnostics) {
  if (!compiler::expect_scalar(written, "an instance, such as wolf#2", diagnostics)) {
    return std::nullopt;
  }
  const std::string& text = written.text;
  if (const auto named = given.find(text); named != given.end()) {
    return InstanceName{.program = named->second, .given = text};
  }
  const std::size_t mark = text.rfind('#');
  if (mark == std::string::npos && programs.with_stem(text).empty()) {
    const std::vector<std::string> stems = programs.short_names();
    NameList known(stems.begin(), stems.end());
    for (const auto& [name, program] : given) {
      known.emplace_back(name);
    }
    report_unknown(text, written.span, known, "instance", diagnostics);
    return std::nullopt;
  }
  const std::uint64_t ordinal =
      mark == std::string::npos ? 1 : parse_count(text.substr(mark + 1)).value_or(0);
  if (ordinal == 0) {
    diagnostics.report(codes::wrong_scenario_value, written.span,
                       "the instances of a graph count from 1, as in wolf#1");
    return std::nullopt;
  }
  const auto program = find_one_program(text.substr(0, mark), written.span, programs, diagnostics);
  return program ? std::optional(InstanceName{*program, ordinal}) : std::nullopt;
}

}  // namespace gsg::cli
