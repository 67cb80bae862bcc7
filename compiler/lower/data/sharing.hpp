#pragma once

// Decides which expressions are emitted where they are read, and which once, as routines.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/language/checked_program.hpp"

namespace gsg::compiler::data {

/// The most instructions that are copied into each of an expression's readers. Only what is larger
/// becomes a routine, so a call always buys at least this much work.
inline constexpr std::uint32_t max_copied_cost = 32;

struct ExpressionFacts {
  /// Roughly, the instructions that reading it emits. It stops growing just past `max_copied_cost`.
  std::uint32_t cost = 0;
  bool may_be_empty = false;
  /// Neither it nor an operand can fault, draw or call the host.
  bool is_harmless = true;
  /// It is, or reads, a call that a step makes before all else. A routine would make that again.
  bool has_step_call = false;
  /// It is, or reads, a call of one of the author's functions.
  bool has_call = false;
  bool is_routine = false;
  /// The routine has several callers, and only the first of them in each epoch computes it.
  bool is_memoised = false;
  /// A Call whose function is so small that its result is computed in place.
  bool is_inlined = false;
  /// It, or something that it reads, is memoised.
  bool needs_epoch = false;
  /// It is read again wherever it has been computed, so its value must be kept.
  bool is_reread = false;
};

/// `roots` has an entry for each place that reads an expression. Those that are `given` are ready
/// before anything reads them, so their operands don't count.
std::vector<ExpressionFacts> analyse_sharing(const CheckedProgram& checked,
                                             const std::vector<ExpressionId>& roots,
                                             const std::vector<bool>& given);

/// Whether an expression may have its value without reading the operand at that position.
bool reads_lazily(const Expression& expression, std::size_t position);
/// These leave out the operands.
bool faults_by_itself(const Expression& expression);
std::uint32_t own_cost(const Expression& expression);

}  // namespace gsg::compiler::data
