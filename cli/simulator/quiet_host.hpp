#pragma once

#include <map>
#include <memory>
#include <utility>

#include "cli/program.hpp"
#include "cli/simulator/stubs.hpp"

namespace gsg::cli {

using LoadedProgram = decltype(Program::loaded);

/// Answers host nodes as a Simulation does, but makes no records and reads each stub only once. It
/// is for ticks that must cost about what they would in a game.
class QuietHost {
 public:
  explicit QuietHost(Stubs& stubs) : stubs_(stubs) {}

  /// The same bytecode, loaded for instances whose `user` is a QuietHost. An instance's memory
  /// means the same to both.
  static LoadedProgram load(const Program& program, const LoadOptions& options);

  /// Call this when the stubs may have changed.
  void forget() { answers_.clear(); }

 private:
  gsg_answer answer(gsg_call* call);

  Stubs& stubs_;
  /// By the node's id and type, whose addresses last as long as the program.
  std::map<std::pair<const void*, const void*>, Stub> answers_;
};

/// For a program that has been loaded once, the VM can only run out of memory. That is thrown, as
/// it would be anywhere else.
void require_memory(gsg_status status);

}  // namespace gsg::cli
