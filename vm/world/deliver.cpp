#include "vm/world/deliver.hpp"

#include "vm/run/events.hpp"
#include "vm/world/messages.hpp"
#include "vm/world/nodes.hpp"
#include "vm/world/turns.hpp"

namespace gsg::vm::world {
namespace {

/// A broadcast is never cut short, so it may cost more than there is left.
GSG_INLINE void spend_delivery(World& world) {
  world.deliveries_left -= world.deliveries_left != 0 ? 1 : 0;
}

GSG_NOINLINE void announce(World& world, const std::uint8_t* letter, gsg_message message) {
  if (world.options.on_message != nullptr) {
    message.from = load<Letter>(letter).from;
    message.event = event_name_of(world, letter);
    message.field = message.field != nullptr ? message.field : "";
    as_the_game(world, [&] { world.options.on_message(&message, world.options.user); });
  }
}

GSG_NOINLINE void report_misfit(World& world, const std::uint8_t* letter, const Slot& receiver,
                                const char* field) {
  note_problem(world, GSG_ERROR_MISFIT, receiver.id,
               words_for(receiver).add(
                   {" could not hear '", event_name_of(world, letter), "', since the value of '",
                    field, "' does not fit its field of that name; ",
                    "give the field one type, and a `capacity` that is enough, in both programs"}));
  announce(world, letter, {.delivery = GSG_DELIVERY_MISFIT, .to = receiver.id, .field = field});
}

/// Finds the receiver's event. That of a letter without a form is looked up by its name.
GSG_INLINE const Route& route_for(World& world, const std::uint8_t* letter, const Pool& pool) {
  const auto form = load<std::uint32_t>(letter + offsetof(Letter, detail));
  if (form != none) [[likely]] {
    return route_of(world, form, pool);
  }
  Route& by_name = world.route_by_name;
  if (by_name.program != pool.index) {
    by_name.program = pool.index;
    by_name.target = gsg_match_event(pool.program, event_name_of(world, letter));
  }
  return by_name;
}

/// Gives the field that doesn't fit, or null.
GSG_INLINE const char* fill_inbox(const World& world, std::uint8_t* letter, const Route& route,
                                  const gsg_instance& receiver) {
  if (!route.is_direct) {
    return convert_fields(world, letter, receiver, route.target);
  }
  const File& file = receiver.program->file;
  if (route.needs_defaults) {
    write_payload(receiver, file.events[route.target], {},
                  memory_of(receiver) + file.layout.inbox());
  }
  for (const Route::Copy& copy : std::span(route.copies.data(), route.copy_count)) {
    copy_plain(memory_of(receiver) + copy.to, letter + copy.from, copy.size);
  }
  return nullptr;
}

/// The letter stays in the mailbox, and so in its place, until the receiver has run.
GSG_INLINE gsg_delivery offer(World& world, std::uint8_t* letter, Slot& slot) {
  if (slot.status() != GSG_INSTANCE_RUNNING) [[unlikely]] {
    return GSG_DELIVERY_STOPPED;
  }
  const gsg_instance receiver = begin_turn(world, slot, world.clock);
  gsg_delivery delivery = GSG_DELIVERY_STOPPED;
  // Upkeep can run nodes that use the cache of routes, so it comes first.
  if (make_ready(world, receiver)) [[likely]] {
    const Route& route = route_for(world, letter, slot.pool());
    const std::uint32_t event = route.target;
    if (event == none) {
      delivery = GSG_DELIVERY_UNKNOWN;
    } else if (const char* field = fill_inbox(world, letter, route, receiver)) [[unlikely]] {
      delivery = GSG_DELIVERY_MISFIT;
      report_misfit(world, letter, slot, field);
    } else {
      delivery = GSG_DELIVERY_HEARD;
      if (world.options.on_message != nullptr) [[unlikely]] {
        announce(world, letter, {.to = slot.id, .receiver = &receiver, .receiver_event = event});
      }
      if (const std::uint32_t entry = receiver.program->file.events[event].entry(); entry != none) {
        run_call(receiver, entry, world.game_mode);
      }
    }
  }
  end_turn<Turn::Other>(world, slot, receiver);
  return delivery;
}

GSG_INLINE void deliver_to_one(World& world, std::uint8_t* letter, gsg_id to) {
  Slot* slot = find_slot(world, to);
  const gsg_delivery delivery = slot != nullptr ? offer(world, letter, *slot) : GSG_DELIVERY_GONE;
  if (delivery != GSG_DELIVERY_HEARD && delivery != GSG_DELIVERY_MISFIT) [[unlikely]] {
    announce(world, letter, {.delivery = delivery, .to = to});
  }
}

/// It doesn't touch an instance whose program has no such event.
GSG_NOINLINE void deliver_to_all(World& world, std::uint8_t* letter) {
  const auto header = load<Letter>(letter);
  bool is_known = false;
  const auto every_rank = [](std::uint32_t rank) { return rank; };
  visit_ranks(world.roster, header.to, every_rank, [&](const Roster::Entry& entry) {
    if (entry.slot != nullptr && entry.id != header.from &&
        route_for(world, letter, world.pools[entry.program]).target != none) {
      is_known = true;
      spend_delivery(world);
      offer(world, letter, *entry.slot);
    }
  });
  if (!is_known) {
    announce(world, letter, {.delivery = GSG_DELIVERY_UNKNOWN});
  }
}

GSG_NOINLINE void start_or_halt(World& world, const Letter& letter) {
  Slot* slot = find_slot(world, letter.to);
  if (slot != nullptr && letter.errand == Errand::Halt) {
    halt(world, *slot);
  } else if (slot != nullptr && slot->status() != GSG_INSTANCE_FAULTED) {
    const gsg_instance instance = begin_turn(world, *slot, world.clock);
    as_the_game(world, [&] { return gsg_start(&instance, letter.detail); });
    end_turn<Turn::Other>(world, *slot, instance);
  }
}

/// Ends one wait at most, so that what its steps send is delivered before the next ends.
GSG_NOINLINE void end_a_wait(World& world, Slot& slot) {
  spend_delivery(world);
  const gsg_instance instance = begin_turn(world, slot, world.clock);
  // Upkeep may end the wait that was found.
  const gsg_ticket ticket = make_ready(world, instance) ? find_ended_wait(world, slot) : 0;
  if (ticket != 0) {
    as_the_game(world,
                [&] { return gsg_resume(&instance, ticket, GSG_NONE, GSG_NONE, nullptr, 0); });
  }
  end_turn<Turn::Other>(world, slot, instance);
}

}  // namespace

Slot* find_waiter_to_serve(World& world) {
  RankSet& alerted = world.roster.alerted;
  for (std::uint32_t rank = alerted.take_first(); rank != none; rank = alerted.take_first()) {
    Slot& slot = *world.roster[rank].slot;
    if (slot.status() == GSG_INSTANCE_RUNNING && find_ended_wait(world, slot) != 0) {
      alerted.insert(rank);
      return &slot;
    }
  }
  return nullptr;
}

void deliver_all(World& world) {
  while (world.deliveries_left > 0) {
    if (world.mailbox.is_empty()) {
      Slot* waiter = find_waiter_to_serve(world);
      if (waiter == nullptr) {
        return;
      }
      end_a_wait(world, *waiter);
      continue;
    }
    spend_delivery(world);
    std::uint8_t* letter = world.mailbox.letters().data();
    const auto errand = load<Errand>(letter + offsetof(Letter, errand));
    const auto size = load<std::uint64_t>(letter + offsetof(Letter, size));
    world.route_by_name.program = none;
    if (errand == Errand::Tell) [[likely]] {
      deliver_to_one(world, letter, load<gsg_id>(letter + offsetof(Letter, to)));
    } else if (errand == Errand::Broadcast) {
      deliver_to_all(world, letter);
    } else {
      start_or_halt(world, load<Letter>(letter));
    }
    world.mailbox.discard(static_cast<std::size_t>(size));
  }
}

}  // namespace gsg::vm::world
