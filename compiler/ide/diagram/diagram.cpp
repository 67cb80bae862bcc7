#include "gsg/diagram.hpp"

#include <filesystem>
#include <unordered_map>

#include "compiler/analysis/check/check.hpp"
#include "compiler/driver/open.hpp"
#include "compiler/ide/diagram/canvas.hpp"

namespace gsg::compiler {
namespace drawing {
namespace {

using Copies = std::vector<const checking::Unit*>;

/// Every copy of a graph has the same nodes in the same order, so the first stands for them all.
/// The errors that this marks are taken out of `errors`.
Diagram draw_graph(const Written& written, const Copies& copies, std::vector<Diagnostic>& errors) {
  Canvas canvas(written, *copies.front());
  add_state_boxes(canvas);
  add_node_boxes(canvas);
  connect_nodes(canvas);
  connect_states(canvas);
  std::erase_if(errors, [&](const Diagnostic& error) { return mark_error(canvas, error); });
  const std::vector<NodeId>& drawn = written.nodes.at(copies.front());
  for (const checking::Unit* copy : copies) {
    const std::vector<NodeId>& nodes = written.nodes.at(copy);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      const auto point = written.points.of_nodes.find(&canvas.program.nodes[nodes[index]]);
      if (point != written.points.of_nodes.end()) {
        canvas.diagram.boxes[canvas.box_of_node.at(drawn[index])].points.push_back(point->second);
      }
    }
  }
  const checking::Blueprint& blueprint = *canvas.unit.blueprint;
  const std::filesystem::path file = written.sources.files()[blueprint.span.file].path;
  canvas.diagram.name = blueprint.name.empty() ? file.stem().string() : std::string(blueprint.name);
  return std::move(canvas.diagram);
}

std::vector<Diagram> draw_graphs(const checking::Analysis& analysis, const Sources& sources,
                                 std::vector<Diagnostic> errors) {
  std::erase_if(errors,
                [](const Diagnostic& found) { return found.code.severity != Severity::Error; });
  std::unordered_map<const checking::Blueprint*, Copies> copies;
  for (const checking::Unit& unit : analysis.units) {
    copies[unit.blueprint].push_back(&unit);
  }
  const Written written(analysis, sources, !errors.empty());
  std::vector<Diagram> diagrams;
  for (const checking::Blueprint& blueprint : analysis.blueprints) {
    if (const auto found = copies.find(&blueprint); found != copies.end()) {
      diagrams.push_back(draw_graph(written, found->second, errors));
    }
  }
  if (!diagrams.empty()) {
    add_box_of_errors(diagrams.front(), errors);
  }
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
