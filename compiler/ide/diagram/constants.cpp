// Draws a graph's constants, and what each of its variants changes.

#include <filesystem>

#include "compiler/analysis/check/settings.hpp"
#include "compiler/ide/diagram/canvas.hpp"

namespace gsg::compiler::drawing {
namespace {

/// Later rows for a name replace earlier ones, as the values of later variants do.
void add_values(Canvas& canvas, std::uint32_t box, const Tree& file, std::string_view key) {
  const Tree* values = file.find(key);
  if (values == nullptr) {
    return;
  }
  for (const Entry& entry : values->entries) {
    if (is_annotation(entry)) {
      continue;
    }
    const Tree* value = entry.value.find("default");
    const End row = canvas.add_row(
        box, {Row::Kind::Input, entry.key, written_text(value != nullptr ? *value : entry.value)});
    if (key == "constants") {
      canvas.row_of_constant[entry.key] = row;
    }
  }
}

void add_constants(Canvas& canvas, const checking::Blueprint& graph) {
  const Entry* constants = checking::find_entry(*graph.body, "constants");
  if (constants != nullptr && !constants->value.entries.empty()) {
    const std::uint32_t box =
        canvas.add_box({.kind = Box::Kind::Constants, .type = "constants"}, constants->key_span);
    add_values(canvas, box, *graph.body, "constants");
  }
}

}  // namespace

std::string name_of_file(const Sources& sources, Span span) {
  return std::filesystem::path(sources.files()[span.file].path).stem().string();
}

void add_constant_boxes(Canvas& canvas) {
  const checking::Blueprint& graph = *canvas.unit.blueprint;
  add_constants(canvas, graph);
  for (const Tree* variant : graph.variants) {
    const std::uint32_t box =
        canvas.add_box({.kind = Box::Kind::Constants,
                        .title = name_of_file(canvas.written.sources, variant->span),
                        .type = "extends " + written_text(*variant->find("extends"))},
                       variant->span);
    add_values(canvas, box, *variant, "constants");
    add_values(canvas, box, *variant, "variables");
    canvas.box_of_file[variant->span.file] = box;
  }
  // A graph's own box still shows a value that a variant replaces, so it says that.
  for (std::uint32_t box = 0; box < canvas.diagram.boxes.size(); ++box) {
    for (Row& row : canvas.diagram.boxes[box].rows) {
      const auto latest = canvas.row_of_constant.find(row.name);
      const bool is_replaced = canvas.diagram.boxes[box].kind == Box::Kind::Constants &&
                               latest != canvas.row_of_constant.end() && latest->second.box != box;
      row.value += is_replaced ? " (replaced)" : "";
    }
  }
}

}  // namespace gsg::compiler::drawing
