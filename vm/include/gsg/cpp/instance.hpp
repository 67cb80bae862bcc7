#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "gsg/cpp/program.hpp"

namespace gsg {

/// An instance that owns its memory and keeps its program alive. Destroying one runs nothing, so
/// `stop` it first if host nodes need to be cancelled. Making one of a program whose `info()`
/// has `needs_world` is a bug, and aborts with a message that says so.
class Instance : public InstanceView {
 public:
  explicit Instance(const Program& program, std::uint64_t seed = 0)
      : Instance(program, Memory(program.info().instance_bytes / sizeof(std::uint64_t)), seed) {}
  Instance(Instance&&) = default;
  Instance& operator=(Instance&&) = default;

  const Program& program() const { return program_; }

  /// Hot reload: goes on in an edited program, with the same ids, tickets and `user`. On failure it
  /// stays as it was, in its old program. Other views of it end with a success.
  Result<Notes> move_to(const Program& edited) {
    if (edited.info().needs_world) {
      return Status(GSG_ERROR_NEEDS_WORLD);
    }
    const Result<Bytes> saved = save();
    if (!saved) {
      return Status(saved.code(), saved.message());
    }
    Instance moved(edited);
    moved.set_user(user<void>());
    Result<Notes> notes = moved.load(*saved);
    if (notes) {
      *this = std::move(moved);
    }
    return notes;
  }

 private:
  using Memory = std::vector<std::uint64_t>;

  Instance(const Program& program, Memory memory, std::uint64_t seed)
      : InstanceView(*program.init(memory.data(), program.info().instance_bytes, seed)),
        program_(program),
        memory_(std::move(memory)) {}

  Program program_;
  Memory memory_;
};

}  // namespace gsg
