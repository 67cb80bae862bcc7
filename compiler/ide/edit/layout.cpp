#include "compiler/ide/edit/layout.hpp"

#include <algorithm>
#include <cmath>

namespace gsg::compiler::ide {
namespace {

/// Such as `Main/Ground/Idle`. Empty unless the path, from `start` on, is that of a state or layer.
std::string layout_name_of_state(const Path& thing, std::size_t start) {
  std::string name = key_at(thing, start) == "states" ? "Main" : "";
  for (std::size_t at = start; at < thing.size(); at += 2) {
    if ((key_at(thing, at) != "states" && key_at(thing, at) != "layers") ||
        at + 1 == thing.size()) {
      return "";
    }
    name += name.empty() ? "" : "/";
    name += key_at(thing, at + 1);
  }
  return name;
}

std::optional<double> layout_number(const Tree& placement, std::string_view key) {
  const Tree* value = placement.find(key);
  const std::optional<double> number = value != nullptr ? to_number(*value) : std::nullopt;
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace

std::vector<std::string> layout_keys(const Path& thing, std::string_view id) {
  std::vector<std::string> keys;
  if (thing.size() > 2 && key_at(thing, 0) == "graphs") {
    keys = {"graphs", std::string(key_at(thing, 1))};
  }
  const std::size_t start = keys.size();
  const auto is_index = [](const PathStep& step) { return step.index() == 1; };
  if (thing.size() == start + 2 && key_at(thing, start) == "nodes") {
    keys.insert(keys.end(), {"nodes", std::string(key_at(thing, start + 1))});
  } else if (std::string state = layout_name_of_state(thing, start); !state.empty()) {
    keys.insert(keys.end(), {"states", std::move(state)});
  } else if (!id.empty()) {
    keys.insert(keys.end(), {"nodes", std::string(id)});
  } else if (thing.empty() || std::ranges::any_of(thing, is_index)) {
    return {};
  } else {
    std::string name(key_at(thing, start));
    for (std::size_t at = start + 1; at < thing.size(); ++at) {
      name.append("/").append(key_at(thing, at));
    }
    keys.insert(keys.end(), {"cards", std::move(name)});
  }
  return keys;
}

EditorBlock::EditorBlock(const Tree& file) {
  const Tree* block = file.find("editor");
  if (block == nullptr) {
    return;
  }
  add_sections(*block, {});
  if (const Tree* graphs = block->find("graphs")) {
    for (const Entry& graph : graphs->entries) {
      add_sections(graph.value, {"graphs", graph.key});
    }
  }
}

void EditorBlock::add_sections(const Tree& sections, const std::vector<std::string>& graph) {
  for (const Entry& section : sections.entries) {
    for (const Entry& placement : section.value.entries) {
      std::vector<std::string> keys = graph;
      keys.insert(keys.end(), {section.key, placement.key});
      placements_.emplace(std::move(keys), &placement.value);
    }
  }
}

std::optional<Placement> EditorBlock::find(const Path& thing, std::string_view id) const {
  const auto found = placements_.find(layout_keys(thing, id));
  if (found == placements_.end()) {
    return std::nullopt;
  }
  const Tree& placement = *found->second;
  const Tree* folded = placement.find("folded");
  return Placement{.x = layout_number(placement, "x"),
                   .y = layout_number(placement, "y"),
                   .width = layout_number(placement, "width"),
                   .height = layout_number(placement, "height"),
                   .folded = folded != nullptr && to_bool(*folded).value_or(false)};
}

}  // namespace gsg::compiler::ide
