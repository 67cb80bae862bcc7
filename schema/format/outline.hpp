#pragma once

// What the compiler and the VM agree on about outlines, which program.fbs describes. Saves hold
// these digests, so the same text must give the same digest in every release.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "schema/format/format.hpp"

namespace gsg::schema {

/// The flags of an element.
enum ElementFlag : std::uint8_t {
  /// The author gave it a name or an id. Otherwise its name only says where it is written.
  element_is_named = 1,
  /// It is declared in its parent, as a variable is in a graph, so its place there means nothing.
  element_is_member = 2,
  /// No other element of the program, even one that a save leaves out, has its type and content.
  element_is_unique = 4,
};

inline std::uint64_t digest(std::string_view text, std::uint64_t so_far = checksum_start) {
  return checksum(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), so_far);
}

/// Adds a number to a digest. Every bit of either changes about half of the result's.
constexpr std::uint64_t mix(std::uint64_t so_far, std::uint64_t number) {
  std::uint64_t bits = (so_far ^ (so_far >> 31)) * 0x9E3779B97F4A7C15 + number;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

/// The name of a step without an id, such as `begin.Output[1]`, may mean another step in another
/// release. So a message adds a stamp, as in `begin.Output[1]@3fa2`, which is a digest of all the
/// steps of `begin`. A `was` with a stamp only applies to saves in which those steps were the same.
/// Something that is still in the graph can only be `removed` with a stamp of the whole outline, so
/// that the entry can't hide a loss in a later release.
inline constexpr char stamp_sign = '@';
inline constexpr std::size_t stamp_digits = 4;

/// The chores of a state that is a layer or has children, counted from its first.
enum StateChore : std::uint8_t {
  chore_enter_layer,
  /// The load has selected the initial child, and the state is to choose in the usual way.
  chore_enter_default_child,
  chore_enter_selected_child,
  chores_of_a_state,
};

/// Why the entry `Upkeep::entry` is run. These bits are its argument.
enum UpkeepReason : std::uint8_t {
  upkeep_after_load = 1,
  /// The load has left chores.
  upkeep_has_chores = 2,
  /// Some steps were abandoned, by a fault or because the graph has removed them.
  upkeep_after_loss = 4,
  /// The instance was loaded new or finished, and is about to start.
  upkeep_before_start = 8,
};

}  // namespace gsg::schema
