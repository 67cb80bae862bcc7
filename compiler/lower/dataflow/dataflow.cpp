#include "compiler/lower/dataflow/dataflow.hpp"

#include <array>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/lower/data/emptiness.hpp"
#include "compiler/lower/data/evaluator.hpp"
#include "compiler/lower/dataflow/clusters.hpp"
#include "compiler/lower/dataflow/effect.hpp"
#include "compiler/lower/dataflow/flags.hpp"
#include "compiler/lower/dataflow/markables.hpp"
#include "compiler/lower/dataflow/plan.hpp"

namespace gsg::compiler {
namespace dataflow {
namespace {

/// Every job but those on demand is done before its readers, so only the rest can be shared.
std::vector<data::ExpressionFacts> analyse_plan(const CheckedProgram& checked,
                                                const DataflowPlan& plan) {
  std::vector<bool> given(checked.expressions.size());
  std::vector<ExpressionId> roots;
  for (const Job& job : plan.jobs) {
    if (job.kind == JobKind::Compute || job.kind == JobKind::Effect) {
      const std::vector<ExpressionId>& operands = checked.expressions[job.expression].operands;
      given[job.expression] = true;
      roots.insert(roots.end(), operands.begin(), operands.end());
    } else if (job.kind != JobKind::OnDemand) {
      roots.push_back(job.expression);
    }
  }
  return data::analyse_sharing(checked, roots, given);
}

/// By job: whether another cluster reads it, or something that may be a routine.
std::vector<bool> find_cached_jobs(const CheckedProgram& checked, const DataflowPlan& plan,
                                   const Clustering& clustering) {
  std::vector<bool> is_cached(plan.jobs.size());
  for (JobId id = 0; id < plan.jobs.size(); ++id) {
    for (const JobId operand : plan.jobs[id].operands) {
      if (plan.jobs[id].kind == JobKind::OnDemand ||
          checked.expressions[plan.jobs[id].expression].kind == ExpressionKind::Each ||
          clustering.cluster_of_job[operand] != clustering.cluster_of_job[id]) {
        is_cached[operand] = true;
      }
    }
  }
  return is_cached;
}

/// A Previous node's fields, and a cache of what it is to remember when this evaluation ends.
struct Feedback {
  ir::Value remembered;
  ir::Value next;
};

class GraphLowering {
 public:
  GraphLowering(const CheckedProgram& checked, GraphId graph, ir::Builder& builder,
                Storage& storage, Tracer& trace)
      : checked_(&checked),
        graph_(graph),
        builder_(&builder),
        storage_(&storage),
        trace_(&trace),
        plan_(plan_graph(checked, checked.graphs[graph])),
        clustering_(find_clusters(plan_)),
        is_cached_(find_cached_jobs(checked, plan_, clustering_)),
        evaluator_(checked, builder, storage, trace, analyse_plan(checked, plan_)),
        dirty_(builder, clustering_.clusters.size(), Flags::Initially::Set),
        fed_back_(builder, plan_.previous.size(), Flags::Initially::Clear) {}

  DataflowRoutines run() {
    find_readers_of_sources();
    add_effects();
    add_feedback();
    add_outputs();
    DataflowRoutines routines;
    routines.evaluate = lower_evaluate();
    routines.start = lower_start(routines.evaluate);
    routines.stop = lower_stop();
    add_markables(*checked_, graph_, plan_, *builder_, [this](std::uint32_t effect) {
      effects_[effect].force();
      dirty_.set(std::array{cluster_of_effect_[effect]});
    });
    evaluator_.finish();
    return routines;
  }

 private:
  const Graph& graph() const { return checked_->graphs[graph_]; }

