#include "compiler/lower/copies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "compiler/language/rewriter.hpp"
#include "schema/format/keys.hpp"

namespace gsg::compiler {
namespace {

using Ids = std::vector<std::uint32_t>;

/// All that is within one activation, at any depth.
struct Contents {
  Ids nodes;
  Ids lists;
  Ids variables;
  Ids graphs;
  Ids functions;
  Ids activations;

  void add(const Contents& more) {
    for (const auto part : {&Contents::nodes, &Contents::lists, &Contents::variables,
                            &Contents::graphs, &Contents::functions, &Contents::activations}) {
      (this->*part).insert((this->*part).end(), (more.*part).begin(), (more.*part).end());
    }
  }
};

/// For each activation, what is directly within it.
std::vector<Contents> find_contents(const CheckedProgram& program) {
  std::vector<Contents> contents(program.activations.size());
  for (ActivationId id = 0; id < contents.size(); ++id) {
    contents[id].activations.push_back(id);
    contents[id].lists.push_back(program.activations[id].steps);
  }
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    const Node& node = program.nodes[id];
    if (node.activation == none) {
      continue;
    }
    Contents& within = contents[node.activation];
    within.nodes.push_back(id);
    if (node.activations.empty()) {
      std::ranges::copy(all_triggers(node), std::back_inserter(within.lists));
    }
    if (node.kind == NodeKind::Use) {
      within.graphs.push_back(node.target);
    } else if (node.kind == NodeKind::Function) {
      within.functions.push_back(node.function);
    }
  }
  for (VariableId id = 0; id < program.variables.size(); ++id) {
    if (program.variables[id].activation != none) {
      contents[program.variables[id].activation].variables.push_back(id);
    }
  }
  return contents;
}

/// Appends copies of some entries of a table, and leads from each original to its copy.
class Renumbering {
 public:
  /// The copies keep the order of the originals. `ids` becomes theirs.
  template <typename Entry>
  Renumbering(std::vector<Entry>& table, Ids& ids) {
    std::ranges::sort(ids);
    for (std::uint32_t& id : ids) {
      table.push_back(Entry(table[id]));
      const std::uint32_t original = id;
      id = copies_[original] = static_cast<std::uint32_t>(table.size() - 1);
    }
  }

  /// Changes an id to that of its copy, if it has one, and says whether it did.
  bool operator()(std::uint32_t& id) const {
    const auto copy = copies_.find(id);
    id = copy == copies_.end() ? id : copy->second;
    return copy != copies_.end();
  }

 private:
  std::unordered_map<std::uint32_t, std::uint32_t> copies_;
};

class Copier {
 public:
  Copier(CheckedProgram& program, const Contents& originals)
      : program_(&program),
        copies_(originals),
        nodes_(program.nodes, copies_.nodes),
        lists_(program.step_lists, copies_.lists),
        variables_(program.variables, copies_.variables),
        graphs_(program.graphs, copies_.graphs),
        functions_(program.functions, copies_.functions),
        activations_(program.activations, copies_.activations),
        rewriter_(program, [this](Expression& expression) { return redirect(expression); }) {}

  /// Makes the copies refer to one another.
  const Contents& finish(const std::string& suffix) {
    // A function's result comes before its calls, so those of the callees are rewritten first.
    std::ranges::sort(copies_.functions, {},
                      [&](FunctionId id) { return program_->functions[id].result; });
    for (const FunctionId id : copies_.functions) {
      redirect(program_->functions[id]);
    }
    for (const NodeId id : copies_.nodes) {
      redirect(program_->nodes[id]);
    }
    for (const StepListId id : copies_.lists) {
      redirect(program_->step_lists[id]);
    }
    for (const VariableId id : copies_.variables) {
      nodes_(program_->variables[id].node);
      activations_(program_->variables[id].activation);
    }
    for (const GraphId id : copies_.graphs) {
      nodes_(program_->graphs[id].use);
      std::ranges::for_each(program_->graphs[id].inputs, std::cref(variables_));
    }
    for (const ActivationId id : copies_.activations) {
      redirect(program_->activations[id]);
      program_->activations[id].suffix.insert(0, suffix);
    }
    return copies_;
  }

 private:
  void rewrite(ExpressionId& expression) { expression = rewriter_.rewrite(expression); }

  bool redirect(Expression& expression) const {
    switch (expression.kind) {
      case ExpressionKind::Variable:
        return variables_(expression.index);
      case ExpressionKind::NodeOutput:
      case ExpressionKind::IsRunning:
      case ExpressionKind::HostCall:
        return nodes_(expression.index);
      case ExpressionKind::Call:
        // A call that has effects must have only one reader.
        functions_(expression.index);
        return true;
      default:
        return false;
    }
  }

