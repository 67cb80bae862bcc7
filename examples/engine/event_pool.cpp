#include "event_pool.hpp"

#include <utility>

namespace audio {

EventPool::EventPool(const gsg::Program& program, Mixer& mixer, std::size_t size)
    : mixer_(&mixer), phase_(*program.variable<Phase>("phase")) {
  slots_.reserve(size);
  while (slots_.size() < size) {
    slots_.push_back({gsg::Instance(program)});
    slots_.back().instance.set_user(&slots_.back());
  }
}

EventPool::~EventPool() {
  for (Slot& slot : slots_) {
    free(slot);
  }
}

std::optional<Event> EventPool::acquire() {
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    Slot& slot = slots_[index];
    if (slot.serial == 0) {
      slot.serial = ++last_serial_;
      slot.forgotten = false;
      // A seed of its own lets a graph's Random nodes differ from one use to the next.
      slot.instance.reset(slot.serial).check();
      return Event{index, slot.serial};
    }
  }
  return std::nullopt;
}

gsg::Status EventPool::fire(Event event) {
  Slot* slot = find(event);
  if (slot == nullptr) {
    return GSG_ERROR_INDEX;
  }
  gsg::Status entered = enter(*slot, Phase::Start);
  return entered ? slot->instance.start() : entered;
}

gsg::Status EventPool::finish(Event event) {
  Slot* slot = find(event);
  return slot == nullptr ? GSG_ERROR_INDEX : enter(*slot, Phase::Finish);
}

gsg::Status EventPool::release(Event event) {
  Slot* slot = find(event);
  if (slot == nullptr) {
    return GSG_ERROR_INDEX;
  }
  free(*slot);
  return {};
}

gsg::Status EventPool::fire_and_forget(Event event) {
  if (Slot* slot = find(event)) {
    slot->forgotten = true;
  }
  return fire(event);
}

bool EventPool::is_playing(Event event) {
  const Slot* slot = find(event);
  return slot != nullptr && slot->instance.is_running();
}

gsg::Status EventPool::update(double seconds) {
  gsg::Status outcome;
  for (Slot& slot : slots_) {
    if (slot.instance.is_running()) {
      if (gsg::Status advanced = advance(slot, seconds); !advanced) {
        outcome = std::move(advanced);
      }
    }
    if (slot.serial != 0 && slot.forgotten && !slot.instance.is_running()) {
      free(slot);
    }
  }
  return outcome;
}

EventPool::Slot* EventPool::find(Event event) {
  const bool is_current =
      event.serial != 0 && event.slot < slots_.size() && slots_[event.slot].serial == event.serial;
  return is_current ? &slots_[event.slot] : nullptr;
}

gsg::Status EventPool::enter(Slot& slot, Phase phase) {
  slot.quiet_seconds = 0;
  return slot.instance.set(phase_, phase);
}

gsg::Status EventPool::advance(Slot& slot, double seconds) {
  if (gsg::Status ticked = slot.instance.tick(seconds); !ticked) {
    return ticked;
  }
  const Phase phase = *slot.instance.get(phase_);
  if (phase == Phase::Loop || mixer_->has_sound_to_end(&slot)) {
    return {};
  }
  // The loop follows the start at once. Elsewhere, echoes get their time to die away.
  const bool loops_next = phase == Phase::Start && !slot.forgotten;
  slot.quiet_seconds += seconds;
  if (!loops_next && slot.quiet_seconds <= mixer_->tail_seconds(&slot)) {
    return {};
  }
  if (phase == Phase::Finish) {
    return slot.instance.stop();
  }
  enter(slot, loops_next ? Phase::Loop : Phase::Finish).check();
  return slot.instance.evaluate();
}

/// Stopping cancels each node, which removes its unit. A faulted instance cancels nothing.
void EventPool::free(Slot& slot) {
  if (slot.instance.is_running()) {
    static_cast<void>(slot.instance.stop());
  }
  mixer_->remove_all(&slot);
  slot.serial = 0;
}

}  // namespace audio
