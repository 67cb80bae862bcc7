#pragma once

// Which memory an instruction reads and writes, as the opcode table says.

#include <cstddef>
#include <cstdint>

#include "compiler/ir/program.hpp"

namespace gsg::compiler::ir {

struct Access {
  Address address;
  std::uint64_t size = 0;
  bool reads = false;
  bool writes = false;
  bool is_place = false;
};

using schema::reads_slot;
using schema::writes_slot;

constexpr bool is_place(schema::OperandKind kind) {
  return kind >= schema::OperandKind::InPlace && kind <= schema::OperandKind::UpdatePlace;
}

/// Whether all that it does is to compute its slot a from its other operands. Any other opcode may
/// fault, or have some other effect.
bool is_pure(Op op);

/// Whether it has no effect but to write its operands or to fault. Any other opcode may read and
/// write memory that is no temporary without naming it.
bool touches_only_its_operands(Op op);

/// The bytes of the scalar that an instruction computes from its other operands, unless it faults
/// first; 0 if it does anything else.
std::uint32_t computed_width(const Program& program, const Instruction& instruction);

inline bool is_temporary(const Program& program, Address address) {
  return address.exists() && program.areas[address.area].lifetime == Lifetime::Temporary;
}

template <typename Visit>
void for_each_access(const Program& program, const HostCall& call, const Visit& visit) {
  const auto visit_place = [&](const Operand& place, bool writes) {
    if (place.is_memory()) {
      // These are all ints or bools, unless they say otherwise.
      const std::uint64_t size = place.type() == none ? 4 : size_of(program.types[place.type()]);
      visit(Access{place.address(), size, true, writes, true});
    }
  };
  const auto visit_arguments = [&](const std::vector<Argument>& arguments, bool writes) {
    for (const Argument& argument : arguments) {
      visit_place(argument.value, writes);
      visit_place(argument.present, writes);
    }
  };
  visit_arguments(call.inputs, false);
  visit_arguments(call.outputs, true);
  for (const CallItem& item : call.items) {
    visit_place(item.offered, false);
    visit_arguments(item.inputs, false);
    visit_arguments(item.outputs, true);
  }
  visit_place(call.request, false);
  visit_place(call.ticket, false);
  visit_place(call.answer, true);
}

/// Visits what the instruction reads before what it writes.
template <typename Visit>
void for_each_access(const Program& program, const Instruction& instruction, const Visit& visit) {
  if (instruction.op == Op::CallHost) {
    for_each_access(program, program.host_calls[instruction.operands[0].bits()], visit);
    return;
  }
  for (std::size_t i = instruction.operands.size(); i-- > 0;) {
    const Operand& operand = instruction.operands[i];
    const schema::OperandKind kind = schema::operands_of(instruction.op)[i];
    if (!operand.is_memory()) {
      continue;
    }
    if (is_place(kind)) {
      visit(Access{operand.address(), size_of(program.types[operand.type()]),
                   kind != schema::OperandKind::OutPlace, kind != schema::OperandKind::InPlace,
                   true});
    } else {
      visit(
          Access{operand.address(), schema::width_of(kind), !writes_slot(kind), !reads_slot(kind)});
    }
  }
}

template <typename Visit>
void for_each_access(const Program& program, const Block& block, const Visit& visit) {
  for (const Instruction& instruction : block.instructions) {
    for_each_access(program, instruction, visit);
  }
  if (block.exit.value.is_memory()) {
    visit(Access{.address = block.exit.value.address(), .size = 4, .reads = true});
  }
}

}  // namespace gsg::compiler::ir
