#pragma once

// Executable content as steps, and the events that a chart names.

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "compiler/import/scxml/data_model.hpp"

namespace gsg::compiler::import::scxml {

class Actions {
 public:
  Actions(const Chart& chart, DataModel& data, Diagnostics& diagnostics);

  /// Appends the steps for the children of an element that is written in `state`.
  void translate(const XmlElement& block, StateIndex state, StepList& steps);
  void declare_event(const std::string& name, Span span);

  // These add to the graph once everything is translated.
  void add_variables(Tree& variables) const;
  void add_events(Tree& graph);

 private:
  /// How `cancel` finds the pending events of the sends that have one id.
  struct Pending {
    /// The node of its one `send`, if no more than one event can be pending.
    std::string node;
    /// Otherwise, for each delay, a list variable of the latest events' ids. Events with one delay
    /// arrive in order, so once a list is longer than the queue, its oldest can be forgotten.
    std::map<double, std::string> lists;
    Span span;
  };

  using StepsFor = std::function<StepList(const Attribute&)>;

  void plan_cancelling();
  StepList translate_action(const XmlElement& action, StateIndex state);
  StepList for_value_of(const XmlElement& action, const std::string& name, StateIndex state,
                        const StepsFor& steps_for);
  Tree event_node(const std::string& type, const Attribute& event);
  Tree log(const XmlElement& action, StateIndex state);
  Tree branch(const XmlElement& action, StateIndex state);
  StepList send(const XmlElement& action, StateIndex state);
  StepList send_later(const XmlElement& action, const Attribute& event, const Attribute& delay);
  StepList cancel(const Attribute& id);

  const Chart* chart_;
  DataModel* data_;
  Diagnostics* diagnostics_;
  Tree events_;
  std::set<std::string> event_names_;
  std::set<std::string> send_ids_;
  std::map<std::string, Pending> pending_;
  std::size_t queue_limit_ = 0;
  std::size_t delayed_limit_ = 0;
};

}  // namespace gsg::compiler::import::scxml
