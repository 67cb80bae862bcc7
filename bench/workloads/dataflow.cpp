// A thousand arithmetic nodes in twenty layers, evaluated after one input changes or after all do.
// The peers recompute everything, as straight-line code.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "bench/batch_trial.hpp"
#include "bench/inputs.hpp"
#include "bench/lua_peers.hpp"

namespace gsg::bench {
namespace dataflow {
namespace {

constexpr int width = 50;
constexpr int depth = 20;
constexpr int evaluations = 4096;

enum class Wiring : std::uint8_t { Modular, Dense };
enum class Change : std::uint8_t { One, All };
enum class Operation : std::uint8_t { Add, Subtract, Scale, Min, Max };

/// It reads its own column of the layer before, and the column `other`.
struct Node {
  Operation operation = Operation::Add;
  int other = 0;
  float factor = 0;
};

using Layer = std::array<Node, width>;
using Values = std::array<float, width>;

/// In the modular graph, all but 3% of the nodes keep to their own group of five columns.
constexpr std::array<Layer, depth> make_layers(Wiring wiring) {
  Generator generator(7);
  std::array<Layer, depth> layers;
  for (Layer& layer : layers) {
    for (int column = 0; column < width; ++column) {
      const int kind = generator.below(100);
      const bool is_local = generator.below(100) >= 3 && wiring == Wiring::Modular;
      const int step = generator.below(49);
      layer[column] = {
          static_cast<Operation>((kind >= 35) + (kind >= 60) + (kind >= 80) + (kind >= 90)),
          is_local ? column / 5 * 5 + (column + 1 + step % 4) % 5 : (column + 1 + step) % width,
          std::array{0.5F, 2.0F, -0.5F}[generator.below(3)]};
    }
  }
  return layers;
}

/// Writes a node, given a format for each operation and the prefix of the layer before.
std::string formula(const Node& node, int column, const std::array<const char*, 5>& formats,
                    const std::string& before) {
  return fmt::format(fmt::runtime(formats[static_cast<std::size_t>(node.operation)]),
                     fmt::arg("a", before + fmt::to_string(column)),
                     fmt::arg("b", before + fmt::to_string(node.other)),
                     fmt::arg("k", node.factor));
}

std::string graph_text(Wiring wiring) {
  std::string text = "system: dataflow\nvariables:\n";
  for (int column = 0; column < width; ++column) {
    text += fmt::format("  v0_{}: {:.2f}\n", column, inputs.samples[column]);
  }
  text += "nodes:\n";
  const auto layers = make_layers(wiring);
  for (int layer = 0; layer < depth; ++layer) {
    for (int column = 0; column < width; ++column) {
      text += fmt::format(
          "  v{}_{}: {{type: Expression, Value: \"{}\"}}\n", layer + 1, column,
          formula(layers[layer][column], column,
                  {"{a} + {b}", "{a} - {b}", "{a} * {k}", "min({a}, {b})", "max({a}, {b})"},
                  fmt::format("v{}_", layer)));
    }
  }
  text += "outputs:\n";
  for (int column = 0; column < width; ++column) {
    text += fmt::format("  out{1}: v{0}_{1}\n", depth, column);
  }
  return text;
}

constexpr const char* script_driver = R"(
local values, outputs, sum
function prepare()
  values, outputs = {{}}, {{}}
  for j = 1, 50 do values[j] = samples[j] end
end
function run()
  local samples, picks, values, outputs = samples, picks, values, outputs
  sum = 0
  for k = 0, 4095 do
    {}
    evaluate(values, outputs)
    sum = sum + outputs[k % 50 + 1]
  end
end
function checksum()
  for j = 1, 50 do sum = sum + outputs[j] end
  return sum
end
)";

/// LuaJIT runs out of spill slots on one long function, so its JIT is given one for each layer.
std::string script_for_the_jit(Wiring wiring) {
  std::string text = "if jit and jit.status() then\nlocal min, max = math.min, math.max\n";
  text += "local layers, buffers = {}, {{}, {}}\n";
  for (const Layer& layer : make_layers(wiring)) {
    text += "layers[#layers + 1] = function(v, after)\n";
    for (int column = 0; column < width; ++column) {
      text += fmt::format("after[{} + 1] = {}\n", column,
                          formula(layer[column], column,
                                  {"v[{a}] + v[{b}]", "v[{a}] - v[{b}]", "v[{a}] * {k}",
                                   "min(v[{a}], v[{b}])", "max(v[{a}], v[{b}])"},
                                  "1 + "));
    }
    text += "end\n";
  }
  return text + R"(
  evaluate = function(values, outputs)
    for layer = 1, #layers do
      local after = layer == #layers and outputs or buffers[layer % 2 + 1]
      layers[layer](values, after)
      values = after
    end
  end
end
)";
}

/// Layers take turns in two sets of locals, which are Lua's registers.
std::string script_text(Wiring wiring, Change change) {
  static_assert(depth % 2 == 0);
  std::string text = "local function evaluate(values, outputs)\n";
  for (int column = 0; column < width; ++column) {
    text += fmt::format("local even{0}, odd{0} = values[{0} + 1], 0\n", column);
  }
  const auto layers = make_layers(wiring);
  for (int layer = 0; layer < depth; ++layer) {
    for (int column = 0; column < width; ++column) {
      text += fmt::format("{}{} = {}\n", layer % 2 == 0 ? "odd" : "even", column,
                          formula(layers[layer][column], column,
                                  {"{a} + {b}", "{a} - {b}", "{a} * {k:.1f}",
                                   "{b} < {a} and {b} or {a}", "{b} > {a} and {b} or {a}"},
                                  layer % 2 == 0 ? "even" : "odd"));
    }
  }
  for (int column = 0; column < width; ++column) {
    text += fmt::format("outputs[{0} + 1] = even{0}\n", column);
  }
  return text + "end\n" + script_for_the_jit(wiring) +
         fmt::format(script_driver,
                     change == Change::One
                         ? "local j = picks[k + 1] + 1; values[j] = (values[j] + 1.25) % 4"
                         : "for j = 0, 49 do values[j + 1] = samples[k + 61 * j + 1] end");
}

Values first_inputs() {
  Values values;
  std::copy_n(inputs.samples.begin(), width, values.begin());
  return values;
}

/// Before each evaluation, gives `write` the inputs that change. Sums one output of each, and all
/// of the last.
template <typename Write, typename Evaluate, typename Read>
double drive(Change change, const Write& write, const Evaluate& evaluate, const Read& read) {
  Values values = first_inputs();
  double sum = 0;
  for (int k = 0; k < evaluations; ++k) {
    if (change == Change::One) {
      float& value = values[inputs.picks[k]];
      value += value >= 2.75F ? 1.25F - 4 : 1.25F;
      write(inputs.picks[k], value);
    } else {
      for (int column = 0; column < width; ++column) {
        write(column, inputs.samples[k + 61 * column]);
      }
    }
    evaluate();
    sum += read(k % width);
  }
  for (int column = 0; column < width; ++column) {
    sum += read(column);
  }
  return sum;
}

class InVm : public GraphTrial {
 public:
  InVm(Wiring wiring, Change change) : GraphTrial(graph_text(wiring), 1), change_(change) {}

