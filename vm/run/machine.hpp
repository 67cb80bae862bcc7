#pragma once

// The interpreter's registers, and the handlers that the opcode table's families generate.

#include <cstdint>

#include "vm/run/formulas.hpp"
#include "vm/run/host_call.hpp"

namespace gsg::vm {

/// Where a handler sends the interpreter.
enum class Flow : std::uint8_t { Next, Jumped, Ended };

/// Handlers are always inlined and never pass this on, so its members stay in registers.
struct Machine {
  const fb::Instruction* at;
  const fb::Instruction* code;
  std::uint8_t* memory;
  const gsg_program* program;
  /// Every host call of this run is shown through the same one.
  gsg_call* call;
  std::uint32_t passes_left;
  std::uint32_t depth;

  GSG_INLINE std::uint32_t a() const { return at->a(); }
  GSG_INLINE std::uint32_t b() const { return at->b(); }
  GSG_INLINE std::uint32_t c() const { return at->c(); }
  GSG_INLINE std::uint32_t d() const { return operand_d(at); }
  GSG_INLINE const File& file() const { return program->file; }
  GSG_INLINE const gsg_instance& instance() const { return *call->instance; }

  template <typename T>
  GSG_INLINE T get(std::uint32_t slot) const {
    return load<T>(memory + slot);
  }

  /// Writes slot a.
  template <typename T>
  GSG_INLINE Flow give(T result) const {
    store(memory + a(), result);
    return Flow::Next;
  }

  GSG_INLINE Flow jump(std::uint32_t target) {
    at = code + target;
    return Flow::Jumped;
  }

  GSG_INLINE Flow jump_if(bool condition) { return condition ? jump(a()) : Flow::Next; }

  GSG_INLINE Flow fail(Fault fault) const {
    memory[header::fault] = static_cast<std::uint8_t>(fault);
    return Flow::Ended;
  }

  GSG_INLINE Flow check(Fault fault) const {
    if (fault != Fault::None) [[unlikely]] {
      return fail(fault);
    }
    return Flow::Next;
  }

  /// After anything that called the host, whose sends may have overflowed the queue.
  GSG_INLINE Flow check_host() const {
    if (pending_fault(memory) != Fault::None) [[unlikely]] {
      return Flow::Ended;
    }
    return Flow::Next;
  }
};

/// Runs one instruction. An opcode of no family has its handler in handlers.hpp.
template <Op op>
Flow execute(Machine& m);

#define GSG_HANDLER(name) \
  template <>             \
  GSG_INLINE Flow execute<Op::name>([[maybe_unused]] Machine & m)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define GSG_OP(name, a, b, c, d, meaning)
#define GSG_UNARY(name, Result, T, formula)                \
  GSG_HANDLER(name) {                                      \
    return m.give(Formula<Op::name>::of(m.get<T>(m.b()))); \
  }
#define GSG_BINARY(name, Result, T, formula)                                \
  GSG_HANDLER(name) {                                                       \
    return m.give(Formula<Op::name>::of(m.get<T>(m.b()), m.get<T>(m.c()))); \
  }
#define GSG_BINARY_K(name, base, Result, T)                                      \
  GSG_HANDLER(name) {                                                            \
    return m.give(Formula<Op::base>::of(m.get<T>(m.d()), constant_of<T>(m.at))); \
  }
#define GSG_K_BINARY(name, base, Result, T)                                      \
  GSG_HANDLER(name) {                                                            \
    return m.give(Formula<Op::base>::of(constant_of<T>(m.at), m.get<T>(m.d()))); \
  }
#define GSG_BRANCH_ON(name, base, sense, x, y)                     \
  GSG_HANDLER(name) {                                              \
    return m.jump_if((Formula<Op::base>::of(x, y) != 0) == sense); \
  }
#define GSG_BRANCH(name, base, T, sense) \
  GSG_BRANCH_ON(name, base, sense, m.get<T>(m.b()), m.get<T>(m.c()))
#define GSG_BRANCH_K(name, base, T, sense) \
  GSG_BRANCH_ON(name, base, sense, m.get<T>(m.d()), constant_of<T>(m.at))
#define GSG_K_BRANCH(name, base, T, sense) \
  GSG_BRANCH_ON(name, base, sense, constant_of<T>(m.at), m.get<T>(m.d()))
#define GSG_CHAIN(name, outer, inner, T, B, C)                               \
  GSG_HANDLER(name) {                                                        \
    return m.give(chain<Op::name, Op::outer, Op::inner, T>(m.memory, m.at)); \
  }
// NOLINTEND(bugprone-macro-parentheses)
#include "schema/opcodes/opcodes.inc"
#undef GSG_BRANCH_ON

}  // namespace gsg::vm
