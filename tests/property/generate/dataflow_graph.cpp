#include <fmt/format.h>

#include <utility>

#include "tests/property/generate/expressions.hpp"
#include "tests/property/generate/graphs.hpp"

namespace gsg::property {
namespace {

class DataflowGraphWriter {
 public:
  DataflowGraphWriter(Dice& dice, const Outline& outline)
      : dice_(dice),
        cargo_(outline.cargo),
        has_formula_(outline.has_formula),
        expressions_(dice, outline) {
    expressions_.offer(Sort::Int, "first($i, $i)");
    expressions_.offer(Sort::Float, "first($f, $f, $f)");
    expressions_.offer(Sort::Bool, "is_empty($i)");
    expressions_.offer(cargo_, fmt::format("first({0}, {0})", any_of_sort(cargo_)));
    expressions_.offer(Sort::Bool, fmt::format("is_empty({})", any_of_sort(cargo_)));
  }

  void write(bool remembers, Yaml& graph) {
    const int previous_count = remembers ? dice_.below(3) : 0;
    for (int i = 0; i < previous_count; ++i) {
      expressions_.offer(Sort::Int, fmt::format("last{}", i));
    }
    const bool remembers_vector = remembers && expressions_.can_fill("$v") && dice_.percent(40);
    if (remembers_vector) {
      expressions_.offer(Sort::Vector, "trail");
    }
    if (remembers && dice_.percent(20)) {
      expressions_.offer(Sort::Float, dice_.pick({"dt", "float(time)"}));
    }
    for (int i = 0, count = dice_.between(2, 12); i < count; ++i) {
      const std::string id = fmt::format("n{}", i);
      if (remembers && dice_.percent(8)) {
        place(id, Yaml::mapping({{"type", "Random"},
                                 {"Key", expressions_.write(Sort::Int)},
                                 {"Min", "0"},
                                 {"Max", dice_.pick({"9", "k + 3"})}}));
        // A node whose value is just this id would be the Random itself, and draw when marked.
        expressions_.offer(Sort::Float, fmt::format("(-{})", id));
      } else {
        add_node(id);
      }
    }
    // Written last, so that they feed back from any node.
    for (int i = 0; i < previous_count; ++i) {
      place(fmt::format("last{}", i), Yaml::mapping({{"type", "Previous"},
                                                     {"Value", expressions_.write(Sort::Int)},
                                                     {"Initial", dice_.pick({"0", "3", "j"})}}));
    }
    if (remembers_vector) {
      place("trail", Yaml::mapping({{"type", "Previous"},
                                    {"Value", expressions_.write(Sort::Vector)},
                                    {"Initial", "v"}}));
    }
    Yaml outputs = Yaml::mapping();
    for (int i = 0, count = dice_.between(1, 4); i < count; ++i) {
      outputs.add(fmt::format("out{}", i), expressions_.write(expressions_.any_sort()));
    }
    graph.add("nodes", nodes_);
    graph.add("outputs", std::move(outputs));
  }

 private:
  void add_node(const std::string& id) {
    const std::string type = has_formula_ && dice_.percent(20)
                                 ? "Formula"
                                 : dice_.pick({"Expression", "Expression", "Gate", "Gate", "Emit",
                                               "Emit", "Meter", "Sense", "Mix", "Hold"});
    Sort sort = type == "Hold" ? cargo_ : Sort::Int;
    Yaml node = Yaml::mapping({{"type", type}});
    if (type == "Gate") {
      node.add("Open", expressions_.write(Sort::Bool));
    }
    if (type == "Expression" || type == "Gate") {
      sort = expressions_.any_sort();
      node.add("Value", expressions_.write(sort));
    } else if (type == "Hold") {
      node.add("Load", expressions_.fill(any_input_of_sort(sort)));
    } else if (type == "Meter") {
      node.add("Level", expressions_.write(Sort::Float));
      node.add("Route", Yaml::list({expressions_.write(sort), expressions_.write(sort)}));
    } else {
      node.add("Amount", expressions_.write(sort));
    }
    if (type == "Mix") {
      node.add("Other", expressions_.write(sort));
    }
    place(id, std::move(node));
    expressions_.offer(sort, id);
    expressions_.offer(sort, id);
  }

  /// Anywhere among the others, so that the written order is not the topological one.
  void place(const std::string& id, Yaml node) {
    node.key = id;
    nodes_.children.insert(nodes_.children.begin() + dice_.below(nodes_.children.size() + 1),
                           std::move(node));
  }

  Dice& dice_;
  Sort cargo_;
  bool has_formula_;
  ExpressionWriter expressions_;
  Yaml nodes_ = Yaml::mapping();
};

}  // namespace

void write_formula(Dice& dice, const Outline& outline, Yaml& graph) {
  ExpressionWriter expressions(dice, outline);
  expressions.add_local(Sort::Int, "Amount");
  graph.add("inputs", Yaml::mapping({{"Amount", "0"}}));
  graph.add("outputs", Yaml::mapping({{"Result", expressions.fill("Amount + $i")}}));
}

void write_dataflow_graph(Dice& dice, const Outline& outline, bool remembers, Yaml& file) {
  DataflowGraphWriter(dice, outline).write(remembers, file);
}

}  // namespace gsg::property
