// Facts are not erased one by one. Each has the time at which it was learned, each cell has the
// time of its last write, and a fact holds if nothing that it mentions was written later.

#include <algorithm>
#include <optional>

#include "compiler/base/hash_map.hpp"
#include "compiler/ir/control_flow.hpp"
#include "compiler/optimise/cells.hpp"
#include "compiler/optimise/fold.hpp"
#include "compiler/optimise/passes.hpp"

namespace gsg::compiler::optimising {
namespace {

using Moment = std::uint32_t;

/// From `since`, reading `width` bytes of `slot` gives the same as reading `original`.
struct CopyFact {
  ir::Address slot;
  ir::Operand original;
  std::uint32_t width = 0;
  Moment since = 0;
};

/// From `since`, the instruction's slot a holds its result.
struct ResultFact {
  const ir::Instruction* instruction = nullptr;
  Moment since = 0;
};

std::uint64_t hash_of_computation(const ir::Instruction& instruction) {
  auto hash = static_cast<std::uint64_t>(instruction.op);
  for (std::size_t i = 1; i < instruction.operands.size(); ++i) {
    const ir::Operand& input = instruction.operands[i];
    const std::uint64_t address =
        std::uint64_t{input.address().offset} << 32 | input.address().area;
    hash = (hash ^ hash >> 29 ^ (input.is_memory() ? ~address : input.bits())) * 0x9E3779B97F4A7C15;
  }
  return hash;
}

bool is_same_computation(const ir::Instruction& left, const ir::Instruction& right) {
  return left.op == right.op &&
         std::equal(left.operands.begin() + 1, left.operands.end(), right.operands.begin() + 1);
}

/// A move would cost as much as `i += 1`, and would hide a loop's step from `fuse_loop_steps`.
bool is_increment(const ir::Instruction& instruction) {
  return instruction.op == ir::Op::AddI32 && instruction.operands[0] == instruction.operands[1];
}

/// Where a Branch or Switch goes for that value.
ir::BlockId target_for(const ir::Exit& exit, std::uint64_t value) {
  if (exit.kind == ir::ExitKind::Branch) {
    return exit.targets[value != 0 ? 0 : 1];
  }
  return exit.targets[std::min<std::uint64_t>(value, exit.targets.size() - 1)];
}

bool decides(const ir::Exit& exit) {
  return exit.kind == ir::ExitKind::Branch || exit.kind == ir::ExitKind::Switch;
}

class ValueNumberer {
 public:
  explicit ValueNumberer(ir::Program& program)
      : program_(program),
        flow_(ir::trace_control_flow(program)),
        cells_(program),
        written_(cells_.count()),
        copies_(cells_.count()) {}

  void run() {
    const ir::Exit* previous = nullptr;
    for (const ir::BlockId id : flow_.order) {
      ir::Block& block = program_.blocks[id];
      if (flow_.arrivals[id] == 0) {
        leave_out(block.exit);
        block = {};
        continue;
      }
      const bool continues = previous != nullptr && ir::goes_forward(*previous) &&
                             flow_.arrivals[id] == 1 &&
                             std::ranges::count(previous->targets, id) == 1;
      if (!continues) {
        ++now_;
        forget_all();
      }
      for (ir::Instruction& instruction : block.instructions) {
        ++now_;
        improve(instruction);
        learn(instruction);
      }
      decide(block.exit);
      previous = &block.exit;
    }
  }

 private:
  /// No result can hold any more, and without them the table stays small enough for the cache.
  void forget_all() {
    all_forgotten_ = now_;
    results_.clear();
  }

  bool is_unchanged(ir::Address address, std::uint64_t size, Moment since) const {
    Moment changed = all_forgotten_;
    if (!ir::is_temporary(program_, address)) {
      changed = std::max(changed, last_effect_);
    }
    cells_.for_each(address, size, [&](Cell cell) { changed = std::max(changed, written_[cell]); });
    return changed <= since;
  }

  ir::Operand original_of(const ir::Operand& input, std::uint32_t width) const {
    if (!input.is_memory()) {
      return input;
    }
    const CopyFact& copy = copies_[cells_.at(input.address())];
    const bool holds =
        copy.slot == input.address() && copy.width == width &&
        is_unchanged(copy.slot, width, copy.since) &&
        (copy.original.is_constant() || is_unchanged(copy.original.address(), width, copy.since));
    return holds ? copy.original : input;
  }

