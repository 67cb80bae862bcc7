#include "compiler/import/scxml/scxml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "compiler/import/scxml/actions.hpp"
#include "compiler/import/scxml/codes.hpp"
#include "compiler/import/scxml/formulas.hpp"
#include "compiler/import/scxml/priorities.hpp"

namespace gsg::compiler::import::scxml {
namespace {

/// `a`, `a.` and `a.*` all mean the same.
std::string normalise_descriptor(std::string descriptor) {
  if (descriptor.ends_with(".*")) {
    descriptor.pop_back();
  }
  if (descriptor.ends_with('.')) {
    descriptor.pop_back();
  }
  return descriptor.empty() ? "*" : descriptor;
}

bool uses_data_model(const XmlElement& element) {
  const auto is_expression = [](const Attribute& attribute) {
    return attribute.name == "cond" || attribute.name.ends_with("expr");
  };
  return std::ranges::any_of(element.attributes, is_expression) ||
         std::ranges::any_of(element.children, uses_data_model);
}

class ChartTranslator {
 public:
  ChartTranslator(const XmlElement& root, Diagnostics& diagnostics)
      : diagnostics_(&diagnostics),
        chart_(root, diagnostics),
        data_(chart_, diagnostics),
        actions_(chart_, data_, diagnostics),
        priorities_(find_priorities(chart_)) {}

  Tree translate() {
    const XmlElement& root = *chart_.states.front().element;
    check_root(root);
    Tree main = translate_state(0);
    Tree graph = mapping(root.span);
    if (const Attribute* name = root.find("name")) {
      add(graph, "doc", quoted(name->value, name->span));
    }
    Tree variables = data_.declarations();
    actions_.add_variables(variables);
    add(graph, "system", system(root, main));
    add_unless_empty(graph, "variables", std::move(variables));
    actions_.add_events(graph);
    if (main.find("enter") != nullptr || main.find("transitions") != nullptr) {
      add(add(graph, "layers", mapping(root.span)), chart_.states.front().id, std::move(main));
      return graph;
    }
    for (Entry& entry : main.entries) {
      graph.entries.push_back(std::move(entry));
    }
    return graph;
  }

 private:
  void check_root(const XmlElement& root) {
    const Attribute* model = root.find("datamodel");
    if (model != nullptr && model->value != "ecmascript" && model->value != "null" &&
        uses_data_model(root)) {
      diagnostics_->report(
          codes::untranslatable, model->span,
          "only the expressions of the data models 'ecmascript' and 'null' can be translated");
    }
    is_set_to(root, "binding", "late", "early");
    if (chart_.states.size() == 1) {
      diagnostics_->report(codes::invalid_chart, root.span, "a chart needs at least one state");
    }
  }

  /// ECMAScript's numbers are doubles.
  static Tree system(const XmlElement& root, const Tree& main) {
    Tree system = mapping(root.span);
    add(system, "id", plain("scxml", root.span));
    add(system, "extends", plain("state_machine", root.span));
    add(system, "precision", plain("double", root.span));
    add_unless_empty(system, "nodes", formulas_called_in(main));
    return system;
  }

  /// Reads an attribute that is one of two words, and by default the second.
  bool is_set_to(const XmlElement& element, std::string_view name, std::string_view word,
                 std::string_view usual) {
    const Attribute* given = element.find(name);
    if (given != nullptr && given->value != word && given->value != usual) {
      diagnostics_->report(codes::invalid_chart, given->span,
                           fmt::format("'{}' is either '{}' or '{}'", name, usual, word));
    }
    return element.value(name) == word;
  }

  /// With `is_default`, the targets must be within the state, and are named from there.
  Tree targets(const Attribute& ids, StateIndex state, bool is_default) {
    std::vector<Tree> paths;
    for (const std::string& id : words_of(ids.value)) {
      const auto found = chart_.ids.find(id);
      if (found == chart_.ids.end()) {
        diagnostics_->report(codes::unknown_id, ids.span,
                             chart_.explain_unknown(id, *diagnostics_));
      } else if (!is_default) {
        paths.push_back(plain(chart_.path_from(state, found->second), ids.span));
      } else if (chart_.common_ancestor(state, chart_.states[found->second].parent) == state) {
        paths.push_back(plain(chart_.path_within(state, found->second), ids.span));
      } else {
        diagnostics_->report(codes::invalid_chart, ids.span,
                             fmt::format("'{}' is not inside '{}', so it can't be entered by "
                                         "default there",
                                         id, chart_.states[state].id));
      }
    }
    return one_or_list(ids.span, std::move(paths));
  }

  void add_steps(Tree& holder, const std::string& key, const std::vector<const XmlElement*>& blocks,
                 StateIndex state, std::vector<Tree> steps = {}) {
    for (const XmlElement* block : blocks) {
      actions_.translate(*block, state, steps);
    }
    add_trigger(holder, key, std::move(steps));
  }

  /// Adds the `to` and `do` of the one transition in an `initial` or a `history` of `state`.
  void add_default_transition(Tree& holder, const XmlElement& element, StateIndex state) {
    const XmlElement* transition = element.children.size() == 1 ? element.children.data() : nullptr;
    const Attribute* target = transition == nullptr ? nullptr : transition->find("target");
    if (target == nullptr || transition->find("event") != nullptr ||
        transition->find("cond") != nullptr) {
      diagnostics_->report(codes::invalid_chart, element.span,
                           fmt::format("<{}> needs one <transition>, with a 'target' and no "
                                       "'event' or 'cond'",
                                       element.name));
      return;
    }
    add(holder, "to", targets(*target, state, true));
    add_steps(holder, "do", {transition}, state);
  }

