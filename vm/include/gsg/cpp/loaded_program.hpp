#pragma once

// A gsg_program with all that it borrows, and the C callbacks that lead to a Host's functions.

#include <cstdint>
#include <cstring>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gsg/cpp/contract.hpp"
#include "gsg/cpp/host.hpp"

namespace gsg::detail {

/// The VM points into it, so it never moves.
class LoadedProgram {
 public:
  LoadedProgram(std::shared_ptr<const Host> given_host, Contract given_contract)
      : host(std::move(given_host)), contract(given_contract) {}
  ~LoadedProgram() { gsg_program_free(program); }
  LoadedProgram(const LoadedProgram&) = delete;
  LoadedProgram& operator=(const LoadedProgram&) = delete;

  Status load(const void* bytes, std::size_t size) {
    if (!gsg_supports_version(GSG_VERSION_NUMBER)) {
      return {GSG_ERROR_VERSION, "the gsg headers are of version " +
                                     std::to_string(GSG_VERSION_NUMBER) + ", and the library of " +
                                     std::to_string(gsg_version())};
    }
    words_.resize(size / sizeof(std::uint64_t) + 1);
    if (size > 0) {
      std::memcpy(words_.data(), bytes, size);
    }
    const std::vector<gsg_binding> bindings = make_bindings();
    const std::vector<gsg_direct_binding> directs = make_directs();
    gsg_host callbacks = make_host(bindings);
    callbacks.direct_bindings = directs.data();
    callbacks.direct_binding_count = directs.size();
    Notes notes;
    const gsg_report report = report_to(notes);
    const gsg_status status = gsg_program_load(words_.data(), size, &callbacks, &report, &program);
    if (status != GSG_OK) {
      return explain(status, notes);
    }
    info = gsg_program_describe(program);
    ids = IdTables(*info);
    notes = find_breaches(contract, *program);
    if (!notes.empty()) {
      return explain(GSG_ERROR_HEADER, notes);
    }
    check_bindings(notes);
    connect_listeners(notes);
    return notes.empty() ? Status() : explain(GSG_ERROR_SIGNATURE, notes);
  }

  /// The game's functions for host nodes and events were written for the older program's enums, and
  /// may not declare their order. So a reload must not renumber those.
  Status keeps_enums_of(const LoadedProgram& older) const {
    Notes notes;
    for (std::uint32_t i = 0; i < info->node_count; ++i) {
      for (std::uint32_t j = 0; j < older.info->node_count; ++j) {
        if (std::strcmp(info->nodes[i].own.name, older.info->nodes[j].own.name) == 0 &&
            binding_of(info->nodes[i]) != nullptr) {
          find_renumbered(older.info->nodes[j], info->nodes[i], notes);
        }
      }
    }
    for (const Listener& listener : host->listeners()) {
      const std::uint32_t before = older.ids.events[listener.event];
      const std::uint32_t after = ids.events[listener.event];
      if (before != GSG_NONE && after != GSG_NONE) {
        const gsg_ports heard{older.info->events[before].fields.at,
                              static_cast<std::uint32_t>(listener.fields.size())};
        find_renumbered(heard, info->events[after].fields, notes);
      }
    }
    return notes.empty() ? Status() : explain(GSG_ERROR_SIGNATURE, notes);
  }

  std::shared_ptr<const Host> host;
  Contract contract;
  gsg_program* program = nullptr;
  const gsg_program_info* info = nullptr;
  IdTables ids;

 private:
  struct Bound {
    const Binding* binding;
    const IdTables* ids;
    DirectTarget direct;
  };

  std::vector<gsg_direct_binding> make_directs() {
    std::set<std::string> seen;
    std::vector<gsg_direct_binding> directs;
    for (Bound& bound : bound_) {
      const Binding& binding = *bound.binding;
      // Only the first binding of a name counts.
      if (seen.insert(binding.name).second && binding.direct.thunk != nullptr) {
        directs.push_back({binding.name.c_str(), binding.direct.thunk, &bound.direct,
                           binding.direct.signature.c_str()});
      }
    }
    return directs;
  }

