#pragma once

// The handlers of the opcodes that belong to no family. opcodes.inc says what each does. Anything
// long or rare is a call to a service, which keeps the interpreter small and its registers free.

#include "schema/opcodes/random.hpp"
#include "vm/run/events.hpp"
#include "vm/run/host_call.hpp"
#include "vm/run/machine.hpp"
#include "vm/run/schedule.hpp"
#include "vm/run/sequences.hpp"
#include "vm/run/source.hpp"

namespace gsg::vm {

// Control.

GSG_INLINE bool spend_pass(Machine& m) {
  return m.passes_left-- != 0;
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

GSG_HANDLER(Jump) {
  return m.jump(m.a());
}
GSG_HANDLER(JumpIf) {
  return m.jump_if(m.get<I32>(m.b()) != 0);
}
GSG_HANDLER(JumpIfNot) {
  return m.jump_if(m.get<I32>(m.b()) == 0);
}

GSG_HANDLER(Switch) {
  const auto index = m.get<std::uint32_t>(m.b());
  return index < m.c() ? m.jump(m.file().jump_targets[m.a() + index]) : Flow::Next;
}

GSG_HANDLER(Loop) {
  if (!spend_pass(m)) [[unlikely]] {
    return m.fail(Fault::Budget);
  }
  return m.jump(m.a());
}

GSG_INLINE Flow count_up(Machine& m, I32 last) {
  const I32 count = m.get<I32>(m.c());
  if (count >= last) [[unlikely]] {
    return Flow::Next;
  }
  store(m.memory + m.d(), count + 1);
  return execute<Op::Loop>(m);
}

GSG_HANDLER(CountUp) {
  return count_up(m, m.get<I32>(m.b()));
}
GSG_HANDLER(CountUpK) {
  return count_up(m, constant_of<I32>(m.at));
}

GSG_HANDLER(Call) {
  if (m.depth == m.file().layout.call_depth()) [[unlikely]] {
    return m.fail(Fault::Depth);
  }
  store(stack_slot(m), static_cast<std::uint32_t>(m.at + 1 - m.code));
  ++m.depth;
  return execute<Op::Loop>(m);
}

GSG_HANDLER(Abandon) {
  m.depth = 0;
  return execute<Op::Loop>(m);
}

GSG_HANDLER(Pass) {
  return m.check(spend_pass(m) ? Fault::None : Fault::Budget);
}
GSG_HANDLER(Fault) {
  return m.fail(static_cast<Fault>(m.a()));
}

GSG_HANDLER(Finish) {
  finish(m.instance(), m.call->game_mode);
  return Flow::Ended;
}

// Numbers.

template <typename T>
GSG_INLINE Flow give_selected(const Machine& m) {
  return m.give(m.get<T>(m.get<I32>(m.d()) != 0 ? m.b() : m.c()));
}

template <I32 (*divide)(I32, I32)>
GSG_INLINE Flow give_divided(const Machine& m) {
  const I32 divisor = m.get<I32>(m.c());
  if (divisor == 0) [[unlikely]] {
    return m.fail(Fault::DivisionByZero);
  }
  return m.give(divide(m.get<I32>(m.b()), divisor));
}

template <typename T>
GSG_INLINE Flow give_function(const Machine& m) {
  return m.give(schema::apply(static_cast<schema::MathFunction>(m.c()), m.get<T>(m.b())));
}

GSG_INLINE std::uint64_t draw(const Machine& m) {
  std::uint8_t* generator = m.memory + m.file().layout.random();
  auto state = load<std::uint64_t>(generator);
  const std::uint64_t bits = schema::next_random(state);
  store(generator, state);
  return bits;
}

GSG_HANDLER(Constant32) {
  return m.give(constant_of<I32>(m.at));
}
GSG_HANDLER(Constant64) {
  return m.give(constant_of<I64>(m.at));
}
GSG_HANDLER(Select32) {
  return give_selected<I32>(m);
}
GSG_HANDLER(Select64) {
  return give_selected<I64>(m);
}
GSG_HANDLER(FloorDivideI32) {
  return give_divided<schema::floor_divide>(m);
}
GSG_HANDLER(ModuloI32) {
  return give_divided<schema::modulo>(m);
}
GSG_HANDLER(MathF32) {
  return give_function<F32>(m);
}
GSG_HANDLER(MathF64) {
  return give_function<F64>(m);
}
GSG_HANDLER(RandomF32) {
  return m.give(schema::random_f32(draw(m)));
}
GSG_HANDLER(RandomF64) {
  return m.give(schema::random_f64(draw(m)));
}

GSG_HANDLER(RandomI32) {
  const std::uint64_t bits = draw(m);
  return m.give(schema::random_i32(bits, m.get<I32>(m.b()), m.get<I32>(m.c())));
}

// Strings and lists.

GSG_HANDLER(Copy) {
  return m.check(copy_value(m.instance(), m.a(), m.b()));
}
GSG_HANDLER(Append) {
  return m.check(append_text(m.instance(), m.a(), m.b()));
}
GSG_HANDLER(Equal) {
  return m.give<I32>(compare_values(m.instance(), m.b(), m.c(), Match::Equal));
}
GSG_HANDLER(Same) {
  return m.give<I32>(compare_values(m.instance(), m.b(), m.c(), Match::Same));
}
GSG_HANDLER(Find) {
  return m.give(find_in(m.instance(), m.b(), m.c()));
}
GSG_HANDLER(TextLength) {
  return m.give(text_length(m.instance(), m.b()));
}

GSG_HANDLER(Substring) {
  return m.check(substring(m.instance(), m.a(), m.b(), m.get<I32>(m.c()), m.get<I32>(m.d())));
}

GSG_HANDLER(GetItem) {
  return m.check(get_item(m.instance(), m.a(), m.b(), m.get<I32>(m.c())));
}
GSG_HANDLER(SetItem) {
  return m.check(set_item(m.instance(), m.a(), m.b(), m.get<I32>(m.c())));
}

GSG_HANDLER(InsertItem) {
  return m.check(insert_item(m.instance(), m.a(), m.b(), m.get<I32>(m.c())));
}

GSG_HANDLER(RemoveItem) {
  return m.check(remove_item(m.instance(), m.a(), m.get<I32>(m.c())));
}

// Deadlines and events.

GSG_HANDLER(SetTimer) {
  set_timer(m.instance(), m.a(), m.get<F64>(m.b()));
  return Flow::Next;
}

GSG_HANDLER(StopTimer) {
  stop_timer(m.instance(), m.a());
  return Flow::Next;
}

GSG_HANDLER(TimeLeft) {
  return m.give(time_left(m.instance(), m.b()));
}

GSG_HANDLER(NextDeadline) {
  const fb::Layout& layout = m.file().layout;
  const F64 clock = layout.clock() != 0 ? m.get<F64>(layout.clock()) : 0;
  store(m.memory + layout.now(), clock);
  const Schedule schedule(layout, m.memory);
  const std::uint32_t first = schedule.first(schedule_header::timed);
  if (first >= schedule.size() || !(clock >= schedule.entry(first).earliest())) {
    return m.give(I32{-1});
  }
  m.give(serve_deadline(m.instance(), first));
  return m.check_host();
}

GSG_HANDLER(SendEvent) {
  return m.check(send_outbox(m.instance(), m.a()));
}

GSG_HANDLER(RaiseEvent) {
  return m.check(send_outbox(m.instance(), m.a(), Sender::GraphRaising));
}

GSG_HANDLER(DelayEvent) {
  return m.check(delay_event(m.instance(), m.b(), m.get<F64>(m.c()), m.a()));
}

GSG_HANDLER(CancelEvent) {
  cancel_event(m.instance(), m.get<I32>(m.a()));
  return Flow::Next;
}

GSG_HANDLER(NextEvent) {
  if (m.get<std::uint32_t>(m.file().layout.queue() + queue_count_offset) == 0) {
    return m.give(I32{-1});
  }
  m.give(next_event(m.instance(), m.call->game_mode));
  return m.check_host();
}

// The host.

GSG_HANDLER(CallHost) {
  const CallSite& site = m.program->calls[m.a()];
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

GSG_HANDLER(NewTicket) {
  std::uint8_t* issued = m.memory + m.file().layout.tickets();
  const std::uint32_t next = load<std::uint32_t>(issued) + 1;
  const std::uint32_t ticket = next == 0 ? 1 : next;
  store(issued, ticket);
  return m.give(ticket);
}

GSG_HANDLER(Log) {
  log_text(m.instance(), m.a(), m.call->game_mode);
  return m.check_host();
}

GSG_HANDLER(Trace) {
  trace(m.instance(), *m.at, m.call->game_mode);
  return m.check_host();
}

template <auto callback>
GSG_INLINE Flow announce_state(const Machine& m) {
  const gsg_host& host = m.program->host;
  if (host.*callback == nullptr) {
    return Flow::Next;
  }
  const GameFloatScope floats(m.call->game_mode);
  (host.*callback)(&m.instance(), m.a(), host.user);
  return m.check_host();
}

GSG_HANDLER(EnterState) {
  return announce_state<&gsg_host::on_enter>(m);
}
GSG_HANDLER(ExitState) {
  return announce_state<&gsg_host::on_exit>(m);
}

}  // namespace gsg::vm