  void prepare() override {
    reset_all();
    start_all();
  }

  /// Variables and outputs are numbered as written.
  void run() override {
    sum_ = drive(
        change_, [&](int column, float value) { gsg_set_float(instance(0), column, value); },
        [&] { gsg_evaluate(instance(0)); }, [&](int column) { return output(column); });
  }

  double checksum() override { return sum_; }

 private:
  Change change_;
  double sum_ = 0;
};

/// Each evaluation of Change::All is an instance of its own. All of their outputs are read.
class InBatch : public BatchTrial {
 public:
  InBatch(gsg_simd simd, Wiring wiring) : BatchTrial(graph_text(wiring), evaluations, simd) {}

  /// The first evaluation after starting also moves the instances into columns.
  void prepare() override {
    BatchTrial::prepare();
    require(gsg_batch_evaluate(batch()));
  }

  void run() override {
    for (int column = 0; column < width; ++column) {
      gsg_batch_set(batch(), column, 0, evaluations, GSG_FLOAT,
                    &inputs.samples[column * std::size_t{61}], 0);
    }
    gsg_batch_evaluate(batch());
    for (int column = 0; column < width; ++column) {
      gsg_batch_get_output(batch(), column, 0, evaluations, GSG_FLOAT, outputs_[column].data(), 0,
                           nullptr);
    }
  }

