#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "gsg/cpp/call.hpp"
#include "gsg/cpp/notes.hpp"

namespace gsg {

using Bytes = std::vector<std::uint8_t>;

/// An instance in memory that something else owns. Copies refer to the same instance. Each function
/// is the one of that name in gsg.h, and an id that the program lacks gives GSG_ERROR_INDEX.
class InstanceView {
 public:
  InstanceView(const gsg_instance& instance, const detail::IdTables& ids)
      : raw_(instance), ids_(&ids) {}

  /// Callbacks see the `user` of the view through which the call was made.
  void set_user(void* user) { raw_.user = user; }
  template <typename T>
  T* user() const {
    return static_cast<T*>(raw_.user);
  }
  const gsg_instance* raw() const { return &raw_; }

  // ---- Running ----

  Status start() { return ran(gsg_start(&raw_, 0)); }
  Status start(Graph graph) { return ran(gsg_start(&raw_, ids_->graphs[graph])); }
  Status stop() { return ran(gsg_stop(&raw_)); }
  Status reset(std::uint64_t seed = 0) { return gsg_reset(&raw_, seed); }
  Status tick(double dt) { return ran(gsg_tick(&raw_, dt)); }
  Status evaluate() { return ran(gsg_evaluate(&raw_)); }
  Status mark_dirty(Markable id) { return ran(gsg_mark_dirty(&raw_, ids_->markables[id])); }

  template <typename... Fields>
  Status send(Event<Fields...> event, const detail::Exactly<Fields>&... fields) {
    const auto use = [&](const gsg_value* views, std::size_t count) {
      const std::uint32_t index = ids_->events[event];
      const gsg_status status = gsg_send(&raw_, index, views, count);
      return status == GSG_ERROR_CAPACITY ? long_field(index, views, count) : ran(status);
    };
    const auto port_at = [&](std::size_t field) { return ids_->port(event, field); };
    return detail::give_all(use, port_at, fields...);
  }

  /// Ends a wait through one of the node's own triggers, after writing its first outputs.
  template <typename... Outputs>
  Status resume(Ticket ticket, Trigger trigger = {}, const Outputs&... outputs) {
    return choose(ticket, GSG_NONE, trigger, outputs...);
  }

  /// Ends a wait through an item, such as an option of a dialogue.
  template <typename... Outputs>
  Status choose(Ticket ticket, std::uint32_t item, Trigger trigger = {},
                const Outputs&... outputs) {
    const auto use = [&](const gsg_value* views, std::size_t count) {
      const gsg_status status = gsg_resume(&raw_, ticket, item, trigger.index, views, count);
      return status == GSG_ERROR_CAPACITY ? long_output(ticket, item, views, count) : ran(status);
    };
    const auto port_at = [&](std::size_t output) {
      return detail::Port{gsg_resume_type(&raw_, ticket, item, static_cast<std::uint32_t>(output))};
    };
    return detail::give_all(use, port_at, outputs...);
  }

  // ---- Variables and outputs ----

  template <typename T>
  Status set(Variable<T> variable, const detail::Exactly<T>& value) {
    const detail::Given<T> given(value, [&] { return ids_->port(variable); });
    const std::uint32_t index = ids_->variables[variable];
    const gsg_status status = gsg_set(&raw_, index, given.view());
    return status == GSG_ERROR_CAPACITY ? long_variable(index, given.view()) : Status(status);
  }

  template <typename T>
  Result<T> get(Variable<T> variable) const {
    gsg_value view{};
    const gsg_status status = gsg_get(&raw_, ids_->variables[variable], &view);
    return detail::read_as<T>(status, view, [&] { return ids_->port(variable); });
  }

  /// An output that is empty gives GSG_ERROR_EMPTY, unless `T` is a std::optional.
  template <typename T>
  Result<T> get(Output<T> output) const {
    gsg_value view{};
    const gsg_status status = gsg_get_output(&raw_, ids_->outputs[output], &view);
    return detail::read_as<T>(status, view, [&] { return ids_->port(output); });
  }

  // ---- Looking ----

  gsg_instance_status status() const { return gsg_get_status(&raw_); }
  bool is_running() const { return status() == GSG_INSTANCE_RUNNING; }
  gsg_fault fault() const { return gsg_get_fault(&raw_); }
  double time() const { return gsg_get_time(&raw_); }
  double next_deadline() const { return gsg_next_deadline(&raw_); }
  bool in_state(State state) const { return gsg_in_state(&raw_, ids_->states[state]); }
  std::uint64_t hash() const { return gsg_hash(&raw_); }

  /// Calls `visit(const Call&)` for each latent host node that is running or waiting.
  template <typename Visit>
  Status for_each_wait(Visit visit) const {
    auto describe = [&](const gsg_call* call) {
      const Call wait(const_cast<gsg_call*>(call), *ids_);
      visit(wait);
    };
    const auto forward = [](const gsg_call* call, void* user) {
      (*static_cast<decltype(describe)*>(user))(call);
    };
    return ran(gsg_list_waits(&raw_, forward, &describe));
  }

