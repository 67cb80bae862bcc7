#include "compiler/analysis/check/blueprints.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/checker.hpp"
#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/base/digraph.hpp"
#include "compiler/base/limits.hpp"
#include "compiler/language/nodes/built_in_nodes.hpp"
#include "compiler/language/system/load.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::checking {
namespace {

Mapping mapping_of(const Blueprint& blueprint, bool is_machine) {
  if (blueprint.container != nullptr) {
    return is_machine ? Mapping::ContainedMachine : Mapping::ContainedGraph;
  }
  return is_machine ? Mapping::MachineFile : Mapping::GraphFile;
}

void check_body_keys(Checker& checker, const Blueprint& blueprint, bool is_container) {
  const System& system = checker.program.system;
  const bool is_machine = blueprint.topology == Topology::StateMachine;
  std::vector<std::string_view> known =
      key_names(is_container ? Mapping::ContainerFile : mapping_of(blueprint, is_machine));
  for (const std::string_view key : key_names(mapping_of(blueprint, !is_machine))) {
    const Entry* entry = find_entry(*blueprint.body, key);
    if (entry != nullptr && !is_container && std::ranges::count(known, key) == 0) {
      checker.report(codes::wrong_topology, entry->key_span,
                     fmt::format("a graph of the system '{}' can't have '{}', since its topology "
                                 "is {}",
                                 system.id, key, topology_name(system.topology)));
      known.push_back(key);
    }
  }
  if (const Entry* entry = find_entry(*blueprint.body, "extends")) {
    checker.report(
        codes::bad_variant, entry->key_span,
        "a graph that extends another has only 'constants' and 'variables', and takes its "
        "system and nodes from that one; remove those, or this");
    known.emplace_back("extends");
  }
  expect_keys(*blueprint.body, known, is_container ? "a container" : "a graph",
              checker.diagnostics);
}

/// A used file is checked against its user's system, so its own need only mean the same by a graph.
/// Gives its topology, or nothing if it can't be used.
std::optional<Topology> find_usable_topology(Checker& checker, const Tree& file, const Tree& path) {
  const Tree* reference = file.find("system");
  if (reference == nullptr || file.find("graphs") != nullptr) {
    checker.report(codes::unusable_graph, path.span,
                   fmt::format("'{}' can't be used as a node type, which takes a file with a "
                               "'system' and a single graph",
                               path.text));
    return std::nullopt;
  }
  const std::optional<System> own = load_system(*reference, checker.sources, checker.diagnostics);
  if (!own) {
    return std::nullopt;
  }
  const System& system = checker.program.system;
  std::string mistake;
  if (own->topology == Topology::StateMachine) {
    mistake = "is a state machine, and only flow and dataflow graphs can be node types";
  } else if (own->topology == Topology::Flow && system.topology == Topology::Dataflow) {
    mistake = "is a flow graph, and a dataflow graph has no steps to start one; write a function";
  } else if (own->topology == Topology::Flow && own->features.fan_out != system.features.fan_out) {
    mistake = fmt::format(
        "is a graph of the system '{}', whose 'fan_out' differs from that of the "
        "system '{}'",
        own->id, system.id);
  } else {
    return own->topology;
  }
  checker.report(codes::unusable_graph, path.span, fmt::format("'{}' {}", path.text, mistake));
  return std::nullopt;
}

void read_exits(Checker& checker, Blueprint& blueprint) {
  const Tree* exits = blueprint.body->find("exits");
  if (exits == nullptr || !expect_list(*exits, "'exits'", checker.diagnostics)) {
    return;
  }
  if (blueprint.topology == Topology::Dataflow) {
    checker.report(codes::wrong_topology, exits->span, "a dataflow graph has no triggers to list");
    return;
  }
  const Tree* inputs = blueprint.body->find("inputs");
  for (const Tree& exit : exits->items) {
    const std::string_view name = read_name(&exit, "exits", checker.diagnostics);
    if (name.empty() || name == "Done" || name == "Failed") {
      continue;
    }
    if (std::ranges::count(blueprint.exits, name) > 0 ||
        (inputs != nullptr && inputs->find(name) != nullptr) ||
        std::ranges::count(key_names(Mapping::FlowNode), name) > 0 || name == "id") {
      checker.report(
          codes::name_taken, exit.span,
          fmt::format("this graph's node already has a key '{}'; rename the exit", name));
    } else {
      blueprint.exits.push_back(name);
    }
  }
}

/// The blueprint of each file that has been opened, or null if it can't be used.
using BlueprintsByFile = std::unordered_map<std::uint32_t, Blueprint*>;

Blueprint* open_used_file(Checker& checker, const Entry& use, BlueprintsByFile& opened) {
  const Tree& path = use.value;
  if (!expect_scalar(path, "the path of a graph", checker.diagnostics)) {
    return nullptr;
  }
  const auto file = checker.sources.open(checker.sources.resolve(path.span, path.text));
  if (!file) {
    checker.report(codes::unusable_graph, path.span,
                   fmt::format("can't read '{}'; the path is relative to this file", path.text));
    return nullptr;
  }
  const auto [known, is_new] = opened.try_emplace(*file, nullptr);
  if (!is_new) {
    return known->second;
  }
  std::optional<Tree> tree = read_tree(checker.sources, *file, checker.diagnostics);
  if (!tree) {
    return nullptr;
  }
  const Tree& written = checker.used_files.emplace_back(std::move(*tree));
  const std::optional<Lineage> lineage =
      trace_lineage(written, checker.used_files, checker.sources, checker.diagnostics);
  const std::optional<Topology> topology =
      lineage ? find_usable_topology(checker, *lineage->base, path) : std::nullopt;
  if (topology) {
    known->second = &checker.blueprints.emplace_back(Blueprint{.name = use.key,
                                                               .body = lineage->base,
                                                               .span = written.span,
                                                               .is_used_file = true,
                                                               .topology = *topology,
                                                               .variants = lineage->variants});
  }
  return known->second;
}

void add_container_graphs(Checker& checker, Blueprint& container, const Tree& graphs) {
  for (const Entry* entry : declarations_in(&graphs, "'graphs'", checker.diagnostics)) {
    expect_mapping(entry->value, "a graph", checker.diagnostics);
    Blueprint& graph = checker.blueprints.emplace_back(Blueprint{.name = entry->key,
                                                                 .body = &entry->value,
                                                                 .span = entry->key_span,
                                                                 .container = &container,
                                                                 .topology = container.topology});
    container.graphs.push_back(&graph);
    container.uses.emplace(entry->key, &graph);
  }
  if (container.graphs.empty() && !graphs.is_list() && !graphs.is_scalar()) {
    checker.report(codes::bad_setting, graphs.span, "'graphs' needs at least one graph");
  }
}

/// A node whose type is a graph.
struct UseSite {
  Blueprint* used = nullptr;
  Span span;
  /// The lists and mappings around it.
  std::size_t nesting = 0;
};

/// Counts the values of a tree, and notes each use in it.
std::size_t survey_uses(const Checker& checker, const Blueprint& user, const Tree& tree,
                        std::size_t nesting, std::vector<UseSite>& sites) {
  std::size_t values = 1;
  for (const Tree& item : tree.items) {
    values += survey_uses(checker, user, item, nesting + 1, sites);
  }
  for (const Entry& entry : tree.entries) {
    if (entry.key == "type" && entry.value.is_scalar()) {
      Blueprint* const* used = find_used(checker, user, entry.value.text);
      if (used != nullptr && *used != nullptr) {
        sites.push_back({*used, entry.value.span, nesting});
      }
    }
    values +=
        is_annotation(entry) ? 0 : survey_uses(checker, user, entry.value, nesting + 1, sites);
  }
  return values;
}

/// Who uses whom, by index among the blueprints. `sites` has one entry for each edge.
struct UseGraph {
  Digraph edges;
  std::vector<std::vector<UseSite>> sites;
  std::vector<std::size_t> values;
};

UseGraph survey_blueprints(const Checker& checker) {
  std::unordered_map<const Blueprint*, std::uint32_t> indices;
  for (const Blueprint& blueprint : checker.blueprints) {
    indices.emplace(&blueprint, static_cast<std::uint32_t>(indices.size()));
  }
  UseGraph graph;
  for (const Blueprint& blueprint : checker.blueprints) {
    std::vector<UseSite>& sites = graph.sites.emplace_back();
    std::size_t values = 1;
    for (const Entry& entry : blueprint.body->entries) {
      if (entry.key == "nodes" || entry.key == "functions" || entry.key == "states" ||
          entry.key == "layers" || entry.key == "any") {
        values += survey_uses(checker, blueprint, entry.value, 1, sites);
      } else if (entry.key == "variables" || entry.key == "inputs" || entry.key == "outputs" ||
                 entry.key == "constants") {
        values += entry.value.entries.size();
      }
    }
    graph.values.push_back(values);
    std::vector<std::uint32_t>& edges = graph.edges.emplace_back();
    for (const UseSite& site : sites) {
      edges.push_back(indices[site.used]);
    }
  }
  return graph;
}

/// Says whether there are any.
bool report_use_cycles(Checker& checker, const UseGraph& graph) {
  const auto cycles = find_cycles(graph.edges, strong_components(graph.edges));
  for (const std::vector<std::uint32_t>& cycle : cycles) {
    std::vector<std::string_view> names;
    for (const std::uint32_t index : cycle) {
      const Blueprint& blueprint = checker.blueprints[index];
      names.push_back(blueprint.container != nullptr
                          ? blueprint.name
                          : checker.sources.files()[blueprint.span.file].path);
    }
    const std::vector<std::uint32_t>& edges = graph.edges[cycle.back()];
    const auto closing = std::ranges::find(edges, cycle.front()) - edges.begin();
    checker.report(
        codes::use_cycle, graph.sites[cycle.back()][closing].span,
        fmt::format("a graph can't use itself: {} -> {}", fmt::join(names, " -> "), names.front()));
  }
  return !cycles.empty();
}

/// Works out what copying would make before anything is copied, and says whether it is too much.
bool report_excess_uses(Checker& checker, const UseGraph& graph) {
  std::vector<std::size_t> depths(graph.edges.size());
  std::vector<std::size_t> copied(graph.edges.size());
  std::size_t total = 0;
  for (const std::uint32_t user : dependencies_first(graph.edges)) {
    const bool is_started = !checker.blueprints[user].is_used_file;
    for (std::size_t edge = 0; edge < graph.edges[user].size(); ++edge) {
      const std::uint32_t used = graph.edges[user][edge];
      const std::size_t values = graph.values[used] + copied[used];
      depths[user] = std::max(depths[user], depths[used] + graph.sites[user][edge].nesting);
      copied[user] += values;
      total += is_started ? values : 0;
      const bool too_deep = depths[user] > limits::use_nesting;
      if (too_deep || std::max(total, copied[user]) > limits::used_values) {
        checker.report(
            codes::too_many_uses, graph.sites[user][edge].span,
            too_deep ? fmt::format("with the graphs that this one uses written out in place, nodes "
                                   "would be nested more than {} deep",
                                   limits::use_nesting)
                     : fmt::format("each use copies a graph, and with this one the copies pass "
                                   "the limit of {} values; share one use, or split the file",
                                   limits::used_values));
        return true;
      }
    }
  }
  return false;
}

}  // namespace

