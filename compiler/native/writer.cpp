#include "compiler/native/writer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace gsg::compiler::native {
namespace {

int vote_for(Scalar type) {
  return type == Scalar::F32 || type == Scalar::F64 ? 1 : -1;
}

std::string converted(std::string_view expression, Scalar from, Scalar to) {
  return from == to ? std::string(expression)
                    : fmt::format("as<{}, {}>({})", name_of(to), name_of(from), expression);
}

void add_once(std::vector<Cell>& cells, Cell cell) {
  if (std::ranges::find(cells, cell) == cells.end()) {
    cells.push_back(cell);
  }
}

}  // namespace

std::string_view name_of(Scalar type) {
  constexpr std::array<std::string_view, 4> names = {"I32", "I64", "F32", "F64"};
  return names[static_cast<std::size_t>(type)];
}

std::string name_of(Cell cell) {
  return fmt::format("{}{}", cell.width == 4 ? 'w' : 'd', cell.offset);
}

std::string load_text(Cell cell, Scalar type) {
  return fmt::format("{} = load<{}>(m + {}); ", name_of(cell), name_of(type), cell.offset);
}

std::string store_text(Cell cell) {
  return fmt::format("store(m + {}, {}); ", cell.offset, name_of(cell));
}

std::string literal(Scalar type, std::uint64_t bits) {
  const auto low = static_cast<std::uint32_t>(bits);
  const double real =
      type == Scalar::F32 ? double{std::bit_cast<float>(low)} : std::bit_cast<double>(bits);
  if (vote_for(type) > 0 && std::isfinite(real)) {
    return fmt::format("{:a}{}", real, type == Scalar::F32 ? "F" : "");
  }
  if (type == Scalar::I32 && low != 0x80000000) {
    return fmt::to_string(static_cast<std::int32_t>(low));
  }
  return width_of(type) == 4 ? fmt::format("as<{}>(U32{{{:#x}}})", name_of(type), low)
                             : fmt::format("as<{}>(U64{{{:#x}}})", name_of(type), bits);
}

Scalar Writer::type_of(Cell cell) const {
  const auto found = chunk.cells.find(cell);
  if (found != chunk.cells.end()) {
    return found->second;
  }
  return cell.width == 4 ? Scalar::I32 : Scalar::I64;
}

std::string Writer::read(Cell cell, Scalar type, int weight) {
  votes_[cell] += weight;
  add_once(statement.reads, cell);
  return converted(name_of(cell), type_of(cell), type);
}

std::string Writer::write(Cell cell, Scalar type, int weight, std::string_view expression) {
  votes_[cell] += weight;
  add_once(statement.writes, cell);
  return fmt::format("{} = {}; ", name_of(cell), converted(expression, type, type_of(cell)));
}

std::string Writer::value(std::size_t operand) {
  const OperandKind kind = schema::operands_of(op)[operand];
  const Scalar type = scalar_of(kind);
  if (schema::is_constant(kind)) {
    return bits(operand, type);
  }
  return read({number(operand), width_of(type)}, type, vote_for(type));
}

std::string Writer::give(std::size_t operand, std::string_view expression) {
  const Scalar type = scalar_of(schema::operands_of(op)[operand]);
  return write({number(operand), width_of(type)}, type, vote_for(type), expression);
}

Scalar Writer::own_type(std::size_t operand) const {
  return type_of({number(operand), schema::width_of(schema::operands_of(op)[operand])});
}

std::string Writer::bits(std::size_t operand, Scalar type) {
  if (!schema::is_constant(schema::operands_of(op)[operand])) {
    return read({number(operand), width_of(type)}, type, 0);
  }
  const std::uint64_t high = width_of(type) == 8 ? number(operand + 1) : 0;
  return literal(type, high << 32 | number(operand));
}

std::string Writer::give_bits(std::size_t operand, std::string_view expression) {
  const Scalar type = own_type(operand);
  return write({number(operand), width_of(type)}, type, 0, expression);
}

std::string Writer::read(const Place& place, Part part) {
  const Cell cell{place.offset + part.offset, width_of(part.type)};
  return place.is_constant ? literal(part.type, bytecode.constant_bits(cell.offset, cell.width))
                           : read(cell, part.type, vote_for(part.type));
}

std::string Writer::write(const Place& place, Part part, std::string_view expression) {
  return write({place.offset + part.offset, width_of(part.type)}, part.type, vote_for(part.type),
               expression);
}

std::string Writer::inspect(const Place& place, std::uint32_t start) {
  if (place.is_constant) {
    return fmt::format("run.linked->constants + {}", place.offset + start);
  }
  statement.inspected.push_back({place.offset + start, place.type->size() - start});
  return fmt::format("m + {}", place.offset + start);
}

std::string Writer::change(const Place& place, std::uint32_t start) {
  statement.changed.push_back({place.offset + start, place.type->size() - start});
  return fmt::format("m + {}", place.offset + start);
}

std::string Writer::jump(std::uint32_t target) const {
  if (!chunk.has(target) && bytecode.is_long_skip(target)) {
    return fmt::format("{{ site = skip_{}(m); goto leave; }} ", target);
  }
  if (!chunk.has(target)) {
    return fmt::format("{{ site = {}; goto leave; }} ", target);
  }
  return fmt::format("goto {}_{}; ", goes_round(bytecode, chunk, site, target) ? "again" : "at",
                     target);
}

std::string Writer::fail(schema::Fault fault) const {
  return fmt::format("return fail(run, {}, {}); ", site, static_cast<unsigned>(fault));
}

std::string Writer::spend_pass() const {
  return "if (--passes_left < 0) " + fail(schema::Fault::Budget);
}

std::string Writer::step() const {
  return fmt::format("if (!run.linked->services->steps[{}](run, {})) return ended; ",
                     static_cast<std::size_t>(op), site);
}

std::string Writer::step_instead() const {
  std::string text = "[[unlikely]] { ";
  for (const Cell& cell : statement.reads) {
    text += bytecode.home_of(cell.offset) == Home::Temporary ? store_text(cell) : "";
  }
  text += step();
  for (const Cell& cell : statement.writes) {
    text += load_text(cell, type_of(cell));
  }
  return text + "} ";
}

}  // namespace gsg::compiler::native
