#include "compiler/ide/names/study.hpp"

#include <algorithm>
#include <filesystem>
#include <initializer_list>

#include "compiler/analysis/check/check.hpp"
#include "compiler/analysis/check/functions.hpp"
#include "compiler/driver/open.hpp"
#include "compiler/import/kit/trees.hpp"
#include "compiler/language/system/load.hpp"
#include "gsg/import.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::naming {
namespace {

bool has_any_key(const Tree& mapping, std::initializer_list<std::string_view> keys) {
  return std::ranges::any_of(keys, [&](std::string_view key) { return mapping.find(key); });
}

std::size_t count_foreign_keys(const Tree& file, std::initializer_list<Mapping> mappings) {
  return std::ranges::count_if(file.entries, [&](const Entry& entry) {
    return !is_annotation(entry) && std::ranges::none_of(mappings, [&](Mapping mapping) {
      return std::ranges::count(key_names(mapping), entry.key) > 0;
    });
  });
}

void analyse_as(Reading& reading, const Tree& graph, Sources& sources, Diagnostics& diagnostics) {
  const CheckOptions options{.infers_capacities = false,
                             .indexes_names = true,
                             .reads_all_functions = true,
                             .reads_all_formulas = reading.role == FileRole::System};
  if (std::optional<checking::Analysis> analysis = analyse(graph, sources, options, diagnostics)) {
    reading.analysis = std::move(*analysis);
    reading.is_analysed = true;
  }
}

void analyse_stand_in(Reading& reading, const std::string& system, Sources& sources,
                      Diagnostics& diagnostics) {
  const Span start{.file = reading.file};
  reading.stand_in = import::mapping(start);
  import::add(reading.stand_in, "system", import::plain(system, start));
  analyse_as(reading, reading.stand_in, sources, diagnostics);
}

void find_meanings(Reading& reading) {
  reading.declared = all_declared(reading);
  std::map<Spot, std::size_t> declarations;
  for (std::size_t index = 0; index < reading.declared.size(); ++index) {
    declarations.emplace(spot_of(reading.declared[index].declaration), index);
  }
  reading.meanings = declarations;
  for (const checking::NameUse& name : reading.analysis.name_uses) {
    if (const auto found = declarations.find(spot_of(name.declaration));
        found != declarations.end()) {
      reading.meanings.emplace(spot_of(name.use), found->second);
    }
  }
}

void find_places(Reading& reading) {
  const checking::Analysis& analysis = reading.analysis;
  for (NodeId id = 0; id < analysis.drafts.size(); ++id) {
    const checking::Draft& draft = analysis.drafts[id];
    if (draft.tree != nullptr && draft.connected_input == none) {
      reading.nodes.emplace(spot_of(draft.tree->span), id);
      reading.places.emplace(spot_of(draft.tree->span), draft.place);
    }
  }
  for (const checking::WrittenStep& step : analysis.steps) {
    reading.places.emplace(spot_of(step.tree->span), step.place);
  }
  for (const checking::WrittenTransition& transition : analysis.transitions) {
    reading.places.emplace(spot_of(transition.tree->span), transition.place);
  }
  for (StateId id = 0; id < analysis.program.states.size(); ++id) {
    reading.states.emplace(spot_of(analysis.program.states[id].span), id);
  }
}

}  // namespace

const Offer* Reading::meaning_within(Span span) const {
  const auto found = meanings.lower_bound(spot_of(span));
  const bool is_within =
      found != meanings.end() && found->first < Spot(span.file, span.offset + span.length);
  return is_within ? &declared[found->second] : nullptr;
}

checking::Unit* Reading::unit_of(const Tree* body) const {
  // A Place's unit is not const, since the checker adds names to it. Nothing here does.
  auto& units = const_cast<std::deque<checking::Unit>&>(analysis.units);
  const auto found = std::ranges::find_if(units, [&](const checking::Unit& unit) {
    return body != nullptr && unit.function == none &&
           spot_of(unit.blueprint->body->span) == spot_of(body->span);
  });
  if (found != units.end()) {
    return &*found;
  }
  return program().is_container ? analysis.container_unit.get() : &units.front();
}

Offers Reading::names_in_sight(const checking::Unit& unit) const {
  std::vector<const checking::Unit*> holders = units_in_sight(analysis, unit);
  holders.insert(holders.begin(), &unit);
  holders.erase(std::ranges::unique(holders).begin(), holders.end());
  Offers offers;
  for (const checking::Unit* holder : holders) {
    for (const auto& [name, meaning] : holder->names) {
      // A function can't see the nodes of its graph.
      const bool is_hidden =
          unit.function != none && holder != &unit && meaning.meaning == checking::Meaning::Node;
      if (!is_hidden && analysis.find_name(unit, name) == &meaning) {
        offers.push_back(name_offer(*this, name, meaning));
      }
    }
  }
  return offers;
}

