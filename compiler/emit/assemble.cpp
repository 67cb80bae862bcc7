#include "compiler/emit/assemble.hpp"

#include <array>
#include <cassert>
#include <span>
#include <utility>

#include "compiler/ir/access.hpp"
#include "compiler/ir/forms.hpp"

namespace gsg::compiler::emitting {
namespace {

using ir::Op;
using schema::OperandKind;

/// Jumps name blocks until every block has a start, and are then pointed at instructions.
class Assembler {
 public:
  Assembler(const ir::Program& program, const MemoryMap& memory, Pools& pools)
      : program_(program), memory_(memory), pools_(pools) {
    result_.starts.resize(program.blocks.size(), none);
    result_.host_call_numbers.resize(program.host_calls.size(), none);
  }

  Assembly run(const std::vector<ir::BlockId>& order) {
    std::size_t most_instructions = 0;
    for (const ir::Block& block : program_.blocks) {
      // An exit takes at most two.
      most_instructions += block.instructions.size() + 2;
    }
    result_.code.reserve(most_instructions);
    result_.sites.reserve(most_instructions);
    for (std::size_t i = 0; i < order.size(); ++i) {
      result_.starts[order[i]] = count_of(result_.code);
      add_block(program_.blocks[order[i]], i + 1 < order.size() ? order[i + 1] : none);
    }
    if (result_.code.empty()) {
      add({Op::Return});
    }
    resolve_jumps();
    return std::move(result_);
  }

 private:
  void add_block(const ir::Block& block, ir::BlockId next) {
    const ir::Exit& exit = block.exit;
    const std::size_t straight = block.instructions.size() - (exit.kind == ir::ExitKind::Branch);
    for (const ir::Instruction& instruction : std::span(block.instructions).first(straight)) {
      add(instruction);
    }
    switch (exit.kind) {
      case ir::ExitKind::Return:
        return add({Op::Return, exit.site});
      case ir::ExitKind::Jump:
        return go_to(exit.targets[0], next, exit.site);
      case ir::ExitKind::Branch:
        return add_branch(block.instructions.back(), exit, next);
      case ir::ExitKind::Switch:
        return add_switch(exit, next);
      case ir::ExitKind::Loop:
        return add({Op::Loop, exit.site, {ir::raw(exit.targets[0])}});
      case ir::ExitKind::Abandon:
        return add({Op::Abandon, exit.site, {ir::raw(exit.targets[0])}});
      case ir::ExitKind::Fault:
        return add({Op::Fault, exit.site, {exit.value}});
      case ir::ExitKind::Finish:
        return add({Op::Finish, exit.site});
    }
  }

  void go_to(ir::BlockId target, ir::BlockId next, ir::SiteId site) {
    if (target != next) {
      add({Op::Jump, site, {ir::raw(target)}});
    }
  }

  void add_branch(ir::Instruction branch, const ir::Exit& exit, ir::BlockId next) {
    ir::BlockId taken = exit.targets[0];
    ir::BlockId otherwise = exit.targets[1];
    if (taken == next) {
      branch.op = ir::opposite_branch(branch.op);
      std::swap(taken, otherwise);
    }
    branch.operands[0] = ir::raw(taken);
    add(branch);
    go_to(otherwise, next, exit.site);
  }

  void add_switch(const ir::Exit& exit, ir::BlockId next) {
    // The opcode goes on to the next instruction for a value that it has no target for.
    std::vector<std::uint32_t>& targets = result_.jump_targets;
    const std::uint32_t first = count_of(targets);
    targets.insert(targets.end(), exit.targets.begin(), exit.targets.end() - 1);
    add({Op::Switch, exit.site, {ir::raw(first), exit.value, ir::raw(targets.size() - first)}});
    go_to(exit.targets.back(), next, exit.site);
  }

  void add(const ir::Instruction& instruction) {
    const auto& kinds = schema::operands_of(instruction.op);
    std::array<std::uint32_t, 4> fields{};
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      if (kinds[i] != OperandKind::None) {
        fields[i] = encode(kinds[i], instruction.operands[i]);
      }
    }
    if (kinds[1] == OperandKind::ConstantI64 || kinds[1] == OperandKind::ConstantF64) {
      fields[2] = static_cast<std::uint32_t>(instruction.operands[1].bits() >> 32);
    }
    const std::uint32_t head = static_cast<std::uint32_t>(instruction.op) | fields[3] << 8;
    result_.code.emplace_back(head, fields[0], fields[1], fields[2]);
    result_.sites.push_back(instruction.site);
  }

  std::uint32_t encode(OperandKind kind, const ir::Operand& operand) {
    assert(operand.exists());
    if (ir::is_place(kind)) {
      return pools_.place(operand);
    }
    if (operand.is_memory()) {
      assert(program_.areas[operand.address().area].lifetime != ir::Lifetime::Constant);
      return memory_.offset_of(operand.address());
    }
    const auto value = static_cast<std::uint32_t>(operand.bits());
    return kind == OperandKind::HostCall ? number_host_call(value) : value;
  }

  std::uint32_t number_host_call(std::uint32_t call) {
    std::uint32_t& number = result_.host_call_numbers[call];
    if (number == none) {
      number = count_of(result_.host_calls);
      result_.host_calls.push_back(call);
    }
    return number;
  }

  void resolve_jumps() {
    for (fb::Instruction& jump : result_.code) {
      const OperandKind kind = schema::operands_of(static_cast<Op>(jump.head() & 0xFF))[0];
      if (kind == OperandKind::Forward || kind == OperandKind::Target) {
        jump = {jump.head(), result_.starts[jump.a()], jump.b(), jump.c()};
      }
    }
    for (std::uint32_t& target : result_.jump_targets) {
      target = result_.starts[target];
    }
  }

  const ir::Program& program_;
  const MemoryMap& memory_;
  Pools& pools_;
  Assembly result_;
};

}  // namespace

Assembly assemble(const ir::Program& program, const std::vector<ir::BlockId>& order,
                  const MemoryMap& memory, Pools& pools) {
  return Assembler(program, memory, pools).run(order);
}

}  // namespace gsg::compiler::emitting
