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
  void translate(const Element& block, StateIndex state, std::vector<Tree>& steps);
  void declare_event(const std::string& name, Span span);

  // These add to the graph once everything is translated.
  void add_variables(Tree& variables) const;
  void add_events(Tree& graph);

 private:
  /// How `cancel` finds the pending events of the sends that have one id.
  struct Pending {
    /// The node of its one `send`, if no more than one event can be pending.
    std::string node;
    /// Otherwise a list variable of the latest Ids for each delay. Events with one delay arrive in
    /// the order of their list, so when that outgrows the queue, its first has arrived.
    std::map<double, std::string> lists;
    Span span;
  };

  using StepsFor = std::function<std::vector<Tree>(const Attribute&)>;

  void plan_cancelling();
  std::vector<Tree> translate_action(const Element& action, StateIndex state);
  std::vector<Tree> for_value_of(const Element& action, const std::string& name, StateIndex state,
                                 const StepsFor& steps_for);
  Tree event_node(const std::string& type, const Attribute& event);
  Tree log(const Element& action, StateIndex state);
  Tree branch(const Element& action, StateIndex state);
  std::vector<Tree> send(const Element& action, StateIndex state);
  std::vector<Tree> send_later(const Element& action, const Attribute& event,
                               const Attribute& delay);
  std::vector<Tree> cancel(const Attribute& id);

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

/// One step, name or the like stands alone, and any other number are a list.
Tree one_or_list(Span span, std::vector<Tree> items);

}  // namespace gsg::compiler::import::scxml
