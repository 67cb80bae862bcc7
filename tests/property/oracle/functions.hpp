#pragma once

// The functions that the generator writes, from their descriptions in docs/functions.md.

#include <string_view>
#include <vector>

#include "tests/property/oracle/world.hpp"

namespace gsg::property::oracle {

struct Operand {
  Value value;
  Type type;
};

/// The nearest value of a bool, int, float or double type.
double converted(double number, const Type& type);
/// The type of an item, entry, field or component.
Type part_type(const Type& whole, std::size_t index);
Value sum_of(const std::vector<Value>& terms, const Type& type);
/// Takes "min" or "max" of all the values, and gives zero if there are none.
Value extreme_of(std::string_view name, const std::vector<Value>& values, const Type& type);
Value value_of(const Constant& constant, const Type& type);

/// Any function but those that draw random numbers. It throws Faulted where the language faults.
Value apply_function(std::string_view name, const std::vector<Operand>& operands,
                     const Type& result, const System& system);

}  // namespace gsg::property::oracle
