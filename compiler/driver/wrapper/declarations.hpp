#pragma once

// The first half of a wrapper: all that the wrapped part may refer to, copied from the author's
// files. Each copy keeps its spans, so errors, faults and traces still point into those files.

#include <string_view>

#include "compiler/analysis/check/analysis.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::wrapping {

/// The value under `key`, which is added as an empty mapping if it is missing or null.
Tree& section(Tree& mapping, std::string_view key);

/// Declares a value that a test gives, with that type and the capacities that are `written`. In a
/// graph such a value grows to fit what it is given, which is not known here, so it gets ample
/// room.
Tree declare_test_input(const Tree& written, const Type& type, const System& system);

/// Writes the values that the file's variants give into a copy of one graph of that file.
void apply_variants(Tree& copy, const checking::Blueprint& graph, const checking::Analysis& file);

/// The types, tables, events, constants and variables of an analysed graph that has no errors. They
/// have the values that its variants give. Its `system` is written out in place as a flow system,
/// since only a flow graph can call a function or start a node on request.
Tree copy_declarations(const checking::Analysis& graph, Sources& sources, Diagnostics& diagnostics);

}  // namespace gsg::compiler::wrapping
