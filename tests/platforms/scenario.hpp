#pragma once

// The scenario behind the pinned hash: a crowd plays each graph in `graphs/`, every instance with
// its own seed and inputs. It needs nothing but the VM, so that it builds for any platform.

#include <cstdint>
#include <string>
#include <vector>

#include "gsg/batch.h"

namespace gsg::platforms {

/// More than a block of a batch, and no multiple of a vector's width.
inline constexpr std::uint32_t crowd_size = GSG_BATCH_BLOCK + 13;

/// For each instance, a hash of its gsg_hash at regular moments, and of its last save.
using Hashes = std::vector<std::uint64_t>;

/// Ends the process with a message if the condition fails.
void require(bool holds, const char* promise);
void require_ok(gsg_status status);

// Inputs that are the same under any of the game's options, and in any floating-point mode.

double length_of(std::uint32_t frame);
/// From -2 to 2.
const float& float_push(std::uint32_t choice);

class Program {
 public:
  /// If it is given native code, it must use it.
  explicit Program(const std::string& path, const gsg_native* native = nullptr);
  ~Program() { gsg_program_free(program_); }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  const gsg_program* get() const { return program_; }

 private:
  std::vector<char> bytecode_;
  gsg_program* program_ = nullptr;
};

Hashes play_singly(const Program& program);

/// `tick` advances all of the batch, which has two workers.
Hashes play_in_batch(const Program& program, gsg_simd simd,
                     gsg_status (*tick)(gsg_batch* batch, double dt) = gsg_batch_tick);

}  // namespace gsg::platforms
