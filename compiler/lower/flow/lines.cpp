#include "compiler/lower/flow/lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>

#include "compiler/base/limits.hpp"
#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/flow/host_arguments.hpp"
#include "compiler/lower/flow/host_wait.hpp"
#include "compiler/lower/flow/nodes.hpp"
#include "schema/format/host_protocol.hpp"
#include "schema/format/outline.hpp"

namespace gsg::compiler::flow {
namespace {

/// With fewer, little would be saved, and a listing is easier to read with each node's own code.
constexpr std::size_t fewest_lines = 64;

/// Whether all that a wait at the node holds is its ticket, and all that can follow is its Done.
bool is_plain(const Steps& steps, NodeId id) {
  const CheckedProgram& checked = steps.lowering.checked;
  const Node& node = checked.nodes[id];
  if (node.kind != NodeKind::Host || !node.traits.waits || node.traits.holds_state ||
      node.pins.size() != 1 || node.triggers.size() != 1 || !node.items.empty() ||
      !node.outputs.empty() || !node.was.empty() ||
      checked.step_lists[node.triggers.front().steps].role != ListRole::Final) {
    return false;
  }
  const Strand& strand = steps.plan.strands[steps.plan.node_strands[id]];
  return strand.shares_cursor && checked.graphs[node.graph].use == none &&
         checked.outline.elements[node.element].label.ends_with(node.name) &&
         !HostArguments::keeps_inputs(steps.lowering, node);
}

/// A mark in a loop also holds the loop's values.
std::vector<bool> find_nodes_in_loops(const CheckedProgram& checked) {
  std::vector<bool> is_in_loop(checked.nodes.size());
  for (NodeId id = 0; id < checked.nodes.size(); ++id) {
    if (const StepListId parent = checked.nodes[id].parent; parent != none) {
      const StepList& list = checked.step_lists[parent];
      is_in_loop[id] =
          list.role == ListRole::Body || (list.owner != none && is_in_loop[list.owner]);
    }
  }
  return is_in_loop;
}

void spell(const Constant& value, std::string& spelling) {
  spelling +=
      fmt::format("({} {}:{}", fmt::join(value.numbers, " "), value.text.size(), value.text);
  for (const Constant& item : value.items) {
    spell(item, spelling);
  }
  spelling += ')';
}

/// Writes the code that one group's lines share. Those whose inputs differ only in their strings
/// have one **style**, which is one call of the host.
class GroupWriter {
 public:
  GroupWriter(Steps& steps, const Lines::Group& group)
      : steps_(steps),
        lowering_(steps.lowering),
        builder_(steps.builder),
        checked_(steps.lowering.checked),
        group_(group),
        strand_(steps.plan.node_strands[group.nodes.front()]),
        first_(static_cast<std::int32_t>(builder_.program().lines.size())),
        wait_(steps, strand_),
        line_(wait_.frame.add("#line", int_type).scalar()) {}

  void write() {
    std::ranges::for_each(group_.nodes, [&](NodeId node) { add_line(node); });
    wait_.add_mark(group_.nodes.front(), "#lines", [&] { return write_calls(); });
    const ir::MarkRef mark = steps_.cursors.reference(strand_, wait_.position);
    builder_.program().cursors[mark.cursor].marks.back().line = line_.address();
    builder_.program().line_groups.push_back({mark, static_cast<std::uint32_t>(first_)});

    const ir::BlockId begins = lowering_.block([&] {
      wait_.begin();
      wait_.ask(schema::request(schema::Phase::Start));
    });
    lowering_.fill(group_.start, [&] {
      builder_.emit(ir::Op::Move32, line_, group_.next);
      builder_.jump(begins);
    });
    wait_.write_answers(none, [&] { write_ending(begins); });
    add_listeners();
  }

 private:
  /// A text that is filled in from a table's row is the same for many lines.
  bool is_in_table(const Node& node, std::size_t input) const {
    const ExpressionId value = node.inputs[input].value;
    const Port& port = checked_.system.node_types[node.node_type].own.inputs[input];
    return value != none && is_text(port.type) &&
           (port.from_input.empty() || port.type.kind == TypeKind::String) &&
           checked_.expressions[value].kind == ExpressionKind::Constant &&
           checked_.expressions[value].constant().text.find('\0') == std::string::npos;
  }

