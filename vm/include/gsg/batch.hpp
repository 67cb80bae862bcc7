#pragma once

// Batches for C++17. The rules at the top of batch.h hold here too.

#include <array>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

#include "gsg/batch.h"
#include "gsg/gsg.hpp"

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

  template <typename T>
  Status set(Variable<T> variable, Range range, const Cell<T>* values, std::size_t stride = 0) {
    const std::uint32_t index = program().ids().variables[variable];
    return fits<T>(program().info().variables, index)
               ? gsg_batch_set(raw(), index, range.first, range.count, kind<T>, values, stride)
               : GSG_ERROR_TYPE;
  }

  template <typename T>
  Status get(Variable<T> variable, Range range, Cell<T>* values, std::size_t stride = 0) const {
    const std::uint32_t index = program().ids().variables[variable];
    return fits<T>(program().info().variables, index)
               ? gsg_batch_get(raw(), index, range.first, range.count, kind<T>, values, stride)
               : GSG_ERROR_TYPE;
  }

  /// `present` is null, or flags that are set to false where the output is empty.
  template <typename T>
  Status get(Output<T> output, Range range, Cell<T>* values, std::size_t stride = 0,
             bool* present = nullptr) const {
    const std::uint32_t index = program().ids().outputs[output];
    return fits<T>(program().info().outputs, index)
               ? gsg_batch_get_output(raw(), index, range.first, range.count, kind<T>, values,
                                      stride, present)
               : GSG_ERROR_TYPE;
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
    const std::array<gsg_value, sizeof...(Fields)> views{Traits<Fields>::view(fields)...};
    return gsg_batch_send_all(raw(), program().ids().events[event], views.data(), views.size());
  }

  /// Lends one instance to `function(InstanceView)`, which returns a Status or nothing.
  template <typename Function>
  Status visit(std::uint32_t index, Function function) {
    Status outcome;
    auto lend = [&](const gsg_instance* instance) {
      InstanceView view(*instance, program().ids());
      if constexpr (std::is_void_v<decltype(function(view))>) {
        function(view);
      } else {
        outcome = function(view);
      }
    };
    const auto forward = [](const gsg_instance* instance, void* user) {
      (*static_cast<decltype(lend)*>(user))(instance);
      return GSG_OK;
    };
    const gsg_status status = gsg_batch_visit(raw(), index, forward, &lend);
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

  /// A column's kind does not say whether its vectors hold doubles. The VM reports a bad index.
  template <typename T>
  static bool fits(gsg_ports ports, std::uint32_t index) {
    static_assert(sizeof(Cell<T>) == Traits<T>::shape.size && !Traits<T>::shape.is_list,
                  "a column can't hold strings, lists or optionals");
    return index >= ports.count || Traits<T>::shape.fits(*ports.at[index].type);
  }

  Batch(const Program& program, gsg_batch* batch) : owned_(batch, Free{program}) {}

  std::unique_ptr<gsg_batch, Free> owned_;
};

}  // namespace gsg
