#pragma once

// Plays a program as a game would, through all of the API, by steps that a seed chooses.

#include <cstdint>
#include <span>
#include <vector>

#include "gsg/gsg.h"
#include "tests/fuzz/host.hpp"

namespace gsg::fuzz {

/// Each buffer is an allocation of its exact size, so that AddressSanitizer sees any overrun.
using Bytes = std::vector<std::uint8_t>;

/// Aborts, which libFuzzer reports with the input.
void require(bool holds, const char* promise);

/// Makes a changed program or save pass its checksum. Gives the bytes that were there, which make a
/// seed that the fuzzer can vary on its own.
std::uint64_t repair_checksum(std::span<std::uint8_t> bytes);

class Program {
 public:
  explicit Program(Bytes bytecode);
  ~Program() { gsg_program_free(program_); }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  /// Null if the VM refused the bytecode.
  const gsg_program* get() const { return program_; }
  const gsg_program_info& info() const { return *gsg_program_describe(program_); }
  /// Whether it loaded, with instances that are small enough to run many times a second.
  bool is_playable() const;

 private:
  Bytes bytecode_;
  gsg_program* program_ = nullptr;
};

class Instance {
 public:
  explicit Instance(const Program& program);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;

  const gsg_instance* get() const { return &view_; }
  Bytes snapshot() const;
  Bytes save() const;

 private:
  Bytes memory_;
  gsg_instance view_{};
};

/// A step that only one instance at a time can take.
void take_own_step(const gsg_instance* instance, Dice dice);
/// Reads all that a game can read of it.
void look_at(const gsg_instance* instance);

/// Starts the instance if it is new, and takes that many steps.
void advance(const Instance& instance, std::uint64_t seed, int steps);

/// What is forged must only be safe. What is compiled must also hash the same in a batch, and after
/// a save and load.
enum class Origin { Compiled, Forged };

/// Plays the instance on, alone and in a batch, then looks at it, saves it, loads it and stops it.
void play(const Instance& instance, std::uint64_t seed, Origin origin);

}  // namespace gsg::fuzz
