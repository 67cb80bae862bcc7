// A language's plural rules as arithmetic, so that the VM knows no language. It is done in doubles,
// which hold every int and whose remainder can't fault.

#include <cassert>

#include "compiler/language/functions/families.hpp"
#include "compiler/language/plural_rules.hpp"

namespace gsg::compiler::library {
namespace {

Number both_hold(const Number& x, const Number& y) {
  return {TypeKind::Int, ir::Op::AndI32, {x.as(TypeKind::Int), y.as(TypeKind::Int)}};
}

Number either_holds(const Number& x, const Number& y) {
  return {TypeKind::Int, ir::Op::OrI32, {x.as(TypeKind::Int), y.as(TypeKind::Int)}};
}

Number rounded_down(const Number& x) {
  return rounded(ir::Op::FloorF32, ir::Op::FloorF64, x);
}

/// The parts of a number that rules test. Only those that a language uses are emitted.
class PluralOperands {
 public:
  explicit PluralOperands(const Number& value)
      : size_(absolute(converted(value, TypeKind::Double))), whole_(size_) {
    if (value.kind() != TypeKind::Int) {
      whole_ = rounded_down(size_);
      is_whole_ = equals(whole_, size_);
      is_finite_ = equals(size_ - whole_, size_ - whole_);
      find_decimals(value.kind());
    }
  }

  const Number& is_finite() const { return is_finite_; }

  Number test(const PluralRelation& relation) const {
    const Number holds = is_in_ranges(relation).as(TypeKind::Int);
    return relation.is_negated ? negation(holds) : holds;
  }

 private:
  /// A hole shows the fewest decimals that read back as the same number, and so no zeros after
  /// them.
  void find_decimals(TypeKind kind) {
    const int most = kind == TypeKind::Float ? 9 : 15;
    Number is_found = is_whole_;
    double scale = 1;
    for (int count = 1; count <= most; ++count) {
      scale *= 10;
      const Number digits = rounded_down(size_ * scale + 0.5);
      decimal_count_ = choose(is_found, decimal_count_, count);
      decimals_ = choose(is_found, decimals_, digits % scale);
      const Number read_back = converted(converted(digits / scale, kind), TypeKind::Double);
      is_found = either_holds(is_found, equals(read_back, size_));
    }
  }

  Number is_in_ranges(const PluralRelation& relation) const {
    const std::string_view about_decimals = "vwft";
    // Most languages only ask whether there are decimals, which takes no search for them.
    if (about_decimals.find(relation.operand) != std::string_view::npos && relation.modulus == 0 &&
        relation.ranges.size() == 1 && relation.ranges.front().second == 0) {
      return is_whole_;
    }
    const Number part = operand(relation.operand);
    const Number tested = relation.modulus != 0 ? part % relation.modulus : part;
    Number holds = 0.0;
    for (const auto& [low, high] : relation.ranges) {
      holds = either_holds(
          holds, low == high ? equals(tested, low) : both_hold(low <= tested, tested <= high));
    }
    return relation.operand == 'n' ? both_hold(holds, is_whole_) : holds;
  }

  Number operand(char letter) const {
    switch (letter) {
      case 'n':
        return size_;
      case 'i':
        return whole_;
      case 'v':
      case 'w':
        return decimal_count_;
      case 'f':
      case 't':
        return decimals_;
      default:
        return Number(0.0).as(TypeKind::Double);
    }
  }

  Number size_;
  Number whole_;
  Number is_whole_ = 1.0;
  Number is_finite_ = 1.0;
  Number decimal_count_ = Number(0.0).as(TypeKind::Double);
  Number decimals_ = Number(0.0).as(TypeKind::Double);
};

Number is_in_category(const PluralOperands& operands, const PluralCategory& category) {
  Number any = 0.0;
  for (const std::vector<PluralRelation>& relations : category.alternatives) {
    Number all = operands.is_finite();
    for (const PluralRelation& relation : relations) {
      all = both_hold(all, operands.test(relation));
    }
    any = either_holds(any, all);
  }
  return any;
}

}  // namespace

std::optional<Signature> match_plural_category(const Arguments& arguments) {
  return Signature{arguments.types, int_type};
}

ir::Value lower_plural_category(const Call& call) {
  const ir::Operand number = call.operands[1].scalar();
  assert(number.is_constant());
  const PluralRules& rules = plural_rules(static_cast<std::uint32_t>(number.bits()));
  const PluralOperands operands(call.scalar(0));
  Number position = Number(static_cast<double>(rules.size() - 1)).as(TypeKind::Int);
  for (std::size_t index = rules.size() - 1; index-- > 0;) {
    position = choose(is_in_category(operands, rules[index]), static_cast<double>(index), position);
  }
  return call.give({position});
}

}  // namespace gsg::compiler::library