  void redirect(Function& function) {
    const NodeId count = function.end_of_nodes - function.body;
    nodes_(function.body);
    function.end_of_nodes = function.body + count;
    std::ranges::for_each(function.inputs, std::cref(variables_));
    std::ranges::for_each(function.locals, std::cref(variables_));
    rewrite(function.result);
  }

  void redirect_ports(std::vector<Input>& inputs, std::vector<Trigger>& triggers) {
    for (Input& input : inputs) {
      rewrite(input.value);
    }
    for (Trigger& trigger : triggers) {
      lists_(trigger.steps);
    }
  }

  void redirect(Node& node) {
    graphs_(node.graph);
    graphs_(node.target);
    functions_(node.function);
    lists_(node.parent);
    variables_(node.variable);
    activations_(node.activation);
    std::ranges::for_each(node.activations, std::cref(activations_));
    // A call is lowered from its expression's operands. Its inputs can't be rewritten by
    // themselves, since they may be in the body of a loop.
    if (node.kind == NodeKind::Host && !node.is_flow) {
      return;
    }
    rewrite(node.when);
    redirect_ports(node.inputs, node.triggers);
    for (Output& output : node.outputs) {
      rewrite(output.value);
    }
    for (Item& item : node.items) {
      rewrite(item.when);
      redirect_ports(item.inputs, item.triggers);
    }
  }

  void redirect(StepList& list) {
    nodes_(list.owner);
    for (Step& step : list.steps) {
      nodes_(step.node);
      variables_(step.variable);
      rewrite(step.value);
      rewrite(step.call);
    }
  }

  void redirect(Activation& activation) {
    nodes_(activation.node);
    lists_(activation.steps);
    activations_(activation.outer);
    for (Capture& capture : activation.captures) {
      variables_(capture.variable);
      rewrite(capture.value);
    }
  }

  CheckedProgram* program_;
  Contents copies_;
  Renumbering nodes_;
  Renumbering lists_;
  Renumbering variables_;
  Renumbering graphs_;
  Renumbering functions_;
  Renumbering activations_;
  Rewriter rewriter_;
};

/// Steps that neither wait nor trigger anything have always ended before they are started again.
bool can_overlap(const CheckedProgram& program, const Contents& contents) {
  const auto waits = [&](NodeId id) { return waits_itself(program.nodes[id]); };
  const auto triggers = [&](StepListId list) {
    return std::ranges::any_of(program.step_lists[list].steps, [](const Step& step) {
      return step.kind == StepKind::Pin || step.kind == StepKind::Bare;
    });
  };
  return std::ranges::any_of(contents.nodes, waits) ||
         std::ranges::any_of(contents.lists, triggers);
}

std::size_t depth_of(const CheckedProgram& program, ActivationId id) {
  std::size_t depth = 0;
  for (; id != none; id = program.activations[id].outer) {
    ++depth;
  }
  return depth;
}

/// Adds the copies to the contents.
void copy_activation(CheckedProgram& program, ActivationId id, Contents& contents) {
  for (const NodeId node : contents.nodes) {
    program.nodes[node].original = written_id(program.nodes[node], node);
  }
  const Contents originals = contents;
  for (std::uint32_t number = 2; number <= program.activations[id].most; ++number) {
    // The copy of this activation comes before those of the ones within it.
    const auto copy = static_cast<ActivationId>(program.activations.size());
    const std::string suffix =
        fmt::format("{}{}.{}", schema::copy_sign, depth_of(program, id), number);
    contents.add(Copier(program, originals).finish(suffix));
    Node& node = program.nodes[program.activations[id].node];
    node.activations.push_back(copy);
    node.triggers.push_back({node.triggers.front().name, program.activations[copy].steps});
  }
}

}  // namespace

void copy_parallel_steps(CheckedProgram& program) {
  if (program.activations.empty()) {
    return;
  }
  std::vector<Contents> contents = find_contents(program);
  // The inner ones go first, and are then copied whole with those around them.
  for (auto id = static_cast<ActivationId>(contents.size()); id-- > 0;) {
    if (program.nodes[program.activations[id].node].mode == "parallel" &&
        can_overlap(program, contents[id])) {
      copy_activation(program, id, contents[id]);
    }
    if (const ActivationId outer = program.activations[id].outer; outer != none) {
      contents[outer].add(contents[id]);
    }
  }
}

}  // namespace gsg::compiler
