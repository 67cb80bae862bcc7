// Wait, which sleeps until a deadline, and StopWatch and Tween, which update on every tick.

#include <limits>

#include "compiler/language/functions/easing.hpp"
#include "compiler/lower/flow/nodes.hpp"

namespace gsg::compiler::flow {
namespace {

void add_restart_pin(Steps& steps, const FlowNode& self, ir::BlockId begin) {
  steps.on_pin(self, "Restart", [&] {
    for (const StrandId child : steps.plan.strands[self.strand].children) {
      steps.cursors.cancel(child);
    }
    steps.lowering.trace.start(self.id);
    steps.builder.jump(begin);
  });
}

/// Call it after the Pause pin has been added.
void add_resume_pin(Steps& steps, const FlowNode& self) {
  steps.on_pin(self, "Resume", [&] {
    if (const auto pause = steps.pauses.find(self.id); pause != steps.pauses.end()) {
      steps.builder.branch(steps.cursors.is_at(self.strand, pause->second.position),
                           pause->second.go_on, steps.lowering.returns);
    }
  });
}

void add_running_test(Steps& steps, const FlowNode& self, CursorValue waiting) {
  if (steps.lowering.storage.is_running_read(self.id)) {
    const ir::Function& test = steps.lowering.storage.running_test(self.id);
    steps.lowering.fill(test.entry, [&] {
      steps.builder.store(test.result, {bool_type, {steps.cursors.is_at(self.strand, waiting)}});
    });
  }
}

void add_wait_pause(Steps& steps, const FlowNode& self, CursorValue waiting) {
  ir::Builder& builder = steps.builder;
  const ir::Operand timer = ir::raw(steps.cursors.timer(self.strand));
  Frame frame = steps.cursors.new_frame(self.strand);
  const ir::Operand left = frame.add("left", double_type).scalar();
  const CursorValue paused =
      steps.cursors.add_mark(self.strand, self.id, "#paused", {.fields = frame.fields()}, {});
  steps.pauses[self.id] = {paused, steps.lowering.block([&] {
                             builder.emit(ir::Op::SetTimer, timer, left);
                             steps.wait_at(self, waiting);
                           })};
  builder.jump_unless(steps.cursors.is_at(self.strand, waiting), steps.lowering.returns);
  builder.emit(ir::Op::TimeLeft, left, timer);
  builder.emit(ir::Op::StopTimer, timer);
  steps.wait_at(self, paused);
}

/// A StopWatch, or a Tween, which is a StopWatch with a Result.
class Stopwatch {
 public:
  Stopwatch(Steps& steps, const FlowNode& self)
      : steps_(&steps), self_(&self), builder_(&steps.builder) {
    Frame frame = steps.cursors.new_frame(self.strand);
    origin_ = frame.add("origin", double_type).scalar();
    duration_ = frame.add("Duration", double_type).scalar();
    if (self.node.kind == NodeKind::Tween) {
      const Type& type =
          steps.lowering.checked.expressions[find_input(self.node.inputs, "From")].type;
      // Stop rewinds a Tween that has finished too, so From must then outlast the wait.
      const bool rewinds = addressed_pin(steps.plan, self.node, self.id, "Stop") != none;
      from_ = rewinds ? steps.lowering.storage.node_field(self.id, "From", ir::Role::Memory, type)
                      : frame.add("From", type);
      to_ = frame.add("To", type);
    }
    fields_ = frame.fields();
    waiting_ = steps.cursors.add_mark(self.strand, self.id, "",
                                      {.node = self.node.name, .fields = fields_}, {});
  }

  void lower() {
    const ir::BlockId begin = builder_->new_block();
    builder_->fall_into(begin);
    read_inputs();
    rewind();
    builder_->emit(ir::Op::Move64, origin_, steps_->lowering.storage.clock());
    run();

    add_restart_pin(*steps_, *self_, begin);
    steps_->on_pin(*self_, "Pause", [&] { pause(); });
    add_resume_pin(*steps_, *self_);
    add_running_test(*steps_, *self_, waiting_);
    steps_->on_pin(*self_, "Stop", [&] {
      rewind();
      steps_->stop(*self_);
    });
    steps_->listeners.updates.push_back(
        {self_->id, self_->strand, waiting_, steps_->lowering.block([&] { update(); })});
  }

 private:
  bool is_tween() const { return self_->node.kind == NodeKind::Tween; }

  void read_inputs() {
    const bool is_endless = find_input(self_->node.inputs, "Duration") == none;
    if (is_tween()) {
      // Either may be this node's own Result, which is only written afterwards.
      builder_->store(from_, input(*steps_, *self_, "From"));
      builder_->store(to_, input(*steps_, *self_, "To"));
    }
    const ir::Operand given = is_endless ? ir::f64(std::numeric_limits<double>::infinity())
                                         : input(*steps_, *self_, "Duration").scalar();
    builder_->emit(ir::Op::MaxF64, duration_, ir::f64(0), given);
  }