  std::optional<ir::Operand> earlier_result(const ir::Instruction& instruction) const {
    const ResultFact* known = results_.find(hash_of_computation(instruction));
    if (known == nullptr || !is_same_computation(*known->instruction, instruction)) {
      return std::nullopt;
    }
    // An input that the earlier instruction overwrote has the time `since` itself.
    const ResultFact& fact = *known;
    bool holds = true;
    ir::for_each_access(program_, *fact.instruction, [&](const ir::Access& access) {
      holds = holds && is_unchanged(access.address, access.size, fact.since - access.reads);
    });
    return holds ? std::optional(ir::slot(fact.instruction->operands[0].address())) : std::nullopt;
  }

  void improve(ir::Instruction& instruction) const {
    const auto& kinds = schema::operands_of(instruction.op);
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      if (ir::reads_slot(kinds[i])) {
        instruction.operands[i] = original_of(instruction.operands[i], schema::width_of(kinds[i]));
      }
    }
    fold(instruction);
    // An instruction that can fault counts too, since it would have done so the first time.
    const std::uint32_t width = ir::computed_width(program_, instruction);
    if (width == 0 || is_move(instruction) || is_increment(instruction)) {
      return;
    }
    if (const std::optional<ir::Operand> result = earlier_result(instruction)) {
      const ir::Op move = width == 8 ? ir::Op::Move64 : ir::Op::Move32;
      instruction = {
          move, instruction.site, {ir::slot(instruction.operands[0].address()), *result}};
    }
  }

  void learn(const ir::Instruction& instruction) {
    ir::for_each_access(program_, instruction, [&](const ir::Access& access) {
      if (access.writes) {
        cells_.for_each(access.address, access.size, [&](Cell cell) { written_[cell] = now_; });
      }
    });
    if (instruction.op == ir::Op::Call) {
      // The call may recurse, so no temporary's life may be stretched across it.
      forget_all();
    } else if (!ir::touches_only_its_operands(instruction.op)) {
      last_effect_ = now_;
    } else if (is_move(instruction)) {
      learn_copy(instruction.operands[0], instruction.operands[1], result_width(instruction));
    } else if (ir::computed_width(program_, instruction) != 0) {
      results_[hash_of_computation(instruction)] = {&instruction, now_};
    }
  }

  /// Reads are steered away from temporaries, which leaves them unread or read once.
  void learn_copy(const ir::Operand& target, const ir::Operand& source, std::uint32_t width) {
    if (source.is_constant() || ir::is_temporary(program_, target.address())) {
      copies_[cells_.at(target.address())] = {target.address(), source, width, now_};
    } else if (ir::is_temporary(program_, source.address())) {
      copies_[cells_.at(source.address())] = {source.address(), target, width, now_};
    }
  }

  void decide(ir::Exit& exit) {
    if (decides(exit)) {
      exit.value = original_of(exit.value, 4);
      if (exit.value.is_constant()) {
        redirect(exit, target_for(exit, exit.value.bits()));
      }
    }
    if (exit.kind != ir::ExitKind::Jump) {
      return;
    }
    // The next block may only test what this one has just set.
    const ir::Block& next = program_.blocks[exit.targets[0]];
    if (next.instructions.empty() && decides(next.exit)) {
      if (const ir::Operand value = original_of(next.exit.value, 4); value.is_constant()) {
        redirect(exit, target_for(next.exit, value.bits()));
      }
    }
  }

  void redirect(ir::Exit& exit, ir::BlockId target) {
    leave_out(exit);
    ++flow_.arrivals[target];
    exit = {ir::ExitKind::Jump, exit.site, {}, {target}};
  }

  void leave_out(const ir::Exit& exit) {
    if (ir::goes_forward(exit)) {
      for (const ir::BlockId target : exit.targets) {
        --flow_.arrivals[target];
      }
    }
  }

  ir::Program& program_;
  ir::ControlFlow flow_;
  Cells cells_;
  Moment now_ = 0;
  Moment all_forgotten_ = 0;
  /// When an instruction last ran that may have changed anything but a temporary.
  Moment last_effect_ = 0;
  /// Both are by cell.
  std::vector<Moment> written_;
  std::vector<CopyFact> copies_;
  HashMap<std::uint64_t, ResultFact> results_;
};

}  // namespace

void number_values(ir::Program& program) {
  ValueNumberer(program).run();
}

}  // namespace gsg::compiler::optimising
