#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "compiler/ir/program.hpp"

namespace gsg::compiler::ir {

/// A value of the language. It refers to memory without copying it, so it only holds until that
/// memory is next written.
struct Value {
  Type type;
  /// One for each scalar. A value that is kept in memory has one, the address at which it starts.
  /// That is the length of a string, list or map.
  std::vector<Operand> parts;
  /// A bool that is false while a dataflow value is empty. It doesn't exist if that can't happen.
  Operand present;

  const Operand& scalar() const { return parts.front(); }
};

/// A routine with arguments and a result. It never reaches itself, so they are in scratch memory of
/// its own, and it needs no frame on a stack.
struct Function {
  BlockId entry = none;
  /// Computes the result and returns.
  BlockId ending = none;
  std::vector<Value> inputs;
  /// It has no parts if the function gives nothing.
  Value result;
};

/// Adds code and memory to a program. Instructions go at the end of the current block.
class Builder {
 public:
  explicit Builder(Program& program) : program_(&program) {}

  Program& program() const { return *program_; }

  // Memory.

  Address allocate(Lifetime lifetime, std::uint64_t size, std::uint32_t alignment);
  Address allocate(Lifetime lifetime, const Type& type);
  /// Adds room at the end of an area.
  Address extend(AreaId area, std::uint64_t size, std::uint32_t alignment);
  /// Gives lasting memory, which saves cover, to a field that has all but its address. Returns its
  /// index in `Program::fields`.
  std::uint32_t add_field(Field field, const Constant& initial);
  /// Reserves the instance's generator. Whatever emits a Random opcode calls this.
  void require_random();

  // Values.

  Value constant(const Type& type, const Constant& value);
  /// The value that is stored at an address.
  static Value at(Address address, const Type& type);
  /// A new temporary, not yet written.
  Value temporary(const Type& type) { return at(allocate(Lifetime::Temporary, type), type); }
  /// Copies `source` into the memory of `target`, even if they overlap. Ignores `present`.
  void store(const Value& target, const Value& source);
  /// The value as a place, gathered into a temporary if its parts are not side by side.
  Operand place(const Value& value);

  /// What to put in the `definition` of a string's or list's type, so that a capacity fault names
  /// that field of a struct.
  std::uint32_t name_field(const Type& holder, std::uint32_t field);
  /// The same for a local, whose name has no dot.
  std::uint32_t name_for_faults(const std::string& name);

  // Instructions.

  void emit(Op op, Operand a = {}, Operand b = {}, Operand c = {}, Operand d = {});
  /// Emits an opcode whose operand a is its result, into a new temporary.
  Operand compute(Op op, Operand b = {}, Operand c = {}, Operand d = {});
  /// Bools that say whether two values of one type are equal by `==`, or can't be told apart.
  Operand equal(const Value& left, const Value& right);
  Operand same(const Value& left, const Value& right);
  void call(BlockId routine) { emit(Op::Call, raw(routine)); }
  /// Copies the arguments in, and the result out to a temporary, since a second call replaces it.
  Value call(const Function& function, std::span<const Value> arguments);

  // Blocks. A block that is given no other exit returns.

  BlockId new_block();
  BlockId current() const { return current_; }
  void continue_in(BlockId block) { current_ = block; }
  void exit(ExitKind kind, Operand value = {}, Targets targets = {});
  /// Says that no more is to be added to the current block, if there is one. An exit does this.
  void finish_block();
  void jump(BlockId target) { exit(ExitKind::Jump, {}, {target}); }
  void branch(Operand condition, BlockId if_true, BlockId if_false);
  /// Goes to `target` if the condition holds, or doesn't, and otherwise continues in a new block.
  void jump_if(Operand condition, BlockId target);
  void jump_unless(Operand condition, BlockId target);
  /// Jumps to `block` and continues there.
  void fall_into(BlockId block);

  /// Emits `body` so that it only runs if the condition holds.
  template <typename Body>
  void when(Operand condition, const Body& body) {
    const BlockId after = new_block();
    jump_unless(condition, after);
    body();
    fall_into(after);
  }

  // What faults and the disassembly blame for the instructions that follow.

  void blame(const std::string& node, Span span);
  SiteId site() const { return site_; }
  void set_site(SiteId site) { site_ = site; }

 private:
  TypeId intern(const Type& type);
  Operand compare(const Value& left, const Value& right, Op whole, Op of_f32, Op of_f64);

  Program* program_;
  BlockId current_ = none;
  SiteId site_ = none;
  std::map<Type, TypeId> type_ids_;
  std::map<std::string, std::uint32_t> field_name_ids_;
  std::map<std::vector<std::uint8_t>, AreaId> constant_areas_;
};

}  // namespace gsg::compiler::ir
