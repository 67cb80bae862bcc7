#include "gsg/diagram.hpp"

#include <unordered_map>

#include "compiler/analysis/check/check.hpp"
#include "compiler/driver/open.hpp"
#include "compiler/ide/diagram/canvas.hpp"

namespace gsg::compiler {
namespace drawing {
namespace {

/// The errors that this marks are taken out of `errors`.
Diagram draw_unit(const Written& written, const checking::Unit& unit,
                  std::vector<Diagnostic>& errors) {
  Canvas canvas(written, unit);
  // A system's text is not kept, so only its functions can be drawn.
  const bool is_system = canvas.unit.blueprint->body == nullptr;
  add_state_boxes(canvas);
  add_node_boxes(canvas, written.nodes_of(canvas.unit));
  add_function_boxes(canvas);
  add_node_boxes(canvas, written.nodes_in_functions_of(canvas.unit));
  if (!is_system) {
    add_constant_boxes(canvas);
  }
  connect_nodes(canvas, written.nodes_of(canvas.unit));
  if (!is_system) {
    connect_outputs(canvas);
  }
  connect_states(canvas);
  connect_functions(canvas);
  connect_nodes(canvas, written.nodes_in_functions_of(canvas.unit));
  std::erase_if(errors, [&](const Diagnostic& error) { return mark_error(canvas, error); });
  return std::move(canvas.diagram);
}

/// A file that is a variant gives its own name to the graph that it extends.
std::string name_of_graph(const checking::Blueprint& graph, const Sources& sources) {
  if (!graph.name.empty()) {
    return std::string(graph.name);
  }
  return name_of_file(sources, graph.variants.empty() ? graph.span : graph.variants.back()->span);
}

std::vector<Diagram> draw_graphs(const checking::Analysis& analysis, const Sources& sources,
                                 std::vector<Diagnostic> errors) {
  std::erase_if(errors,
                [](const Diagnostic& found) { return found.code.severity != Severity::Error; });
  // Every copy of a graph is made from the same text, so the first stands for them all.
  std::unordered_map<const checking::Blueprint*, const checking::Unit*> copies;
  for (const checking::Unit& unit : analysis.units) {
    if (unit.function == none) {
      copies.emplace(unit.blueprint, &unit);
    }
  }
  const Written written(analysis, sources);
  std::vector<Diagram> diagrams;
  const auto draw = [&](const checking::Unit& unit, std::string name) {
    diagrams.emplace_back(draw_unit(written, unit, errors)).name = std::move(name);
  };
  for (const checking::Blueprint& blueprint : analysis.blueprints) {
    if (const auto found = copies.find(&blueprint); found != copies.end()) {
      draw(*found->second, name_of_graph(blueprint, sources));
    }
  }
  if (diagrams.empty()) {
    return diagrams;
  }
  const auto draw_unless_empty = [&](const checking::Unit& unit, std::string name) {
    draw(unit, std::move(name));
    if (diagrams.back().boxes.empty()) {
      diagrams.pop_back();
    }
  };
  if (analysis.program.is_container) {
    draw_unless_empty(*analysis.container_unit, "Shared by all graphs");
  }
  draw_unless_empty(*analysis.system_unit, "The system's functions");
  add_box_of_errors(diagrams.front(), errors);
  return diagrams;
}

}  // namespace
}  // namespace drawing

Drawing draw_file(const std::string& path, const FileReader& reader) {
  Sources sources(reader);
  Diagnostics diagnostics(sources);
  Drawing result;
  if (const std::optional<Tree> tree = open_tree(path, sources, diagnostics)) {
    if (const auto analysis = analyse(*tree, sources, {}, diagnostics)) {
      result.diagrams = drawing::draw_graphs(*analysis, sources, diagnostics.sorted());
    }
  }
  result.diagnostics = diagnostics.sorted();
  return result;
}

}  // namespace gsg::compiler
