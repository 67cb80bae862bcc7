#pragma once

// What drawing nodes and drawing states share: one diagram, and the checked graph behind it.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/analysis/check/analysis.hpp"
#include "compiler/analysis/expression/syntax.hpp"
#include "compiler/lower/trace_points.hpp"
#include "gsg/diagram.hpp"

namespace gsg::compiler::drawing {

using Box = Diagram::Box;
using Row = Diagram::Row;
using Arrow = Diagram::Arrow;
using End = Diagram::End;

/// Finds the text of what the checked program only holds resolved.
struct Written {
  Written(const checking::Analysis& analysed, const Sources& files, bool has_errors);

  const checking::Analysis& analysis;
  const Sources& sources;
  /// Empty if the graph has errors, since then it can't run.
  TracePoints points;
  std::unordered_map<const Step*, const Tree*> steps;
  std::unordered_map<const Transition*, const Tree*> transitions;
  /// Without those made for calls within expressions, and for a used graph's inputs.
  std::unordered_map<const checking::Unit*, std::vector<NodeId>> nodes;
};

/// A value on one line, much as it is in the file.
std::string written_text(const Tree& value);

class Canvas {
 public:
  Canvas(const Written& texts, const checking::Unit& drawn);

  const Written& written;
  const CheckedProgram& program;
  const checking::Unit& unit;
  Diagram diagram;
  std::unordered_map<NodeId, std::uint32_t> box_of_node;
  std::unordered_map<StateId, std::uint32_t> box_of_state;
  /// By the file and offset at which a node, state or step starts.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> box_at;

  /// `within` is the state that holds it, or `none`.
  std::uint32_t add_box(Box box, Span span, StateId within = none);
  End add_row(std::uint32_t box, Row row);
  /// The pin or output of that name, whose row is added if the box lacks it.
  End port(std::uint32_t box, Row::Kind kind, const std::string& name);

  /// Draws an arrow to `reader` from each node that the value names.
  void connect_value(const Tree& value, const std::optional<Type>& type, End reader);
  /// The same for a step that is an assignment.
  void connect_assignment(const Step& step, End reader);
  /// Draws a list's assignments, and the arrows that lead from `trigger` through its steps.
  void connect_steps(StepListId list, End trigger);

 private:
  void connect_terms(const expression::Parsed& parsed, End reader);
  void connect_name(const std::string& name, const std::string& output, End reader);

  /// Everything here has been parsed and reported on before.
  Diagnostics ignored_;
  expression::Parser parser_;
  std::unordered_map<std::string, std::uint32_t> box_of_variable_;
  std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> port_rows_;
};

// Every box comes before any arrow, and states before the nodes in them.
void add_state_boxes(Canvas& canvas);
void add_node_boxes(Canvas& canvas);
void connect_states(Canvas& canvas);
void connect_nodes(Canvas& canvas);

/// Adds an error to the box of the innermost thing around it. False if that is in no box here.
bool mark_error(Canvas& canvas, const Diagnostic& error);
/// Adds a box for the errors that belong to no other, such as those in declarations.
void add_box_of_errors(Diagram& diagram, const std::vector<Diagnostic>& errors);

}  // namespace gsg::compiler::drawing
