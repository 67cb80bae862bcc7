#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/analysis/check/analysis.hpp"
#include "compiler/analysis/expression/syntax.hpp"

namespace gsg::compiler::drawing {

/// Finds the text of what the checked program only holds resolved.
class Written {
 public:
  Written(const checking::Analysis& analysed, const Sources& files);

  const checking::Analysis& analysis;
  const Sources& sources;
  std::unordered_map<const Step*, const checking::WrittenStep*> steps;
  std::unordered_map<const Transition*, const checking::WrittenTransition*> transitions;

  /// Without those made for calls within expressions, and for a used graph's inputs.
  const std::vector<NodeId>& nodes_of(const checking::Unit& unit) const;
  const std::vector<NodeId>& nodes_in_functions_of(const checking::Unit& unit) const;
  /// Of a system's functions, only those that the graph calls.
  const std::vector<const checking::FunctionDraft*>& functions_of(const checking::Unit& unit) const;
  /// The node that holds its steps; none if a mistake kept those from being read.
  NodeId body_of(const checking::FunctionDraft& function) const;

 private:
  struct Contents {
    std::vector<NodeId> nodes;
    std::vector<NodeId> nodes_in_functions;
    std::vector<const checking::FunctionDraft*> functions;
    std::unordered_map<const Tree*, NodeId> bodies;
  };

  const Contents& contents_of(const checking::Unit& unit) const;

  std::unordered_map<const checking::Unit*, Contents> contents_;
  Contents nothing_;
};

/// A value on one line, much as it is in the file.
std::string written_text(const Tree& value);

/// A line for each condition of a transition, such as "on jump" or "when grounded".
std::vector<std::string> written_conditions(const Tree& transition);

/// Whether each term is a name that a call around it binds, as `x` is in `sum(x in xs, x * x)`.
std::vector<bool> find_bound_names(const expression::Parsed& parsed);

}  // namespace gsg::compiler::drawing
