#pragma once

// Writes the C++ of one instruction, and notes what that reads and writes. The names in it are
// those of schema/native/prelude.hpp, and the locals of chunk_function.cpp.

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "compiler/native/chunk.hpp"

namespace gsg::compiler::native {

std::string_view name_of(Scalar type);
std::string name_of(Cell cell);
std::string load_text(Cell cell, Scalar type);
std::string store_text(Cell cell);
std::string literal(Scalar type, std::uint64_t bits);

/// By cell: how many more of its uses are as a float or double than as an integer.
using Votes = std::map<Cell, int>;

class Writer {
 public:
  Writer(const Bytecode& whole, const Chunk& its_chunk, std::uint32_t at, Votes& votes)
      : bytecode(whole), chunk(its_chunk), site(at), op(whole.at(at).op), votes_(votes) {}

  const Bytecode& bytecode;
  const Chunk& chunk;
  const std::uint32_t site;
  const Op op;
  Statement statement;

  template <typename... Arguments>
  void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    statement.text += fmt::format(format, std::forward<Arguments>(arguments)...);
  }

  /// Operands are numbered from 0, for a.
  std::uint32_t number(std::size_t operand) const { return bytecode.at(site).operands[operand]; }
  Place place(std::size_t operand) const { return bytecode.place(number(operand)); }
  /// The value of a slot or constant operand.
  std::string value(std::size_t operand);
  /// Assigns to a slot operand.
  std::string give(std::size_t operand, std::string_view expression);

  /// For an opcode that only moves bits: the type that an operand's cell has for other reasons, and
  /// the same two with that type.
  Scalar own_type(std::size_t operand) const;
  std::string bits(std::size_t operand, Scalar type);
  std::string give_bits(std::size_t operand, std::string_view expression);

  std::string read(const Place& place, Part part);
  std::string write(const Place& place, Part part, std::string_view expression);
  /// A pointer to a place's bytes from `start` on, for reading them or for changing them.
  std::string inspect(const Place& place, std::uint32_t start = 0);
  std::string change(const Place& place, std::uint32_t start = 0);

  std::string jump(std::uint32_t target) const;
  std::string fail(schema::Fault fault) const;
  std::string spend_pass() const;

  /// Runs the interpreter's handler.
  std::string step() const;
  /// The same, as the rare way of doing what has been written so far. It puts the cells that were
  /// read in the instance, and takes those that were written back out.
  std::string step_instead() const;

 private:
  Scalar type_of(Cell cell) const;
  std::string read(Cell cell, Scalar type, int weight);
  std::string write(Cell cell, Scalar type, int weight, std::string_view expression);

  Votes& votes_;
};

// Each of these writes the instructions of some opcodes, and is false for one that it leaves.

bool write_control(Writer& out);
bool write_arithmetic(Writer& out, std::set<Op>& formulas);
bool write_values(Writer& out);
bool write_services(Writer& out);

}  // namespace gsg::compiler::native
