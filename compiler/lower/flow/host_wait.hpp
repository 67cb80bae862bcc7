#pragma once

#include <cstdint>
#include <functional>

#include "compiler/lower/flow/steps.hpp"

namespace gsg::compiler::flow {

/// How a strand waits for a latent host node: its ticket, the requests that it makes, and the
/// answers that keep it waiting.
class HostWait {
 public:
  HostWait(Steps& steps, StrandId strand);

  /// Emits the routine that makes the call, with `write_call` as its body, and adds the mark. The
  /// function gives the call's index, and the frame must be complete by now.
  void add_mark(NodeId node, const std::string& suffix,
                const std::function<std::uint32_t()>& write_call);

  /// Emits what begins a new wait.
  void begin();
  /// Ends the current block by making a request, and goes on according to the answer.
  void ask(std::int32_t request);
  /// Emits what the answers lead to. `output` is the trigger that fires while the node runs, or
  /// none. `end` emits what follows any answer that ends the wait.
  void write_answers(StepListId output, const std::function<void()>& end);
  /// These give the routines that a tick and `gsg_resume` run.
  ir::BlockId write_update();
  ir::BlockId write_resume();

  Frame frame;
  ir::Operand ticket;
  /// The request on the way in, and the trigger's number when the host resumes the node.
  ir::Operand message;
  CursorValue position = idle;

 private:
  void keep_running(StepListId output);

  Steps* steps_;
  ir::Builder* builder_;
  StrandId strand_;
  /// The host's last answer was "running", so it is updated on each tick.
  ir::Operand updates_;
  ir::BlockId answered_;
  ir::BlockId invoke_ = none;
};

}  // namespace gsg::compiler::flow
