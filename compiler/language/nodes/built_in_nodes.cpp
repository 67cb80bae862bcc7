#include "compiler/language/nodes/built_in_nodes.hpp"

#include <algorithm>
#include <array>

#include "compiler/language/functions/easing.hpp"

namespace gsg::compiler {
namespace {

using Form = PortForm;
using NodeTable = std::vector<BuiltInNode>;

std::vector<std::string_view> timer_pins() {
  return {"Start", "Restart", "Pause", "Stop", "Resume"};
}

std::vector<BuiltInTrigger> loop_triggers() {
  return {{"Body", "One pass. The loop waits for it.", ListRole::Body},
          {"Done", "The loop has ended, or Break has fired."}};
}

std::vector<BuiltInTrigger> action_triggers() {
  return {{"Output", "Fires straight afterwards."}};
}

std::vector<BuiltInTrigger> stopwatch_triggers() {
  return {{"Output", "Fires on each update, the last too.", ListRole::Update},
          {"Done", "The time is up."}};
}

BuiltInPort progress_output() {
  return {"Progress", Form::Float, "From 0 to 1, and never eased."};
}

BuiltInPort running_output() {
  return {.name = "IsRunning",
          .form = Form::Bool,
          .doc = "Whether it is counting now, which it is not while paused.",
          .is_live = true};
}

BuiltInPort retrigger_input(std::string_view doc) {
  return {.name = "Retrigger",
          .form = Form::Choice,
          .doc = doc,
          .optional = true,
          .choices = {"ignore", "restart", "parallel", "queue"}};
}

std::vector<BuiltInPort> destination_inputs() {
  return {{.name = "Graph", .form = Form::Graph, .doc = "The graph to start.", .optional = true},
          {.name = "Name",
           .form = Form::String,
           .doc = "In place of Graph: text with holes that gives the graph's name.",
           .optional = true}};
}

BuiltInPort max_input() {
  return {.name = "Max",
          .form = Form::Int,
          .doc = "How many starts can be under way, in parallel or in a queue; without this, 8.",
          .optional = true};
}

BuiltInPort when_full_input() {
  return {.name = "WhenFull",
          .form = Form::Choice,
          .doc = "What one more start does. Without this it is a fault; `oldest` cancels that one.",
          .optional = true,
          .choices = {"fault", "ignore", "oldest"}};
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
       .outputs = {result},
       .typing = Typing::Remembered},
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
  NodeTable table{
#define GSG_FLOW_NODE(type, ...) {.name = #type, .kind = NodeKind::type, __VA_ARGS__},
#include "compiler/language/flow_nodes.inc"
  };
  for (BuiltInNode& node : data_nodes()) {
    node.category = "Data";
    table.push_back(std::move(node));
  }
  return table;
}

}  // namespace

std::string_view form_name(PortForm form) {
  constexpr std::array<std::string_view, 14> names{
      "bool", "int",   "float",    "seconds", "string", "instance", "any",
      "list", "event", "variable", "graph",   "choice", "names",    "exit"};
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
