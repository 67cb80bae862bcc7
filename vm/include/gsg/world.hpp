#pragma once

// Worlds for C++17. The rules at the top of world.h hold here too.
//
//   gsg::WorldPrograms programs{{"level", *level_graph::load_file("data/level.gsgb", host)}};
//   gsg::load_created(programs, "data", host).check();
//   gsg::World world = *gsg::World::create(programs);
//   world.start(*world.add("level")).check();
//   if (const gsg::Status ticked = world.tick(dt); !ticked) { log(ticked.message()); }

#include "gsg/gsg.hpp"
#include "gsg/world.h"

// These come second, so that gsg.hpp can shield them from windows.h's macros.
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#pragma push_macro("Status")
#undef Status

#include "gsg/cpp/world_programs.hpp"

namespace gsg {

/// An instance of a world, for reading. It is good until the world next changes. A graph's
/// `instance` is a Handle whose bits are the id.
struct Member {
  gsg_id id;
  std::string_view program;
  std::uint64_t tag;
  const InstanceView instance;
};

/// The id of the instance that a host node or a callback is given, which must be in a world.
inline gsg_id id_of(const InstanceView& instance) {
  return gsg_member_of(instance.raw()).id;
}

/// Each member is the one of that name in gsg_world_options. The functions must not throw.
struct WorldOptions {
  std::uint64_t seed = 0;
  std::size_t message_bytes = GSG_DEFAULT_MESSAGE_BYTES;
  std::uint32_t message_budget = GSG_DEFAULT_MESSAGE_BUDGET;
  bool never_sleeps = false;
  void* users = nullptr;
  std::size_t user_stride = 0;
  std::function<void(const Member&, gsg_id maker)> on_create;
  std::function<void(const Member&)> on_remove;
  std::function<void(const Member&)> on_fault;
  std::function<void(const gsg_message&)> on_message;
};

/// It keeps its programs alive. Each function is the one of that name in world.h, and a failure's
/// message says what gsg_world_get_problem or a report would.
class World {
 public:
  static Result<World> create(WorldPrograms programs, WorldOptions options = {}) {
    auto state = std::make_unique<State>();
    state->programs = std::move(programs);
    state->options = std::move(options);
    const std::vector<gsg_world_program> described = detail::describe(state->programs);
    const gsg_world_options raw_options = state->raw_options(described);
    Notes notes;
    const gsg_report report = detail::report_to(notes);
    const gsg_status status = gsg_world_create(&raw_options, &report, &state->world);
    if (status != GSG_OK) {
      return detail::explain(status, notes);
    }
    state->index_shared();
    return World(std::move(state));
  }

  /// Get each with Program::reload, so that it keeps the old one's host and contract.
  Result<Notes> reload(const WorldPrograms& edited) {
    const std::vector<gsg_world_program> described = detail::describe(edited);
    Result<Notes> notes = reported([&](const gsg_report* report) {
      return gsg_world_reload(raw(), described.data(), static_cast<std::uint32_t>(edited.size()),
                              report);
    });
    if (notes) {
      state_->take_programs(edited);
    }
    return notes;
  }

  gsg_world* raw() const { return state_->world; }
  gsg_world_info info() const { return gsg_world_describe(raw()); }
  const WorldPrograms& programs() const { return state_->programs; }
  double time() const { return info().time; }
  double next_deadline() const { return gsg_world_next_deadline(raw()); }
  std::uint32_t count(const char* program) const { return gsg_world_count(raw(), find(program)); }

  // ---- Instances ----

  Result<gsg_id> add(const char* program, std::uint64_t tag = 0) {
    gsg_id id = 0;
    const gsg_status status = gsg_world_add(raw(), find(program), tag, &id);
    if (status != GSG_OK) {
      const char* reason = status == GSG_ERROR_FULL ? "is full of '" : "has no program '";
      return Status(status, std::string("the world ") + reason + program + '\'');
    }
    return id;
  }

  Result<Member> member(gsg_id id) const {
    gsg_member found{};
    if (const gsg_status status = gsg_world_get_member(raw(), id, &found); status != GSG_OK) {
      return Status(status);
    }
    return state_->wrap(found);
  }

  /// Calls `function(const Member&)` for each instance, oldest first. It may change the world.
  template <typename Function>
  void for_each(Function function) const {
    for (gsg_member found{}; gsg_world_next(raw(), found.id, &found);) {
      function(state_->wrap(found));
    }
  }

