#pragma once

// The checker writes `bag[i].count` as one expression inside another, and an assignment to it as a
// new value for all of `bag`. These find the path again, so that only the part at its end is
// copied.

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/ir/part.hpp"
#include "compiler/language/checked_program.hpp"

namespace gsg::compiler::data {

bool is_call_of(const Expression& expression, std::string_view name);
/// In a new temporary.
ir::Value copy_of(ir::Builder& builder, const ir::Value& value);

/// The memory that an assignment gives a string, list or map to.
struct Destination {
  ir::Value memory;
  /// What a fault blames if the value doesn't fit.
  ir::SiteId site = none;
  /// Emits what must come after all reading and before any writing.
  std::function<void()> announce;
};

/// One step inward: a struct's field, or else a list's index or a map's key.
struct PathStep {
  std::uint32_t field = none;
  ExpressionId index = none;
};

/// The step that an expression takes from its first operand, if it reads a field or an item that
/// lies at a fixed offset. A map's value or a string of a list has to be searched for.
std::optional<PathStep> step_of_read(const CheckedProgram& checked, const Expression& expression);

struct PartAssignment {
  /// Empty if all of the variable is assigned.
  std::vector<PathStep> path;
  /// What the part at the end of the path becomes.
  ExpressionId value = none;
};

PartAssignment find_assigned_part(const CheckedProgram& checked, VariableId variable,
                                  ExpressionId value);

/// `indices` has a value for each step that is not a field's.
void assign_part(ir::Builder& builder, const ir::Value& whole, const std::vector<PathStep>& path,
                 const std::vector<ir::Value>& indices, const ir::Value& value);

}  // namespace gsg::compiler::data
