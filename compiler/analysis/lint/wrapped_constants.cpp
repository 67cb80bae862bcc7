#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/analysis/lint/codes.hpp"
#include "compiler/analysis/lint/lint.hpp"
#include "compiler/language/functions/library.hpp"

namespace gsg::compiler::linting {
namespace {

std::optional<std::int64_t> unwrapped_result(std::string_view function, std::int64_t left,
                                             std::int64_t right) {
  if (function == "add") {
    return left + right;
  }
  if (function == "subtract") {
    return left - right;
  }
  return function == "multiply" ? std::optional(left * right) : std::nullopt;
}

/// A formula that mixes the bits of its input may be given a constant, and means to wrap. So only
/// numbers that are written beside the operator count.
bool is_written_together(const CheckedProgram& program, const Expression& call,
                         const Sources& sources) {
  for (const ExpressionId operand : call.operands) {
    const Span span = program.expressions[operand].span;
    if (span.file != call.span.file ||
        sources.position(span).line != sources.position(call.span).line) {
      return false;
    }
  }
  return true;
}

}  // namespace

void warn_of_wrapped_constants(const CheckedProgram& program, const Sources& sources,
                               Diagnostics& diagnostics) {
  std::vector<std::optional<std::int32_t>> values(program.expressions.size());
  for (ExpressionId id = 0; id < values.size(); ++id) {
    const Expression& expression = program.expressions[id];
    if (expression.type == int_type && expression.kind == ExpressionKind::Constant) {
      values[id] = static_cast<std::int32_t>(expression.constant().numbers.front());
    }
    if (expression.kind != ExpressionKind::Function || expression.operands.size() != 2) {
      continue;
    }
    const std::optional<std::int32_t> left = values[expression.operands.front()];
    const std::optional<std::int32_t> right = values[expression.operands.back()];
    const std::string_view function = library::functions()[expression.index].name;
    const auto result = left && right ? unwrapped_result(function, *left, *right) : std::nullopt;
    if (!result) {
      continue;
    }
    const auto wrapped = static_cast<std::int32_t>(*result);
    if (wrapped == *result) {
      values[id] = wrapped;
    } else if (is_written_together(program, expression, sources)) {
      diagnostics.report(codes::wrapped_constant, expression.span,
                         fmt::format("these ints make {}, which wraps round to {}; write one of "
                                     "them as a float, such as {}.0",
                                     *result, wrapped, *right));
    }
  }
}

}  // namespace gsg::compiler::linting
