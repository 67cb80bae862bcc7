#include "cli/debug/repeated_guards.hpp"

#include <utility>

namespace gsg::cli {

bool RepeatedGuards::is_repeat(const Record& record) {
  const auto* trace = std::get_if<TraceRecord>(&record.what);
  if (trace == nullptr || trace->kind != GSG_TRACE_GUARD) {
    return false;
  }
  if (record.tick != tick_) {
    tick_before_ = std::exchange(this_tick_, {});
    if (record.tick != tick_ + 1) {
      tick_before_.clear();
    }
    tick_ = record.tick;
  }
  const std::string identity = to_text(Record{0, *trace, record.instance, record.label});
  this_tick_.insert(identity);
  return tick_before_.contains(identity);
}

}  // namespace gsg::cli
