#include "compiler/lower/machine/offered_event.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/lower/dispatch.hpp"

namespace gsg::compiler::machine {

OfferedEvent::OfferedEvent(Lowering& lowering) : lowering_(&lowering) {
  for (const std::vector<EventId>& patterns : lowering.checked.broad_patterns) {
    for (const EventId pattern : patterns) {
      if (ir::Operand& slot = patterns_[length_of(pattern)]; !slot.exists()) {
        slot = lowering.new_scratch_int();
      }
    }
  }
  if (!patterns_.empty()) {
    event_ = lowering.new_scratch_int();
  }
}

/// In words, of which "*" has none.
std::size_t OfferedEvent::length_of(EventId pattern) const {
  const std::string& name = lowering_->checked.events[pattern].name;
  return name == "*" ? 0 : 1 + std::ranges::count(name, '.');
}

void OfferedEvent::set(EventId event) const {
  lowering_->set(event_, static_cast<std::int32_t>(event));
  std::map<std::size_t, std::int32_t> matched;
  for (const EventId pattern : lowering_->checked.broad_patterns[event]) {
    matched[length_of(pattern)] = static_cast<std::int32_t>(pattern);
  }
  for (const auto& [length, slot] : patterns_) {
    lowering_->set(slot, matched.contains(length) ? matched[length] : -1);
  }
}

void OfferedEvent::require_match(const Transition& transition, ir::BlockId otherwise) const {
  ir::Builder& builder = lowering_->builder;
  const ir::BlockId matches = builder.new_block();
  for (const EventId pattern : transition.broad_patterns) {
    builder.jump_if(
        lowering_->equals(patterns_.at(length_of(pattern)), static_cast<std::int32_t>(pattern)),
        matches);
  }
  std::vector<Choice> choices;
  choices.reserve(transition.events.size());
  for (const EventId event : transition.events) {
    choices.push_back({static_cast<std::int32_t>(event), matches});
  }
  dispatch(builder, event_, std::move(choices), otherwise);
  builder.continue_in(matches);
}

}  // namespace gsg::compiler::machine