  Status set_tag(gsg_id id, std::uint64_t tag) { return gsg_world_set_tag(raw(), id, tag); }
  Status start(gsg_id id) { return ran(gsg_world_start(raw(), id, 0)); }
  Status start(gsg_id id, Graph graph) {
    return with_ids(id, [&](const detail::IdTables& ids) {
      return ran(gsg_world_start(raw(), id, ids.graphs[graph]));
    });
  }
  Status stop(gsg_id id) { return ran(gsg_world_stop(raw(), id)); }

  template <typename T>
  Status set(gsg_id id, Variable<T> variable, const detail::Exactly<T>& value) {
    return with_ids(id, [&](const detail::IdTables& ids) {
      const detail::Given<T> given(value, [&] { return ids.port(variable); });
      return Status(gsg_world_set(raw(), id, ids.variables[variable], given.view()));
    });
  }

  template <typename T>
  Result<T> get(gsg_id id, Variable<T> variable) const {
    const Result<Member> found = member(id);
    return found ? found->instance.get(variable) : Result<T>(Status(found.code()));
  }

  template <typename... Fields>
  Status send(gsg_id id, Event<Fields...> event, const detail::Exactly<Fields>&... fields) {
    return with_ids(id, [&](const detail::IdTables& ids) {
      const auto use = [&](const gsg_value* views, std::size_t count) {
        return ran(gsg_world_send(raw(), id, ids.events[event], views, count));
      };
      return detail::give_all(
          use, [&](std::size_t field) { return ids.port(event, field); }, fields...);
    });
  }

  /// Lends one instance to `function(InstanceView)`, which returns a Status or nothing.
  template <typename Function>
  Status visit(gsg_id id, Function function) {
    const auto [status, outcome] = detail::lend(
        [&](auto forward, void* user) { return gsg_world_visit(raw(), id, forward, user); },
        [&](const gsg_instance* lent) -> auto& { return state_->ids_of(gsg_member_of(lent)); },
        function);
    return outcome ? ran(status) : outcome;
  }

  // ---- All instances ----

  Status tick(double dt) { return ran(gsg_world_tick(raw(), dt)); }

  /// The fields are as the first program that has the event declares them.
  template <typename... Fields>
  Status broadcast(Event<Fields...> event, const detail::Exactly<Fields>&... fields) {
    for (std::uint32_t program = 0; program < programs().size(); ++program) {
      const detail::IdTables& ids = programs()[program].program.ids();
      const auto use = [&](const gsg_value* views, std::size_t count) {
        return ran(gsg_world_broadcast(raw(), program, ids.events[event], views, count));
      };
      if (ids.events[event] != GSG_NONE) {
        return detail::give_all(
            use, [&](std::size_t field) { return ids.port(event, field); }, fields...);
      }
    }
    return GSG_ERROR_INDEX;
  }

  /// Finds a shared variable, and checks its type. A generated header has them under `shared`.
  template <typename T>
  Result<Shared<T>> shared(std::string_view name) const {
    return Program::find_port<Shared<T>>("shared variable", name, state_->shared, info().shared,
                                         Traits<T>::shape);
  }

  template <typename T>
  Status set(Shared<T> variable, const detail::Exactly<T>& value) {
    const detail::Given<T> given(value, [&] { return port_of(variable); });
    return gsg_world_set_shared(raw(), state_->shared[variable], given.view());
  }

  template <typename T>
  Result<T> get(Shared<T> variable) const {
    gsg_value view{};
    const gsg_status status = gsg_world_get_shared(raw(), state_->shared[variable], &view);
    return detail::read_as<T>(status, view, [&] { return port_of(variable); });
  }

  // ---- Snapshots, the hash and saves ----

  /// Reuses the buffer, so that a ring of them allocates only when the world has grown.
  Status snapshot(Bytes& buffer) const { return write(gsg_world_snapshot, buffer); }
  Status restore(const Bytes& snapshot) {
    return gsg_world_restore(raw(), snapshot.data(), snapshot.size());
  }
  std::uint64_t hash() const { return gsg_world_hash(raw()); }

  Result<Bytes> save() const {
    Bytes bytes;
    if (Status status = write(gsg_world_save, bytes); !status) {
      return status;
    }
    return bytes;
  }

