#include "compiler/check/built_in_nodes.hpp"

#include <algorithm>
#include <array>

#include "compiler/library/easing.hpp"

namespace gsg::compiler {
namespace {

using Form = PortForm;
using NodeTable = std::vector<BuiltInNode>;

std::vector<std::string_view> timer_pins() {
  return {"Start", "Restart", "Pause", "Stop"};
}

NodeTable entry_nodes() {
  return {
      {.name = "OnStart",
       .kind = NodeKind::OnStart,
       .doc = "Fires when the instance starts. Several fire as written.",
       .placement = Placement::FlowOnly,
       .triggers = {{"Output", "The instance has started."}}},
      {.name = "OnStop",
       .kind = NodeKind::OnStop,
       .doc = "Fires when the instance stops. Its steps can't wait.",
       .placement = Placement::FlowOnly,
       .triggers = {{"Output", "The instance is stopping."}}},
      {.name = "OnUpdate",
       .kind = NodeKind::OnUpdate,
       .doc = "Fires on every tick, after running nodes have updated.",
       .placement = Placement::FlowOnly,
       .triggers = {{"Output", "Fires on each tick.", ListRole::Update}},
       .outputs = {{"DeltaTime", Form::Float, "The length of this tick, in seconds."}}},
      {.name = "OnEvent",
       .kind = NodeKind::OnEvent,
       .doc = "Fires each time that an event is delivered. Its outputs are the event's fields.",
       .placement = Placement::FlowOnly,
       .inputs = {{"Event", Form::Event, "The event to listen for."},
                  {.name = "Retrigger",
                   .form = Form::Choice,
                   .doc = "What another event does while the steps wait. Required if they can.",
                   .optional = true,
                   .choices = {"ignore", "restart"}}},
       .triggers = {{"Output", "The event has arrived."}},
       .event_fields = EventFields::Outputs},
      {.name = "OnLoad",
       .kind = NodeKind::OnLoad,
       .doc = "Fires at the first call after a save is loaded or a graph is hot-reloaded.",
       .triggers = {{"Output", "The steps that bring an older save up to date."}}},
  };
}

NodeTable branching_nodes() {
  return {
      {.name = "Do",
       .kind = NodeKind::Do,
       .doc = "A named list of steps.",
       .pins = {"Input"},
       .triggers = {{"Output", "The steps."}}},
      {.name = "If",
       .kind = NodeKind::If,
       .doc = "Takes one of two ways.",
       .pins = {"Input"},
       .inputs = {{"Condition", Form::Bool, "Decides which way."}},
       .triggers = {{"IfTrue", "The condition holds."}, {"IfFalse", "It doesn't."}}},
      {.name = "Branch",
       .kind = NodeKind::Branch,
       .doc = "Takes the first case whose condition holds.",
       .pins = {"Input"},
       .cases = {.present = true, .inputs = {{"Condition", Form::Bool, "Selects this case."}}},
       .triggers = {{"Default", "No case was taken."}}},
      {.name = "Switch",
       .kind = NodeKind::Switch,
       .doc = "Takes the first case whose value equals its own.",
       .pins = {"Input"},
       .inputs = {{"Value", Form::Any, "What the cases are compared with."}},
       .cases = {.present = true, .inputs = {{"Value", Form::Any, "Selects this case."}}},
       .triggers = {{"Default", "No case was taken."}}},
      {.name = "RandomBranch",
       .kind = NodeKind::RandomBranch,
       .doc = "Takes one case at random.",
       .pins = {"Input"},
       .cases = {.present = true,
                 .inputs = {{"Weight", Form::Float, "Its share of the chances.", "1"}}}},
  };
}

NodeTable loop_nodes() {
  const BuiltInTrigger body{"Body", "One pass. The loop waits for it.", ListRole::Body};
  const BuiltInTrigger done{"Done", "The loop has ended, or Break has fired."};
  return {
      {.name = "For",
       .kind = NodeKind::For,
       .doc = "Counts through a range of ints. The bounds are read once.",
       .pins = {"Start", "Break"},
       .inputs = {{"From", Form::Int, "The first index.", "0"},
                  {"To", Form::Int, "One more than the last index."}},
       .triggers = {body, done},
       .outputs = {{"Index", Form::Int, "The index of this pass."}}},
      {.name = "ForEach",
       .kind = NodeKind::ForEach,
       .doc = "Goes through the items of a list.",
       .pins = {"Start", "Break"},
       .inputs = {{"List", Form::List, "The items."}},
       .triggers = {body, done},
       .outputs = {{"Item", Form::Any, "The item of this pass."},
                   {"Index", Form::Int, "Its place in the list, from 0."}}},
      {.name = "While",
       .kind = NodeKind::While,
       .doc = "Repeats its body for as long as a condition holds.",
       .pins = {"Start", "Break"},
       .inputs = {{"Condition", Form::Bool, "Tested before each pass."}},
       .triggers = {body, done}},
  };
}

NodeTable parallel_nodes() {
  return {
      {.name = "Spawn",
       .kind = NodeKind::Spawn,
       .doc = "Starts its steps and does not wait for them.",
       .pins = {"Input"},
       .inputs = {{.name = "Retrigger",
                   .form = Form::Choice,
                   .doc = "What another start does while the steps wait. Required if that can "
                          "happen and steps remain after the wait; otherwise it restarts them.",
                   .optional = true,
                   .choices = {"ignore", "restart"}}},
       .triggers = {{"Body", "The steps that go on by themselves.", ListRole::Spawned}}},
      {.name = "Together",
       .kind = NodeKind::Together,
       .doc = "Starts each case in order, and is done when all have finished.",
       .pins = {"Start", "Stop"},
       .cases = {.present = true, .role = ListRole::Case},
       .triggers = {{"Done", "Every case has finished."}}},
      {.name = "Race",
       .kind = NodeKind::Race,
       .doc = "Starts each case in order. The first to finish cancels the rest.",
       .pins = {"Start", "Stop"},
       .cases = {.present = true, .role = ListRole::Case},
       .triggers = {{"Done", "One case has finished."}}},
  };
}

NodeTable gating_nodes() {
  return {
      {.name = "Once",
       .kind = NodeKind::Once,
       .doc = "Lets one trigger through, and no more until Reset.",
       .pins = {"Input", "Reset"},
       .triggers = {{"Output", "The first trigger."}}},
      {.name = "Valve",
       .kind = NodeKind::Valve,
       .doc = "Lets triggers through while it is open.",
       .pins = {"Input", "Open", "Close", "Toggle"},
       .inputs = {{"StartOpen", Form::Bool, "Whether it is open at first.", "true"}},
       .triggers = {{"Output", "A trigger has come through."}},
       .outputs = {{"IsOpen", Form::Bool, "Whether it is open now."}}},
      {.name = "Cooldown",
       .kind = NodeKind::Cooldown,
       .doc = "Lets a trigger through, and then no other for a while.",
       .pins = {"Input", "Reset"},
       .inputs = {{"Duration", Form::Seconds, "How long it stays shut."}},
       .triggers = {{"Output", "It was ready."}, {"NotReady", "It is still cooling down."}}},
      {.name = "Stepper",
       .kind = NodeKind::Stepper,
       .doc = "Takes its next case each time that it is triggered.",
       .pins = {"Input", "Reset"},
       .inputs = {{.name = "Mode",
                   .form = Form::Choice,
                   .doc = "After the last case: start again, stay there, or go back.",
                   .default_value = "loop",
                   .choices = {"loop", "hold", "ping_pong"}}},
       .cases = {.present = true},
       .outputs = {{"Index", Form::Int, "The case that it took, from 0."}}},
      {.name = "All",
       .kind = NodeKind::All,
       .doc = "Fires when each of its pins has fired, and then waits for them all again.",
       .pins = {"Reset"},
       .inputs = {{"Pins", Form::Names, "The names of its pins, which come before Reset."}},
       .triggers = {{"Output", "The last pin has fired."}}},
  };
}

NodeTable action_nodes() {
  const BuiltInTrigger output{"Output", "Fires straight afterwards."};
  return {
      {.name = "SetVariable",
       .kind = NodeKind::SetVariable,
       .doc = "Assigns a variable, as the step 'name = value' does.",
       .pins = {"Input"},
       .inputs = {{"Variable", Form::Variable, "The variable to set."},
                  {"Value", Form::Any, "Its new value."}},
       .triggers = {output}},
      {.name = "Log",
       .kind = NodeKind::Log,
       .doc = "Passes a message to the host.",
       .pins = {"Input"},
       .inputs = {{"Message", Form::String, "Text, with {expression} holes."}},
       .triggers = {output}},
      {.name = "SendEvent",
       .kind = NodeKind::SendEvent,
       .doc = "Queues an event. The event's fields are inputs too.",
       .pins = {"Input"},
       .inputs = {{"Event", Form::Event, "The event to send."},
                  {"Delay", Form::Seconds, "How long to hold it back.", "0"}},
       .triggers = {output},
       .outputs = {{"Id", Form::Int, "What CancelEvent takes; 0 without a delay."}},
       .event_fields = EventFields::Inputs},
      {.name = "RaiseEvent",
       .kind = NodeKind::RaiseEvent,
       .doc = "Queues an event ahead of those that were sent. The event's fields are inputs too.",
       .pins = {"Input"},
       .inputs = {{"Event", Form::Event, "The event to raise."}},
       .triggers = {output},
       .event_fields = EventFields::Inputs},
      {.name = "CancelEvent",
       .kind = NodeKind::CancelEvent,
       .doc = "Drops a delayed event that is still pending.",
       .pins = {"Input"},
       .inputs = {{"Id", Form::Int, "The Id that SendEvent gave."}},
       .triggers = {output}},
  };
}

NodeTable timer_nodes() {
  const BuiltInTrigger update{"Output", "Fires on each update, the last too.", ListRole::Update};
  const BuiltInTrigger done{"Done", "The time is up."};
  const BuiltInPort progress{"Progress", Form::Float, "From 0 to 1, and never eased."};
  return {
      {.name = "Wait",
       .kind = NodeKind::Wait,
       .doc = "Waits for a time. A wait of zero or less ends on the next tick.",
       .pins = timer_pins(),
       .inputs = {{"Duration", Form::Seconds, "How long to wait."}},
       .triggers = {done},
       .waits = true},
      {.name = "StopWatch",
       .kind = NodeKind::StopWatch,
       .doc = "Counts time, and fires on each tick while it does.",
       .pins = timer_pins(),
       .inputs = {{.name = "Duration",
                   .form = Form::Seconds,
                   .doc = "When it ends; without this, never.",
                   .optional = true}},
       .triggers = {update, done},
       .outputs = {{"Elapsed", Form::Float, "The seconds counted, up to Duration."}, progress},
       .waits = true},
      {.name = "Tween",
       .kind = NodeKind::Tween,
       .doc = "Moves a float, vector, colour or quaternion from one value to another over time.",
       .pins = timer_pins(),
       .inputs = {{"From", Form::Any, "The first value."},
                  {"To", Form::Any, "The last value, which it reaches exactly."},
                  {"Duration", Form::Seconds, "How long it takes."},
                  {"Ease", Form::Choice, "The curve.", "linear", false, library::ease_curves()}},
       .triggers = {update, done},
       .outputs = {{"Result", Form::Any, "The value now."}, progress},
       .waits = true},
  };
}

NodeTable watching_nodes() {
  return {
      {.name = "WaitUntil",
       .kind = NodeKind::WaitUntil,
       .doc = "Waits until a condition holds.",
       .pins = {"Start", "Stop"},
       .inputs = {{"Condition", Form::Bool, "Tested at once, and then on each tick."}},
       .triggers = {{"Done", "The condition holds."}},
       .waits = true},
      {.name = "WaitEvent",
       .kind = NodeKind::WaitEvent,
       .doc = "Waits for an event. Its outputs are the event's fields.",
       .pins = {"Start", "Stop"},
       .inputs = {{"Event", Form::Event, "The event to wait for."},
                  {.name = "Timeout",
                   .form = Form::Seconds,
                   .doc = "When to give up; without this, never.",
                   .optional = true}},
       .triggers = {{"Done", "The event has arrived."}, {"TimedOut", "It did not come in time."}},
       .event_fields = EventFields::Outputs,
       .waits = true},
      {.name = "OnChange",
       .kind = NodeKind::OnChange,
       .doc = "Once started, compares a value on each tick with what it was.",
       .pins = {"Start", "Stop"},
       .inputs = {{"Value", Form::Any, "The value to watch."}},
       .triggers = {{"Output", "The value has changed.", ListRole::Update}},
       .waits = true},
  };
}

NodeTable ending_nodes() {
  return {
      {.name = "Stop",
       .kind = NodeKind::Stop,
       .doc = "Finishes the instance: cancels all that waits and fires OnStop.",
       .pins = {"Input"}},
      {.name = "Jump",
       .kind = NodeKind::Jump,
       .doc = "Leaves for another graph of the container.",
       .pins = {"Input"},
       .inputs = {{"Graph", Form::Graph, "The graph to start."}}},
      {.name = "Return",
       .kind = NodeKind::Return,
       .doc = "Ends a graph that is used as a node: computes its outputs and fires Done.",
       .placement = Placement::FlowOnly,
       .pins = {"Input"}},
  };
}

NodeTable data_nodes() {
  const BuiltInPort result{"Result", Form::Any, "The value."};
  return {
      {.name = "Constant",
       .doc = "Gives a name to a value.",
       .placement = Placement::Anywhere,
       .inputs = {{"Value", Form::Any, "The value."}},
       .outputs = {result}},
      {.name = "Expression",
       .doc = "Gives a name to an expression, so that several readers can share it.",
       .placement = Placement::Anywhere,
       .inputs = {{"Value", Form::Any, "The expression."}},
       .outputs = {result}},
      {.name = "GetVariable",
       .doc = "Reads a variable, as its name in an expression does.",
       .placement = Placement::Anywhere,
       .inputs = {{"Variable", Form::Variable, "The variable to read."}},
       .outputs = {result}},
      {.name = "Gate",
       .doc = "Passes a value on while it is open, and is empty while it is closed.",
       .placement = Placement::DataflowOnly,
       .inputs = {{"Open", Form::Bool, "Whether it is open."},
                  {"Value", Form::Any, "Read only while it is open."}},
       .outputs = {result}},
      {.name = "Previous",
       .kind = NodeKind::Previous,
       .doc = "The last value that was not empty as of the evaluation before. It may feed back.",
       .placement = Placement::DataflowOnly,
       .inputs = {{"Value", Form::Any, "What to remember."},
                  {"Initial", Form::Any, "What it gives until it remembers something."}},
       .outputs = {result}},
      {.name = "Random",
       .kind = NodeKind::Random,
       .doc = "Draws a number at the start, and again whenever its key changes.",
       .placement = Placement::DataflowOnly,
       .inputs = {{"Key", Form::Any, "Any value; a change draws again.", "0"},
                  {"Min", Form::Float, "The least that it draws.", "0"},
                  {"Max", Form::Float, "What it always stays below.", "1"}},
       .outputs = {{"Result", Form::Float, "What it drew."}}},
  };
}

NodeTable make_node_table() {
  NodeTable table;
  const auto add = [&](std::string_view category, NodeTable nodes) {
    for (BuiltInNode& node : nodes) {
      node.category = category;
      table.push_back(std::move(node));
    }
  };
  add("Entry points", entry_nodes());
  add("Branches", branching_nodes());
  add("Loops", loop_nodes());
  add("Side by side", parallel_nodes());
  add("Gates", gating_nodes());
  add("Actions", action_nodes());
  add("Timers", timer_nodes());
  add("Watchers", watching_nodes());
  add("Endings", ending_nodes());
  add("Data", data_nodes());
  return table;
}

}  // namespace

std::string_view form_name(PortForm form) {
  constexpr std::array<std::string_view, 12> names{"bool",     "int",   "float",  "seconds",
                                                   "string",   "any",   "list",   "event",
                                                   "variable", "graph", "choice", "names"};
  return names[static_cast<std::size_t>(form)];
}

const std::vector<BuiltInNode>& built_in_nodes() {
  static const NodeTable table = make_node_table();
  return table;
}

const BuiltInNode* find_built_in_node(std::string_view name) {
  const NodeTable& table = built_in_nodes();
  const auto found = std::ranges::find(table, name, &BuiltInNode::name);
  return found == table.end() ? nullptr : &*found;
}

bool is_available(const BuiltInNode& node, Topology topology) {
  switch (node.placement) {
    case Placement::Step:
      return topology != Topology::Dataflow;
    case Placement::FlowOnly:
      return topology == Topology::Flow;
    case Placement::DataflowOnly:
      return topology == Topology::Dataflow;
    case Placement::Anywhere:
      break;
  }
  return true;
}

}  // namespace gsg::compiler
