#pragma once

// The interpreter's registers, the decoding of operands, and the handlers that the opcode table's
// families generate.

#include <cstdint>
#include <type_traits>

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

  GSG_INLINE const File& file() const { return program->file; }
  GSG_INLINE const gsg_instance& instance() const { return *call->instance; }
  GSG_INLINE std::uint32_t site() const { return static_cast<std::uint32_t>(at - code); }

  GSG_INLINE Flow jump(std::uint32_t target) {
    at = code + target;
    return Flow::Jumped;
  }

  GSG_INLINE Flow jump_if(bool condition, std::uint32_t target) {
    return condition ? jump(target) : Flow::Next;
  }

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

  /// Follows anything that called the host, whose sends may have overflowed the queue.
  GSG_INLINE Flow check_host() const {
    if (pending_fault(memory) != Fault::None) [[unlikely]] {
      return Flow::Ended;
    }
    return Flow::Next;
  }
};

/// Where a handler writes a result.
template <typename T>
struct Out {
  std::uint8_t* address;

  GSG_INLINE Flow give(T result) const {
    store(address, result);
    return Flow::Next;
  }
};

/// An operand that selects an instruction, a place or a row of another table.
using Index = std::uint32_t;

/// Each opcode has one overload of `handle`, which this selects. After it come the machine and the
/// opcode's operands in the order a, b, c, d, without those that are None. A slot that is read and
/// a constant both arrive as their values, so a handler never looks at an instruction.
template <Op op>
using Opcode = std::integral_constant<Op, op>;

#define GSG_HANDLER(name, ...) \
  GSG_INLINE Flow handle(Opcode<Op::name>, [[maybe_unused]] Machine& m __VA_OPT__(, ) __VA_ARGS__)

template <std::size_t position>
GSG_INLINE std::uint32_t raw_operand(const fb::Instruction* instruction) {
  if constexpr (position == 3) {
    return operand_d(instruction);
  } else {
    return load<std::uint32_t>(reinterpret_cast<const std::uint8_t*>(instruction) + 4 +
                               4 * position);
  }
}

template <schema::OperandKind kind, std::size_t position>
GSG_INLINE auto decode_operand(const Machine& m) {
  using T = schema::ScalarOf<kind>;
  if constexpr (schema::reads_slot(kind)) {
    return load<T>(m.memory + raw_operand<position>(m.at));
  } else if constexpr (schema::writes_slot(kind)) {
    return Out<T>{m.memory + raw_operand<position>(m.at)};
  } else if constexpr (schema::is_constant(kind) && position == 1) {
    return constant_of<T>(m.at);
  } else if constexpr (schema::is_constant(kind)) {
    return __builtin_bit_cast(T, raw_operand<position>(m.at));
  } else {
    return raw_operand<position>(m.at);
  }
}

/// Runs the instruction at `m.at`, by decoding its operands one at a time and calling its handler.
template <Op op, std::size_t position = 0, typename... Decoded>
GSG_INLINE Flow execute(Machine& m, Decoded... operands) {
  if constexpr (position == 4) {
    return handle(Opcode<op>(), m, operands...);
  } else if constexpr (constexpr auto kind = schema::operands_of(op)[position];
                       kind == schema::OperandKind::None) {
    return execute<op, position + 1>(m, operands...);
  } else {
    return execute<op, position + 1>(m, operands..., decode_operand<kind, position>(m));
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define GSG_OP(name, a, b, c, d, meaning)
#define GSG_UNARY(name, Result, T, formula)  \
  GSG_HANDLER(name, Out<Result> a, T b) {    \
    return a.give(Formula<Op::name>::of(b)); \
  }
#define GSG_COMPUTES(name, base, Result, T, x, y)       \
  GSG_HANDLER(name, Out<Result> a, T first, T second) { \
    return a.give(Formula<Op::base>::of(x, y));         \
  }
#define GSG_BINARY(name, Result, T, formula) GSG_COMPUTES(name, name, Result, T, first, second)
#define GSG_BINARY_K(name, base, Result, T) GSG_COMPUTES(name, base, Result, T, second, first)
#define GSG_K_BINARY(name, base, Result, T) GSG_COMPUTES(name, base, Result, T, first, second)
#define GSG_TESTS(name, base, T, sense, x, y)                              \
  GSG_HANDLER(name, Index target, T first, T second) {                     \
    return m.jump_if((Formula<Op::base>::of(x, y) != 0) == sense, target); \
  }
#define GSG_BRANCH(name, base, T, sense) GSG_TESTS(name, base, T, sense, first, second)
#define GSG_BRANCH_K(name, base, T, sense) GSG_TESTS(name, base, T, sense, second, first)
#define GSG_K_BRANCH(name, base, T, sense) GSG_TESTS(name, base, T, sense, first, second)
#define GSG_CHAIN(name, outer, inner, T, B, C)             \
  GSG_HANDLER(name, Out<T> a, T b, T c, T d) {             \
    return a.give(chained<Op::outer, Op::inner>(d, b, c)); \
  }
// NOLINTEND(bugprone-macro-parentheses)
#include "schema/opcodes/opcodes.inc"
#undef GSG_COMPUTES
#undef GSG_TESTS

}  // namespace gsg::vm
