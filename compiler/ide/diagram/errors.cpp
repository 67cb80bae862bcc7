// Shows a graph's errors in its picture.

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "compiler/ide/diagram/canvas.hpp"

namespace gsg::compiler::drawing {
namespace {

/// More would make a box too tall to lay out, and the terminal lists them all.
constexpr std::size_t most_errors_in_a_box = 10;

void add_error(Box& box, std::string text) {
  if (box.errors.size() < most_errors_in_a_box) {
    box.errors.push_back(std::move(text));
  }
}

/// The spans at which the entries and items around a position start, from the outermost. The child
/// that holds the position is the last one that starts at or before it.
std::vector<Span> starts_around(const Tree& root, Position position, const Sources& sources) {
  const auto starts_before = [&](Span span) {
    const Position start = sources.position(span);
    return std::tuple(start.line, start.column) <= std::tuple(position.line, position.column);
  };
  std::vector<Span> starts;
  for (const Tree* tree = &root;;) {
    const auto item = std::ranges::partition_point(tree->items, starts_before, &Tree::span);
    const auto entry = std::ranges::partition_point(tree->entries, starts_before, &Entry::key_span);
    if (item != tree->items.begin()) {
      tree = &item[-1];
    } else if (entry != tree->entries.begin()) {
      starts.push_back(entry[-1].key_span);
      tree = &entry[-1].value;
    } else {
      return starts;
    }
    if (starts_before(tree->span)) {
      starts.push_back(tree->span);
    }
  }
}

}  // namespace

bool mark_error(Canvas& canvas, const Diagnostic& error) {
  const checking::Blueprint& graph = *canvas.unit.blueprint;
  const Tree& root = *(graph.container != nullptr ? graph.container : &graph)->body;
  const Sources& sources = canvas.written.sources;
  if (sources.files()[root.span.file].path != error.file) {
    return false;
  }
  const std::vector<Span> starts = starts_around(root, error.position, sources);
  for (auto start = starts.rbegin(); start != starts.rend(); ++start) {
    if (const auto box = canvas.box_at.find({start->file, start->offset});
        box != canvas.box_at.end()) {
      add_error(canvas.diagram.boxes[box->second], error.message);
      return true;
    }
  }
  return false;
}

void add_box_of_errors(Diagram& diagram, const std::vector<Diagnostic>& errors) {
  if (errors.empty()) {
    return;
  }
  Box box{
      .title = "Other errors", .file = errors.front().file, .line = errors.front().position.line};
  for (const Diagnostic& error : errors) {
    add_error(box, fmt::format("{}:{}: {}", error.file, error.position.line, error.message));
  }
  diagram.boxes.push_back(std::move(box));
}

}  // namespace gsg::compiler::drawing