  void add_initial(Tree& tree, StateIndex index) {
    const XmlElement& element = *chart_.states[index].element;
    const Attribute* attribute = element.find("initial");
    const std::vector<const XmlElement*> written = element.children_named("initial");
    if (written.size() > (attribute == nullptr ? 1U : 0U)) {
      diagnostics_->report(codes::invalid_chart, written.back()->span,
                           "this state already says which child is initial; remove one");
    } else if (attribute != nullptr) {
      add(tree, "initial", targets(*attribute, index, true));
    } else if (!written.empty()) {
      Tree initial = mapping(written.front()->span);
      add_default_transition(initial, *written.front(), index);
      add(tree, "initial", initial.entries.size() == 1 ? initial.entries.front().value : initial);
    }
  }

  Tree translate_history(const ChartState& history) {
    const XmlElement& element = *history.element;
    Tree tree = mapping(element.span);
    const bool is_deep = is_set_to(element, "type", "deep", "shallow");
    add(tree, "history", plain(is_deep ? "deep" : "shallow", element.span));
    if (element.children.empty()) {
      add(tree, "to", usual_entry(history.parent, element.span));
    } else {
      add_default_transition(tree, element, history.parent);
    }
    return tree;
  }

  /// Editors let a `history` go without its transition. It then enters what its parent would.
  Tree usual_entry(StateIndex index, Span span) {
    const ChartState& state = chart_.states[index];
    const Attribute* initial = state.element->find("initial");
    for (const XmlElement* written : state.element->children_named("initial")) {
      initial = written->children.empty() ? nullptr : written->children.front().find("target");
    }
    const auto is_history = [&](StateIndex child) { return chart_.states[child].is("history"); };
    const auto names_history = [&](StateIndex child) {
      return is_history(child) && chart_.states[child].id == initial->value;
    };
    if (initial != nullptr && std::ranges::none_of(state.children, names_history)) {
      return targets(*initial, index, true);
    }
    const auto first = std::ranges::find_if_not(state.children, is_history);
    if (first == state.children.end()) {
      diagnostics_->report(codes::invalid_chart, span, "<history> needs a state beside it");
      return {};
    }
    return plain(chart_.states[*first].id, span);
  }

  Tree event_descriptors(const Attribute& event) {
    std::vector<Tree> names;
    for (const std::string& descriptor : words_of(event.value)) {
      names.push_back(plain(normalise_descriptor(descriptor), event.span));
      actions_.declare_event(names.back().text, event.span);
    }
    return one_or_list(event.span, std::move(names));
  }

  Tree translate_transition(const XmlElement& element, StateIndex source) {
    Tree tree = mapping(element.span);
    const Tree yes = plain("true", element.span);
    if (const Attribute* event = element.find("event")) {
      add(tree, "event", event_descriptors(*event));
    } else {
      add(tree, "immediate", yes);
    }
    if (const Attribute* condition = element.find("cond")) {
      add(tree, "when", data_.condition(*condition, source));
    }
    const bool is_internal = is_set_to(element, "type", "internal", "external");
    if (const Attribute* target = element.find("target")) {
      add(tree, "to", targets(*target, source, false));
      if (is_internal) {
        add(tree, "internal", yes);
      }
    } else {
      add(tree, "consume", yes);
    }
    if (priorities_[source] != 0) {
      add(tree, "priority", plain(std::to_string(priorities_[source]), element.span));
    }
    add_steps(tree, "do", {&element}, source);
    return tree;
  }

  Tree translate_state(StateIndex index) {
    const ChartState& state = chart_.states[index];
    if (state.is("history")) {
      return translate_history(state);
    }
    const XmlElement& element = *state.element;
    Tree tree = mapping(element.span);
    if (state.is("final")) {
      add(tree, "final", plain("true", element.span));
    }
    add_steps(tree, "enter", element.children_named("onentry"), index, data_.initialisers(index));
    add_steps(tree, "exit", element.children_named("onexit"), index);
    Tree transitions = list(element.span);
    for (const XmlElement* transition : element.children_named("transition")) {
      transitions.items.push_back(translate_transition(*transition, index));
    }
    add_unless_empty(tree, "transitions", std::move(transitions));
    add_initial(tree, index);
    Tree children = mapping(element.span);
    for (const StateIndex child : state.children) {
      add(children, chart_.states[child].id, translate_state(child));
    }
    add_unless_empty(tree, state.is("parallel") ? "layers" : "states", std::move(children));
    return tree;
  }

  Diagnostics* diagnostics_;
  Chart chart_;
  DataModel data_;
  Actions actions_;
  std::vector<int> priorities_;
};

}  // namespace

std::optional<Tree> import_scxml(const Sources& sources, std::uint32_t file,
                                 Diagnostics& diagnostics) {
  const std::optional<XmlElement> root = read_document(sources, file, diagnostics);
  return root ? std::optional(ChartTranslator(*root, diagnostics).translate()) : std::nullopt;
}

}  // namespace gsg::compiler::import::scxml
