#pragma once

// The declarations that graphs and systems share. Each function takes the value of the key, skips
// `doc` and `editor`, and leaves out what it had to report, unless it can still tell its type.
// Clashes with names declared elsewhere are the caller's to find.

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "compiler/language/system.hpp"
#include "compiler/language/system/literals.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/keys.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {

using ConstantNames = std::set<std::string, std::less<>>;

/// Reads one entry of `variables`, `constants`, `locals` or a used graph's `inputs`. It is `name:
/// literal`, or a mapping with the keys of `role`. Capacities are raised to fit the default.
std::optional<Variable> read_variable(const Entry& entry, Mapping role, const System& system,
                                      Diagnostics& diagnostics,
                                      const ConstantNames& constants = {});
/// Whether the value is to be computed from some of those constants. `type` is the one that it
/// should have, if that is known.
bool is_formula(const Tree& value, const std::optional<Type>& type, const System& system,
                const ConstantNames& constants);
/// Those of the system, and those under `constants` in that file.
ConstantNames constant_names(const System& system, const Tree& file);

/// Reports a type that nests too deep, or that no instance could hold, and says if it is neither.
bool can_exist(const Type& type, Span span, Diagnostics& diagnostics);

void report_declared_twice(std::string_view what, std::string_view name, Span span, Span first,
                           const Sources& sources, Diagnostics& diagnostics);

/// Reads `events:`. Each is a mapping of its fields, and of `buffer`.
std::vector<Event> read_events(const Tree& events, const System& system, Diagnostics& diagnostics);

/// Whether a key of an event declares a field, and is no setting of the event itself.
bool is_event_field(const Entry& entry, const System& system);

/// Reads a mapping of names to type names, or to mappings with `type`. A default is checked against
/// the type and range, and a key's default is left for a graph to resolve.
std::vector<Port> read_ports(const Tree& ports, Mapping role, const System& system,
                             Diagnostics& diagnostics);

}  // namespace gsg::compiler
