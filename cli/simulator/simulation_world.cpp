// The parts of a Simulation that only a world has.

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "cli/simulator/simulation.hpp"

namespace gsg::cli {
namespace {

/// Enough for a graph to fill a pool in one call, since each new instance's start is a message.
constexpr std::size_t room_for_messages = std::size_t{1} << 25;

Simulation& simulation_at(void* user) {
  return *static_cast<Simulation*>(user);
}

NamedValues heard_values(const gsg_message& message) {
  if (message.delivery != GSG_DELIVERY_HEARD) {
    return {};
  }
  const gsg_program_info& info = *gsg_program_describe(message.receiver->program);
  return decode_ports(
      info.events[message.receiver_event].fields,
      std::bind_front(gsg_get_event_field, message.receiver, message.receiver_event));
}

}  // namespace

void Simulation::make_world() {
  const std::vector<gsg_world_program> listed = world_programs(programs_, settings_);
  gsg_world_options options{
      .programs = listed.data(),
      .program_count = static_cast<std::uint32_t>(listed.size()),
      .seed = seed_,
      .message_bytes = room_for_messages,
      .message_budget = settings_.message_budget,
      .users = this,
      .on_create =
          [](const gsg_member* member, gsg_id maker, void* user) {
            simulation_at(user).note_creation(member->id, member->program, "", maker);
          },
      .on_remove = [](const gsg_member* member,
                      void* user) { simulation_at(user).note_removal(*member); },
      .on_fault =
          [](const gsg_member* member, void* user) {
            simulation_at(user).publish(member->id, simulation_at(user).fault(member->id));
          },
      .user = this};
  if (!settings_.is_timed) {
    options.on_message = [](const gsg_message* message, void* user) {
      simulation_at(user).note_message(*message);
    };
  }
  gsg_world* made = nullptr;
  require_memory(gsg_world_create(&options, nullptr, &made));
  world_.reset(made);
  gsg_id id = 0;
  gsg_world_add(made, 0, 0, &id);
}

gsg_status Simulation::create(std::uint32_t program, const std::string& name, gsg_id& id) {
  const gsg_status status = gsg_world_add(world(), program, 0, &id);
  if (status == GSG_OK) {
    note_creation(id, program, name, 0);
  }
  return status;
}

gsg_status Simulation::broadcast(std::uint32_t program, const SentEvent& sent) {
  const gsg_event_info& event = programs_.all[program].program->info().events[sent.event];
  const auto views = views_of(sent.fields, event.fields.count);
  return note_errors(gsg_world_broadcast(world(), program, sent.event, views.data(), views.size()));
}

void Simulation::note_creation(gsg_id id, std::uint32_t program, const std::string& name,
                               gsg_id maker) {
  census_.add(id, program, name);
  add_hosts(id);
  if (!settings_.is_timed) {
    publish(id, CreateRecord{programs_.all[program].name, maker, maker == 0 ? "" : label(maker)});
  }
}

void Simulation::note_removal(const gsg_member& member) {
  if (member.id == first_instance || settings_.keeps_removed) {
    census_.keep_remains(member.id, program(member.id), member.instance);
  }
  hosts_.erase(member.id);
  publish(member.id, RemoveRecord{});
}

void Simulation::note_message(const gsg_message& message) {
  const auto sender = [&] { return message.from == 0 ? "the scenario" : label(message.from); };
  if (message.delivery == GSG_DELIVERY_MISFIT) {
    publish(message.to,
            ErrorRecord{GSG_ERROR_MISFIT,
                        fmt::format("'{}' was not heard, since the value of '{}' does not fit the "
                                    "receiver's field of that name; give the field one type, and "
                                    "a `capacity` that is enough, in both graphs",
                                    message.event, message.field)});
  }
  if (settings_.traces_messages) {
    // What is not heard is the sender's concern, and there may be no receiver.
    publish(message.delivery == GSG_DELIVERY_HEARD ? message.to : message.from,
            MessageRecord{.delivery = message.delivery,
                          .event = message.event,
                          .values = heard_values(message),
                          .from = message.from,
                          .to = message.to,
                          .sender = sender(),
                          .receiver = label(message.to)});
  }
}

/// A storm goes on from call to call until its messages run out, and is only reported as it begins.
void Simulation::note_storm(gsg_status status) {
  // The status only tells of the call's first problem.
  const bool storms = status == GSG_ERROR_STORM || gsg_world_describe(world()).waiting_bytes > 0;
  if (std::exchange(is_storming_, storms) || !storms) {
    return;
  }
  const gsg_problem problem = gsg_world_get_problem(world());
  publish(0, ErrorRecord{GSG_ERROR_STORM,
                         problem.status == GSG_ERROR_STORM
                             ? problem.description
                             : "a storm of messages used up the budget of deliveries, and the rest "
                               "wait for the next call"});
}

void Simulation::add_world_state(StateRecord& state) const {
  const gsg_ports shared = gsg_world_describe(world()).shared;
  state.shared = decode_ports(shared, std::bind_front(gsg_world_get_shared, world()));
  for (std::string& name : programs_.short_names()) {
    state.running.push_back({std::move(name)});
  }
  for (const gsg_id id : instance_ids()) {
    // One that a graph has made counts at once, though its start may wait behind a storm. Only the
    // first instance can be left unstarted.
    const bool is_starting = status(id) == GSG_INSTANCE_NEW && id != first_instance;
    if (is_starting || status(id) == GSG_INSTANCE_RUNNING) {
      ++state.running[census_.program_of(id)].count;
    }
  }
}

}  // namespace gsg::cli