  void add_line(NodeId id) {
    const Node& node = checked_.nodes[id];
    builder_.program().lines.push_back(
        {node.element, node.name.size(), static_cast<std::uint32_t>(schema::digest(node.key))});
    offsets_.items.push_back({.numbers = {static_cast<double>(string_bytes_)}});
    std::string style;
    for (std::size_t input = 0; input < node.inputs.size(); ++input) {
      const ExpressionId value = node.inputs[input].value;
      if (is_in_table(node, input)) {
        const std::string& text = checked_.expressions[value].constant().text;
        strings_.items.push_back({.text = text});
        string_bytes_ += text.size() + 1;
        longest_string_ = std::max(longest_string_, text.size());
        style += "table,";
      } else {
        spell_expression(value, style);
      }
    }
    const auto [known, is_new] = style_numbers_.try_emplace(style, models_.size());
    if (is_new) {
      models_.push_back(id);
    }
    styles_.items.push_back({.numbers = {static_cast<double>(known->second)}});
  }

  void spell_expression(ExpressionId value, std::string& spelling) const {
    if (value != none && checked_.expressions[value].kind == ExpressionKind::Constant) {
      spell(checked_.expressions[value].constant(), spelling);
    } else {
      spelling += fmt::format("{},", value);
    }
  }

  /// The line's item of a list of ints.
  ir::Operand look_up(const Constant& column) {
    const ir::Value list = builder_.constant(list_of(int_type, column.items.size()), column);
    const ir::Value item = builder_.temporary(int_type);
    builder_.emit(ir::Op::GetItem, builder_.place(item), builder_.place(list),
                  builder_.compute(ir::Op::SubI32, line_, ir::i32(first_)));
    return item.scalar();
  }

  std::uint32_t write_call(NodeId model, ir::Operand strings, ir::Operand offset) {
    const Node& node = checked_.nodes[model];
    HostArguments arguments(steps_, model, &wait_.frame);
    for (std::size_t input = 0; input < node.inputs.size(); ++input) {
      if (is_in_table(node, input)) {
        Type type = checked_.expressions[node.inputs[input].value].type;
        type.capacity = static_cast<std::uint32_t>(longest_string_);
        const ir::Value text = builder_.temporary(type);
        const ir::Operand next = builder_.temporary(int_type).scalar();
        builder_.emit(ir::Op::NextString, builder_.place(text), strings, offset, next);
        offset = next;
        arguments.replace(input, text);
      }
    }
    const std::uint32_t call = arguments.call(wait_.message, steps_.host_answer(), wait_.ticket);
    builder_.program().host_calls[call].line = line_.address();
    return call;
  }

  /// Gives any one of the calls, since they all have the same ticket and triggers.
  std::uint32_t write_calls() {
    const Type type = list_of(string_type(static_cast<std::uint32_t>(longest_string_)),
                              strings_.items.size(), static_cast<std::uint32_t>(string_bytes_));
    const ir::Operand strings = builder_.place(builder_.constant(type, strings_));
    const ir::Operand offset = look_up(offsets_);
    const ir::Operand style = models_.size() > 1 ? look_up(styles_) : ir::i32(0);
    std::uint32_t call = none;
    std::vector<Choice> choices;
    choices.reserve(models_.size());
    for (const NodeId model : models_) {
      choices.push_back({static_cast<std::int32_t>(choices.size()),
                         lowering_.block([&] { call = write_call(model, strings, offset); })});
    }
    const ir::BlockId last = choices.back().target;
    dispatch(builder_, style, std::move(choices), last);
    return call;
  }

  void write_ending(ir::BlockId begins) {
    builder_.jump_if(lowering_.equals(steps_.host_answer(), schema::answer_stop),
                     lowering_.block([&] {
                       builder_.exit(ir::ExitKind::Abandon, {}, {steps_.departures.stop});
                     }));
    std::vector<Choice> endings;
    for (std::size_t index = 0; index < group_.endings.size(); ++index) {
      if (group_.endings[index] != none) {
        endings.push_back({first_ + static_cast<std::int32_t>(index), group_.endings[index]});
      }
    }
    dispatch(builder_, line_, std::move(endings), lowering_.block([&] {
      builder_.emit(ir::Op::AddI32, line_, line_, ir::i32(1));
      builder_.jump(begins);
    }));
  }

