#pragma once

// Putting a translation in the place of a text, so that the program has the same memory in every
// language as far as it can. A player may then switch language at any moment.

#include <string_view>

#include "compiler/analysis/check/checker.hpp"
#include "compiler/analysis/expression/scope.hpp"

namespace gsg::compiler::checking {

/// Reads a text that may have holes, as its translation if that is not null.
ExpressionId read_wording(Checker& checker, const Tree& original, const Tree* translated,
                          expression::Scope& scope);

/// Reads an input or a function's result that is written as a `text`, or as a list, map or struct
/// that has some. Those may have holes, and are known by their wording alone.
ExpressionId read_with_texts(Checker& checker, const Tree& written, const Type& type,
                             expression::Scope& scope);

/// A constant in which each `text` is translated.
ExpressionId translated_constant(Checker& checker, const Type& type, const Constant& value,
                                 Span span);

/// Translates the default of something that is declared at `span`, and raises its capacity to fit.
void translate_default(Checker& checker, Type& type, WrittenCapacities written, Constant& value,
                       Span span, std::string_view doc);
void translate_default(Checker& checker, Variable& variable);

/// Does that for the variables, constants and inputs of the system and of every graph.
void translate_declared_defaults(Checker& checker);

}  // namespace gsg::compiler::checking