  // ---- Snapshots and saves ----

  /// Reuses the buffer, so that a ring of them allocates only on its first round.
  Status snapshot(Bytes& buffer) const {
    const gsg_program_info& info = *gsg_program_describe(raw_.program);
    buffer.resize(info.snapshot_bytes);
    if (const gsg_status status = gsg_snapshot(&raw_, buffer.data(), buffer.size());
        status != GSG_ERROR_CAPACITY) {
      return status;
    }
    buffer.resize(info.most_snapshot_bytes);
    return gsg_snapshot(&raw_, buffer.data(), buffer.size());
  }
  Status restore(const Bytes& snapshot) {
    return gsg_restore(&raw_, snapshot.data(), snapshot.size());
  }

  Result<Bytes> save() const {
    std::size_t size = 0;
    gsg_status status = gsg_save(&raw_, nullptr, 0, &size);
    Bytes bytes(size);
    if (status == GSG_ERROR_CAPACITY) {
      status = gsg_save(&raw_, bytes.data(), bytes.size(), &size);
    }
    if (status != GSG_OK) {
      return ran(status);
    }
    return bytes;
  }

  /// After a fault, goes on without the steps that faulted.
  Status recover() { return ran(gsg_recover(&raw_)); }

  /// Gives what was kept, defaulted and dropped. A failure names all that was refused.
  Result<Notes> load(const Bytes& save) {
    Notes notes;
    const gsg_report report = detail::report_to(notes);
    const gsg_status status = gsg_load_save(&raw_, save.data(), save.size(), &report);
    if (status != GSG_OK) {
      return detail::explain(status, notes);
    }
    return notes;
  }

 private:
  Status ran(gsg_status status) const {
    return status == GSG_ERROR_FAULT ? detail::explain(fault()) : Status(status);
  }

  // The VM has refused a value as too long, and these find which.

  Status long_variable(std::uint32_t variable, gsg_value value) const {
    const gsg_port& port = gsg_program_describe(raw_.program)->variables.at[variable];
    return detail::explain_overflow(std::string("variable '") + port.name + "'", *port.type, value);
  }

  Status long_field(std::uint32_t event, const gsg_value* values, std::size_t count) const {
    const gsg_event_info& sent = gsg_program_describe(raw_.program)->events[event];
    Status found;
    for (std::size_t i = 0; i < count && found; ++i) {
      const gsg_port& port = sent.fields.at[i];
      const std::string what =
          std::string("field '") + port.name + "' of event '" + sent.name + "'";
      found = detail::explain_overflow(what, *port.type, values[i]);
    }
    return found;
  }

  Status long_output(Ticket ticket, std::uint32_t item, const gsg_value* values,
                     std::size_t count) const {
    Status found;
    for (std::uint32_t i = 0; i < count && found; ++i) {
      const gsg_type& type = *gsg_resume_type(&raw_, ticket, item, i);
      found = detail::explain_overflow("the output at index " + std::to_string(i), type, values[i]);
    }
    return found;
  }

  gsg_instance raw_;
  const detail::IdTables* ids_;
};

/// Ticks each of an array or vector of instances or views, which is quicker than a call for each.
/// It goes on past an error, and gives the first.
template <typename Instances>
Status tick_all(Instances& instances, double dt) {
  const auto* first = std::data(instances);
  const std::size_t count = std::size(instances);
  const gsg_status status =
      gsg_tick_all(count == 0 ? nullptr : first->raw(), count, sizeof *first, dt);
  for (std::size_t i = 0; status == GSG_ERROR_FAULT && i < count; ++i) {
    if (gsg_get_status(first[i].raw()) == GSG_INSTANCE_FAULTED) {
      return detail::explain(first[i].fault());
    }
  }
  return status;
}

namespace detail {

/// Lends an instance to `function`, through a C function that takes a callback and its `user`.
/// Gives the statuses of both. `ids_of` gives the tables for the instance's program.
template <typename Visit, typename IdsOf, typename Function>
std::pair<gsg_status, Status> lend(Visit visit, IdsOf ids_of, Function& function) {
  Status outcome;
  auto use = [&](const gsg_instance* instance) {
    InstanceView view(*instance, ids_of(instance));
    if constexpr (std::is_void_v<decltype(function(view))>) {
      function(view);
    } else {
      outcome = function(view);
    }
  };
  const auto forward = [](const gsg_instance* instance, void* user) {
    (*static_cast<decltype(use)*>(user))(instance);
    return GSG_OK;
  };
  const gsg_status status = visit(+forward, static_cast<void*>(&use));
  return {status, std::move(outcome)};
}

}  // namespace detail

inline InstanceView Call::instance() const {
  return {*gsg_call_instance(call_), *ids_};
}

}  // namespace gsg