  void find_readers_of_sources() {
    cluster_of_effect_.resize(graph().effects.size());
    readers_.resize(plan_.clock + 1 + graph().effects.size());
    for (ClusterId cluster = 0; cluster < clustering_.clusters.size(); ++cluster) {
      for (const JobId id : clustering_.clusters[cluster].jobs) {
        const Job& job = plan_.jobs[id];
        for (const SourceId source : job.sources) {
          readers_[source].push_back(cluster);
        }
        if (job.kind == JobKind::Effect) {
          cluster_of_effect_[job.index] = cluster;
        }
      }
    }
    for (VariableId variable = 0; variable < plan_.first_previous; ++variable) {
      if (std::vector<ir::DirtyBits>* dirties = storage_->dirties_of(variable)) {
        for (const ir::DirtyBits& bits : dirty_.masks(readers_[variable])) {
          dirties->push_back(bits);
        }
      }
    }
  }

  void add_effects() {
    std::unordered_map<ExpressionId, std::size_t> positions;
    for (const ExpressionId id : graph().effects) {
      positions[id] = effects_.size();
      effects_.emplace_back(*checked_, id, evaluator_, *builder_, *storage_);
      if (checked_->expressions[id].kind == ExpressionKind::Drawn) {
        evaluator_.bind(id, effects_.back().result(0));
      }
    }
    for (ExpressionId id = 0; id < plan_.is_live.size(); ++id) {
      const Expression& output = checked_->expressions[id];
      if (plan_.is_live[id] && output.kind == ExpressionKind::HostOutput && output.frame == 0) {
        evaluator_.bind(id, effects_[positions.at(output.operands.front())].result(output.port));
      }
    }
  }

  void add_feedback() {
    for (const ExpressionId id : plan_.previous) {
      const Expression& previous = checked_->expressions[id];
      ir::Value remembered =
          storage_->node_field(previous.index, "Result", ir::Role::Memory, previous.type);
      remembered.present =
          storage_->node_field(previous.index, "#remembers", ir::Role::Memory, bool_type).scalar();
      evaluator_.bind_memory(id, remembered);
      feedback_.push_back({remembered, data::allocate_value(*builder_, ir::Lifetime::Scratch,
                                                            previous.type, false)});
    }
  }

  ir::BlockId begin_routine() {
    const ir::BlockId entry = builder_->new_block();
    builder_->continue_in(entry);
    builder_->set_site(none);
    return entry;
  }

  ir::BlockId lower_evaluate() {
    const ir::BlockId entry = begin_routine();
    if (evaluator_.needs_epochs()) {
      evaluator_.begin_epoch(0);
    }
    dirty_.set(readers_[plan_.clock]);
    dirty_.sweep([this](ClusterId cluster) { lower_cluster(clustering_.clusters[cluster]); });
    fed_back_.sweep([this](std::uint32_t previous) { advance_previous(previous); });
    return entry;
  }

  void add_outputs() {
    const std::string prefix = graph().name.empty() ? "" : graph().name + ":";
    ir::Program& program = builder_->program();
    const auto add_field = [&](const std::string& key, const Type& type) {
      const std::string was = graph().was.empty() ? "" : graph().was + ":" + key;
      return builder_->add_field({.key = prefix + key,
                                  .was = was,
                                  .owner = {graph().element, key, ir::Role::Cache},
                                  .type = type},
                                 default_value(type));
    };
    for (const Output& output : graph().outputs) {
      ir::HostOutput entry{output.name, graph_, add_field(output.name + "#output", output.type)};
      outputs_.push_back(ir::Builder::at(program.fields[entry.field].address, output.type));
      if (evaluator_.facts(output.value).may_be_empty) {
        entry.present = add_field(output.name + "#present", bool_type);
        outputs_.back().present = ir::slot(program.fields[entry.present].address);
      }
      program.outputs.push_back(entry);
    }
  }

  void lower_cluster(const Cluster& cluster) {
    evaluator_.forget_values();
    for (const JobId job : cluster.jobs) {
      lower_job(job);
    }
    dirty_.set(cluster.readers);
  }

