#pragma once

// Constructors for steps and flow nodes.

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/import/kit/trees.hpp"

namespace gsg::compiler::import {

using StepList = std::vector<Tree>;
/// A node's keys, each with the expression or name that it takes.
using Ports = std::vector<std::pair<std::string, std::string>>;

Tree assignment(std::string_view variable, std::string_view value, Span span);
Tree make_node(std::string type, const Ports& ports, Span span);
/// Does nothing if there are no steps.
void add_trigger(Tree& node, std::string trigger, StepList steps);
/// A node with one trigger.
Tree make_node(std::string type, const Ports& ports, std::string trigger, StepList steps,
               Span span);
/// The message is text with holes.
Tree log_node(std::string message, Span span);
Tree if_node(std::string condition, StepList if_true, StepList if_false, Span span);
/// A case without steps is left out, unless it must keep its value from reaching `otherwise`.
Tree switch_node(std::string value, std::vector<std::pair<std::int32_t, StepList>> cases,
                 StepList otherwise, Span span);

void append(StepList& steps, StepList more);

}  // namespace gsg::compiler::import
