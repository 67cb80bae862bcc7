#pragma once

// Finds the unit of an XLIFF file that belongs to each of a project's lines, after the writers have
// reworded, moved, renamed and tagged them.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gsg/localisation.hpp"

namespace gsg::compiler::translating {

/// A unit that was in the file before the update.
struct EarlierUnit {
  /// The whole path of its source file.
  std::string file;
  std::string key;
  /// With single spaces.
  std::string source;
  /// The wording that was translated, if the source has changed since and awaits a review.
  std::string translated_source;
  /// Nothing if a tool has dropped the unit's context.
  std::optional<std::string> speaker;
  /// It has a translation, or something else that a translator put there.
  bool has_work = false;
  bool is_obsolete = false;
  bool is_file_gone = false;
};

/// Gives the index of each line's unit, if it has one. The lines' files are whole paths too. Two
/// lines only share a unit if they have its very words.
std::vector<std::optional<std::size_t>> match_units(std::span<const KeyedText> lines,
                                                    std::span<const EarlierUnit> units);

}  // namespace gsg::compiler::translating
