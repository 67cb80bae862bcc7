#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "compiler/ir/builder.hpp"
#include "compiler/language/checked_program.hpp"

namespace gsg::compiler {

/// The memory that a world fills in before an instance runs: `self`, and a copy of each shared
/// variable that the program uses. To the rest of lowering they are variables like any other.
class Mirrors {
 public:
  Mirrors() = default;
  /// `is_read` is by variable.
  Mirrors(const CheckedProgram& checked, ir::Builder& builder, const std::vector<bool>& is_read);

  /// It doesn't exist for any other variable.
  ir::Address address_of(VariableId variable) const;
  /// Null unless the variable is shared.
  std::vector<ir::DirtyBits>* dirties_of(VariableId variable) const;
  /// Emits what tells the world to look for changes, if the variable is shared.
  void announce_write(VariableId variable) const;

 private:
  ir::Address allocate(const Type& type) const;

  ir::Builder* builder_ = nullptr;
  /// The index of each shared variable in `ir::Program::shared`.
  std::map<VariableId, std::uint32_t> shared_;
  VariableId self_ = none;
};

}  // namespace gsg::compiler
