#pragma once

// What drawing nodes, states and functions share: one diagram, and the checked graph behind it.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/analysis/expression/syntax.hpp"
#include "compiler/ide/diagram/written.hpp"
#include "gsg/diagram.hpp"

namespace gsg::compiler::drawing {

using Box = Diagram::Box;
using Row = Diagram::Row;
using Arrow = Diagram::Arrow;
using End = Diagram::End;

/// A row or box that reads an expression, and the place that gives its names their meaning.
struct Reader {
  End end;
  /// Null for the graph as a whole.
  const checking::Place* place = nullptr;
};

class Canvas {
 public:
  Canvas(const Written& texts, const checking::Unit& drawn);

  const Written& written;
  const CheckedProgram& program;
  const checking::Unit& unit;
  Diagram diagram;
  std::unordered_map<NodeId, std::uint32_t> box_of_node;
  std::unordered_map<StateId, std::uint32_t> box_of_state;
  std::unordered_map<std::string, std::uint32_t> box_of_function;
  /// The same boxes, by the unit that has a function's own names.
  std::unordered_map<const checking::Unit*, std::uint32_t> box_of_unit;
  /// The boxes of variants, each of which stands for a whole file.
  std::unordered_map<std::uint32_t, std::uint32_t> box_of_file;
  std::unordered_map<std::string, End> row_of_constant;
  /// For each node within a case of a Selector, the box of the one that its failure would reach.
  std::unordered_map<NodeId, std::uint32_t> catcher_of_node;
  /// By the file and offset at which a node, state or step starts.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> box_at;

  /// `within` is the state that holds it, or `none`.
  std::uint32_t add_box(Box box, Span span, StateId within = none);
  /// Adds it within the state or function that the place is in.
  std::uint32_t add_box(Box box, Span span, const checking::Place& place);
  End add_row(std::uint32_t box, Row row);
  /// The pin or output of that name, whose row is added if the box lacks it.
  End port(std::uint32_t box, Row::Kind kind, const std::string& name);

  /// Draws an arrow to `reader` from each node that the value names.
  void connect_value(const Tree& value, const std::optional<Type>& type, Reader reader);

  /// A `let` owns the steps that follow it, and this puts them back in one list.
  std::vector<const Step*> steps_in_order(StepListId list) const;
  /// Whether a step is shown as a line of text: an assignment, a call or a `let`.
  bool is_plain(const Step& step) const;
  const Tree& text_of(const Step& plain_step) const;
  /// Notes that a plain step is shown there, and draws the arrows to it.
  void connect_plain_step(const Step& step, End shown_at);
  /// Does that in a new row of the box.
  void add_plain_step(std::uint32_t box, const Step& step);
  /// Draws a list's plain steps, and the arrows that lead from `trigger` through its steps.
  void connect_steps(StepListId list, End trigger);

 private:
  bool is_dataflow() const;
  const checking::Place& place_of(const Step& plain_step) const;
  void connect_terms(const expression::Parsed& parsed, Reader reader);
  void connect_name(const std::string& name, const std::string& output, Reader reader);
  End source_of_value(const std::string& name, const checking::Name& meaning);

  /// Everything here has been parsed and reported on before.
  Diagnostics ignored_;
  expression::Parser parser_;
  std::unordered_map<std::string, std::uint32_t> box_of_variable_;
  std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> port_rows_;
};

// Every box comes before any arrow, and states and functions before the nodes in them.
void add_state_boxes(Canvas& canvas);
void add_function_boxes(Canvas& canvas);
void add_node_boxes(Canvas& canvas, const std::vector<NodeId>& nodes);
void add_constant_boxes(Canvas& canvas);
void connect_states(Canvas& canvas);
void connect_functions(Canvas& canvas);
void connect_nodes(Canvas& canvas, const std::vector<NodeId>& nodes);
void connect_outputs(Canvas& canvas);

/// Without its folder and extension.
std::string name_of_file(const Sources& sources, Span span);

/// Adds an error to the box of the innermost thing around it. False if that is in no box here.
bool mark_error(Canvas& canvas, const Diagnostic& error);
/// Adds a box for the errors that belong to no other, such as those in declarations.
void add_box_of_errors(Diagram& diagram, const std::vector<Diagnostic>& errors);

}  // namespace gsg::compiler::drawing
