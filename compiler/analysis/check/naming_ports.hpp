#pragma once

// The ports of built-in nodes that name something and hold no value.

#include <string_view>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Reads a node's graph, choice or pins, and reports what it lacks of those, its event and its
/// cases. A variable may be an input that is not computed yet, so it is looked up later.
void read_naming_ports(Checker& checker, NodeId id);

/// Reports a required port that is left out, unless one of the node's keys may be it misspelt.
void report_missing_port(Checker& checker, NodeId id, std::string_view port, Span span);

}  // namespace gsg::compiler::checking
