// Jumps, calls and the budget. The return stack is the interpreter's, so either can go on from
// where the other has got to.

#include <algorithm>

#include "compiler/native/writer.hpp"

namespace gsg::compiler::native {
namespace {

std::string stack_slot(const Writer& out) {
  return fmt::format("m + {} + std::size_t{{depth}} * 4", out.bytecode.layout().operand_bytes());
}

void write_return(Writer& out) {
  if (out.bytecode.layout().call_depth() == 0) {
    out.add("return ended; ");
    return;
  }
  out.add("if (depth == 0) return ended; --depth; site = load<U32>({}); ", stack_slot(out));
  if (const auto likely = out.chunk.returns.find(out.site); likely != out.chunk.returns.end()) {
    for (const std::uint32_t target : likely->second) {
      out.add("if (site == {0}) goto at_{0}; ", target);
    }
  }
  out.add("goto dispatch; ");
}

void write_call(Writer& out) {
  out.add("if (depth == {}) {}", out.bytecode.layout().call_depth(),
          out.fail(schema::Fault::Depth));
  out.add("store({}, U32{{{}}}); ++depth; ", stack_slot(out), out.site + 1);
  out.add("{}{}", out.spend_pass(), out.jump(out.number(0)));
}

void write_switch(Writer& out) {
  const std::span<const std::uint32_t> targets = out.bytecode.targets_of(out.site);
  const std::string index = out.value(1);
  out.add("switch ({}) {{ ", index);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (out.chunk.has(targets[i])) {
      out.add("case {}: {}", i, out.jump(targets[i]));
    }
  }
  out.add("default: break; }} ");
  if (!std::ranges::all_of(targets, [&](std::uint32_t target) { return out.chunk.has(target); })) {
    out.add("if (is_under({}, {})) {{ static const U32 targets[] = {{{}}}; ", index, targets.size(),
            fmt::join(targets, ", "));
    out.add("site = targets[{}]; goto leave; }} ", index);
  }
}

void write_count_up(Writer& out) {
  const std::string count = out.value(2);
  // Its cell must hold the old value if the loop has ended.
  out.bits(3, out.own_type(3));
  out.add("if ({} < {}) [[likely]] {{ ", count, out.value(1));
  out.add("{}", out.give(3, count + " + 1"));
  out.statement.after = out.spend_pass() + out.jump(out.number(0)) + "} ";
  out.statement.is_conditional = true;
}

}  // namespace

bool write_control(Writer& out) {
  switch (out.op) {
    case Op::Return:
      write_return(out);
      break;
    case Op::Jump:
      out.add("{}", out.jump(out.number(0)));
      break;
    case Op::JumpIf:
    case Op::JumpIfNot:
      out.add("if ({} {} 0) {}", out.value(1),
              out.op == Op::JumpIf ? "!=" : "==", out.jump(out.number(0)));
      break;
    case Op::Switch:
      write_switch(out);
      break;
    case Op::Loop:
      out.add("{}{}", out.spend_pass(), out.jump(out.number(0)));
      break;
    case Op::Call:
      write_call(out);
      break;
    case Op::Abandon:
      out.add("depth = 0; {}{}", out.spend_pass(), out.jump(out.number(0)));
      break;
    case Op::Pass:
      out.add("{}", out.spend_pass());
      break;
    case Op::CountUp:
    case Op::CountUpK:
      write_count_up(out);
      break;
    case Op::Fault:
      out.add("{}", out.fail(static_cast<schema::Fault>(out.number(0))));
      break;
    case Op::Finish:
      out.add("{}return ended; ", out.step());
      break;
    default:
      return false;
  }
  return true;
}

}  // namespace gsg::compiler::native
