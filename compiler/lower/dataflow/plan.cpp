#include "compiler/lower/dataflow/plan.hpp"

#include <algorithm>
#include <utility>

#include "compiler/lower/data/sharing.hpp"

namespace gsg::compiler::dataflow {
namespace {

bool is_costly_call(const Expression& expression) {
  return expression.kind == ExpressionKind::Call || expression.kind == ExpressionKind::Each;
}

class JobPlanner {
 public:
  JobPlanner(const CheckedProgram& checked, const Graph& graph)
      : checked_(&checked),
        graph_(&graph),
        is_needed_(checked.expressions.size()),
        sources_(checked.expressions.size(), none),
        jobs_(checked.expressions.size(), none) {
    plan_.is_live.resize(checked.expressions.size());
  }

  DataflowPlan run() && {
    find_live();
    number_sources();
    for (ExpressionId id = 0; id < plan_.is_live.size(); ++id) {
      if (plan_.is_live[id]) {
        plan_expression(id);
      }
    }
    for (std::uint32_t i = 0; i < graph_->outputs.size(); ++i) {
      add_sink(JobKind::Output, graph_->outputs[i].value, i);
    }
    for (std::uint32_t i = 0; i < plan_.previous.size(); ++i) {
      add_sink(JobKind::Feedback, fed_back(checked_->expressions[plan_.previous[i]]), i);
    }
    return std::move(plan_);
  }

 private:
  struct Read {
    ExpressionId expression = none;
    bool is_certain = true;
  };

  ExpressionId fed_back(const Expression& previous) const {
    return find_input(checked_->nodes[previous.index].inputs, "Value");
  }

  /// Finds what the graph may read, and what every evaluation from scratch does read.
  void find_live() {
    std::vector<Read> reads;
    reads.reserve(graph_->effects.size() + graph_->outputs.size());
    for (const ExpressionId effect : graph_->effects) {
      reads.push_back({effect});
    }
    for (const Output& output : graph_->outputs) {
      reads.push_back({output.value});
    }
    while (!reads.empty()) {
      const auto [id, is_certain] = reads.back();
      reads.pop_back();
      if (is_certain ? is_needed_[id] : plan_.is_live[id]) {
        continue;
      }
      const Expression& expression = checked_->expressions[id];
      if (expression.kind == ExpressionKind::Previous && !plan_.is_live[id]) {
        plan_.previous.push_back(id);
        reads.push_back({fed_back(expression)});
      }
      plan_.is_live[id] = true;
      is_needed_[id] = is_certain;
      for (std::size_t i = 0; i < expression.operands.size(); ++i) {
        reads.push_back({expression.operands[i], is_certain && !data::reads_lazily(expression, i)});
      }
    }
    std::ranges::sort(plan_.previous);
  }

  void number_sources() {
    plan_.first_previous = static_cast<SourceId>(checked_->variables.size());
    plan_.clock = plan_.first_previous;
    for (const ExpressionId previous : plan_.previous) {
      sources_[previous] = plan_.clock++;
    }
    for (std::uint32_t i = 0; i < graph_->effects.size(); ++i) {
      sources_[graph_->effects[i]] = plan_.source_of_effect(i);
    }
  }

  void plan_expression(ExpressionId id) {
    const Expression& expression = checked_->expressions[id];
    const bool is_host_call = expression.kind == ExpressionKind::HostCall ||
                              expression.kind == ExpressionKind::HostOutput;
    if (is_host_call && expression.frame != 0) {
      plan_computation(id);
      return;
    }
    switch (expression.kind) {
      case ExpressionKind::Variable:
        sources_[id] = expression.index;
        break;
      case ExpressionKind::Time:
      case ExpressionKind::DeltaTime:
        sources_[id] = plan_.clock;
        break;
      case ExpressionKind::HostOutput:
        sources_[id] = sources_[expression.operands.front()];
        break;
      case ExpressionKind::HostCall:
      case ExpressionKind::Drawn:
        plan_.jobs.push_back(job_of(id));
        plan_.jobs.back().kind = JobKind::Effect;
        plan_.jobs.back().index = sources_[id] - plan_.source_of_effect(0);
        break;
      default:
        plan_computation(id);
    }
  }

  void plan_computation(ExpressionId id) {
    const Expression& expression = checked_->expressions[id];
    Job job = job_of(id);
    if (expression.kind == ExpressionKind::Previous) {
      job.sources.push_back(sources_[id]);
    }
    const auto is_on_demand = [&](JobId read) {
      return plan_.jobs[read].kind == JobKind::OnDemand;
    };
    const bool may_fault =
        data::faults_by_itself(expression) || std::ranges::any_of(job.operands, is_on_demand);
    if (expression.frame != 0 || (may_fault && !is_needed_[id])) {
      job.kind = JobKind::OnDemand;
    } else if (job.operands.empty() && job.sources.empty() && !is_costly_call(expression)) {
      // A constant is left to its readers, where the optimiser can fold it.
      return;
    }
    jobs_[id] = static_cast<JobId>(plan_.jobs.size());
    plan_.jobs.push_back(std::move(job));
  }

  Job job_of(ExpressionId id) const {
    const Expression& expression = checked_->expressions[id];
    Job job{.expression = id, .cost = data::own_cost(expression)};
    for (const ExpressionId operand : expression.operands) {
      add_read(job, operand);
    }
    return job;
  }

  void add_sink(JobKind kind, ExpressionId value, std::uint32_t index) {
    Job job{.kind = kind, .expression = value, .index = index, .cost = 1};
    add_read(job, value);
    plan_.jobs.push_back(std::move(job));
  }

  void add_read(Job& job, ExpressionId operand) const {
    if (jobs_[operand] != none) {
      job.operands.push_back(jobs_[operand]);
    } else if (sources_[operand] != none) {
      job.sources.push_back(sources_[operand]);
    }
  }

  const CheckedProgram* checked_;
  const Graph* graph_;
  DataflowPlan plan_;
  // Each of these is by expression.
  std::vector<bool> is_needed_;
  std::vector<SourceId> sources_;
  std::vector<JobId> jobs_;
};

}  // namespace

DataflowPlan plan_graph(const CheckedProgram& checked, const Graph& graph) {
  return JobPlanner(checked, graph).run();
}

}  // namespace gsg::compiler::dataflow
