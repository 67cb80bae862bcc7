#include "tests/fuzz/world_player.hpp"

#include <array>
#include <set>
#include <string>
#include <vector>

#include "tests/fuzz/host.hpp"

namespace gsg::fuzz {
namespace {

constexpr std::uint32_t instances_of_each = 12;
constexpr int steps_in_a_world = 12;

Bytes written_by(const gsg_world* world, decltype(gsg_world_save) write) {
  std::size_t size = 0;
  write(world, nullptr, 0, &size);
  Bytes bytes(size);
  require(write(world, bytes.data(), size, &size) == GSG_OK, "a world fits the size it gave");
  return bytes;
}

void hear_member(const gsg_member* member, void* /*user*/) {
  look_at(&member->instance);
}

void hear_message(const gsg_message* message, void* /*user*/) {
  read_text(message->event);
  read_text(message->field);
  if (message->receiver != nullptr) {
    make_host().on_event(message->receiver, message->receiver_event, nullptr);
  }
}

void add_and_start(gsg_world* world, std::uint32_t program) {
  gsg_id id = 0;
  gsg_world_add(world, program, 0, &id);
  gsg_world_start(world, id, 0);
}

void set_a_shared_variable(gsg_world* world, Dice& dice) {
  const gsg_ports shared = gsg_world_describe(world).shared;
  if (shared.count > 0) {
    const std::uint32_t variable = dice.below(shared.count);
    const Values value({&shared.at[variable], 1}, dice);
    gsg_world_set_shared(world, variable, *value.data());
  }
}

void send_an_event(const gsg_member& member, Dice& dice) {
  const gsg_program_info& info = *gsg_program_describe(member.instance.program);
  if (info.event_count == 0) {
    return;
  }
  const std::uint32_t event = dice.below(info.event_count);
  const Values fields(info.events[event].fields, dice);
  if (dice.below(2) == 0) {
    gsg_world_send(member.world, member.id, event, fields.data(), fields.size());
  } else {
    gsg_world_broadcast(member.world, member.program, event, fields.data(), fields.size());
  }
}

void step_a_member(gsg_world* world, Dice& dice) {
  gsg_member member{};
  for (std::uint32_t left = dice.below(gsg_world_describe(world).count) + 1; left > 0; --left) {
    if (!gsg_world_next(world, member.id, &member)) {
      return;
    }
  }
  const auto visit = [](const gsg_instance* instance, void* user) {
    gsg_recover(instance);
    take_own_step(instance, *static_cast<Dice*>(user));
    return GSG_OK;
  };
  const std::uint32_t choice = dice.below(5);
  if (choice == 0) {
    gsg_world_stop(world, member.id);
  } else if (choice < 3) {
    gsg_world_visit(world, member.id, visit, &dice);
  } else {
    send_an_event(member, dice);
  }
}

void look_at_world(const gsg_world* world) {
  const gsg_ports shared = gsg_world_describe(world).shared;
  gsg_value value;
  for (std::uint32_t index = 0; gsg_world_get_shared(world, index, &value) == GSG_OK; ++index) {
    read_value(shared.at[index], value);
  }
  for (gsg_member member{}; gsg_world_next(world, member.id, &member);) {
    look_at(&member.instance);
  }
  gsg_world_next_deadline(world);
}

}  // namespace

World::World(std::span<const gsg_world_program> programs) {
  std::vector<gsg_world_program> limited(programs.begin(), programs.end());
  for (gsg_world_program& program : limited) {
    program.capacity = instances_of_each;
  }
  const gsg_world_options options{.programs = limited.data(),
                                  .program_count = static_cast<std::uint32_t>(limited.size()),
                                  .message_bytes = 2048,
                                  .message_budget = 16,
                                  .on_remove = hear_member,
                                  .on_fault = hear_member,
                                  .on_message = hear_message};
  const gsg_report report = make_report();
  gsg_world_create(&options, &report, &world_);
}

Bytes World::snapshot() const {
  return written_by(world_, gsg_world_snapshot);
}

Bytes World::save() const {
  return written_by(world_, gsg_world_save);
}

void advance(const World& world, std::uint64_t seed, int steps) {
  static constexpr std::array lengths = {0.0, 0.016, 0.1, 0.5, 1.0, 60.0};
  Dice dice(seed);
  if (gsg_world_describe(world.get()).count == 0) {
    add_and_start(world.get(), 0);
  }
  for (int step = 0; step < steps; ++step) {
    const std::uint32_t choice = dice.below(10);
    if (choice == 0) {
      add_and_start(world.get(), dice.below(gsg_world_describe(world.get()).program_count));
    } else if (choice == 1) {
      set_a_shared_variable(world.get(), dice);
    } else if (choice < 5) {
      step_a_member(world.get(), dice);
    } else {
      gsg_world_tick(world.get(), lengths[dice.below(lengths.size())]);
    }
    const gsg_problem problem = gsg_world_get_problem(world.get());
    read_text(&problem.description[0]);
  }
}

void play(const World& world, std::uint64_t seed, Origin origin) {
  const bool is_forged = origin == Origin::Forged;
  look_at_world(world.get());
  advance(world, seed, steps_in_a_world);
  look_at_world(world.get());
  const std::uint64_t hash = gsg_world_hash(world.get());
  const Bytes snapshot = world.snapshot();
  const gsg_status restored = gsg_world_restore(world.get(), snapshot.data(), snapshot.size());
  require(is_forged || (restored == GSG_OK && gsg_world_hash(world.get()) == hash),
          "a world's snapshot changes nothing");
  const Bytes save = world.save();
  const gsg_report report = make_report();
  const gsg_status loaded = gsg_world_load(world.get(), save.data(), save.size(), &report);
  require(is_forged || loaded == GSG_OK, "a world loads its own save");
  gsg_world_reload(world.get(), nullptr, 0, &report);
  gsg_world_tick(world.get(), 1);
}

void play_program(const Program& program, std::uint64_t seed, Origin origin) {
  if (!program.info().needs_world) {
    play(Instance(program), seed, origin);
    return;
  }
  constexpr std::uint32_t most_created = 4;
  std::set<std::string> names{"program"};
  for (std::uint32_t index = 0; index < most_created; ++index) {
    if (const char* created = gsg_program_creates(program.get(), index)) {
      const std::string path = created;
      names.insert(path.substr(path.rfind('/') + 1));
    }
  }
  std::vector<gsg_world_program> programs;
  programs.reserve(names.size());
  for (const std::string& name : names) {
    programs.push_back({name.c_str(), program.get()});
  }
  if (const World world(programs); world.get() != nullptr) {
    gsg_world_check_compatible(world.get(), world.get(), nullptr);
    play(world, seed, origin);
  }
}

}  // namespace gsg::fuzz
