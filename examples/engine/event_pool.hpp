#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "gsg/gsg.hpp"
#include "mixer/mixer.hpp"

namespace audio {

/// One use of a pooled instance. After its release, calls with it give GSG_ERROR_INDEX.
struct Event {
  std::size_t slot = 0;
  std::uint64_t serial = 0;
};

/// A fixed number of instances of one audio graph, which it moves from phase to phase.
class EventPool {
 public:
  EventPool(const gsg::Program& program, Mixer& mixer, std::size_t size);
  ~EventPool();
  EventPool(const EventPool&) = delete;
  EventPool& operator=(const EventPool&) = delete;

  /// A silent instance whose variables have their defaults, unless all are in use.
  std::optional<Event> acquire();
  /// Plays the start phase, and then loops.
  gsg::Status fire(Event event);
  /// Is heard from the next `update`, or from the start if it comes before `fire`.
  template <typename T>
  gsg::Status set(Event event, gsg::Variable<T> variable, const T& value) {
    Slot* slot = find(event);
    return slot == nullptr ? GSG_ERROR_INDEX : slot->instance.set(variable, value);
  }
  /// Plays the finish phase, and then stops.
  gsg::Status finish(Event event);
  /// Silences the event and gives its instance back.
  gsg::Status release(Event event);
  /// Plays the start and finish phases, and then releases the event.
  gsg::Status fire_and_forget(Event event);

  bool is_playing(Event event);
  /// Call it before the mixer renders that many seconds. It gives the last fault, if there was one.
  gsg::Status update(double seconds);

 private:
  enum class Phase { Start, Loop, Finish };

  struct Slot {
    gsg::Instance instance;
    /// Zero while it is free.
    std::uint64_t serial = 0;
    bool forgotten = false;
    /// Since the last sound of this phase ended.
    double quiet_seconds = 0;
  };

  Slot* find(Event event);
  gsg::Status enter(Slot& slot, Phase phase);
  gsg::Status advance(Slot& slot, double seconds);
  void free(Slot& slot);

  Mixer* mixer_;
  gsg::Variable<Phase> phase_;
  std::vector<Slot> slots_;
  std::uint64_t last_serial_ = 0;
};

}  // namespace audio