Offers Reading::functions_in_sight(const checking::Unit& unit) const {
  Offers offers;
  for (const checking::Unit* holder : units_in_sight(analysis, unit)) {
    for (const auto& [name, function] : holder->functions) {
      if (find_offer(offers, name) == nullptr) {
        offers.push_back(function_offer(*this, *function));
      }
    }
  }
  return offers;
}

std::string_view Study::text_at(Span span) const {
  return std::string_view(file(span.file).text).substr(span.offset, span.length);
}

std::optional<std::uint32_t> Study::open(const Tree& path) {
  return path.is_scalar() ? open(sources_.resolve(path.span, path.text)) : std::nullopt;
}

const Tree& Study::tree_of(std::uint32_t file) {
  if (!shown_.contains(file)) {
    Diagnostics unreported(sources_);
    const bool is_ours = !is_importable(this->file(file).path);
    show_instead(file, is_ours ? read_tree(sources_, file, unreported).value_or(Tree()) : Tree());
  }
  return *shown_.at(file);
}

void Study::show_instead(std::uint32_t file, Tree tree) {
  shown_[file] = &trees_.emplace_back(std::move(tree));
}

bool Study::names_our_file(const Tree& reference, std::size_t depth) {
  if (reference.is_mapping()) {
    return looks_like_ours(reference, depth + 1);
  }
  if (std::ranges::count(built_in_system_names(), reference.text) > 0) {
    return true;
  }
  const std::optional<std::uint32_t> named = open(reference);
  return named && (is_importable(file(*named).path) || looks_like_ours(tree_of(*named), depth + 1));
}

/// Many other tools have a key `extends` or `system`, so one of those is not enough to go by.
bool Study::looks_like_ours(const Tree& file, std::size_t depth) {
  constexpr std::size_t longest_chain = 32;
  const Tree* base = file.find("system") != nullptr ? file.find("system") : file.find("extends");
  if (base != nullptr && depth < longest_chain && names_our_file(*base, depth)) {
    return true;
  }
  // What it builds on may be misspelt or missing, and then the other keys must show what it is.
  const std::size_t foreign =
      count_foreign_keys(file, {Mapping::GraphFile, Mapping::MachineFile, Mapping::ContainerFile,
                                Mapping::VariantFile, Mapping::System});
  const Tree* nodes = file.find("nodes");
  const auto has_type = [](const Entry& node) { return node.value.find("type") != nullptr; };
  if (base == nullptr && file.find("topology") == nullptr) {
    return foreign <= 1 && nodes != nullptr && std::ranges::any_of(nodes->entries, has_type);
  }
  const bool is_misspelt = base != nullptr && !suggest(base->text, built_in_system_names()).empty();
  return foreign == 0 &&
         (is_misspelt || has_any_key(file, {"topology", "nodes", "states", "layers", "graphs",
                                            "variables", "constants", "events", "outputs"}));
}

FileRole Study::role_of(std::uint32_t file) {
  const std::string& path = this->file(file).path;
  if (is_importable(path)) {
    // Most glTF files are only models.
    const bool is_model = path.ends_with(".gltf") || path.ends_with(".glb");
    const bool has_graph = this->file(file).text.find("KHR_interactivity") != std::string::npos;
    return is_model && !has_graph ? FileRole::Other : FileRole::Graph;
  }
  const Tree& tree = tree_of(file);
  if (is_scenario_path(path)) {
    const bool is_ours = has_any_key(tree, {"graph", "functions", "use"}) ||
                         count_foreign_keys(tree, {Mapping::Scenario}) == 0;
    return is_ours ? FileRole::Scenario : FileRole::Other;
  }
  if (!looks_like_ours(tree, 0)) {
    return FileRole::Other;
  }
  return is_system_file(tree, sources_) ? FileRole::System : FileRole::Graph;
}

const Reading& Study::read(std::uint32_t file) {
  const auto [known, is_new] = readings_.try_emplace(file);
  Reading& reading = known->second;
  if (!is_new) {
    return reading;
  }
  reading.sources = &sources_;
  reading.file = file;
  reading.role = role_of(file);
  const std::string path = this->file(file).path;
  Diagnostics diagnostics(sources_);
  std::optional<Tree> tree = open_tree(path, sources_, diagnostics);
  if (tree && reading.role == FileRole::System) {
    const std::string name = "./" + std::filesystem::path(path).filename().string();
    analyse_stand_in(reading, name, sources_, diagnostics);
  } else if (tree && reading.role != FileRole::Scenario) {
    analyse_as(reading, trees_.emplace_back(std::move(*tree)), sources_, diagnostics);
  }
  reading.diagnostics = diagnostics.sorted();
  if (!reading.is_analysed) {
    analyse_stand_in(reading, "flow", sources_, diagnostics);
    reading.is_analysed = false;
  }
  find_meanings(reading);
  find_places(reading);
  return reading;
}

}  // namespace gsg::compiler::naming
