#include "vm/run/schedule.hpp"

#include <cstddef>
#include <limits>

#include "vm/run/events.hpp"

namespace gsg::vm {
namespace {

GSG_INLINE double now_of(const gsg_instance& instance) {
  return load<double>(memory_of(instance) + instance.program->file.layout.now());
}

GSG_INLINE Deadline deadline_after(const gsg_instance& instance, double duration) {
  return schema::deadline_after(now_of(instance), duration);
}

std::size_t list_for(const Deadline& deadline) {
  return deadline.is_next_tick() ? schedule_header::next_tick : schedule_header::timed;
}

GSG_NOINLINE void queue_delayed(const gsg_instance& instance, const std::uint8_t* delayed) {
  std::uint8_t* payload = enqueue(instance, load<DelayedEvent>(delayed).event, Sender::Graph);
  if (payload == nullptr) {
    memory_of(instance)[header::fault] = static_cast<std::uint8_t>(Fault::QueueFull);
    return;
  }
  std::memmove(payload, delayed + sizeof(DelayedEvent),
               instance.program->file.layout.payload_bytes());
}

GSG_NOINLINE void set_timer_among_others(const gsg_instance& instance, std::uint32_t timer,
                                         Deadline deadline) {
  stop_timer(instance, timer);
  Schedule(instance).insert(timer, deadline, Schedule::Insertion::ByTime);
}

std::int32_t new_event_id(const Schedule& schedule) {
  std::uint8_t* last = schedule.header(schedule_header::last_id);
  const auto previous = load<std::int32_t>(last);
  const bool wraps = previous < 0 || previous == std::numeric_limits<std::int32_t>::max();
  const std::int32_t id = wraps ? 1 : previous + 1;
  store(last, id);
  return id;
}

}  // namespace

template <typename Stop>
std::uint8_t* Schedule::find_link(std::size_t list, Stop stop) const {
  std::uint8_t* link = header(list);
  for (std::uint32_t steps = 0; steps < size(); ++steps) {
    const std::uint32_t index = load<std::uint32_t>(link) - 1;
    if (index >= size() || stop(index)) {
      break;
    }
    link = address_of(index) + offsetof(Deadline, next);
  }
  return link;
}

void Schedule::insert(std::uint32_t index, Deadline deadline, Insertion insertion) const {
  std::uint8_t* link = find_link(list_for(deadline), [&](std::uint32_t other) {
    const Deadline later = entry(other);
    return insertion == Insertion::ByTime &&
           later.time > deadline.time + schema::greater(later.tolerance, deadline.tolerance);
  });
  deadline.next = load<std::uint32_t>(link);
  set_entry(index, deadline);
  store(link, index + 1);
}

void Schedule::remove(std::uint32_t index) const {
  for (const std::size_t list : {schedule_header::timed, schedule_header::next_tick}) {
    std::uint8_t* link = find_link(list, [&](std::uint32_t other) { return other == index; });
    if (load<std::uint32_t>(link) == index + 1) {
      store(link, entry(index).next);
      break;
    }
  }
  set_entry(index, {});
}

void Schedule::begin_tick() const {
  // They began no later than the last tick's clock, so before anything timed is due.
  std::uint8_t* end = find_link(schedule_header::next_tick, [](std::uint32_t) { return false; });
  store(end, load<std::uint32_t>(header(schedule_header::timed)));
  store(header(schedule_header::timed), load<std::uint32_t>(header(schedule_header::next_tick)));
  store(header(schedule_header::next_tick), std::uint32_t{0});
}

void Schedule::clear() const {
  if (size() != 0) {
    for_each([&](std::uint32_t index) { set_entry(index, {}); });
    store(header(schedule_header::timed), std::uint32_t{0});
    store(header(schedule_header::next_tick), std::uint32_t{0});
  }
}

void begin_tick(const schema::native::Run& run) {
  Schedule(*run.instance).begin_tick();
}

void set_timer(const gsg_instance& instance, std::uint32_t timer, double duration) {
  const Deadline deadline = deadline_after(instance, duration);
  if (!Schedule(instance).set_lone_timer(timer, deadline)) [[unlikely]] {
    set_timer_among_others(instance, timer, deadline);
  }
}

void stop_timer(const gsg_instance& instance, std::uint32_t timer) {
  const Schedule schedule(instance);
  if (schedule.is_in_use(timer)) {
    schedule.remove(timer);
  }
}

double time_left(const gsg_instance& instance, std::uint32_t timer) {
  const Deadline deadline = Schedule(instance).entry(timer);
  const bool is_timed = deadline.tolerance != 0 && !deadline.is_next_tick();
  return is_timed ? schema::greater(0.0, deadline.time - now_of(instance)) : 0.0;
}

std::int32_t serve_deadline(const gsg_instance& instance, std::uint32_t first) {
  const Schedule schedule(instance);
  store(memory_of(instance) + instance.program->file.layout.now(),
        schedule.take_due(first, now_of(instance)));
  if (first < schedule.timer_count()) {
    return static_cast<std::int32_t>(first);
  }
  queue_delayed(instance, schedule.delayed(first));
  return static_cast<std::int32_t>(schedule.timer_count());
}

Fault delay_event(const gsg_instance& instance, std::uint32_t event, double delay,
                  std::uint8_t* id_slot) {
  if (!(delay > 0)) {
    const Fault fault = send_outbox(instance, event);
    store(id_slot, std::int32_t{0});
    return fault;
  }
  const Schedule schedule(instance);
  for (std::uint32_t index = schedule.timer_count(); index < schedule.size(); ++index) {
    if (!schedule.is_in_use(index)) {
      const std::int32_t id = new_event_id(schedule);
      store(schedule.delayed(index), DelayedEvent{event, id});
      copy_outbox(instance, schedule.delayed(index) + sizeof(DelayedEvent));
      schedule.insert(index, deadline_after(instance, delay), Schedule::Insertion::ByTime);
      store(id_slot, id);
      return Fault::None;
    }
  }
  return Fault::DelayedFull;
}

void cancel_event(const gsg_instance& instance, std::int32_t id) {
  const Schedule schedule(instance);
  for (std::uint32_t index = schedule.timer_count(); index < schedule.size(); ++index) {
    if (schedule.is_in_use(index) && load<DelayedEvent>(schedule.delayed(index)).id == id) {
      schedule.remove(index);
      return;
    }
  }
}

}  // namespace gsg::vm
