// Steps whose Retrigger is `queue`. A strand of its own waits around them for as long as any start
// is under way, and its mark holds a list for each value that the waiting starts have captured.

#include "compiler/lower/flow/activations.hpp"

namespace gsg::compiler::flow {
namespace {

class Queue {
 public:
  Queue(Steps& steps, const FlowNode& self)
      : steps_(&steps),
        self_(&self),
        builder_(&steps.builder),
        activation_(&steps.lowering.checked.activations[self.node.activations.front()]),
        body_(steps.plan.list_strands[activation_->steps]),
        holder_(steps.plan.strands[body_].parent),
        run_next_(steps.builder.new_block()) {
    Frame frame = steps.cursors.new_frame(holder_);
    count_ = frame.add("#count", int_type).scalar();
    for (const Capture& capture : activation_->captures) {
      add_list(frame, steps.lowering.checked.variables[capture.variable]);
    }
    holding_ =
        steps.cursors.add_mark(holder_, self.id, "#queue", {.fields = frame.fields()},
                               {.child = body_, .drop = steps.lowering.block([&] { clear(); })});
  }

  void lower() {
    Lowering& lowering = steps_->lowering;
    link_body();
    lowering.fill(run_next_, [&] { run_next(); });
    steps_->on_pin(*self_, "Stop", [&] { steps_->stop(*self_); });
    steps_->listeners.chores.push_back(
        {self_->id, holder_, holding_, lowering.block([&] { fill_new_lists(); })});

    builder_->when(steps_->cursors.is_at(holder_, idle), [&] {
      clear();
      steps_->cursors.move_to(holder_, holding_);
    });
    make_room();
    add_start();
    builder_->when(steps_->cursors.is_at(body_, idle), [&] { builder_->call(run_next_); });
    steps_->go_on_if_running(self_->strand);
    builder_->jump(self_->after);
  }

 private:
  /// A field that a patch adds to the event has its default in the starts that are waiting.
  void add_list(Frame& frame, const Variable& kept) {
    const bool is_field = kept.element != none;
    chores_.push_back(is_field ? steps_->cursors.chore(holder_, chores_.size()) : none);
    const ir::Owner owner{
        .element = kept.element, .part = is_field ? "#queued" : "", .detail = chores_.back()};
    lists_.push_back(frame.add(kept.name, list_of(kept.type, activation_->most), owner));
  }

  void fill_new_lists() {
    for (std::size_t index = 0; index < lists_.size() && chores_[index] != none; ++index) {
      const ir::Value& list = lists_[index];
      const Constant& initial = steps_->lowering.checked.events[self_->node.event].defaults[index];
      steps_->lowering.chores.if_due(chores_[index], [&] {
        clear(list);
        const ir::BlockId again = builder_->new_block();
        builder_->fall_into(again);
        builder_->when(builder_->compute(ir::Op::LessI32, list.scalar(), count_), [&] {
          append(list, builder_->constant(item_type(list.type), initial));
          builder_->exit(ir::ExitKind::Loop, {}, {again});
          builder_->continue_in(builder_->new_block());
        });
      });
    }
  }

  /// However one start ends, the next one runs. So it does if a fault or an edit has lost one.
  void link_body() {
    Cursors& cursors = steps_->cursors;
    const ir::BlockId next = steps_->lowering.block([&] {
      builder_->jump_unless(cursors.is_at(body_, idle), steps_->lowering.returns);
      builder_->branch(cursors.is_at(holder_, holding_), run_next_, steps_->lowering.returns);
    });
    steps_->links.link_case(
        body_, {.waiting = holding_, .next = next, .if_failed = next, .if_left = next});
    steps_->listeners.losses.push_back({self_->id, holder_, holding_, next});
    cursors.set_parent_mark(body_, cursors.reference(holder_, holding_), false);
  }

  void clear(const ir::Value& list) {
    builder_->store(list, builder_->constant(with_capacities(list.type, {}), {}));
  }

  void clear() {
    steps_->lowering.set(count_, 0);
    for (const ir::Value& list : lists_) {
      clear(list);
    }
  }

  void append(const ir::Value& list, const ir::Value& item) {
    const ir::Operand target = builder_->place(list);
    builder_->emit(ir::Op::InsertItem, target, builder_->place(item), list.scalar());
  }

  void make_room() {
    Cursors& cursors = steps_->cursors;
    const ir::BlockId has_room = builder_->new_block();
    builder_->jump_if(cursors.is_at(body_, idle), has_room);
    const ir::Operand most_waiting = ir::i32(static_cast<std::int32_t>(activation_->most - 1));
    builder_->jump_if(builder_->compute(ir::Op::LessI32, count_, most_waiting), has_room);
    const ir::BlockId refused = refuse_start(*steps_, *self_, activation_->when_full);
    if (activation_->when_full == WhenFull::Oldest) {
      // Steps can't be begun again from inside themselves.
      builder_->jump_if(cursors.is_running(body_), refused);
      steps_->lowering.trace.trigger(self_->id, "cancels its oldest start");
      cursors.kill(body_);
      builder_->jump(has_room);
    } else {
      builder_->jump(refused);
    }
    builder_->continue_in(has_room);
  }

  void add_start() {
    Expressions& expressions = steps_->lowering.expressions;
    expressions.begin_reader();
    for (std::size_t index = 0; index < lists_.size(); ++index) {
      append(lists_[index], expressions.value(activation_->captures[index].value));
    }
    builder_->emit(ir::Op::AddI32, count_, count_, ir::i32(1));
  }

  void run_next() {
    builder_->jump_unless(count_,
                          steps_->lowering.block([&] { steps_->cursors.move_to(holder_, idle); }));
    builder_->emit(ir::Op::AddI32, count_, count_, ir::i32(-1));
    for (std::size_t index = 0; index < lists_.size(); ++index) {
      const ir::Value kept =
          steps_->lowering.storage.variable(activation_->captures[index].variable);
      builder_->emit(ir::Op::GetItem, builder_->place(kept), builder_->place(lists_[index]),
                     ir::i32(0));
      builder_->emit(ir::Op::RemoveItem, builder_->place(lists_[index]), {}, ir::i32(0));
    }
    builder_->jump(steps_->strand_start(activation_->steps));
  }

  Steps* steps_;
  const FlowNode* self_;
  ir::Builder* builder_;
  const Activation* activation_;
  StrandId body_;
  StrandId holder_;
  ir::BlockId run_next_;
  CursorValue holding_ = idle;
  /// How many starts wait their turn.
  ir::Operand count_;
  /// Both have an entry for each capture.
  std::vector<ir::Value> lists_;
  std::vector<std::uint32_t> chores_;
};

}  // namespace

void start_in_queue(Steps& steps, const FlowNode& self) {
  Queue(steps, self).lower();
}

}  // namespace gsg::compiler::flow
