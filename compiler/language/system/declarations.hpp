#pragma once

// The declarations that graphs and systems share. Each function takes the value of the key, skips
// `doc` and `editor`, and leaves out what it had to report, unless it can still tell its type.
// Clashes with names declared elsewhere are the caller's to find.

#include <cstdint>
#include <vector>

#include "compiler/language/system.hpp"
#include "compiler/language/system/literals.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/keys.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {

/// Reads `variables:`, or a used graph's `inputs:`. Each is `name: literal`, or a mapping of
/// `type`, `default`, `capacity`, `item_capacity` (the bytes of each string in a list) and `was`.
/// Capacities are raised to fit the default.
std::vector<Variable> read_variables(const Tree& variables, const System& system,
                                     Diagnostics& diagnostics, const RowFinder& find_row = {});

/// Reads `events:`. Each is a mapping of its fields, and of `buffer`.
std::vector<Event> read_events(const Tree& events, const System& system, Diagnostics& diagnostics);

/// Decides which keys a port's declaration may have.
/// Whether a key of an event declares a field, and is no setting of the event itself.
bool is_event_field(const Entry& entry, const System& system);

/// Reads a mapping of names to type names, or to mappings with `type`. A default is checked against
/// the type and range, and a key's default is left for a graph to resolve.
std::vector<Port> read_ports(const Tree& ports, Mapping role, const System& system,
                             Diagnostics& diagnostics);

}  // namespace gsg::compiler