  /// Each graph has its own listeners for ticks. The one resume serves them all, and what follows
  /// it in a graph that is detoured to does no harm in any other.
  void add_listeners() {
    const ir::BlockId update = wait_.write_update();
    NodeId resumed = group_.nodes.front();
    GraphId last_graph = none;
    for (const NodeId id : group_.nodes) {
      const GraphId graph = checked_.nodes[id].graph;
      if (std::exchange(last_graph, graph) != graph) {
        steps_.listeners.updates.push_back({id, strand_, wait_.position, update});
        resumed = checked_.graphs[graph].is_detoured_to ? id : resumed;
      }
    }
    steps_.listeners.resumes.push_back({resumed, strand_, wait_.position, wait_.write_resume()});
  }

  Steps& steps_;
  Lowering& lowering_;
  ir::Builder& builder_;
  const CheckedProgram& checked_;
  const Lines::Group& group_;
  StrandId strand_;
  /// The number of the group's first line.
  std::int32_t first_;
  HostWait wait_;
  ir::Operand line_;

  /// The strings of all lines, and for each line, where its own begin and its style.
  Constant strings_;
  Constant offsets_;
  Constant styles_;
  std::size_t string_bytes_ = 0;
  std::size_t longest_string_ = 0;
  std::unordered_map<std::string, std::size_t> style_numbers_;
  /// For each style, the first node that has it.
  std::vector<NodeId> models_;
};

}  // namespace

void Lines::plan(Steps& steps) {
  const CheckedProgram& checked = steps.lowering.checked;
  if (checked.system.topology != Topology::Flow || checked.nodes.size() < fewest_lines) {
    return;
  }
  const std::vector<bool> is_in_loop = find_nodes_in_loops(checked);
  std::map<std::pair<CursorId, std::uint32_t>, std::vector<NodeId>> alike;
  for (NodeId id = 0; id < checked.nodes.size(); ++id) {
    if (!is_in_loop[id] && is_plain(steps, id)) {
      const Node& node = checked.nodes[id];
      const CursorId cursor = steps.plan.strands[steps.plan.node_strands[id]].cursor;
      std::vector<NodeId>& nodes = alike[{cursor, node.node_type}];
      // Each of its inputs may be an item of one list.
      if ((nodes.size() + 1) * node.inputs.size() <= limits::capacity) {
        nodes.push_back(id);
      }
    }
  }
  numbers_.assign(checked.nodes.size(), none);
  groups_of_nodes_.assign(checked.nodes.size(), none);
  std::uint32_t count = 0;
  for (auto& [kind, nodes] : alike) {
    if (nodes.size() < fewest_lines) {
      continue;
    }
    for (const NodeId id : nodes) {
      numbers_[id] = count++;
      groups_of_nodes_[id] = static_cast<std::uint32_t>(groups_.size());
    }
    std::vector<ir::BlockId> endings(nodes.size(), steps.lowering.returns);
    groups_.push_back({std::move(nodes), steps.lowering.new_scratch_int(),
                       steps.builder.new_block(), std::move(endings)});
  }
}

/// A trace tells of each start, which takes code of each line's own.
bool Lines::leads_to_next_line(const Steps& steps, const FlowNode& self) const {
  const CheckedProgram& checked = steps.lowering.checked;
  const std::vector<Step>& after = checked.step_lists[self.node.triggers.front().steps].steps;
  if (after.empty() || after.front().kind != StepKind::Inline || steps.lowering.trace.is_on()) {
    return false;
  }
  const NodeId next = after.front().node;
  return groups_of_nodes_[next] == groups_of_nodes_[self.id] &&
         numbers_[next] == numbers_[self.id] + 1 && checked.nodes[next].when == none &&
         !checked.nodes[next].once;
}

void Lines::start(Steps& steps, const FlowNode& self) {
  Group& group = groups_[groups_of_nodes_[self.id]];
  const ir::BlockId done = steps.firing(self, self.node.triggers.front().steps);
  group.endings[numbers_[self.id] - numbers_[group.nodes.front()]] =
      leads_to_next_line(steps, self) ? none : done;
  steps.lowering.set(group.next, static_cast<std::int32_t>(numbers_[self.id]));
  steps.builder.jump(group.start);
}

void Lines::finish(Steps& steps) {
  // The shared code is no more one line's than another's.
  steps.builder.set_site(none);
  for (const Group& group : groups_) {
    GroupWriter(steps, group).write();
  }
}

}  // namespace gsg::compiler::flow
