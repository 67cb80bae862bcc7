#pragma once

// Batches for C++17. The rules at the top of batch.h hold here too.

#include "gsg/batch.h"
#include "gsg/gsg.hpp"

// These come second, so that gsg.hpp can shield them from windows.h's macros.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#pragma push_macro("Status")
#undef Status

namespace gsg {

/// Indices of a batch. Threads may work on ranges that share no block of GSG_BATCH_BLOCK.
struct Range {
  std::uint32_t first;
  std::uint32_t count;
};

/// Many instances of one program, which it keeps alive.
class Batch {
 public:
  /// A column holds values of a fixed size, and a bool as an int.
  template <typename T>
  using Cell = std::conditional_t<std::is_same_v<T, bool>, std::int32_t, T>;

  static Result<Batch> create(const Program& program, const gsg_batch_options& options) {
    gsg_batch* batch = nullptr;
    const gsg_status status = gsg_batch_create(program.raw(), &options, &batch);
    if (status != GSG_OK) {
      return Status(status);
    }
    return Batch(program, batch);
  }
  static Result<Batch> create(const Program& program, std::uint32_t capacity) {
    gsg_batch_options options{};
    options.capacity = capacity;
    return create(program, options);
  }

  const Program& program() const { return owned_.get_deleter().program; }
  gsg_batch_info info() const { return gsg_batch_describe(raw()); }
  gsg_batch* raw() const { return owned_.get(); }

  /// Gives the new instance's index.
  Result<std::uint32_t> add(std::uint64_t seed = 0) {
    std::uint32_t index = 0;
    const gsg_status status = gsg_batch_add(raw(), seed, &index);
    if (status != GSG_OK) {
      return Status(status);
    }
    return index;
  }
  Status remove(std::uint32_t index) { return gsg_batch_remove(raw(), index); }
  bool contains(std::uint32_t index) const { return gsg_batch_contains(raw(), index); }

  // ---- Columns. `stride` is the bytes from one value to the next, for a member of a struct. ----

  /// A column of keys is the only one that allocates.
  template <typename T>
  Status set(Variable<T> variable, Range range, const Cell<T>* values, std::size_t stride = 0) {
    const detail::Port port = program().ids().port(variable);
    if (const gsg_status status = check_column<T>(port); status != GSG_OK) {
      return status;
    }
    const std::uint32_t index = program().ids().variables[variable];
    stride = stride == 0 ? sizeof(Cell<T>) : stride;
    if constexpr (std::is_same_v<T, Key>) {
      std::vector<std::uint32_t> rows(range.count);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        const char* key = reinterpret_cast<const char*>(values) + i * stride;
        rows[i] = detail::Rows::of(*port.type).find(*reinterpret_cast<const Key*>(key));
      }
      return gsg_batch_set(raw(), index, range.first, range.count, GSG_KEY, rows.data(), 0);
    } else {
      return gsg_batch_set(raw(), index, range.first, range.count, kind<T>, values, stride);
    }
  }

  template <typename T>
  Status get(Variable<T> variable, Range range, Cell<T>* values, std::size_t stride = 0) const {
    return get_column<T>(program().ids().port(variable), range, values, stride, [&](auto step) {
      const std::uint32_t index = program().ids().variables[variable];
      return gsg_batch_get(raw(), index, range.first, range.count, kind<T>, values, step);
    });
  }

  /// `present` is null, or flags that are set to false where the output is empty.
  template <typename T>
  Status get(Output<T> output, Range range, Cell<T>* values, std::size_t stride = 0,
             bool* present = nullptr) const {
    return get_column<T>(program().ids().port(output), range, values, stride, [&](auto step) {
      const std::uint32_t index = program().ids().outputs[output];
      return gsg_batch_get_output(raw(), index, range.first, range.count, kind<T>, values, step,
                                  present);
    });
  }

  // ---- Running ----

  Status start_all() { return gsg_batch_start_all(raw(), 0); }
  Status start_all(Graph id) { return gsg_batch_start_all(raw(), program().ids().graphs[id]); }
  Status tick(double dt) { return gsg_batch_tick(raw(), dt); }
  Status evaluate() { return gsg_batch_evaluate(raw()); }
  Status tick(std::uint32_t worker, Range range, double dt) {
    return gsg_batch_tick_range(raw(), worker, range.first, range.count, dt);
  }
  Status evaluate(std::uint32_t worker, Range range) {
    return gsg_batch_evaluate_range(raw(), worker, range.first, range.count);
  }

  template <typename... Fields>
  Status send_all(Event<Fields...> event, const detail::Exactly<Fields>&... fields) {
    const auto use = [&](const gsg_value* views, std::size_t count) {
      return gsg_batch_send_all(raw(), program().ids().events[event], views, count);
    };
    const auto port_at = [&](std::size_t field) { return program().ids().port(event, field); };
    return detail::give_all(use, port_at, fields...);
  }

  /// After a call gives GSG_ERROR_FAULT, this tells which instances faulted, and why.
  Result<gsg_fault> fault(std::uint32_t index) const {
    gsg_fault found{};
    const gsg_status status = gsg_batch_get_fault(raw(), index, &found);
    if (status != GSG_OK) {
      return Status(status);
    }
    return found;
  }

  /// Lends one instance to `function(InstanceView)`, which returns a Status or nothing.
  template <typename Function>
  Status visit(std::uint32_t index, Function function) {
    const auto [status, outcome] = detail::lend(
        [&](auto forward, void* user) { return gsg_batch_visit(raw(), index, forward, user); },
        [&](const gsg_instance*) -> auto& { return program().ids(); }, function);
    return status == GSG_OK ? outcome : Status(status);
  }

 private:
  /// The program is the deleter's, so that it outlives the batch through a move assignment too.
  struct Free {
    Program program;
    void operator()(gsg_batch* batch) const { gsg_batch_free(batch); }
  };

  template <typename T>
  static constexpr gsg_kind kind = Traits<T>::shape.kind;

  /// A column's kind does not say whether its vectors hold doubles, or what its enum's order is.
  template <typename T>
  static gsg_status check_column(const detail::Port& port) {
    static_assert(std::is_same_v<T, Key> ||
                      (sizeof(Cell<T>) == Traits<T>::shape.size && !Traits<T>::shape.is_list),
                  "a column can't hold strings, lists, maps, structs or optionals");
    if (port.type == nullptr) {
      return GSG_ERROR_INDEX;
    }
    const bool fits = Traits<T>::shape.fits(*port.type) && port.expected.fits(*port.type);
    return fits ? GSG_OK : GSG_ERROR_TYPE;
  }

  /// `fetch(stride)` has the VM write the values. Of a Key it writes only `row`, its first member.
  template <typename T, typename Fetch>
  static gsg_status get_column(const detail::Port& port, [[maybe_unused]] Range range,
                               [[maybe_unused]] Cell<T>* values, std::size_t stride, Fetch fetch) {
    stride = stride == 0 ? sizeof(Cell<T>) : stride;
    gsg_status status = check_column<T>(port);
    if (status == GSG_OK) {
      status = fetch(stride);
    }
    if constexpr (std::is_same_v<T, Key>) {
      for (std::size_t i = 0; status == GSG_OK && i < range.count; ++i) {
        Key& key = *reinterpret_cast<Key*>(reinterpret_cast<char*>(values) + i * stride);
        key = detail::Rows::of(*port.type).key_at(key.row);
      }
    }
    return status;
  }

  Batch(const Program& program, gsg_batch* batch) : owned_(batch, Free{program}) {}

  std::unique_ptr<gsg_batch, Free> owned_;
};

}  // namespace gsg

#pragma pop_macro("Status")
