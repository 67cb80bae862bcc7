// Random code over a few slots, where writes keep getting in the way of what the optimiser knows.

#include <array>
#include <limits>
#include <random>

#include "compiler/ir/access.hpp"
#include "compiler/lower/bounds.hpp"
#include "gsg/disassemble.hpp"
#include "tests/optimise/draft.hpp"
#include "tests/optimise/started.hpp"

namespace gsg::compiler {
namespace {

using ir::Op;
using schema::OperandKind;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::array awkward_reals{
    0.0, -0.0, 1.0, -1.0, 0.1, 2.5, 3e38, infinity, std::numeric_limits<double>::quiet_NaN()};
constexpr std::array awkward_ints{0, 1, -1, 2, 3, 8, -7, INT32_MAX, INT32_MIN};

/// Those that fuse are listed twice.
constexpr std::array opcodes{
    Op::AddI32,   Op::AddI32,   Op::SubI32,    Op::MulI32,         Op::MulI32,    Op::MinI32,
    Op::AndI32,   Op::OrI32,    Op::XorI32,    Op::FloorDivideI32, Op::ModuloI32, Op::Select32,
    Op::AddF32,   Op::AddF32,   Op::SubF32,    Op::MulF32,         Op::MulF32,    Op::DivF32,
    Op::MinF32,   Op::MaxF32,   Op::NegateF32, Op::AddF64,         Op::SubF64,    Op::MulF64,
    Op::F32ToF64, Op::F64ToF32, Op::F32ToI32,  Op::I32ToF32,       Op::RandomI32, Op::ShiftLeftI32};

constexpr std::array comparisons{Op::EqualI32,  Op::UnequalI32, Op::LessI32,  Op::AtMostI32,
                                 Op::AndI32,    Op::Not,        Op::EqualF32, Op::LessF32,
                                 Op::AtMostF32, Op::LessF64,    Op::AtMostF64};

class RandomCode {
 public:
  explicit RandomCode(std::uint32_t seed) : random_(seed) {
    builder_.require_random();

    const std::array types{int_type, float_type, double_type};
    for (std::size_t i = 0; i < 9; ++i) {
      const double initial = static_cast<double>(below(9)) - 4;
      const ir::Value variable = draft_.variable(std::to_string(i), types[i % 3], {{initial}});
      variables_[i % 3].push_back(variable.scalar());
    }
    add_steps(variables_, 3, 40);
    draft_.program.layout.call_depth = measure_call_depth(draft_.program);
  }

  Draft& draft() { return draft_; }

 private:
  /// The ints, floats and doubles that code may read and write.
  using Slots = std::array<std::vector<ir::Operand>, 3>;

  std::size_t below(std::size_t limit) { return random_() % limit; }

  static std::size_t sort_of(OperandKind kind) {
    const bool is_float = kind == OperandKind::InF32 || kind == OperandKind::OutF32;
    return schema::width_of(kind) == 8 ? 2 : is_float;
  }

  ir::Operand input(const Slots& slots, std::size_t sort) {
    if (below(4) != 0) {
      return below(2) == 0 ? slots[sort].back() : slots[sort][below(slots[sort].size())];
    }
    const double real = awkward_reals[below(awkward_reals.size())];
    return std::array{ir::i32(awkward_ints[below(awkward_ints.size())]),
                      ir::f32(static_cast<float>(real)), ir::f64(real)}[sort];
  }

  ir::Operand compute(const Slots& slots, Op op) {
    std::array<ir::Operand, 4> operands;
    for (std::size_t i = 1; i < operands.size(); ++i) {
      if (const OperandKind kind = schema::operands_of(op)[i]; ir::reads_slot(kind)) {
        operands[i] = input(slots, sort_of(kind));
      }
    }
    if ((op == Op::FloorDivideI32 || op == Op::ModuloI32) && below(8) != 0) {
      operands[2] = ir::i32(awkward_ints[1 + below(awkward_ints.size() - 1)]);
    }
    return builder_.compute(op, operands[1], operands[2], operands[3]);
  }

  void add_steps(Slots slots, int depth, std::size_t most) {
    for (std::size_t count = below(most); count > 0; --count) {
      const std::size_t choice = below(depth > 0 ? 32 : 28);
      if (choice < 18) {
        const Op op = opcodes[below(opcodes.size())];
        const ir::Operand result = compute(slots, op);
        slots[sort_of(schema::operands_of(op)[0])].push_back(result);
      } else if (choice < 28) {
        const std::size_t sort = below(3);
        const auto& targets = below(4) == 0 ? slots[sort] : variables_[sort];
        const ir::Operand target = targets[below(targets.size())];
        builder_.emit(sort == 2 ? Op::Move64 : Op::Move32, target, input(slots, sort));
      } else if (choice < 31) {
        add_choice(slots, depth - 1);
      } else {
        add_loop_in_a_routine(depth - 1);
      }
    }
  }

  void add_choice(const Slots& slots, int depth) {
    const ir::Operand value =
        below(4) == 0 ? input(slots, 0) : compute(slots, comparisons[below(comparisons.size())]);
    const std::vector<ir::BlockId> arms{builder_.new_block(), builder_.new_block()};
    const ir::BlockId after = builder_.new_block();
    if (below(4) == 0) {
      builder_.exit(ir::ExitKind::Switch, value, {arms[0], after, arms[1]});
    } else {
      builder_.branch(value, arms[0], arms[1]);
    }
    for (const ir::BlockId arm : arms) {
      builder_.continue_in(arm);
      add_steps(slots, depth, 5);
      builder_.jump(after);
    }
    builder_.continue_in(after);
  }

  void add_loop_in_a_routine(int depth) {
    const ir::BlockId caller = builder_.current();
    const ir::BlockId pass = builder_.new_block();
    const ir::Operand index = ir::slot(builder_.allocate(ir::Lifetime::Scratch, int_type));
    builder_.emit(Op::Move32, index, ir::i32(0));
    builder_.call(pass);
    builder_.continue_in(pass);
    add_steps(variables_, depth, depth == 2 ? 80 : 8);
    builder_.jump_unless(builder_.compute(Op::LessI32, index, ir::i32(2)), builder_.new_block());
    builder_.emit(Op::AddI32, index, index, ir::i32(1));
    builder_.exit(ir::ExitKind::Loop, {}, {pass});
    builder_.continue_in(caller);
  }

  std::mt19937 random_;
  Draft draft_;
  ir::Builder& builder_ = draft_.builder;
  Slots variables_;
};

TEST(Optimise, RandomCodeEndsInTheSameState) {
  for (std::uint32_t seed = 0; seed < 500; ++seed) {
    RandomCode code(seed);
    const std::vector<std::uint8_t> plain = code.draft().emitted(false).value();
    const std::vector<std::uint8_t> optimised = code.draft().emitted(true).value();
    ASSERT_EQ(gsg_hash(Started(plain).instance()), gsg_hash(Started(optimised).instance()))
        << "seed " << seed << "\n"
        << disassemble(plain) << "\n"
        << disassemble(optimised);
  }
}

}  // namespace
}  // namespace gsg::compiler
