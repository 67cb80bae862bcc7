#include "compiler/ide/diagram/written.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gsg::compiler::drawing {

Written::Written(const checking::Analysis& analysed, const Sources& files)
    : analysis(analysed), sources(files) {
  for (const checking::WrittenStep& step : analysis.steps) {
    steps[&analysis.program.step_lists[step.list].steps[step.index]] = &step;
  }
  for (const checking::WrittenTransition& transition : analysis.transitions) {
    const State& state = analysis.program.states[transition.place.state];
    const std::vector<Transition>& list = transition.place.in_any ? state.any : state.transitions;
    transitions[&list[transition.index]] = &transition;
  }
  for (NodeId id = 0; id < analysis.drafts.size(); ++id) {
    const checking::Draft& draft = analysis.drafts[id];
    if (draft.tree == nullptr || draft.connected_input != none) {
      continue;
    }
    const checking::Unit* unit = draft.place.unit;
    if (analysis.program.nodes[id].kind == NodeKind::Function) {
      contents_[unit->outer].bodies[draft.tree] = id;
    } else if (unit->outer != nullptr) {
      contents_[unit->outer].nodes_in_functions.push_back(id);
    } else {
      contents_[unit].nodes.push_back(id);
    }
  }
  for (const checking::FunctionDraft& function : analysis.function_drafts) {
    if (function.is_read) {
      contents_[function.unit].functions.push_back(&function);
    }
  }
}

const Written::Contents& Written::contents_of(const checking::Unit& unit) const {
  const auto found = contents_.find(&unit);
  return found != contents_.end() ? found->second : nothing_;
}

const std::vector<NodeId>& Written::nodes_of(const checking::Unit& unit) const {
  return contents_of(unit).nodes;
}

const std::vector<NodeId>& Written::nodes_in_functions_of(const checking::Unit& unit) const {
  return contents_of(unit).nodes_in_functions;
}

const std::vector<const checking::FunctionDraft*>& Written::functions_of(
    const checking::Unit& unit) const {
  return contents_of(unit).functions;
}

NodeId Written::body_of(const checking::FunctionDraft& function) const {
  const auto& bodies = contents_of(*function.unit).bodies;
  const auto found = bodies.find(&function.entry->value);
  return found != bodies.end() ? found->second : none;
}

std::string written_text(const Tree& value) {
  if (!value.is_list() && !value.is_mapping()) {
    return value.text.empty() ? "\"\"" : value.text;
  }
  std::vector<std::string> parts;
  parts.reserve(value.items.size() + value.entries.size());
  for (const Tree& item : value.items) {
    parts.push_back(written_text(item));
  }
  for (const Entry& entry : value.entries) {
    parts.push_back(entry.key + ": " + written_text(entry.value));
  }
  return value.is_list() ? fmt::format("[{}]", fmt::join(parts, ", "))
                         : fmt::format("{{{}}}", fmt::join(parts, ", "));
}

std::vector<std::string> written_conditions(const Tree& transition) {
  std::vector<std::string> conditions;
  for (const Entry& entry : transition.entries) {
    if (entry.key == "when" && entry.value.is_list()) {
      for (const Tree& condition : entry.value.items) {
        conditions.push_back("when " + written_text(condition));
      }
    } else if (entry.key == "event" || entry.key == "when" || entry.key == "after" ||
               entry.key == "priority") {
      conditions.push_back((entry.key == "event" ? "on" : entry.key) + ' ' +
                           written_text(entry.value));
    } else if (entry.key != "to" && entry.key != "do" && !is_annotation(entry) &&
               to_bool(entry.value).value_or(false)) {
      conditions.push_back(entry.key);
    }
  }
  return conditions;
}

std::vector<bool> find_bound_names(const expression::Parsed& parsed) {
  std::vector<bool> is_bound(parsed.terms.size());
  for (std::size_t call = 0; call < parsed.terms.size(); ++call) {
    const expression::Term& term = parsed.terms[call];
    if (term.kind != expression::TermKind::Call || term.operands.empty() ||
        parsed.terms[term.operands.front()].kind != expression::TermKind::Binding) {
      continue;
    }
    // The terms of the other arguments lie between the binding and the call.
    const std::string& name = parsed.terms[term.operands.front()].text;
    for (std::size_t id = term.operands.front() + 1; id < call; ++id) {
      is_bound[id] = is_bound[id] || parsed.terms[id].text == name;
    }
  }
  return is_bound;
}

}  // namespace gsg::compiler::drawing
