// The opcodes on numbers. A formula's text is taken from the opcode table, and calls the same
// functions as the interpreter's does.

#include "compiler/native/writer.hpp"

namespace gsg::compiler::native {
namespace {

enum class Family : std::uint8_t { None, Computes, Branches, Chains };

struct Form {
  std::string_view name;
  Family family = Family::None;
  /// The opcode whose formula it applies, and the operands that are its x and y. 0 is none.
  Op base = Op::Return;
  std::size_t x = 0;
  std::size_t y = 0;
  /// A chain's second formula, of that result and c.
  Op outer = Op::Return;
  bool sense = true;
  std::string_view formula = "";
};

constexpr Form form_of_formula(std::string_view name, Op op, std::size_t y, std::string_view text) {
  return {.name = name, .family = Family::Computes, .base = op, .x = 1, .y = y, .formula = text};
}

constexpr std::array<Form, schema::op_count> forms = {
#define GSG_OP(name, ...) Form{#name},
#define GSG_UNARY(name, Result, T, formula) form_of_formula(#name, Op::name, 0, #formula),
#define GSG_BINARY(name, Result, T, formula) form_of_formula(#name, Op::name, 2, #formula),
#define GSG_BINARY_K(name, base, Result, T) Form{#name, Family::Computes, Op::base, 3, 1},
#define GSG_K_BINARY(name, base, Result, T) Form{#name, Family::Computes, Op::base, 1, 3},
#define GSG_BRANCH(name, base, T, sense) Form{#name, Family::Branches, Op::base, 1, 2, {}, sense},
#define GSG_BRANCH_K(name, base, T, sense) Form{#name, Family::Branches, Op::base, 3, 1, {}, sense},
#define GSG_K_BRANCH(name, base, T, sense) Form{#name, Family::Branches, Op::base, 1, 3, {}, sense},
#define GSG_CHAIN(name, outer, inner, T, B, C) \
  Form{#name, Family::Chains, Op::inner, 3, 1, Op::outer},
#include "schema/opcodes/opcodes.inc"
};

const Form& form_of(Op op) {
  return forms[static_cast<std::size_t>(op)];
}

void write_family(Writer& out, std::set<Op>& formulas) {
  const Form& form = form_of(out.op);
  formulas.insert(form.base);
  std::string result = fmt::format("{}({}", form_of(form.base).name, out.value(form.x));
  result += form.y == 0 ? ")" : fmt::format(", {})", out.value(form.y));
  if (form.family == Family::Chains) {
    formulas.insert(form.outer);
    result = fmt::format("{}({}, {})", form_of(form.outer).name, result, out.value(2));
  }
  if (form.family == Family::Branches) {
    out.add("if ({} {} 0) {}", result, form.sense ? "!=" : "==", out.jump(out.number(0)));
  } else {
    out.add("{}", out.give(0, result));
  }
}

/// The call of a function of b and c.
std::string applied(Writer& out, std::string_view function) {
  const std::string x = out.value(1);
  return fmt::format("{}({}, {})", function, x, out.value(2));
}

void write_division(Writer& out, std::string_view function) {
  out.add("if ({} == 0) {}", out.value(2), out.fail(schema::Fault::DivisionByZero));
  out.add("{}", out.give(0, applied(out, function)));
}

void write_select(Writer& out) {
  const std::string if_true = out.bits(1, out.own_type(0));
  const std::string if_false = out.bits(2, out.own_type(0));
  const std::string chosen = fmt::format("{} != 0 ? {} : {}", out.value(3), if_true, if_false);
  out.add("{}", out.give_bits(0, chosen));
}

/// The result of an opcode that only computes one, outside the table's families. Empty for others.
std::string result_of(Writer& out) {
  const auto draw = [&] {
    return fmt::format("draw_from(m + {})", out.bytecode.layout().random());
  };
  switch (out.op) {
    case Op::PowF32:
      return applied(out, "run.linked->services->pow_f32");
    case Op::PowF64:
      return applied(out, "run.linked->services->pow_f64");
    case Op::Atan2F32:
      return applied(out, "run.linked->services->atan2_f32");
    case Op::Atan2F64:
      return applied(out, "run.linked->services->atan2_f64");
    case Op::MathF32:
      return fmt::format("run.linked->services->math_f32({}, {})", out.number(2), out.value(1));
    case Op::MathF64:
      return fmt::format("run.linked->services->math_f64({}, {})", out.number(2), out.value(1));
    case Op::RandomF32:
      return fmt::format("random_f32({})", draw());
    case Op::RandomF64:
      return fmt::format("random_f64({})", draw());
    case Op::RandomI32: {
      const std::string low = out.value(1);
      return fmt::format("random_i32({}, {}, {})", draw(), low, out.value(2));
    }
    default:
      return "";
  }
}

}  // namespace

bool write_arithmetic(Writer& out, std::set<Op>& formulas) {
  switch (out.op) {
    case Op::Move32:
    case Op::Move64:
    case Op::Constant32:
    case Op::Constant64:
      out.add("{}", out.give_bits(0, out.bits(1, out.own_type(0))));
      return true;
    case Op::Select32:
    case Op::Select64:
      write_select(out);
      return true;
    case Op::FloorDivideI32:
      write_division(out, "floor_divide");
      return true;
    case Op::ModuloI32:
      write_division(out, "modulo");
      return true;
    default:
      break;
  }
  if (const std::string result = result_of(out); !result.empty()) {
    out.add("{}", out.give(0, result));
  } else if (form_of(out.op).family != Family::None) {
    write_family(out, formulas);
  }
  return !out.statement.text.empty();
}

std::string formula_function(Op op) {
  const Form& form = form_of(op);
  const Scalar result = scalar_of(schema::operands_of(op)[0]);
  const std::string_view operand = name_of(scalar_of(schema::operands_of(op)[1]));
  const std::string second = form.y == 0 ? "" : fmt::format(", {} y", operand);
  const bool is_real = result == Scalar::F32 || result == Scalar::F64;
  return fmt::format("inline {} {}({} x{}) {{ return {}({}); }}\n", name_of(result), form.name,
                     operand, second, is_real ? "rounded" : "", form.formula);
}

}  // namespace gsg::compiler::native
