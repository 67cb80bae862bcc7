#pragma once

// Constructors for steps and flow nodes.

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gsg/tree.hpp"

namespace gsg::compiler::import::gltf {

using Steps = std::vector<Tree>;
/// Keys, and the expressions or names that they take.
using Ports = std::vector<std::pair<std::string, std::string>>;

Tree assignment(std::string_view variable, std::string_view value, Span span);
Tree make_node(std::string type, const Ports& ports, Span span);
/// Does nothing if there are no steps.
void add_trigger(Tree& node, std::string trigger, Steps steps);
/// A node with one trigger.
Tree make_node(std::string type, const Ports& ports, std::string trigger, Steps steps, Span span);
Tree if_node(std::string condition, Steps if_true, Steps if_false, Span span);
/// A case without steps is kept only if it shuts out `otherwise`.
Tree switch_node(std::string value, std::vector<std::pair<std::int32_t, Steps>> cases,
                 Steps otherwise, Span span);

void append(Steps& steps, Steps more);
/// The same steps, in a form that lets others follow them. A host node takes the rest of its list
/// as its `Output`, so the list would end if it failed.
Steps sealed(Steps steps);
/// A node to put under `nodes` that runs the steps.
Tree as_named_node(Steps steps, std::string_view id, Span span);

}  // namespace gsg::compiler::import::gltf