  void run() {
    skip_current(*steps_, *self_, Occasion::Tick);
    steps_->wait_at(*self_, waiting_);
  }

  void show(std::string_view name, ir::Operand number) {
    if (const auto output = read_output(*steps_, *self_, name)) {
      builder_->store(*output, {output->type, {steps_->lowering.narrow(number, output->type)}});
    }
  }

  void show_result(const ir::Value& value) {
    if (const auto result = read_output(*steps_, *self_, "Result")) {
      builder_->store(*result, value);
    }
  }

  void rewind() {
    show("Elapsed", ir::f64(0));
    show("Progress", ir::f64(0));
    show_result(from_);
  }

  /// While it is paused, `origin` holds the seconds elapsed. One subtraction converts either way.
  void pause() {
    const auto swap_origin = [&] {
      builder_->emit(ir::Op::SubF64, origin_, steps_->lowering.storage.clock(), origin_);
    };
    const CursorValue paused =
        steps_->cursors.add_mark(self_->strand, self_->id, "#paused", {.fields = fields_}, {});
    steps_->pauses[self_->id] = {paused, steps_->lowering.block([&] {
                                   swap_origin();
                                   run();
                                 })};
    builder_->jump_unless(steps_->cursors.is_at(self_->strand, waiting_), steps_->lowering.returns);
    swap_origin();
    steps_->wait_at(*self_, paused);
  }

  void update() {
    const ir::Operand elapsed =
        builder_->compute(ir::Op::SubF64, steps_->lowering.storage.clock(), origin_);
    const ir::Operand goes_on =
        builder_->compute(ir::Op::LessF64, elapsed, steps_->lowering.earliest_end(duration_));
    builder_->jump_unless(goes_on, steps_->lowering.block([&] { last_update(); }));
    const ir::Operand progress = builder_->compute(ir::Op::DivF64, elapsed, duration_);
    show("Elapsed", elapsed);
    show("Progress", progress);
    if (read_output(*steps_, *self_, "Result")) {
      const Type real = component_type(from_.type);
      const ir::Operand eased = library::lower_ease(*builder_, self_->node.mode, real,
                                                    steps_->lowering.narrow(progress, real));
      show_result(library::lower_blend(*builder_, from_, to_, eased));
    }
    steps_->call_strand(find_trigger(self_->node, "Output"));
  }

  void last_update() {
    Cursors& cursors = steps_->cursors;
    show("Elapsed", duration_);
    show("Progress", ir::f64(1));
    show_result(to_);
    steps_->call_strand(find_trigger(self_->node, "Output"));
    // Stopping or pausing it moved the cursor, and beginning again cleared the copy.
    const ir::Operand copy = cursors.copy(self_->strand, Occasion::Tick);
    builder_->jump_unless(cursors.is_at(self_->strand, waiting_), steps_->lowering.returns);
    builder_->jump_unless(steps_->lowering.equals(copy, waiting_), steps_->lowering.returns);
    steps_->wake(*self_);
    steps_->fire(*self_, "Done");
  }

  Steps* steps_;
  const FlowNode* self_;
  ir::Builder* builder_;
  ir::Operand origin_;
  ir::Operand duration_;
  ir::Value from_;
  ir::Value to_;
  std::vector<ir::Field> fields_;
  CursorValue waiting_ = idle;
};

}  // namespace

template <>
void lower_node<NodeKind::Wait>(Steps& steps, const FlowNode& self) {
  const CursorValue waiting = steps.cursors.add_mark(
      self.strand, self.id, "", {.node = self.node.name}, {.stops_timer = true});
  const ir::BlockId begin = steps.builder.new_block();
  steps.builder.fall_into(begin);
  const ir::Operand duration = input(steps, self, "Duration").scalar();
  steps.builder.emit(ir::Op::SetTimer, ir::raw(steps.cursors.timer(self.strand)), duration);
  steps.wait_at(self, waiting);

  add_restart_pin(steps, self, begin);
  steps.on_pin(self, "Pause", [&] { add_wait_pause(steps, self, waiting); });
  add_resume_pin(steps, self);
  add_running_test(steps, self, waiting);
  steps.on_pin(self, "Stop", [&] { steps.stop(self); });
  steps.listeners.deadlines.push_back({self.id, self.strand, waiting, steps.lowering.block([&] {
                                         steps.wake(self);
                                         steps.fire(self, "Done");
                                       })});
}

template <>
void lower_node<NodeKind::StopWatch>(Steps& steps, const FlowNode& self) {
  Stopwatch(steps, self).lower();
}

template <>
void lower_node<NodeKind::Tween>(Steps& steps, const FlowNode& self) {
  Stopwatch(steps, self).lower();
}

}  // namespace gsg::compiler::flow
