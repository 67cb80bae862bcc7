#pragma once

// Values that are written out in full, such as defaults and table cells. Scenarios and `--set`
// reach the same reader through gsg/literals.hpp.

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/language/system.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {

/// A system's default for a key may name a row that only its graphs have.
enum class Rows : std::uint8_t { AllKnown, MayComeLater };

/// Reads a literal of that type, or reports why it is not one:
/// - bool: `true`, `false`, `yes`, `no`, `on`, `off`; int: a whole number, even as `3.0`;
/// - vector, quaternion, matrix: a list of its numbers, or for a vector one number for them all;
/// - colour: three or four numbers, or "#rrggbb" or "#rrggbbaa";
/// - enum: `calm` or `Mood.calm`; handle: `none`; key: the name of a row;
/// - string, text: any scalar, taken as it is, with no holes; list: a list of its items;
/// - struct: a mapping of those fields that differ from their defaults; map: a mapping.
/// A string or list must fit the capacities of `type`.
std::optional<Constant> read_literal(const Tree& tree, const Type& type, const System& system,
                                     Diagnostics& diagnostics, Rows rows = Rows::AllKnown);

/// Reads the keys of a mapping as those of a map, which must all differ.
std::optional<std::vector<Constant>> read_map_keys(const Tree& mapping, const Type& key,
                                                   const System& system, Diagnostics& diagnostics,
                                                   Rows rows = Rows::AllKnown);

/// The type that `name: literal` gives a variable, with capacities that fit; nothing if the tree is
/// no bool, number, text, list of texts, or list of two to four numbers.
std::optional<Type> literal_type(const Tree& tree, const System& system);

/// Gives `type` with its capacities raised to hold that literal, up to the limit on capacities.
Type fit_capacities(Type type, const Tree& literal);

/// Reports a constant that is outside the port's `min` and `max`, and says whether it is inside.
bool check_range(const Constant& value, const Port& port, Span span, Diagnostics& diagnostics);

}  // namespace gsg::compiler