void load_blueprints(Checker& checker, const Lineage& lineage) {
  const Tree& file = *lineage.base;
  Blueprint& root =
      checker.blueprints.emplace_back(Blueprint{.body = &file,
                                                .span = file.span,
                                                .topology = checker.program.system.topology,
                                                .variants = lineage.variants});
  if (const Tree* graphs = file.find("graphs")) {
    checker.program.is_container = true;
    add_container_graphs(checker, root, *graphs);
  }
  BlueprintsByFile opened{{file.span.file, &root}};
  // Opening a file adds to the blueprints, so this can't be a range loop.
  std::size_t next = 0;
  while (next < checker.blueprints.size()) {
    Blueprint& blueprint = checker.blueprints[next++];
    check_body_keys(checker, blueprint, &blueprint == &root && checker.program.is_container);
    read_exits(checker, blueprint);
    for (const Entry* use :
         declarations_in(blueprint.body->find("uses"), "'uses'", checker.diagnostics)) {
      Blueprint* used = open_used_file(checker, *use, opened);
      if (!blueprint.uses.emplace(use->key, used).second) {
        checker.report(codes::name_taken, use->key_span,
                       fmt::format("'{}' is already the name of a graph in this file", use->key));
      }
    }
  }
  if (checker.blueprints.size() == 1 && root.uses.empty()) {
    return;
  }
  const UseGraph graph = survey_blueprints(checker);
  if (report_use_cycles(checker, graph) || report_excess_uses(checker, graph)) {
    for (Blueprint& blueprint : checker.blueprints) {
      blueprint.is_broken = true;
    }
  }
}

Blueprint* const* find_used(const Checker& checker, const Blueprint& user, std::string_view type) {
  for (const Blueprint* holder = &user; holder != nullptr; holder = holder->container) {
    const auto found = holder->uses.find(type);
    if (found == holder->uses.end()) {
      continue;
    }
    const auto is_type = [&](const NodeType& declared) {
      return declared.own.name == type && !declared.gives_way;
    };
    const BuiltInNode* built_in = find_built_in_node(type);
    const bool is_hidden = found->second != nullptr && found->second->container != nullptr &&
                           ((built_in != nullptr && !built_in->gives_way) ||
                            std::ranges::any_of(checker.program.system.node_types, is_type));
    return is_hidden ? nullptr : &found->second;
  }
  return nullptr;
}

}  // namespace gsg::compiler::checking
