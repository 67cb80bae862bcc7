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

/// The line on which the last value within a tree starts.
std::uint32_t last_line_of(const Tree& root, const Sources& sources) {
  const Tree* tree = &root;
  while (!tree->items.empty() || !tree->entries.empty()) {
    tree = tree->items.empty() ? &tree->entries.back().value : &tree->items.back();
  }
  return sources.position(tree->span).line;
}

/// The starts of what is around an error in the text that this picture shows, from the outermost.
std::vector<Span> starts_around(const Canvas& canvas, const Diagnostic& error) {
  const Sources& sources = canvas.written.sources;
  const auto has_the_error = [&](Span span) {
    return sources.files()[span.file].path == error.file;
  };
  const checking::Blueprint& graph = *canvas.unit.blueprint;
  if (const Tree* root = (graph.container != nullptr ? graph.container : &graph)->body) {
    return has_the_error(root->span) ? starts_around(*root, error.position, sources)
                                     : std::vector<Span>{};
  }
  // A system's functions may each be in another file.
  for (const checking::FunctionDraft* function : canvas.written.functions_of(canvas.unit)) {
    const Entry& entry = *function->entry;
    const std::uint32_t line = error.position.line;
    if (has_the_error(entry.key_span) && line >= sources.position(entry.key_span).line &&
        line <= last_line_of(entry.value, sources)) {
      std::vector<Span> starts = starts_around(entry.value, error.position, sources);
      starts.insert(starts.begin(), entry.key_span);
      return starts;
    }
  }
  return {};
}

}  // namespace

bool mark_error(Canvas& canvas, const Diagnostic& error) {
  for (const auto& [file, box] : canvas.box_of_file) {
    if (canvas.written.sources.files()[file].path == error.file) {
      add_error(canvas.diagram.boxes[box], error.message);
      return true;
    }
  }
  const std::vector<Span> starts = starts_around(canvas, error);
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
  Box box{.title = "Other errors"};
  for (const Diagnostic& error : errors) {
    add_error(box, fmt::format("{}:{}: {}", error.file, error.position.line, error.message));
  }
  diagram.boxes.push_back(std::move(box));
}

}  // namespace gsg::compiler::drawing
