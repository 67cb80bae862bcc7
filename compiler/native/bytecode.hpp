#pragma once

// A finished program, as the writer of native code looks at it.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "program_generated.h"
#include "schema/format/format.hpp"
#include "schema/opcodes/opcode.hpp"

namespace gsg::compiler::native {

using schema::Op;
using schema::OperandKind;

/// In the order of the slot kinds of OperandKind.
enum class Scalar : std::uint8_t { I32, I64, F32, F64 };

constexpr std::uint32_t width_of(Scalar type) {
  return type == Scalar::I64 || type == Scalar::F64 ? 8 : 4;
}

/// The type of a slot or constant operand.
constexpr Scalar scalar_of(OperandKind kind) {
  return static_cast<Scalar>((static_cast<unsigned>(kind) + 3) % 4);
}

struct Instruction {
  Op op;
  /// a, b, c and d.
  std::array<std::uint32_t, 4> operands;
};

/// Some bytes of an instance.
struct Range {
  std::uint32_t offset;
  std::uint32_t size;

  std::uint32_t end() const { return offset + size; }
  bool overlaps(const Range& other) const { return offset < other.end() && other.offset < end(); }
};

struct Place {
  /// Into the constants if it is one, and otherwise into the instance.
  std::uint32_t offset;
  bool is_constant;
  const fb::Type* type;

  Range range() const { return {offset, type->size()}; }
};

/// One number of a value.
struct Part {
  std::uint32_t offset;
  Scalar type;
};

/// Who can see a part of an instance.
enum class Home : std::uint8_t {
  /// The host may read or write it in any callback, and it is what a fault leaves behind.
  Lasting,
  /// The VM's services use it without an operand's saying so.
  Machine,
  /// Only the instructions that name it.
  Temporary,
};

class Bytecode {
 public:
  explicit Bytecode(std::span<const std::uint8_t> bytes);

  const fb::Program& program() const { return program_; }
  const fb::Layout& layout() const { return *program_.layout(); }
  std::uint32_t size() const { return static_cast<std::uint32_t>(code_.size()); }
  const Instruction& at(std::uint32_t site) const { return code_[site]; }

  const fb::Type& type(std::uint32_t index) const { return *program_.types()->Get(index); }
  Place place(std::uint32_t index) const;
  std::uint64_t constant_bits(std::uint32_t offset, std::uint32_t width) const;
  Home home_of(std::uint32_t offset) const;

  /// The numbers of a small value that has no string or list in it. None for any other.
  std::vector<Part> parts_of(const fb::Type& type) const;

  /// Where an instruction may jump or call.
  std::span<const std::uint32_t> targets_of(std::uint32_t site) const;
  /// Whether the next instruction may follow straight after it. That of a Call doesn't.
  bool goes_on(std::uint32_t site) const;
  /// Whether an instruction is only a test, which may pass over a long stretch of code.
  bool is_long_skip(std::uint32_t site) const;
  /// The instructions at which the VM may begin a call.
  std::vector<std::uint32_t> entries() const;

 private:
  bool add_parts(const fb::Type& type, std::uint32_t offset, std::vector<Part>& parts) const;

  const fb::Program& program_;
  std::vector<Instruction> code_;
  std::vector<Range> machine_ranges_;
};

}  // namespace gsg::compiler::native
