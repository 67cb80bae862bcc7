// Draws each of the author's functions as a box, which frames the nodes of its steps.

#include <fmt/format.h>

#include <algorithm>

#include "compiler/ide/diagram/canvas.hpp"

namespace gsg::compiler::drawing {
namespace {

/// Such as `int`, `0` or `float = 1`.
std::string declaration_text(const Tree& declaration) {
  const Tree* type = declaration.find("type");
  const Tree* initial = declaration.find("default");
  if (type != nullptr && initial != nullptr) {
    return fmt::format("{} = {}", written_text(*type), written_text(*initial));
  }
  const Tree* either = type != nullptr ? type : initial;
  return written_text(either != nullptr ? *either : declaration);
}

void add_declarations(Canvas& canvas, std::uint32_t box, const Tree* declarations,
                      const std::string& prefix) {
  if (declarations == nullptr) {
    return;
  }
  for (const Entry& entry : declarations->entries) {
    if (!is_annotation(entry)) {
      canvas.add_row(box, {Row::Kind::Input, prefix + entry.key, declaration_text(entry.value)});
    }
  }
}

/// Steps that start no node are rows of the function's own box.
void connect_function_steps(Canvas& canvas, std::uint32_t box, StepListId list) {
  const std::vector<const Step*> steps = canvas.steps_in_order(list);
  if (std::ranges::all_of(steps, [&](const Step* step) { return canvas.is_plain(*step); })) {
    for (const Step* step : steps) {
      canvas.add_plain_step(box, *step);
    }
  } else {
    canvas.connect_steps(list, canvas.add_row(box, {Row::Kind::Trigger, "steps"}));
  }
}

}  // namespace

void add_function_boxes(Canvas& canvas) {
  for (const checking::FunctionDraft* function : canvas.written.functions_of(canvas.unit)) {
    const Entry& entry = *function->entry;
    const std::uint32_t box = canvas.add_box(
        {.kind = Box::Kind::Function, .title = entry.key, .type = "function"}, entry.key_span);
    canvas.box_of_function[entry.key] = box;
    add_declarations(canvas, box, entry.value.find("inputs"), "");
    add_declarations(canvas, box, entry.value.find("locals"), "local ");
    if (const NodeId body = canvas.written.body_of(*function); body != none) {
      canvas.box_of_node[body] = box;
      canvas.box_of_unit[canvas.written.analysis.drafts[body].place.unit] = box;
    }
  }
}

void connect_functions(Canvas& canvas) {
  for (const checking::FunctionDraft* function : canvas.written.functions_of(canvas.unit)) {
    const std::uint32_t box = canvas.box_of_function.at(function->entry->key);
    // A function whose inputs or keys have a mistake is not read any further.
    const NodeId body = canvas.written.body_of(*function);
    if (body != none && !canvas.program.nodes[body].triggers.empty()) {
      connect_function_steps(canvas, box, canvas.program.nodes[body].triggers.front().steps);
    }
    if (const Tree* result = function->entry->value.find("result")) {
      const End row = canvas.add_row(box, {Row::Kind::Input, "result", written_text(*result)});
      if (body != none) {
        canvas.connect_value(*result, std::nullopt,
                             {row, &canvas.written.analysis.drafts[body].place});
      }
    }
  }
}

}  // namespace gsg::compiler::drawing
