#include "compiler/lower/flow/host_wait.hpp"

#include "compiler/lower/dispatch.hpp"
#include "schema/format/host_protocol.hpp"

namespace gsg::compiler::flow {

HostWait::HostWait(Steps& steps, StrandId strand)
    : frame(steps.cursors.new_frame(strand)),
      ticket(frame.add_unsaved(int_type).scalar()),
      steps_(&steps),
      builder_(&steps.builder),
      strand_(strand),
      updates_(frame.add("#running", bool_type).scalar()),
      answered_(steps.builder.new_block()) {}

void HostWait::add_mark(NodeId node, const std::string& suffix,
                        const std::function<std::uint32_t()>& write_call) {
  Lowering& lowering = steps_->lowering;
  message = lowering.storage.argument();
  ir::Layout& layout = builder_->program().layout;
  if (!layout.tickets.exists()) {
    layout.tickets = lowering.new_flag().address();
  }
  ir::HostWait wait;
  invoke_ = wait.invoke = lowering.block([&] { wait.call = write_call(); });
  const ir::Mark mark{
      .node = lowering.checked.nodes[node].name, .fields = frame.fields(), .host_wait = wait};
  position = steps_->cursors.add_mark(strand_, node, suffix, mark, {.host_invoke = invoke_});
}

void HostWait::begin() {
  builder_->emit(ir::Op::NewTicket, ticket);
  steps_->lowering.set(updates_, 0);
}

void HostWait::ask(std::int32_t request) {
  steps_->lowering.set(message, request);
  builder_->call(invoke_);
  builder_->jump(answered_);
}

void HostWait::keep_running(StepListId output) {
  Lowering& lowering = steps_->lowering;
  // A node that was running already still has this tick's update to come.
  builder_->when(builder_->compute(ir::Op::Not, updates_),
                 [&] { lowering.set(steps_->cursors.copy(strand_, Occasion::Tick), idle); });
  lowering.set(updates_, 1);
  steps_->cursors.move_to(strand_, position);
  if (output != none && lowering.checked.step_lists[output].role == ListRole::Update) {
    builder_->when(lowering.equals(steps_->host_answer(), schema::answer_running_output),
                   [&] { steps_->call_strand(output); });
  }
}

void HostWait::write_answers(StepListId output, const std::function<void()>& end) {
  Lowering& lowering = steps_->lowering;
  lowering.fill(answered_, [&] {
    const ir::BlockId runs = lowering.block([&] { keep_running(output); });
    const ir::BlockId waits = lowering.block([&] {
      lowering.set(updates_, 0);
      steps_->cursors.move_to(strand_, position);
    });
    const ir::BlockId ends = lowering.block([&] {
      steps_->cursors.move_to(strand_, running);
      steps_->links.note_end_of_wait();
      end();
    });
    dispatch(*builder_, steps_->host_answer(),
             {{schema::answer_running, runs},
              {schema::answer_running_output, runs},
              {schema::answer_waiting, waits}},
             ends);
  });
}

ir::BlockId HostWait::write_update() {
  return steps_->lowering.block([&] {
    builder_->jump_unless(updates_, steps_->lowering.returns);
    ask(schema::request(schema::Phase::Update));
  });
}

ir::BlockId HostWait::write_resume() {
  return steps_->lowering.block([&] {
    builder_->emit(ir::Op::Move32, steps_->host_answer(), message);
    builder_->jump(answered_);
  });
}

}  // namespace gsg::compiler::flow
