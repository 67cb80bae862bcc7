// The graphs of milomg's js-reactivity-benchmark, with the results that it publishes.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include "gsg/compiler.hpp"
#include "tests/optimise/started.hpp"

namespace gsg::compiler {
namespace {

using Row = std::vector<std::string>;

/// A graph whose variables are `v0_*`, and whose node `vL_J` is `formula(row L - 1, J)`.
template <typename Formula>
std::vector<std::uint8_t> compile_layers(const std::vector<double>& sources, int layers,
                                         const Formula& formula) {
  std::string text = "system: {id: wide, extends: dataflow, precision: double}\nvariables:\n";
  Row row;
  for (const double source : sources) {
    row.push_back(fmt::format("v0_{}", row.size()));
    text += fmt::format("  {}: {:.1f}\n", row.back(), source);
  }
  text += "nodes:\n";
  for (int layer = 1; layer <= layers; ++layer) {
    Row next;
    for (std::size_t j = 0; j < row.size(); ++j) {
      next.push_back(fmt::format("v{}_{}", layer, j));
      text += fmt::format("  {}: {{type: Expression, Value: {}}}\n", next.back(), formula(row, j));
    }
    row = next;
  }
  text += "outputs:\n";
  for (const std::string& node : row) {
    text += fmt::format("  out_{0}: {0}\n", node);
  }
  const Compilation result =
      compile_file("layers.yaml", {.reader = [&](const std::string&) { return text; }});
  if (!result.succeeded) {
    throw std::runtime_error(render(result.diagnostics.at(0), false));
  }
  return result.bytecode;
}

std::vector<double> outputs_of(const Started& graph) {
  std::vector<double> outputs;
  gsg_value value{};
  for (std::uint32_t i = 0; gsg_get_output(graph.instance(), i, &value) == GSG_OK; ++i) {
    outputs.push_back(*static_cast<const double*>(value.data));
  }
  return outputs;
}

double rectangular_sum(int width, int layers, std::size_t inputs_per_node, int iterations) {
  std::vector<double> sources(width);
  std::iota(sources.begin(), sources.end(), 0);
  const Started graph(compile_layers(sources, layers - 1, [&](const Row& row, std::size_t j) {
    std::string sum = row[j];
    for (std::size_t k = 1; k < inputs_per_node; ++k) {
      sum += " + " + row[(j + k) % row.size()];
    }
    return sum;
  }));
  for (int i = 0; i < iterations; ++i) {
    EXPECT_EQ(gsg_set_double(graph.instance(), i % width, i + i % width), GSG_OK);
    EXPECT_EQ(gsg_evaluate(graph.instance()), GSG_OK);
  }
  const std::vector<double> outputs = outputs_of(graph);
  return std::accumulate(outputs.begin(), outputs.end(), 0.0);
}

TEST(Reactivity, WideAndDense) {
  EXPECT_EQ(rectangular_sum(1000, 5, 25, 3000), 1171484375000);
}

TEST(Reactivity, Deep) {
  EXPECT_EQ(rectangular_sum(5, 500, 3, 500), 3.0239642676898464e241);
}

TEST(Reactivity, Cellx) {
  const Started graph(compile_layers({1, 2, 3, 4}, 1000, [](const Row& row, std::size_t j) {
    return Row{row[1], row[0] + " - " + row[2], row[1] + " + " + row[3], row[2]}[j];
  }));
  EXPECT_EQ(outputs_of(graph), (std::vector<double>{-3, -6, -2, 2}));
  for (std::uint32_t source = 0; source < 4; ++source) {
    ASSERT_EQ(gsg_set_double(graph.instance(), source, 4 - source), GSG_OK);
  }
  ASSERT_EQ(gsg_evaluate(graph.instance()), GSG_OK);
  EXPECT_EQ(outputs_of(graph), (std::vector<double>{-2, -4, 2, 3}));
}

}  // namespace
}  // namespace gsg::compiler
