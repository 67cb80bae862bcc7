#include "compiler/ir/forms.hpp"

#include <array>
#include <cassert>
#include <vector>

namespace gsg::compiler::ir {
namespace {

/// Which of the base opcode's two inputs is held in the instruction.
enum class Held : std::uint8_t { Neither, Left, Right };

enum class Outcome : std::uint8_t { Value, JumpIfTrue, JumpIfFalse };

struct Form {
  Op op = Op::Return;
  /// Return for an opcode that is no form of another.
  Op base = Op::Return;
  Held held = Held::Neither;
  Outcome outcome = Outcome::Value;
};

constexpr Outcome jump_if(bool sense) {
  return sense ? Outcome::JumpIfTrue : Outcome::JumpIfFalse;
}

constexpr std::array all_forms = {
#define GSG_OP(name, ...) Form{Op::name},
#define GSG_BINARY_K(name, base, ...) Form{Op::name, Op::base, Held::Right},
#define GSG_K_BINARY(name, base, ...) Form{Op::name, Op::base, Held::Left},
#define GSG_BRANCH(name, base, T, sense) Form{Op::name, Op::base, Held::Neither, jump_if(sense)},
#define GSG_BRANCH_K(name, base, T, sense) Form{Op::name, Op::base, Held::Right, jump_if(sense)},
#define GSG_K_BRANCH(name, base, T, sense) Form{Op::name, Op::base, Held::Left, jump_if(sense)},
#include "schema/opcodes/opcodes.inc"
};

struct Chain {
  Op op;
  Op outer;
  Op inner;
};

constexpr std::array all_chains = {
#define GSG_OP(...)
#define GSG_CHAIN(name, outer, inner, ...) Chain{Op::name, Op::outer, Op::inner},
#include "schema/opcodes/opcodes.inc"
};

std::optional<Op> find_form(Op base, Held held, Outcome outcome) {
  static const auto forms_by_base = [] {
    std::array<std::vector<Form>, schema::op_count> forms;
    for (const Form& form : all_forms) {
      if (form.base != Op::Return) {
        forms[static_cast<std::size_t>(form.base)].push_back(form);
      }
    }
    return forms;
  }();
  for (const Form& form : forms_by_base[static_cast<std::size_t>(base)]) {
    if (form.held == held && form.outcome == outcome) {
      return form.op;
    }
  }
  return std::nullopt;
}

std::optional<Instruction> holding_constant(const Instruction& plain, Outcome outcome) {
  const auto& [result, left, right, unused] = plain.operands;
  if (right.is_constant()) {
    if (const auto op = find_form(plain.op, Held::Right, outcome)) {
      return Instruction{*op, plain.site, {result, right, {}, left}};
    }
  }
  if (left.is_constant()) {
    if (const auto op = find_form(plain.op, Held::Left, outcome)) {
      return Instruction{*op, plain.site, {result, left, {}, right}};
    }
  }
  return std::nullopt;
}

}  // namespace

void use_constant_form(Instruction& instruction) {
  if (instruction.op == Op::Move32 && instruction.operands[1].is_constant()) {
    instruction.op = Op::Constant32;
  } else if (instruction.op == Op::Move64 && instruction.operands[1].is_constant()) {
    instruction.op = Op::Constant64;
  } else if (const auto form = holding_constant(instruction, Outcome::Value)) {
    instruction = *form;
  }
}

std::optional<Instruction> chain_form(const Instruction& outer, const Instruction& inner) {
  const Operand& b = inner.operands[2];
  const Operand& c = outer.operands[2];
  for (const Chain& chain : all_chains) {
    const auto& kinds = schema::operands_of(chain.op);
    if (chain.outer == outer.op && chain.inner == inner.op &&
        schema::is_constant(kinds[1]) == b.is_constant() &&
        schema::is_constant(kinds[2]) == c.is_constant()) {
      return Instruction{chain.op, outer.site, {outer.operands[0], b, c, inner.operands[1]}};
    }
  }
  return std::nullopt;
}

std::optional<Instruction> branch_form(const Instruction& test) {
  Instruction branch = test;
  branch.operands[0] = {};
  if (const auto form = holding_constant(branch, Outcome::JumpIfTrue)) {
    return form;
  }
  const auto op = find_form(test.op, Held::Neither, Outcome::JumpIfTrue);
  if (!op) {
    return std::nullopt;
  }
  branch.op = *op;
  return branch;
}

Op opposite_branch(Op branch) {
  if (branch == Op::JumpIf || branch == Op::JumpIfNot) {
    return branch == Op::JumpIf ? Op::JumpIfNot : Op::JumpIf;
  }
  const Form& form = all_forms[static_cast<std::size_t>(branch)];
  const auto op = find_form(form.base, form.held, jump_if(form.outcome != Outcome::JumpIfTrue));
  assert(op && "the opcode table has both senses of each branch");
  return *op;
}

}  // namespace gsg::compiler::ir
