#pragma once

// The handlers of the opcodes that belong to no family. opcodes.inc says what each does. Anything
// long or rare is a call to a service, which keeps the interpreter small and its registers free.

#include "schema/opcodes/random.hpp"
#include "vm/run/events.hpp"
#include "vm/run/host_call.hpp"
#include "vm/run/lists.hpp"
#include "vm/run/machine.hpp"
#include "vm/run/schedule.hpp"
#include "vm/run/source.hpp"
#include "vm/run/text.hpp"

namespace gsg::vm {

// Control.

GSG_INLINE Flow spend_pass_and_jump(Machine& m, Index target) {
  if (m.passes_left-- == 0) [[unlikely]] {
    return m.fail(Fault::Budget);
  }
  return m.jump(target);
}

GSG_INLINE std::uint8_t* stack_slot(const Machine& m) {
  return m.memory + m.file().layout.operand_bytes() + std::size_t{m.depth} * 4;
}

GSG_HANDLER(Return) {
  if (m.depth == 0) {
    return Flow::Ended;
  }
  --m.depth;
  const auto target = load<std::uint32_t>(stack_slot(m));
  return target < m.file().code.size() ? m.jump(target) : m.fail(Fault::Index);
}

GSG_HANDLER(Jump, Index target) {
  return m.jump(target);
}
GSG_HANDLER(JumpIf, Index target, I32 condition) {
  return m.jump_if(condition != 0, target);
}
GSG_HANDLER(JumpIfNot, Index target, I32 condition) {
  return m.jump_if(condition == 0, target);
}

GSG_HANDLER(Switch, Index first, I32 value, Index count) {
  const auto index = static_cast<std::uint32_t>(value);
  return index < count ? m.jump(m.file().jump_targets[first + index]) : Flow::Next;
}

GSG_HANDLER(Loop, Index target) {
  return spend_pass_and_jump(m, target);
}

GSG_HANDLER(CountUp, Index target, I32 last, I32 count, Out<I32> next) {
  if (count >= last) [[unlikely]] {
    return Flow::Next;
  }
  next.give(count + 1);
  return spend_pass_and_jump(m, target);
}

GSG_HANDLER(CountUpK, Index target, I32 last, I32 count, Out<I32> next) {
  return handle(Opcode<Op::CountUp>(), m, target, last, count, next);
}

GSG_HANDLER(Call, Index target) {
  if (m.depth == m.file().layout.call_depth()) [[unlikely]] {
    return m.fail(Fault::Depth);
  }
  store(stack_slot(m), m.site() + 1);
  ++m.depth;
  return spend_pass_and_jump(m, target);
}

GSG_HANDLER(Abandon, Index target) {
  m.depth = 0;
  return spend_pass_and_jump(m, target);
}

GSG_HANDLER(Pass) {
  return m.check(m.passes_left-- != 0 ? Fault::None : Fault::Budget);
}
GSG_HANDLER(Fault, Index reason) {
  return m.fail(static_cast<Fault>(reason));
}

GSG_HANDLER(Finish) {
  finish(m.instance(), m.call->game_mode);
  return Flow::Ended;
}

// Numbers.

GSG_INLINE std::uint64_t draw(const Machine& m) {
  return draw_from(m.memory + m.file().layout.random());
}

GSG_HANDLER(Constant32, Out<I32> a, I32 value) {
  return a.give(value);
}
GSG_HANDLER(Constant64, Out<I64> a, I64 value) {
  return a.give(value);
}
GSG_HANDLER(Select32, Out<I32> a, I32 if_true, I32 if_false, I32 condition) {
  return a.give(selected(if_true, if_false, condition));
}
GSG_HANDLER(Select64, Out<I64> a, I64 if_true, I64 if_false, I32 condition) {
  return a.give(selected(if_true, if_false, condition));
}
GSG_HANDLER(FloorDivideI32, Out<I32> a, I32 x, I32 y) {
  return y == 0 ? m.fail(Fault::DivisionByZero) : a.give(schema::floor_divide(x, y));
}
GSG_HANDLER(ModuloI32, Out<I32> a, I32 x, I32 y) {
  return y == 0 ? m.fail(Fault::DivisionByZero) : a.give(schema::modulo(x, y));
}
GSG_HANDLER(MathF32, Out<F32> a, F32 x, Index function) {
  return a.give(schema::apply(static_cast<schema::MathFunction>(function), x));
}
GSG_HANDLER(MathF64, Out<F64> a, F64 x, Index function) {
  return a.give(schema::apply(static_cast<schema::MathFunction>(function), x));
}
GSG_HANDLER(RandomF32, Out<F32> a) {
  return a.give(schema::random_f32(draw(m)));
}
GSG_HANDLER(RandomF64, Out<F64> a) {
  return a.give(schema::random_f64(draw(m)));
}
GSG_HANDLER(RandomI32, Out<I32> a, I32 low, I32 high) {
  return a.give(schema::random_i32(draw(m), low, high));
}

// Whole values, and their parts.

GSG_INLINE Located located(const Machine& m, Index place) {
  return {*m.program, m.memory, m.program->places[place]};
}

/// The verifier has found that what an instruction writes is no constant.
GSG_INLINE std::uint8_t* written(const Machine& m, Index place) {
  return m.memory + m.program->places[place].offset;
}

GSG_HANDLER(Copy, Index to, Index from) {
  return m.check(copy_value(m.instance(), to, from));
}
GSG_HANDLER(Equal, Out<I32> a, Index left, Index right) {
  return a.give(compare_values(m.instance(), left, right, Match::Equal));
}
GSG_HANDLER(Same, Out<I32> a, Index left, Index right) {
  return a.give(compare_values(m.instance(), left, right, Match::Same));
}

GSG_HANDLER(ItemOffset, Out<I32> a, I32 stride, I32 index, I32 count) {
  if (static_cast<std::uint32_t>(index) >= static_cast<std::uint32_t>(count)) [[unlikely]] {
    return m.fail(Fault::Index);
  }
  return a.give(schema::wrapping_multiply(index, stride));
}

GSG_HANDLER(ReadWord, Out<I32> a, Index whole, I32 offset, I32 more) {
  const std::uint8_t* part = located(m, whole).part(offset, more, sizeof(I32));
  return part == nullptr ? m.fail(Fault::Index) : a.give(load<I32>(part));
}

GSG_HANDLER(WriteWord, Index whole, I32 value, I32 offset, I32 more) {
  std::uint8_t* part = located(m, whole).part(offset, more, sizeof(I32));
  return part == nullptr ? m.fail(Fault::Index) : Out<I32>{part}.give(value);
}

GSG_HANDLER(ReadPart, Index to, Index whole, I32 offset, I32 more) {
  return m.check(read_part(m.instance(), to, whole, offset, more));
}
GSG_HANDLER(WritePart, Index whole, Index from, I32 offset, I32 more) {
  return m.check(write_part(m.instance(), whole, from, offset, more));
}

// Lists.

GSG_HANDLER(Find, Out<I32> a, Index whole, Index part) {
  return a.give(find_in(m.instance(), whole, part));
}

/// Whether a list holds single words, and has one at that index. The services do all else.
GSG_INLINE bool has_word(const Machine& m, Index list, const std::uint8_t* address, I32 index) {
  const auto at = static_cast<std::uint32_t>(index);
  return at < m.program->places[list].word_capacity && at < load<std::uint32_t>(address);
}

GSG_INLINE std::size_t offset_of_word(I32 index) {
  return schema::items_start + sizeof(I32) * static_cast<std::uint32_t>(index);
}

GSG_HANDLER(GetItem, Index to, Index list, I32 index) {
  const std::uint8_t* items = located(m, list).address;
  if (has_word(m, list, items, index)) [[likely]] {
    return Out<I32>{written(m, to)}.give(load<I32>(items + offset_of_word(index)));
  }
  const auto at = static_cast<std::uint32_t>(index);
  if (at < m.program->places[list].pair_capacity && at < load<std::uint32_t>(items)) {
    return Out<I64>{written(m, to)}.give(load<I64>(items + schema::items_start + sizeof(I64) * at));
  }
  return m.check(get_item(m.instance(), to, list, index));
}

GSG_HANDLER(SetItem, Index list, Index from, I32 index) {
  std::uint8_t* items = written(m, list);
  if (!has_word(m, list, items, index)) [[unlikely]] {
    return m.check(set_item(m.instance(), list, from, index));
  }
  return Out<I32>{items + offset_of_word(index)}.give(load<I32>(located(m, from).address));
}

GSG_HANDLER(InsertItem, Index list, Index from, I32 index) {
  std::uint8_t* items = written(m, list);
  if (index != load<I32>(items) ||
      static_cast<std::uint32_t>(index) >= m.program->places[list].word_capacity) [[unlikely]] {
    return m.check(insert_item(m.instance(), list, from, index));
  }
  store(items + offset_of_word(index), load<I32>(located(m, from).address));
  return Out<I32>{items}.give(index + 1);
}

GSG_HANDLER(NextString, Index to, Index list, I32 position, Out<I32> next) {
  return m.check(next_string(m.instance(), to, list, position, next.address));
}
GSG_HANDLER(RemoveItem, Index list, I32 index) {
  return m.check(remove_item(m.instance(), list, index));
}
GSG_HANDLER(Slice, Index to, Index list, I32 start, I32 count) {
  return m.check(slice_list(m.instance(), to, list, start, count));
}
GSG_HANDLER(Sort, Index to, Index list, Index room, Index keys) {
  return m.check(rearrange(m.instance(), to, list, room, Order::ByKeys, keys));
}
GSG_HANDLER(Reverse, Index to, Index list, Index room) {
  return m.check(rearrange(m.instance(), to, list, room, Order::Reversed, list));
}
GSG_HANDLER(Shuffle, Index to, Index list, Index room) {
  return m.check(rearrange(m.instance(), to, list, room, Order::Shuffled, list));
}

// Strings.

GSG_HANDLER(Append, Index text, Index value) {
  return m.check(append_text(m.instance(), text, value));
}
GSG_HANDLER(AppendFixed, Index text, Index number, I32 decimals, I32 digits) {
  return m.check(append_fixed(m.instance(), text, number, decimals, digits));
}
GSG_HANDLER(TextLength, Out<I32> a, Index text) {
  return a.give(text_length(m.instance(), text));
}
GSG_HANDLER(Substring, Index to, Index text, I32 start, I32 count) {
  return m.check(substring(m.instance(), to, text, start, count));
}
GSG_HANDLER(Split, Index to, Index text, Index separator) {
  return m.check(split_text(m.instance(), to, text, separator));
}
GSG_HANDLER(Join, Index to, Index list, Index separator) {
  return m.check(join_items(m.instance(), to, list, separator));
}
GSG_HANDLER(Replace, Index to, Index text, Index old_part, Index new_part) {
  return m.check(replace_text(m.instance(), to, text, old_part, new_part));
}
GSG_HANDLER(Trim, Index to, Index text) {
  return m.check(trim_text(m.instance(), to, text));
}

// Deadlines and events.

GSG_HANDLER(SetTimer, Index timer, F64 duration) {
  set_timer(m.instance(), timer, duration);
  return Flow::Next;
}

GSG_HANDLER(StopTimer, Index timer) {
  stop_timer(m.instance(), timer);
  return Flow::Next;
}

GSG_HANDLER(TimeLeft, Out<F64> a, Index timer) {
  return a.give(time_left(m.instance(), timer));
}

GSG_HANDLER(NextDeadline, Out<I32> a) {
  const fb::Layout& layout = m.file().layout;
  const F64 clock = layout.clock() != 0 ? load<F64>(m.memory + layout.clock()) : 0;
  store(m.memory + layout.now(), clock);
  const Schedule schedule(layout, m.memory);
  const std::uint32_t first = schedule.first(schedule_header::timed);
  if (!schedule.is_due(first, clock)) {
    return a.give(-1);
  }
  a.give(serve_deadline(m.instance(), first));
  return m.check_host();
}

GSG_HANDLER(SendEvent, Index event) {
  return m.check(send_outbox(m.instance(), event));
}
GSG_HANDLER(RaiseEvent, Index event) {
  return m.check(send_outbox(m.instance(), event, Sender::GraphRaising));
}
GSG_HANDLER(DelayEvent, Out<I32> id, Index event, F64 delay) {
  return m.check(delay_event(m.instance(), event, delay, id.address));
}

GSG_HANDLER(CancelEvent, I32 id) {
  cancel_event(m.instance(), id);
  return Flow::Next;
}

GSG_HANDLER(NextEvent, Out<I32> a) {
  if (load<std::uint32_t>(m.memory + m.file().layout.queue() + queue_count_offset) == 0) {
    return a.give(-1);
  }
  a.give(next_event(m.instance(), m.call->game_mode));
  return m.check_host();
}

// The host.

GSG_HANDLER(CallHost, Index call) {
  const CallSite& site = m.program->calls[call];
  m.call->site = &site;
  if (!site.is_plain) [[unlikely]] {
    call_host(*m.call);
    return m.check_host();
  }
  store(m.memory + site.zeroed[0], I32{0});
  if (site.zeroed[1] != spare_word) [[unlikely]] {
    store(m.memory + site.zeroed[1], I32{0});
  }
  const gsg_answer answer = ask_host(*m.call, site);
  if (answer != GSG_DONE) [[unlikely]] {
    record_answer(*m.call, answer);
  } else if (m.call->site->answer != 0) {
    store(m.memory + m.call->site->answer, m.call->site->default_trigger);
  }
  return m.check_host();
}

GSG_HANDLER(NewTicket, Out<I32> a) {
  std::uint8_t* issued = m.memory + m.file().layout.tickets();
  const std::uint32_t next = load<std::uint32_t>(issued) + 1;
  const std::uint32_t ticket = next == 0 ? 1 : next;
  store(issued, ticket);
  return a.give(static_cast<I32>(ticket));
}

GSG_HANDLER(Log, Index text) {
  log_text(m.instance(), text, m.call->game_mode);
  return m.check_host();
}

GSG_HANDLER(Trace, Index text, I32 tag) {
  trace(m.instance(), text, static_cast<std::uint32_t>(tag), m.site(), m.call->game_mode);
  return m.check_host();
}

template <auto callback>
GSG_INLINE Flow announce_state(const Machine& m, Index state) {
  const gsg_host& host = m.program->host;
  if (host.*callback == nullptr) {
    return Flow::Next;
  }
  const GameFloatScope floats(m.call->game_mode);
  (host.*callback)(&m.instance(), state, host.user);
  return m.check_host();
}

GSG_HANDLER(EnterState, Index state) {
  return announce_state<&gsg_host::on_enter>(m, state);
}
GSG_HANDLER(ExitState, Index state) {
  return announce_state<&gsg_host::on_exit>(m, state);
}

}  // namespace gsg::vm
