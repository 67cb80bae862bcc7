#include "compiler/native/writer.hpp"

namespace gsg::compiler::native {
namespace {

/// Leaves the instruction to the interpreter's handler, which works in the instance itself.
void write_step(Writer& out) {
  Statement& statement = out.statement;
  for (std::size_t operand = 0; operand < 4; ++operand) {
    const OperandKind kind = schema::operands_of(out.op)[operand];
    const Range slot{out.number(operand), schema::width_of(kind)};
    if (schema::reads_slot(kind)) {
      statement.inspected.push_back(slot);
    } else if (schema::writes_slot(kind)) {
      statement.changed.push_back(slot);
      statement.replaced.push_back(slot);
    }
    if (kind == OperandKind::InPlace || kind == OperandKind::UpdatePlace) {
      out.inspect(out.place(operand));
    }
    if (kind == OperandKind::OutPlace || kind == OperandKind::UpdatePlace) {
      out.change(out.place(operand));
    }
  }
  statement.calls_host = out.op == Op::Log || out.op == Op::Trace;
  statement.text = out.step();
}

Votes write_statements(const Bytecode& bytecode, Chunk& chunk, std::set<Op>& formulas) {
  Votes votes;
  chunk.statements.clear();
  for (std::uint32_t site = chunk.first; site < chunk.end; ++site) {
    Writer out(bytecode, chunk, site, votes);
    if (!write_control(out) && !write_arithmetic(out, formulas) && !write_values(out) &&
        !write_services(out)) {
      write_step(out);
    }
    chunk.statements.push_back(std::move(out.statement));
  }
  return votes;
}

}  // namespace

void translate(const Bytecode& bytecode, Chunk& chunk, std::set<Op>& formulas) {
  // A slot has no type, so a first draft shows which kind of register suits each cell.
  for (const auto& [cell, for_real] : write_statements(bytecode, chunk, formulas)) {
    const Scalar real = cell.width == 4 ? Scalar::F32 : Scalar::F64;
    const Scalar whole = cell.width == 4 ? Scalar::I32 : Scalar::I64;
    chunk.cells[cell] = for_real > 0 ? real : whole;
  }
  write_statements(bytecode, chunk, formulas);
}

}  // namespace gsg::compiler::native
