#include "compiler/analysis/check/naming_ports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/name_index.hpp"
#include "compiler/analysis/check/settings.hpp"

namespace gsg::compiler::checking {
namespace {

constexpr const char* only_one_graph =
    "Jump and Detour go to another graph under 'graphs', and this file has only one";

GraphId find_jump_target(Checker& checker, const Tree& name) {
  if (read_name(&name, "Graph", checker.diagnostics).empty()) {
    return none;
  }
  if (const auto found = checker.graphs.find(name.text); found != checker.graphs.end()) {
    note_graph_use(checker, *checker.units[found->second].blueprint, name.span);
    return found->second;
  }
  if (name.text.find('{') != std::string::npos) {
    checker.report(codes::unknown_graph, name.span,
                   "'Graph' takes a name as it stands; write a computed one under 'Name'");
    return none;
  }
  std::vector<std::string_view> names;
  if (checker.can_search(checker.graphs.size())) {
    for (const Blueprint* graph : checker.blueprints.front().graphs) {
      names.push_back(graph->name);
    }
  }
  checker.report(codes::unknown_graph, name.span,
                 checker.program.is_container
                     ? fmt::format("this container has no graph '{}'{}", name.text,
                                   offer_choices(name.text, names))
                     : only_one_graph);
  return none;
}

std::vector<std::string> read_pin_names(Checker& checker, const Tree& list) {
  std::vector<std::string> pins;
  if (!expect_list(list, "'Pins'", checker.diagnostics)) {
    return pins;
  }
  if (list.items.empty()) {
    checker.report(codes::bad_setting, list.span, "'Pins' needs at least one name");
  }
  std::unordered_set<std::string_view> taken{"Reset"};
  for (const Tree& item : list.items) {
    const std::string_view name = read_name(&item, "Pins", checker.diagnostics);
    if (!name.empty() && !taken.insert(name).second) {
      checker.report(codes::name_taken, item.span,
                     fmt::format("this node already has a pin '{}'", name));
    }
    pins.emplace_back(name);
  }
  return pins;
}

std::string_view read_exit(Checker& checker, NodeId id, const Tree& name) {
  const Unit& unit = *checker.drafts[id].place.unit;
  std::vector<std::string_view> exits{"Done"};
  if (unit.function == none) {
    std::ranges::copy(unit.blueprint->exits, std::back_inserter(exits));
    exits.emplace_back("Failed");
  }
  if (read_name(&name, "Trigger", checker.diagnostics).empty() ||
      std::ranges::count(exits, name.text) > 0) {
    return name.text;
  }
  const std::string near = suggest(name.text, exits);
  checker.report(codes::unknown_exit, name.span,
                 unit.function != none
                     ? "a function has no triggers; let its result say how it ended"
                     : fmt::format("this graph has no exit '{}'{}", name.text,
                                   near.empty() ? "; list it under 'exits'" : near));
  return "Done";
}

/// A Jump or a Detour needs either Graph or Name.
void check_destination(Checker& checker, NodeId id) {
  const Tree& written = *checker.drafts[id].tree;
  const Tree* name = written.find("Name");
  if (name == nullptr && written.find("Graph") == nullptr) {
    report_missing_port(checker, id, "Graph", checker.program.nodes[id].span);
  } else if (name != nullptr && written.find("Graph") != nullptr) {
    checker.report(codes::bad_setting, name->span, "write either 'Graph' or 'Name', and not both");
  } else if (name != nullptr && !checker.program.is_container) {
    checker.report(codes::unknown_graph, name->span, only_one_graph);
  }
}

void read_naming_port(Checker& checker, NodeId id, const BuiltInPort& port) {
  Node& node = checker.program.nodes[id];
  const Tree* value = checker.drafts[id].tree->find(port.name);
  if (value == nullptr) {
    if (!port.default_value.empty()) {
      node.mode = port.default_value;
    } else if (!port.optional || (port.form == PortForm::Event && node.event == none &&
                                  !checker.events.contains(node.name))) {
      report_missing_port(checker, id, port.name, node.span);
    }
  } else if (port.form == PortForm::Exit) {
    node.mode = read_exit(checker, id, *value);
  } else if (port.form == PortForm::Choice) {
    const auto choice =
        word_setting(*checker.drafts[id].tree, port.name, port.choices, checker.diagnostics);
    // An activation reads WhenFull for itself.
    if (choice && port.name != "WhenFull") {
      node.mode = port.choices[*choice];
    }
  } else if (port.form == PortForm::Graph) {
    node.target = find_jump_target(checker, *value);
  } else if (port.form == PortForm::Names) {
    const std::vector<std::string> pins = read_pin_names(checker, *value);
    node.pins.insert(node.pins.begin(), pins.begin(), pins.end());
  }
}

}  // namespace

void read_naming_ports(Checker& checker, NodeId id) {
  const Draft& draft = checker.drafts[id];
  const BuiltInNode* built_in = draft.form->built_in;
  if (built_in == nullptr) {
    return;
  }
  for (const BuiltInPort& port : built_in->inputs) {
    if (!is_value(port.form)) {
      read_naming_port(checker, id, port);
    }
  }
  Node& node = checker.program.nodes[id];
  const Tree* cases = draft.tree->find("Cases");
  if (built_in->cases.present && cases == nullptr) {
    report_missing_port(checker, id, "Cases", node.span);
  } else if (built_in->cases.present && (cases->is_null() || cases->is_list()) &&
             cases->items.empty()) {
    checker.report(codes::missing_input, cases->span, "'Cases' needs at least one case");
  }
  if (node.kind == NodeKind::Jump || node.kind == NodeKind::Detour) {
    check_destination(checker, id);
  }
  // A graph that the host started has no node to return to, unless `plan_detours` finds one.
  if (node.kind == NodeKind::Return && node.function == none &&
      checker.program.graphs[node.graph].use == none) {
    node.kind = NodeKind::Stop;
  }
}

void report_missing_port(Checker& checker, NodeId id, std::string_view port, Span span) {
  const Draft& draft = checker.drafts[id];
  if (!draft.has_unknown_keys) {
    checker.report(codes::missing_input, span,
                   fmt::format("this {} node needs the input '{}'", draft.form->own.name, port));
  }
}

}  // namespace gsg::compiler::checking
