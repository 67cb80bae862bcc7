#include "compiler/import/scxml/data_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/import/scxml/codes.hpp"
#include "compiler/import/scxml/ecmascript.hpp"

namespace gsg::compiler::import::scxml {
namespace {

constexpr std::string_view session_id = "_sessionid";
/// The least capacity of a string variable that is assigned anything but literals.
constexpr std::size_t computed_string_capacity = 1024;
/// Each round over the assignments carries a type across at least one more copy, such as `a = b`.
constexpr int inference_rounds = 4;

std::string_view describe(ScriptType type) {
  return type == ScriptType::Number   ? "a number"
         : type == ScriptType::String ? "a string"
                                      : "a boolean";
}

Tree declare_string(const std::string& content, bool is_computed, Span span) {
  Tree declaration = node_of_type("string", span);
  if (!content.empty()) {
    add(declaration, "default", quoted(content, span));
  }
  if (is_computed && content.size() < computed_string_capacity) {
    add(declaration, "capacity", at_least(computed_string_capacity, span));
  }
  return declaration;
}

}  // namespace

DataModel::DataModel(const Chart& chart, Diagnostics& diagnostics)
    : chart_(&chart), diagnostics_(&diagnostics) {
  std::vector<std::pair<const XmlElement*, StateIndex>> written;
  for (StateIndex state = 0; state < chart.states.size(); ++state) {
    for (const XmlElement* model : chart.states[state].element->children_named("datamodel")) {
      for (const XmlElement& data : model->children) {
        written.emplace_back(&data, state);
      }
    }
  }
  std::ranges::sort(written, {}, [](const auto& each) { return each.first->span.offset; });
  for (const auto& [data, state] : written) {
    declare(*data, state);
  }
  infer_types();
}

void DataModel::declare(const XmlElement& data, StateIndex state) {
  const Attribute& id = *data.find("id");
  check_name(id.value, id.span, *diagnostics_);
  const bool is_late = chart_->states.front().element->value("binding") == "late";
  Datum datum{.element = &data, .bound_in = is_late ? state : 0};
  datum.may_be_undefined = data.find("expr") == nullptr || datum.bound_in != 0;
  if (id.value == "nan" || id.value == "inf") {
    diagnostics_->report(codes::untranslatable, id.span,
                         fmt::format("'{}' is a number in a graph; rename this", id.value));
  }
  if (id.value == session_id || !data_.emplace(id.value, datum).second) {
    diagnostics_->report(codes::invalid_chart, id.span,
                         fmt::format("there is already a variable '{}'; rename this", id.value));
    return;
  }
  names_.push_back(id.value);
  taken_names_.claim(id.value);
  bound_names_[datum.bound_in].push_back(id.value);
}

void DataModel::learn_from_assignments() {
  const auto assigns = chart_->states.front().element->descendants_named("assign");
  for (int round = 0; round < inference_rounds; ++round) {
    for (const std::string& name : names_) {
      learn_from(name, data_[name].element->find("expr"));
    }
    for (const XmlElement* assign : assigns) {
      learn_from(std::string(assign->value("location")), assign->find("expr"));
    }
  }
}

void DataModel::infer_types() {
  learn_from_assignments();
  for (auto& [name, datum] : data_) {
    datum.type = datum.type.value_or(ScriptType::Number);
  }
  // Only with every type settled can each expression be read, to see where `undefined` spreads.
  learn_from_assignments();
  for (auto& [name, datum] : data_) {
    if (datum.may_be_undefined && datum.may_be_given_blank) {
      datum.defined_flag = fresh_name(name + "_defined");
    }
  }
  is_inferring_ = false;
}

void DataModel::learn_from(const std::string& name, const Attribute* expression) {
  const auto found = data_.find(name);
  if (found == data_.end() || expression == nullptr) {
    return;
  }
  Datum& datum = found->second;
  const std::optional<ScriptValue> value = translate(*expression, 0);
  datum.is_computed = datum.is_computed || !value || !value->is_literal;
  datum.may_be_undefined = datum.may_be_undefined || (value && !value->undefined_when.empty());
  if (value && value->is_undefined) {
    return;
  }
  datum.may_be_given_blank = datum.may_be_given_blank || !value || !value->is_literal ||
                             value->text.ends_with(blank_value(value->type).text);
  if (!value) {
    return;
  }
  datum.type = datum.type.value_or(value->type);
  if (value->is_literal && value->type == ScriptType::String) {
    datum.strings.insert(value->content);
  }
  if (value->is_literal && datum.bound_in == 0 && expression == datum.element->find("expr")) {
    datum.initial = value;
  }
}

std::string DataModel::explain_unknown(const std::string& name) const {
  if (name == "_event" || name == "_ioprocessors" || name == "_x" || name == "null") {
    return fmt::format("'{}' is not supported; use a <data> of your own", name);
  }
  const bool suggests = !is_inferring_ && diagnostics_->wants_suggestions();
  return fmt::format("no <data> has the id '{}'{}", name,
                     suggests ? suggest(name, {names_.begin(), names_.end()}) : "");
}

ScriptValue DataModel::read_variable(const std::string& name) {
  const auto found = data_.find(name);
  if (found == data_.end() && name == "_name") {
    return string_literal(std::string(chart_->states.front().element->value("name")));
  }
  if (name == session_id) {
    reads_session_id_ = true;
    return {{name}, ScriptType::String};
  }
  const std::optional<ScriptType> type = found == data_.end() ? std::nullopt : found->second.type;
  if (!type) {
    throw Refusal{explain_unknown(name)};
  }
  const Datum& datum = found->second;
  ScriptValue value{{name_in_expression(name)}, *type};
  if (datum.may_be_undefined) {
    // The value is tested as well as the flag, since the game may set the variable alone.
    value.undefined_when = type == ScriptType::Number
                               ? fmt::format("is_nan({})", value.text)
                               : fmt::format("{} == {}", value.text, blank_value(*type).text);
    if (!datum.defined_flag.empty()) {
      value.undefined_when += " and not " + name_in_expression(datum.defined_flag);
    }
  }
  return value;
}

ScriptValue DataModel::evaluate(const Attribute& expression, StateIndex state) {
  const auto in_state = [&](const std::string& id) {
    const auto found = chart_->ids.find(id);
    if (found == chart_->ids.end()) {
      throw Refusal{is_inferring_ ? "" : chart_->explain_unknown(id, *diagnostics_)};
    }
    if (chart_->states[found->second].is("history")) {
      return boolean_literal(false);
    }
    const std::string path = chart_->path_from(state, found->second);
    const bool is_plain = name_in_expression(path) == path;
    return ScriptValue{call_of("in_state", {is_plain ? path : string_in_expression(path)}),
                       ScriptType::Boolean};
  };
  return translate_expression(
      expression.value, {[&](const std::string& name) { return read_variable(name); }, in_state,
                         chart_->states.front().element->value("datamodel") == "null"});
}

std::optional<ScriptValue> DataModel::translate(const Attribute& expression, StateIndex state) {
  try {
    ScriptValue value = evaluate(expression, state);
    if (expression.name != "cond") {
      refuse_truth(value);
    }
    return value;
  } catch (const Refusal& refusal) {
    if (!is_inferring_) {
      diagnostics_->report(codes::untranslatable_expression, expression.span, refusal.message);
    }
    return std::nullopt;
  }
}

Tree DataModel::condition(const Attribute& expression, StateIndex state) {
  return plain(truth_of(translate(expression, state).value_or(ScriptValue{})).text,
               expression.span);
}

std::optional<ScriptValue> DataModel::translate_for(const std::string& name,
                                                    const Attribute& expression, StateIndex state) {
  std::optional<ScriptValue> value = translate(expression, state);
  const ScriptType type = data_.at(name).type.value_or(ScriptType::Number);
  if (value && value->type != type) {
    diagnostics_->report(
        codes::untranslatable_expression, expression.span,
        fmt::format("'{}' holds {}, and can't also hold {}; use another <data> for that", name,
                    describe(type), value->is_undefined ? "undefined" : describe(value->type)));
  }
  return value;
}

StepList DataModel::store(const std::string& name, const ScriptValue& value, Span span) {
  const Datum& datum = data_.at(name);
  const auto set = [&](const std::string& variable, const std::string& text) {
    return assignment(name_in_expression(variable), text, span);
  };
  if (!value.undefined_when.empty() && !datum.may_be_undefined) {
    diagnostics_->report(codes::untranslatable_expression, span,
                         "this may be undefined, after more copies from one <data> to another than "
                         "can be followed; give the first of them an 'expr'");
  }
  if (datum.defined_flag.empty()) {
    return {set(name, value.text)};
  }
  if (value.undefined_when.empty() || value.is_undefined) {
    return {set(name, value.text), set(datum.defined_flag, value.is_undefined ? "false" : "true")};
  }
  // The value may read this very variable and its flag, so it is tested before either changes.
  return {if_node(value.undefined_when,
                  {set(name, blank_value(value.type).text), set(datum.defined_flag, "false")},
                  {set(name, value.text), set(datum.defined_flag, "true")}, span)};
}

StepList DataModel::translate_assign(const XmlElement& assign, StateIndex state) {
  const Attribute& location = *assign.find("location");
  const Attribute* expression = assign.find("expr");
  if (!data_.contains(location.value)) {
    diagnostics_->report(codes::unknown_id, location.span, explain_unknown(location.value));
  } else if (expression == nullptr) {
    diagnostics_->report(codes::invalid_chart, assign.span, "<assign> needs the attribute 'expr'");
  } else if (const auto value = translate_for(location.value, *expression, state)) {
    return store(location.value, *value, expression->span);
  }
  return {};
}

std::set<std::string> DataModel::possible_strings(const Attribute& expression, StateIndex state) {
  const std::optional<ScriptValue> value = translate(expression, state);
  if (!value) {
    return {};
  }
  if (value->type == ScriptType::String && value->is_literal) {
    return {value->content};
  }
  const auto found = data_.find(value->text);
  if (found != data_.end() && !found->second.is_computed && !found->second.strings.empty()) {
    return found->second.strings;
  }
  diagnostics_->report(codes::untranslatable_expression, expression.span,
                       fmt::format("'{}' must be a string in quotes, or a variable that is only "
                                   "ever given those",
                                   expression.name));
  return {};
}

StepList DataModel::initialisers(StateIndex state) {
  StepList steps;
  for (const std::string& name : bound_names_[state]) {
    const Datum& datum = data_.at(name);
    const Attribute* expression = datum.element->find("expr");
    if (expression == nullptr || datum.initial || expression->value == "undefined") {
      continue;
    }
    const Span span = expression->span;
    const ScriptValue value = translate_for(name, *expression, state).value_or(ScriptValue{});
    append(steps, store(name, value, span));
  }
  if (state == 0 || steps.empty()) {
    return steps;
  }
  const Span span = steps.front().span;
  Tree first_time = make_node("If", {{"once", "true"}, {"Condition", "true"}}, span);
  add(first_time, "IfTrue", list(span, std::move(steps)));
  return {first_time};
}

Tree DataModel::declarations() const {
  const Span whole = chart_->states.front().element->span;
  Tree variables = mapping(whole);
  for (const std::string& name : names_) {
    const Datum& datum = data_.at(name);
    const Span span = datum.element->span;
    const ScriptValue initial =
        datum.initial.value_or(blank_value(datum.type.value_or(ScriptType::Number)));
    if (datum.type == ScriptType::String) {
      add(variables, name, declare_string(initial.content, datum.is_computed, span));
    } else if (initial.text.ends_with("nan") || initial.text.ends_with("inf")) {
      add(variables, name, make_node("float", {{"default", initial.text}}, span));
    } else {
      add(variables, name, plain(initial.text + (initial.is_whole ? ".0" : ""), span));
    }
    if (!datum.defined_flag.empty()) {
      add(variables, datum.defined_flag, plain(datum.initial ? "true" : "false", span));
    }
  }
  if (reads_session_id_) {
    add(variables, std::string(session_id), declare_string("1", false, whole));
  }
  return variables;
}

}  // namespace gsg::compiler::import::scxml
