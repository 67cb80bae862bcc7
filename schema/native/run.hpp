#pragma once

// What native code and the VM agree on. The native code has a copy of this, so any change here, to
// the header of an instance or to the schedule needs a new version.

#include <cstdint>

struct gsg_instance;

namespace gsg::schema::native {

inline constexpr std::uint32_t version = 2;

/// What native code returns in place of the next instruction when the call has ended.
inline constexpr std::uint32_t ended = 0xFFFFFFFF;
/// Set in an instruction that it returns because it has no way in there, for the interpreter.
inline constexpr std::uint32_t not_an_entry = 0x80000000;

struct Run;

/// A host node's typed function; null if it has none.
struct Direct {
  void (*function)();
  void* user;
  /// What the bytecode is told when an action is done.
  std::int32_t answer;
};

/// Runs one instruction with the interpreter's handler. False if the call has ended.
using Step = bool (*)(Run& run, std::uint32_t site);

/// The functions of opcodes that are too long to have a copy in each file of native code.
struct Services {
  float (*math_f32)(std::uint32_t function, float x);
  double (*math_f64)(std::uint32_t function, double x);
  float (*pow_f32)(float x, float y);
  double (*pow_f64)(double x, double y);
  float (*atan2_f32)(float x, float y);
  double (*atan2_f64)(double x, double y);
  /// Makes the waits for the next tick due.
  void (*begin_tick)(const Run& run);
  /// By opcode.
  Step steps[256];
};

/// What is the same for every call of one loaded program.
struct Linked {
  const std::uint8_t* constants;
  const Services* services;
  /// By host node; null if none may be called directly.
  const Direct* directs;
  /// Whether the host is told of states that are entered or left.
  bool hears_states;
};

/// One call of an entry. Filling this in is much of what a short call costs, so it is kept small.
struct Run {
  std::uint8_t* memory;
  const gsg_instance* instance;
  const Linked* linked;
  double dt;
  std::uint32_t passes_left;
  std::uint32_t depth;
  /// The instruction that has faulted, if one has.
  std::uint32_t fault_site;
};

/// Runs from an instruction, and gives `ended` or one that has `not_an_entry`.
using Code = std::uint32_t (*)(Run& run, std::uint32_t site);

/// The ways to run a program. The interpreter has one of these too.
struct Runner {
  /// Sets the times, begins a tick and runs its entry.
  std::uint32_t (*tick)(Run& run);
  /// Sets the times, and runs any other entry.
  Code call;
  /// Goes on with a call that a batch has begun.
  Code go_on;
};

/// What the `code` of a gsg_native really is.
using GetRunner = Runner (*)();

// The few things that native code knows of the VM's own memory. The VM asserts each of them.

inline constexpr std::uint32_t fault_offset = 2;
inline constexpr std::uint32_t queue_count_offset = 4;

}  // namespace gsg::schema::native
