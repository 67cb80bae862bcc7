#pragma once

// The IR's code: blocks of the VM's own opcodes, over memory that has no offsets yet.

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "compiler/ir/targets.hpp"
#include "schema/format/format.hpp"
#include "schema/opcodes/opcode.hpp"

namespace gsg::compiler::ir {

using schema::none;
using schema::Op;

// Each is an index into the vector of that name in `Program`.
using AreaId = std::uint32_t;
using TypeId = std::uint32_t;
using SiteId = std::uint32_t;

enum class Lifetime : std::uint8_t {
  /// Part of the instance's state. Its offset never depends on the optimiser.
  Lasting,
  /// Has its own memory, but means nothing from one call of the VM to the next.
  Scratch,
  /// Shares memory with other temporaries. It is written, perhaps on several paths, before it is
  /// read, and it is never live across a Loop, an Abandon, a Return or a Call that may recurse.
  /// It may be live across any other Call, but the callee can't see it.
  Temporary,
  /// Read-only, and only reached through places.
  Constant,
};

/// A piece of memory. Two areas never overlap, as far as the code can tell.
struct Area {
  Lifetime lifetime = Lifetime::Temporary;
  std::uint32_t alignment = 4;
  std::uint64_t size = 0;
};

struct Address {
  AreaId area = none;
  std::uint32_t offset = 0;

  bool exists() const { return area != none; }
  Address operator+(std::uint64_t bytes) const {
    return {area, offset + static_cast<std::uint32_t>(bytes)};
  }
  bool operator==(const Address&) const = default;
};

/// What an instruction reads or writes. Wherever an opcode reads a slot, it may have a constant
/// here instead; emitting picks a constant form of the opcode, or loads it first.
///
/// Operands are most of a large program's memory, so each is packed into 12 bytes.
class Operand {
 public:
  Operand() = default;

  bool exists() const { return kind() != Kind::None; }
  bool is_constant() const { return kind() == Kind::Constant; }
  bool is_memory() const { return kind() == Kind::Memory; }

  /// It doesn't exist unless the operand is memory.
  Address address() const { return is_memory() ? Address{low_, high_} : Address{}; }
  /// A constant's bits, zero-extended; also a table index, a fault, a function or a block.
  std::uint64_t bits() const { return is_constant() ? std::uint64_t{high_} << 32 | low_ : 0; }
  /// None unless the opcode takes a place. A constant of a scalar type can be a place too.
  TypeId type() const { return (head_ >> kind_bits) - 1; }
  void set_type(TypeId type) { head_ = (type + 1) << kind_bits | (head_ & kind_mask); }

  bool operator==(const Operand&) const = default;

 private:
  friend Operand slot(Address address);
  friend Operand raw(std::uint64_t bits);

  enum class Kind : std::uint8_t { None, Constant, Memory };
  static constexpr std::uint32_t kind_bits = 2;
  static constexpr std::uint32_t kind_mask = (1U << kind_bits) - 1;

  Operand(Kind kind, std::uint32_t low, std::uint32_t high)
      : head_(static_cast<std::uint32_t>(kind)), low_(low), high_(high) {}

  Kind kind() const { return static_cast<Kind>(head_ & kind_mask); }

  /// The kind, and above it the type plus 1.
  std::uint32_t head_ = 0;
  /// An area and an offset, or the halves of a constant.
  std::uint32_t low_ = 0;
  std::uint32_t high_ = 0;
};

inline Operand slot(Address address) {
  return {Operand::Kind::Memory, address.area, address.offset};
}
inline Operand raw(std::uint64_t bits) {
  return {Operand::Kind::Constant, static_cast<std::uint32_t>(bits),
          static_cast<std::uint32_t>(bits >> 32)};
}
inline Operand i32(std::int32_t value) {
  return raw(static_cast<std::uint32_t>(value));
}
inline Operand f32(float value) {
  return raw(std::bit_cast<std::uint32_t>(value));
}
inline Operand f64(double value) {
  return raw(std::bit_cast<std::uint64_t>(value));
}

/// Any opcode that can go on to the next instruction, Call included. The operands are a, b, c and d
/// of the opcode table. CallHost also reads and writes the places of its `HostCall`, which no other
/// instruction shares.
struct Instruction {
  Op op = Op::Pass;
  SiteId site = none;
  std::array<Operand, 4> operands;
};

enum class ExitKind : std::uint8_t {
  Return,
  Jump,
  /// To the first target if `value` is not zero, else to the second. Optimising and emitting take
  /// `value` away, and end the block's instructions with the conditional jump to the first target.
  Branch,
  /// To the target that `value` indexes; the last target also takes every other value.
  Switch,
  Loop,
  Abandon,
  /// `value` is the reason.
  Fault,
  Finish,
};

/// Jump, Branch and Switch edges never form a cycle, so they can all be laid out forward. Passes
/// are part of a program's behaviour: the optimiser keeps each Loop, Abandon, Call and Pass.
struct Exit {
  ExitKind kind = ExitKind::Return;
  SiteId site = none;
  Operand value;
  Targets targets;
};

/// Any block can be an entry or be called, and Return goes back to
/// whichever Call is the latest.
struct Block {
  std::vector<Instruction> instructions;
  Exit exit;
};

}  // namespace gsg::compiler::ir