  void lower_job(JobId id) {
    const Job& job = plan_.jobs[id];
    switch (job.kind) {
      case JobKind::Compute:
        compute(job.expression, is_cached_[id]);
        break;
      case JobKind::OnDemand:
        break;
      case JobKind::Effect:
        effects_[job.index].update(
            evaluator_, *trace_, [&] { dirty_.set(readers_[plan_.source_of_effect(job.index)]); });
        break;
      case JobKind::Output:
        builder_->blame(graph().outputs[job.index].name,
                        checked_->expressions[job.expression].span);
        data::store_value(*builder_, outputs_[job.index],
                          data::settle(*builder_, evaluator_.value(job.expression)));
        trace_->write(graph().outputs[job.index].name, outputs_[job.index]);
        break;
      case JobKind::Feedback:
        offer_to_previous(job.index, job.expression);
        break;
    }
  }

  void compute(ExpressionId expression, bool is_cached) {
    builder_->set_site(none);
    const ir::Value value = evaluator_.value(expression);
    if (is_cached) {
      const ir::Value cache = data::allocate_value(*builder_, ir::Lifetime::Lasting, value.type,
                                                   value.present.exists());
      data::store_value(*builder_, cache, value);
      evaluator_.bind(expression, cache);
    }
  }

  /// Later clusters still read what is remembered, so the new value waits until they have run.
  void offer_to_previous(std::uint32_t previous, ExpressionId expression) {
    const Node& node = checked_->nodes[checked_->expressions[plan_.previous[previous]].index];
    builder_->blame(node.name, node.span);
    const ir::Value value = evaluator_.value(expression);
    builder_->when(data::presence_of(value), [&] {
      builder_->store(feedback_[previous].next, value);
      fed_back_.set(std::array{previous});
    });
  }

  void advance_previous(std::uint32_t previous) {
    const auto& [remembered, next] = feedback_[previous];
    const ir::BlockId after = builder_->new_block();
    const ir::Operand same = builder_->same(remembered, next);
    builder_->jump_if(builder_->compute(ir::Op::AndI32, remembered.present, same), after);
    data::store_value(*builder_, remembered, next);
    dirty_.set(readers_[plan_.first_previous + previous]);
    builder_->fall_into(after);
  }

  ir::BlockId lower_start(ir::BlockId evaluate) {
    const ir::BlockId entry = begin_routine();
    dirty_.set_all();
    for (const Effect& effect : effects_) {
      effect.force();
    }
    for (const Feedback& previous : feedback_) {
      const ir::Value nothing = data::empty_value(*builder_, previous.remembered.type);
      data::store_value(*builder_, previous.remembered, nothing);
    }
    builder_->jump(evaluate);
    return entry;
  }

  ir::BlockId lower_stop() {
    const ir::BlockId entry = begin_routine();
    for (const Effect& effect : effects_) {
      effect.stop();
    }
    return entry;
  }

  const CheckedProgram* checked_;
  GraphId graph_;
  ir::Builder* builder_;
  Storage* storage_;
  Tracer* trace_;
  DataflowPlan plan_;
  Clustering clustering_;
  std::vector<bool> is_cached_;
  data::Evaluator evaluator_;
  /// By cluster. All are set in a new instance, which is what makes its caches valid after a load.
  Flags dirty_;
  /// By Previous node: it has been offered a value during this evaluation.
  Flags fed_back_;
  /// By source: the clusters that read it directly, in order.
  std::vector<std::vector<ClusterId>> readers_;
  std::vector<Effect> effects_;
  std::vector<ClusterId> cluster_of_effect_;
  std::vector<Feedback> feedback_;
  std::vector<ir::Value> outputs_;
};

}  // namespace
}  // namespace dataflow

DataflowRoutines lower_dataflow(const CheckedProgram& checked, GraphId graph, ir::Builder& builder,
                                Storage& storage, Tracer& trace) {
  return dataflow::GraphLowering(checked, graph, builder, storage, trace).run();
}

}  // namespace gsg::compiler
