#include <functional>
#include <utility>
#include <vector>

#include "tests/property/generate/trial.hpp"

namespace gsg::property {
namespace {

using Edit = std::function<void()>;

/// Lists the edits that put the steps inside `yaml` in the place of `step`.
void list_hoists(Yaml& list, std::size_t step, const Yaml& yaml, std::vector<Edit>& edits) {
  for (const Yaml& child : yaml.children) {
    if (child.key == "Cases" || child.key == "Options" || child.key.empty()) {
      list_hoists(list, step, child, edits);
    } else if (child.kind == Yaml::Kind::List) {
      edits.emplace_back([&list, step, &child] {
        const std::vector<Yaml> inner = child.children;
        const auto place = list.children.erase(list.children.begin() + std::ptrdiff_t(step));
        list.children.insert(place, inner.begin(), inner.end());
      });
    }
  }
}

/// A part comes before what is in it, so that large cuts are tried first, and after what follows
/// it, which may refer to it.
void list_edits(Yaml& yaml, std::vector<Edit>& edits) {
  for (std::size_t i = 0; i < yaml.simpler.size(); ++i) {
    edits.emplace_back([&yaml, i] {
      yaml.text = yaml.simpler[i];
      yaml.simpler.resize(i, "");
    });
  }
  for (std::size_t i = yaml.children.size(); i-- > 0;) {
    edits.emplace_back(
        [&yaml, i] { yaml.children.erase(yaml.children.begin() + std::ptrdiff_t(i)); });
    if (yaml.kind == Yaml::Kind::List) {
      list_hoists(yaml, i, yaml.children[i], edits);
    }
    if (!yaml.children[i].is_whole) {
      list_edits(yaml.children[i], edits);
    }
  }
}

/// Lists the edits that remove one item, from the last.
template <typename Item>
void list_removals(std::vector<Item>& items, std::vector<Edit>& edits) {
  for (auto item = items.end(); item != items.begin();) {
    edits.emplace_back([&items, place = --item] { items.erase(place); });
  }
}

std::vector<Edit> edits_of(Trial& trial) {
  std::vector<Edit> edits;
  list_removals(trial.variants, edits);
  for (Variant& variant : trial.variants) {
    list_removals(variant.overrides, edits);
  }
  list_edits(trial.graph, edits);
  for (Yaml& file : trial.used_files.children) {
    list_edits(file, edits);
  }
  list_removals(trial.steps, edits);
  return edits;
}

}  // namespace

std::size_t simplification_count(const Trial& trial) {
  Trial copy = trial;
  return edits_of(copy).size();
}

Trial simplified(Trial trial, std::size_t place) {
  edits_of(trial)[place]();
  return trial;
}

}  // namespace gsg::property
