#include <fmt/format.h>

#include <utility>

#include "tests/property/generate/graphs.hpp"
#include "tests/property/generate/steps.hpp"

namespace gsg::property {
namespace {

class FlowGraphWriter {
 public:
  FlowGraphWriter(Dice& dice, const Outline& outline)
      : dice_(dice),
        cargo_(outline.cargo),
        expressions_(dice, outline),
        steps_(dice, expressions_, outline) {
    expressions_.offer(Sort::Int, "Sense($i)");
    expressions_.offer(Sort::Int, "Mix($i, $i)");
    expressions_.offer(Sort::Float, dice.pick({"dt", "float(time)"}));
    if (dice.percent(30)) {
      expressions_.offer(Sort::Int, "random_int(0, 4)");
      expressions_.offer(Sort::IntList, "shuffle($l)");
    }
    if (dice.percent(15)) {
      expressions_.take_risks();
    }
  }

  Yaml main_graph() {
    add_nodes(dice_.between(0, 3), dice_.between(1, 4));
    if (dice_.percent(20)) {
      nodes_.add("ending",
                 Yaml::mapping({{"type", "OnStop"}, {"Output", steps_.steps({1, false})}}));
    }
    steps_.connect(nodes_);
    return nodes_;
  }

  void write_part(Yaml& graph) {
    expressions_.offer(Sort::Int, "Amount");
    expressions_.offer(Sort::Int, "own");
    steps_.allow({"Return", 3, false, {"Input"}, {{"Trigger?", "Done|Lost|Failed"}}});
    // Without listeners, the graph may run out of things to do before it reaches a Return.
    const bool listens = dice_.percent(40);
    add_nodes(listens ? dice_.between(0, 1) : 0, listens ? dice_.between(0, 2) : 0);
    Yaml last_steps =
        Yaml::list({"own += Amount",
                    Yaml::mapping({{"type", "Wait"}, {"Duration", expressions_.duration()}})});
    if (listens || dice_.percent(20)) {
      last_steps.append(Yaml::mapping({{"type", "Return"}}));
    }
    nodes_.add("finish", Yaml::mapping({{"type", "OnStart"}, {"Output", last_steps}}));
    steps_.connect(nodes_);
    graph.add("inputs", Yaml::mapping({{"Amount", "0"}}));
    graph.add("exits", Yaml::list({"Lost"}));
    graph.add("nodes", nodes_);
    graph.add("outputs", Yaml::mapping({{"Result", expressions_.write(Sort::Int)}}));
  }

 private:
  void add_nodes(int named_count, int listener_count) {
    steps_.add_data_nodes(nodes_);
    std::vector<Yaml> starts;
    starts.reserve(named_count);
    for (int i = 0; i < named_count; ++i) {
      starts.emplace_back(steps_.add_named_node(nodes_));
    }
    nodes_.add("begin", Yaml::mapping({{"type", "OnStart"}, {"Output", steps_.steps({3})}}));
    for (int i = 0; i < listener_count; ++i) {
      add_listener(fmt::format("on{}", i));
    }
    for (const Yaml& start : starts) {
      const char* event = dice_.pick({"ping", "hit", "press"});
      nodes_.add("to_" + start.text,
                 Yaml::mapping({{"type", "OnEvent"}, {"Event", event}, {"Output", start}}));
    }
  }

  void add_listener(const std::string& id) {
    if (dice_.percent(20)) {
      nodes_.add(
          id, Yaml::mapping({{"type", "OnUpdate"}, {"Output", steps_.steps({1, false, false})}}));
      return;
    }
    const std::string event = dice_.pick({"ping", "hit", "press", "bring"});
    if (event == "hit") {
      expressions_.offer(Sort::Int, id + ".amount");
    } else if (event == "bring") {
      expressions_.offer(cargo_, id + ".load");
    }
    Yaml listener = Yaml::mapping({{"type", "OnEvent"}, {"Event", event}});
    if (event == "hit" && dice_.percent(20)) {
      listener.add("when", expressions_.fill(id + ".amount != $i"));
    }
    steps_.add_retriggered_steps(listener, "Output", {dice_.between(0, 2)});
    nodes_.add(id, std::move(listener));
  }

  Dice& dice_;
  Sort cargo_;
  ExpressionWriter expressions_;
  StepWriter steps_;
  Yaml nodes_ = Yaml::mapping();
};

}  // namespace

void write_part(Dice& dice, Outline outline, Yaml& graph) {
  outline.has_part = outline.has_formula = false;
  write_functions(dice, outline, "g", graph);
  FlowGraphWriter(dice, outline).write_part(graph);
}

void write_flow_graph(Dice& dice, const Outline& outline, Yaml& file) {
  const auto write_nodes = [&] { return FlowGraphWriter(dice, outline).main_graph(); };
  if (outline.graphs.empty() && !outline.has_part) {
    file.add("nodes", write_nodes());
    return;
  }
  Yaml graphs = Yaml::mapping();
  for (const std::string& name : outline.graphs) {
    graphs.add(name, Yaml::mapping({{"nodes", write_nodes()}}));
  }
  if (outline.graphs.empty()) {
    graphs.add("Main", Yaml::mapping({{"nodes", write_nodes()}}));
  }
  if (outline.has_part) {
    Yaml part = Yaml::mapping({{"variables", Yaml::mapping({{"own", "0"}})}});
    write_part(dice, outline, part);
    graphs.add("Part", std::move(part));
  }
  file.add("graphs", std::move(graphs));
}

}  // namespace gsg::property