  double checksum() override {
    double sum = 0;
    for (int k = 0; k < evaluations; ++k) {
      sum += outputs_[k % width][k];
    }
    for (const auto& column : outputs_) {
      sum += column.back();
    }
    return sum;
  }

 private:
  std::array<std::array<float, evaluations>, width> outputs_{};
};

/// The nodes are constants here, so the C++ compiler makes straight-line code of them.
template <Wiring Kind>
class InCpp : public Trial {
 public:
  explicit InCpp(Change change) : change_(change) {}

  void prepare() override { inputs_ = first_inputs(); }

  void run() override {
    sum_ = drive(
        change_, [&](int column, float value) { inputs_[column] = value; },
        [&] { evaluate(std::make_index_sequence<depth>()); },
        [&](int column) { return outputs_[column]; });
  }

  double checksum() override { return sum_; }

 private:
  static constexpr std::array<Layer, depth> layers = make_layers(Kind);

  template <Operation Does>
  static float apply(float a, float b, float factor) {
    if constexpr (Does == Operation::Scale) {
      return a * factor;
    } else if constexpr (Does == Operation::Add || Does == Operation::Subtract) {
      return Does == Operation::Add ? a + b : a - b;
    } else {
      return Does == Operation::Min ? std::min(a, b) : std::max(a, b);
    }
  }

  template <std::size_t Row, std::size_t... Columns>
  static Values next_layer(const Values& before, std::index_sequence<Columns...> /*columns*/) {
    return {apply<layers[Row][Columns].operation>(std::get<Columns>(before),
                                                  std::get<layers[Row][Columns].other>(before),
                                                  layers[Row][Columns].factor)...};
  }

  template <std::size_t... Rows>
  [[gnu::noinline, gnu::flatten]] void evaluate(std::index_sequence<Rows...> /*rows*/) {
    Values values = inputs_;
    ((values = next_layer<Rows>(values, std::make_index_sequence<width>())), ...);
    outputs_ = values;
  }

  Change change_;
  Values inputs_{};
  Values outputs_{};
  double sum_ = 0;
};

template <Wiring Kind>
Workload workload(const std::string& name, Change change, double checksum) {
  std::vector<Contender> contenders = {contender<InVm>(vm_name, Kind, change),
                                       contender<InCpp<Kind>>(cpp_name, change)};
  if (change == Change::All) {
    contenders = with_batches<InBatch>(contenders, Kind);
  }
  return {name, "evaluation", evaluations, checksum,
          with_lua_peers(contenders, script_text(Kind, change))};
}

}  // namespace
}  // namespace dataflow

std::vector<Workload> dataflow_workloads() {
  using namespace dataflow;
  return {workload<Wiring::Modular>("dataflow_one", Change::One, -374667.06884765625),
          workload<Wiring::Dense>("dataflow_one_dense", Change::One, 667434.6201171875),
          workload<Wiring::Modular>("dataflow_all", Change::All, -403543.583984375)};
}

}  // namespace gsg::bench
