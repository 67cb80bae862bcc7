#include "tests/property/generate/variants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace gsg::property {
namespace {

Yaml random_literal(Dice& dice, Sort sort);

Yaml random_list_literal(Dice& dice, Sort item, int count) {
  Yaml list = Yaml::list();
  for (int i = 0; i < count; ++i) {
    list.append(random_literal(dice, item));
  }
  return list;
}

/// Each key may be left out, and must then not keep what the extended graph gives it.
Yaml random_mapping_literal(Dice& dice, const std::vector<std::pair<const char*, Sort>>& keys) {
  Yaml mapping = Yaml::mapping();
  for (const auto& [key, sort] : keys) {
    if (dice.percent(60)) {
      mapping.add(key, random_literal(dice, sort));
    }
  }
  return mapping;
}

Yaml random_literal(Dice& dice, Sort sort) {
  switch (sort) {
    case Sort::Bool:
      return dice.pick({"true", "false"});
    case Sort::Int:
    case Sort::Float:
      // A whole number has no point, and must not turn a float into an int.
      return to_text(random_value(dice, sort));
    case Sort::Vector:
      return random_list_literal(dice, Sort::Float, 3);
    case Sort::String:
      return dice.pick({"a", "ab", "né", "12", "日本"});
    case Sort::IntList:
      return random_list_literal(dice, Sort::Int, dice.below(4));
    case Sort::StringList:
      return random_list_literal(dice, Sort::String, dice.below(4));
    case Sort::VectorList:
      return random_list_literal(dice, Sort::Vector, dice.between(1, 3));
    case Sort::Stack: {
      Yaml stack = random_mapping_literal(
          dice, {{"count", Sort::Int}, {"tag", Sort::String}, {"marks", Sort::IntList}});
      stack.add("item", dice.pick({"rope", "sword", "lamp"}));
      return stack;
    }
    case Sort::Bag:
      return random_list_literal(dice, Sort::Stack, dice.between(1, 3));
    case Sort::Tally:
      return random_mapping_literal(dice, {{"b", Sort::Int}, {"a", Sort::Int}});
    case Sort::Shelf:
      return random_mapping_literal(dice, {{"2", Sort::Stack}, {"1", Sort::Stack}});
    case Sort::Grid:
      return random_list_literal(dice, Sort::IntList, dice.between(1, 3));
  }
  return "";
}

/// The mappings under that key in a file, and in each graph that it contains.
std::vector<Yaml*> sections_of(Yaml& file, const std::string& key) {
  std::vector<Yaml*> sections{file.find(key)};
  if (Yaml* graphs = file.find("graphs")) {
    for (Yaml& graph : graphs->children) {
      sections.push_back(graph.find(key));
    }
  }
  std::erase(sections, nullptr);
  return sections;
}

/// All that no sort describes, such as `fuel`, is an int.
Sort sort_of_declared(const Outline& outline, const std::string& name) {
  for (const Sort sort : outline.sorts) {
    for (const auto& [variable, declaration] : describe(sort).variables) {
      if (name == variable || name == "first_" + variable) {
        return sort;
      }
    }
  }
  return Sort::Int;
}

/// These are computed from a constant, and so must follow it when a variant changes it.
void declare_computed_defaults(Yaml& file) {
  if (file.find("constants") == nullptr) {
    file.add("constants", Yaml::mapping());
  }
  file.find("constants")->add("level", "2");
  file.find("constants")->add("power", "level * 3 + 1");
  file.find("variables")->add("might", "power - level");
}

Variant random_variant(Dice& dice, const Outline& outline, const std::string& name, Yaml& file) {
  Variant variant{name};
  for (const std::string key : {"constants", "variables"}) {
    for (const Yaml* section : sections_of(file, key)) {
      for (const Yaml& declared : section->children) {
        // Without its fuel a graph would do little.
        if (declared.key == "fuel" || !dice.percent(key == "constants" ? 55 : 30)) {
          continue;
        }
        const Sort sort = sort_of_declared(outline, declared.key);
        const bool is_computed = sort == Sort::Int && key == "variables" && dice.percent(30);
        variant.overrides.push_back({key, declared.key, describe(sort).type,
                                     is_computed ? "power - 5" : random_literal(dice, sort)});
      }
    }
  }
  return variant;
}

void write_in_place(const Override& given, Yaml& file) {
  for (Yaml* section : sections_of(file, given.section)) {
    if (Yaml* declaration = section->find(given.name)) {
      *declaration = Yaml::mapping({{"type", given.type}, {"default", given.value}});
      declaration->key = given.name;
    }
  }
}

}  // namespace

void add_variants(Dice& dice, const Outline& outline, Trial& trial) {
  const auto vary = [&](const std::string& name, Yaml& file) {
    const int count = dice.pick({0, 0, 0, 1, 1, 2});
    if (count > 0) {
      declare_computed_defaults(file);
    }
    for (int i = 0; i < count; ++i) {
      trial.variants.push_back(random_variant(dice, outline, name, file));
    }
  };
  vary(trial_file, trial.graph);
  for (Yaml& file : trial.used_files.children) {
    vary(file.key, file);
  }
}

void write_variant(const Variant& variant, std::map<std::string, std::string>& files) {
  const std::string extended = fmt::format("base{}_{}", files.size(), variant.file);
  Yaml file = Yaml::mapping({{"extends", extended}});
  for (const Override& given : variant.overrides) {
    if (file.find(given.section) == nullptr) {
      file.add(given.section, Yaml::mapping());
    }
    file.find(given.section)->add(given.name, given.value);
  }
  files[extended] = std::exchange(files.at(variant.file), to_text(file));
}

Trial without_variants(Trial trial) {
  for (const Variant& variant : std::exchange(trial.variants, {})) {
    Yaml& file = variant.file == trial_file ? trial.graph : *trial.used_files.find(variant.file);
    for (const Override& given : variant.overrides) {
      write_in_place(given, file);
    }
  }
  return trial;
}

}  // namespace gsg::property
