#pragma once

// A chart's `data` as typed variables, and the expressions that read them.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/import/kit/steps.hpp"
#include "compiler/import/scxml/chart.hpp"
#include "compiler/import/scxml/values.hpp"

namespace gsg::compiler::import::scxml {

class DataModel {
 public:
  /// Gives each variable the type of its `expr`, or else of what is assigned to it.
  DataModel(const Chart& chart, Diagnostics& diagnostics);

  /// Translates an attribute that is written in `state`. Gives nothing if it reported an error.
  std::optional<ScriptValue> translate(const Attribute& expression, StateIndex state);
  /// The same as a condition.
  Tree condition(const Attribute& expression, StateIndex state);
  /// The steps for an `assign`.
  StepList translate_assign(const XmlElement& assign, StateIndex state);
  /// Every value that a string can have: a literal, or a variable that is only given literals.
  /// Gives none after a report.
  std::set<std::string> possible_strings(const Attribute& expression, StateIndex state);

  /// The steps that set variables when a state is first entered. Only a variable that is bound
  /// late, or whose `expr` is no literal, needs one.
  StepList initialisers(StateIndex state);
  /// The graph's `variables`, once every expression is translated.
  Tree declarations() const;
  /// A name like `wanted` that no variable has, and that it has not given before.
  std::string fresh_name(const std::string& wanted) { return taken_names_.claim(wanted); }

 private:
  struct Datum {
    const XmlElement* element = nullptr;
    /// The state whose entry gives it its value.
    StateIndex bound_in = 0;
    std::optional<ScriptType> type;
    /// Its value from the very start, if that is a literal.
    std::optional<ScriptValue> initial;
    /// The string literals that it is given, and whether it is given anything else.
    std::set<std::string> strings;
    bool is_computed = false;
    bool may_be_undefined = false;
    /// It may be given the value that stands for `undefined`: NaN, an empty string or false.
    bool may_be_given_blank = false;
    /// If it may be undefined and also be given a blank, the bool variable that tells which.
    std::string defined_flag;
  };

  void declare(const XmlElement& data, StateIndex state);
  void infer_types();
  void learn_from_assignments();
  void learn_from(const std::string& name, const Attribute* expression);
  ScriptValue evaluate(const Attribute& expression, StateIndex state);
  ScriptValue read_variable(const std::string& name);
  std::string explain_unknown(const std::string& name) const;
  StepList store(const std::string& name, const ScriptValue& value, Span span);
  std::optional<ScriptValue> translate_for(const std::string& name, const Attribute& expression,
                                           StateIndex state);

  const Chart* chart_;
  Diagnostics* diagnostics_;
  std::map<std::string, Datum> data_;
  /// In document order.
  std::vector<std::string> names_;
  std::map<StateIndex, std::vector<std::string>> bound_names_;
  UniqueNames taken_names_;
  /// Types are still being inferred, so no refusal will be reported.
  bool is_inferring_ = true;
  bool reads_session_id_ = false;
};

}  // namespace gsg::compiler::import::scxml