  std::vector<gsg_binding> make_bindings() {
    const auto call_bound = [](gsg_call* raw, void* user) {
      const Bound& bound = *static_cast<const Bound*>(user);
      Call call(raw, *bound.ids);
      return bound.binding->function(call);
    };
    std::vector<gsg_binding> bindings;
    bound_.reserve(host->bindings().size());
    for (const Binding& binding : host->bindings()) {
      bound_.push_back({&binding, &ids, {binding.direct.function.get(), &ids}});
      bindings.push_back({binding.name.c_str(), call_bound, &bound_.back(), nullptr});
    }
    return bindings;
  }

  gsg_host make_host(const std::vector<gsg_binding>& bindings) {
    gsg_host made{};
    made.bindings = bindings.data();
    made.binding_count = bindings.size();
    made.fallback = host->fallback ? call_fallback : nullptr;
    made.on_log = host->on_log ? hear_log : nullptr;
    made.on_event = host->on_event || !host->listeners().empty() ? hear_event : nullptr;
    made.on_enter = host->on_enter ? hear_enter : nullptr;
    made.on_exit = host->on_exit ? hear_exit : nullptr;
    made.on_trace = host->on_trace ? hear_trace : nullptr;
    made.user = this;
    made.budget = host->budget;
    made.native = host->native != nullptr ? host->native : contract.native;
    return made;
  }

  /// Null if it has none.
  const Binding* binding_of(const gsg_node_info& node) const {
    for (const Binding& binding : host->bindings()) {
      if (binding.name == node.own.name) {
        return &binding;
      }
    }
    return nullptr;
  }

  void check_bindings(Notes& notes) const {
    for (std::uint32_t i = 0; i < info->node_count; ++i) {
      const gsg_node_info& node = info->nodes[i];
      const Binding* binding = binding_of(node);
      if (binding != nullptr && !binding->fits(node)) {
        notes.push_back({GSG_NOTE_MISMATCHED, binding->name, "it is " + spell(node)});
      }
    }
  }

  void connect_listeners(Notes& notes) {
    listeners_.resize(info->event_count);
    for (const Listener& listener : host->listeners()) {
      const std::uint32_t index = ids.events[listener.event];
      if (index == GSG_NONE) {
        continue;
      }
      listeners_[index].push_back(&listener);
      const gsg_event_info& event = info->events[index];
      if (!fit_first(listener.fields, event.fields)) {
        notes.push_back({GSG_NOTE_MISMATCHED, event.name, "it has (" + spell(event.fields) + ')'});
      }
    }
  }

  static const LoadedProgram& from(void* user) { return *static_cast<const LoadedProgram*>(user); }

  static gsg_answer call_fallback(gsg_call* raw, void* user) {
    Call call(raw, from(user).ids);
    return from(user).host->fallback(call).code;
  }

  static void hear_log(const gsg_instance* instance, const char* text, size_t size, void* user) {
    from(user).host->on_log({*instance, from(user).ids}, {text, size});
  }

  static void hear_event(const gsg_instance* instance, std::uint32_t event, void* user) {
    const LoadedProgram& self = from(user);
    if (self.host->on_event) {
      self.host->on_event({*instance, self.ids}, self.info->events[event]);
    }
    for (const Listener* listener : self.listeners_[event]) {
      listener->function({*instance, self.ids}, event);
    }
  }

  static void hear_enter(const gsg_instance* instance, std::uint32_t state, void* user) {
    from(user).host->on_enter({*instance, from(user).ids}, from(user).info->states[state].path);
  }

  static void hear_exit(const gsg_instance* instance, std::uint32_t state, void* user) {
    from(user).host->on_exit({*instance, from(user).ids}, from(user).info->states[state].path);
  }

  static void hear_trace(const gsg_instance* instance, const gsg_trace* trace, void* user) {
    from(user).host->on_trace({*instance, from(user).ids}, *trace);
  }

  /// The bytecode, aligned.
  std::vector<std::uint64_t> words_;
  std::vector<Bound> bound_;
  /// By event.
  std::vector<std::vector<const Listener*>> listeners_;
};

}  // namespace gsg::detail
