#pragma once

// The parts of the table, one for each file, and what one family borrows from another.

#include <vector>

#include "compiler/language/functions/call.hpp"
#include "compiler/language/functions/library.hpp"
#include "compiler/language/functions/typing.hpp"

namespace gsg::compiler::library {

std::vector<Function> operator_functions();
std::vector<Function> logic_functions();
std::vector<Function> conversion_functions();
std::vector<Function> arithmetic_functions();
std::vector<Function> exponential_functions();
std::vector<Function> trigonometry_functions();
std::vector<Function> bit_functions();
std::vector<Function> interpolation_functions();
std::vector<Function> easing_functions();
std::vector<Function> vector_functions();
std::vector<Function> quaternion_functions();
std::vector<Function> matrix_functions();
std::vector<Function> string_functions();
std::vector<Function> list_functions();
std::vector<Function> loop_functions();
std::vector<Function> random_functions();

Parts quaternion_product(const Parts& a, const Parts& b);
Parts conjugate(const Parts& rotation);
Parts rotated(const Parts& vector, const Parts& rotation);
Parts slerp(const Parts& from, const Parts& to, const Number& progress);
/// The rotation that takes the x, y and z axes to these three, which are orthonormal.
Parts rotation_of_axes(const Parts& x, const Parts& y, const Parts& z);
/// `right` is a matrix of the same order, or one column.
Parts matrix_product(const Parts& left, const Parts& right);
Number blend(In from_to_progress);

/// Shows the operands one after another.
ir::Value lower_text(const Call& call);
std::optional<Signature> match_text(const Arguments& arguments);

/// The position of a number's category among the plural rules that the second operand numbers.
ir::Value lower_plural_category(const Call& call);
std::optional<Signature> match_plural_category(const Arguments& arguments);

}  // namespace gsg::compiler::library
