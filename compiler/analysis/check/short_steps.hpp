#pragma once

// A short step, such as `{if: hp < 1, then: die}`, stands for a built-in node. It is written out as
// that node before anything is made of it, so that both forms have the same names and saves.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "compiler/analysis/check/checker.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::checking {

struct ShortStep {
  std::string_view word;
  Mapping mapping;
  std::string_view node_type;
  /// The input that takes the word's value.
  std::string_view input;
  /// The key of the steps that it must have, if any.
  std::string_view steps_key;
  std::string_view example;
};

std::span<const ShortStep> all_short_steps();

/// The position of the first `..` that is not in a string or a quoted name, or npos.
std::size_t find_range_dots(std::string_view text);

/// Whether this is a mapping that has the word of a short step, and no `type`.
bool is_short_step(const Tree& node);

/// Writes out a short step, and reports its mistakes. Every copy of a graph gets the same one.
const LongForm& long_form_of(Checker& checker, const Tree& short_step);

/// Null after a mistake, and where the author has a node type that hides the built-in one.
const NodeForm* find_form_of_short_step(Checker& checker, const Unit& unit, const LongForm& step);

/// The trigger that a key such as `then` stands for; empty for any other key.
std::string_view trigger_of_short_key(std::string_view key);

/// What to add to the report of a node with no `type`, if it looks meant as a short step.
std::string advise_on_short_step(const Tree& node);

}  // namespace gsg::compiler::checking