  Result<Notes> load(const Bytes& save) {
    return reported([&](const gsg_report* report) {
      return gsg_world_load(raw(), save.data(), save.size(), report);
    });
  }

 private:
  /// The VM points to it, so it never moves.
  struct State {
    WorldPrograms programs;
    WorldOptions options;
    detail::IdTable shared;
    gsg_world* world = nullptr;

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { gsg_world_free(world); }

    const detail::IdTables& ids_of(const gsg_member& member) const {
      return programs[member.program].program.ids();
    }

    Member wrap(const gsg_member& member) const {
      return {
          member.id, programs[member.program].name, member.tag, {member.instance, ids_of(member)}};
    }

    void index_shared() {
      shared = {};
      const gsg_ports ports = gsg_world_describe(world).shared;
      for (std::uint32_t index = 0; index < ports.count; ++index) {
        shared.add(ports.at[index].name);
      }
    }

    /// Follows a reload, which has added the new ones in the order given.
    void take_programs(const WorldPrograms& edited) {
      for (const WorldProgram& given : edited) {
        const std::uint32_t index = gsg_world_find_program(world, given.name.c_str());
        if (index == programs.size()) {
          programs.push_back(given);
        }
        programs[index].program = given.program;
        programs[index].capacity = gsg_world_describe(world).programs[index].capacity;
      }
      index_shared();
    }

    gsg_world_options raw_options(const std::vector<gsg_world_program>& described) {
      gsg_world_options made{};
      made.programs = described.data();
      made.program_count = static_cast<std::uint32_t>(described.size());
      made.seed = options.seed;
      made.message_bytes = options.message_bytes;
      made.message_budget = options.message_budget;
      made.never_sleeps = options.never_sleeps;
      made.users = options.users;
      made.user_stride = options.user_stride;
      made.on_create = options.on_create ? hear_creation : nullptr;
      made.on_remove = options.on_remove ? hear_removal : nullptr;
      made.on_fault = options.on_fault ? hear_fault : nullptr;
      made.on_message = options.on_message ? hear_message : nullptr;
      made.user = this;
      return made;
    }

    static const State& from(void* user) { return *static_cast<const State*>(user); }

    static void hear_creation(const gsg_member* member, gsg_id maker, void* user) {
      from(user).options.on_create(from(user).wrap(*member), maker);
    }
    static void hear_removal(const gsg_member* member, void* user) {
      from(user).options.on_remove(from(user).wrap(*member));
    }
    static void hear_fault(const gsg_member* member, void* user) {
      from(user).options.on_fault(from(user).wrap(*member));
    }
    static void hear_message(const gsg_message* message, void* user) {
      from(user).options.on_message(*message);
    }
  };

  explicit World(std::unique_ptr<State> state) : state_(std::move(state)) {}

  std::uint32_t find(const char* program) const { return gsg_world_find_program(raw(), program); }

  template <typename T>
  detail::Port port_of(Shared<T> variable) const {
    return detail::Port::at(info().shared, state_->shared[variable], variable.order(0));
  }

  template <typename Use>
  Status with_ids(gsg_id id, Use use) const {
    gsg_member found{};
    const gsg_status status = gsg_world_get_member(raw(), id, &found);
    return status == GSG_OK ? use(state_->ids_of(found)) : Status(status);
  }

  Status ran(gsg_status status) const {
    if (status == GSG_OK) {
      return status;
    }
    const gsg_problem problem = gsg_world_get_problem(raw());
    return problem.status == status ? Status(status, problem.description) : Status(status);
  }

  template <typename Use>
  static Result<Notes> reported(Use use) {
    Notes notes;
    const gsg_report report = detail::report_to(notes);
    if (const gsg_status status = use(&report); status != GSG_OK) {
      return detail::explain(status, notes);
    }
    return notes;
  }

  Status write(decltype(&gsg_world_save) function, Bytes& buffer) const {
    std::size_t size = 0;
    gsg_status status = function(raw(), buffer.data(), buffer.size(), &size);
    if (status == GSG_OK || status == GSG_ERROR_CAPACITY) {
      buffer.resize(size);
    }
    if (status == GSG_ERROR_CAPACITY) {
      status = function(raw(), buffer.data(), buffer.size(), &size);
    }
    return status;
  }

  std::unique_ptr<State> state_;
};

}  // namespace gsg

#pragma pop_macro("Status")
