#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/simulator/program.hpp"
#include "cli/simulator/record.hpp"

namespace gsg::cli {

/// Narrows a trace to what concerns some nodes, functions, states, variables or events. It goes by
/// names alone, so it still holds after a hot reload.
class TraceFilter {
 public:
  /// With no names, it keeps everything.
  explicit TraceFilter(std::vector<std::string> names) : names_(std::move(names)) {}

  /// Says what is wrong with the first name that nothing in these programs has. Bytecode doesn't
  /// list its nodes, so there any name passes.
  std::optional<std::string> find_mistake(const std::vector<SharedProgram>& programs) const;

  /// A record that is not of the trace is always kept.
  bool keeps(const Record& record) const;

 private:
  std::vector<std::string> names_;
};

}  // namespace gsg::cli
