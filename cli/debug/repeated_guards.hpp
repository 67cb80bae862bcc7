#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "cli/simulator/record.hpp"

namespace gsg::cli {

/// Most guards fail on every tick. This spots one that failed in just the same way on the tick
/// before, so that a trace shows only what changes.
class RepeatedGuards {
 public:
  bool is_repeat(const Record& record);

 private:
  std::uint64_t tick_ = 0;
  std::set<std::string> this_tick_;
  std::set<std::string> tick_before_;
};

}  // namespace gsg::cli
