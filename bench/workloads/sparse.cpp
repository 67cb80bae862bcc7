// A thousand separate chains of a hundred nodes. The graph must find out by itself which chain a
// change reaches; the peers are simply told.

#include <fmt/format.h>

#include <array>

#include "bench/graph_trial.hpp"
#include "bench/inputs.hpp"
#include "bench/lua_peers.hpp"

namespace gsg::bench {
namespace sparse {
namespace {

constexpr int chain_count = 1000;
constexpr int chain_length = 100;
/// Both workloads make the same writes, and differ in how many come before each evaluation.
constexpr int write_count = 32'000;

/// A chain repeats these, which together subtract a quarter.
constexpr std::array links = {"+ 0.25", "* 2.0", "- 1.0", "* 0.5"};

/// Any thousand writes in a row reach every chain.
int chain_of(int write) {
  return write * 617 % chain_count;
}

double expected_checksum() {
  double sum = 0;
  for (int write = 0; write < write_count; ++write) {
    sum += double{inputs.samples[write]} + write - 0.25 * chain_length / links.size();
  }
  return sum;
}

/// The write's number is added so that each one is a change.
float value_of(int write) {
  return inputs.samples[write] + static_cast<float>(write);
}

std::string graph_text() {
  std::string variables;
  std::string nodes;
  std::string outputs;
  for (int chain = 0; chain < chain_count; ++chain) {
    variables += fmt::format("  c{}_0: 0.0\n", chain);
    for (int link = 0; link < chain_length; ++link) {
      nodes += fmt::format("  c{0}_{1}: {{type: Expression, Value: c{0}_{2} {3}}}\n", chain,
                           link + 1, link, links[link % links.size()]);
    }
    outputs += fmt::format("  out{0}: c{0}_{1}\n", chain, chain_length);
  }
  return fmt::format("system: dataflow\nvariables:\n{}nodes:\n{}outputs:\n{}", variables, nodes,
                     outputs);
}

std::string script_text() {
  std::string text = "local function chain(x)\n";
  for (int link = 0; link < chain_length; ++link) {
    text += fmt::format("x = x {}\n", links[link % links.size()]);
  }
  return text + fmt::format(R"(return x end
local sum
function prepare() sum = 0 end
function run()
  for write = 0, {} - 1 do sum = sum + chain(samples[write + 1] + write) end
end
function checksum() return sum end
)",
                            write_count);
}

class InVm : public GraphTrial {
 public:
  explicit InVm(int writes_at_once) : GraphTrial(graph_text(), 1), at_once_(writes_at_once) {}

  void prepare() override {
    reset_all();
    start_all();
    sum_ = 0;
  }

  /// Variables and outputs are numbered as written.
  void run() override {
    for (int first = 0; first < write_count; first += at_once_) {
      for (int write = first; write < first + at_once_; ++write) {
        gsg_set_float(instance(0), chain_of(write), value_of(write));
      }
      gsg_evaluate(instance(0));
      for (int write = first; write < first + at_once_; ++write) {
        sum_ += output(chain_of(write));
      }
    }
  }

  double checksum() override { return sum_; }

 private:
  int at_once_;
  double sum_ = 0;
};

class InCpp : public Trial {
 public:
  void prepare() override { sum_ = 0; }

  void run() override {
    for (int write = 0; write < write_count; ++write) {
      float x = value_of(write);
      for (std::size_t link = 0; link < chain_length; link += links.size()) {
        x = ((x + 0.25F) * 2 - 1) * 0.5F;
      }
      sum_ += x;
    }
  }

  double checksum() override { return sum_; }

 private:
  double sum_ = 0;
};

Workload workload(const std::string& name, int writes_at_once) {
  return {name, "evaluation", static_cast<double>(write_count) / writes_at_once,
          expected_checksum(),
          with_lua_peers({contender<InVm>(vm_name, writes_at_once), contender<InCpp>(cpp_name)},
                         script_text())};
}

}  // namespace
}  // namespace sparse

std::vector<Workload> sparse_workloads() {
  return {sparse::workload("sparse_one", 1), sparse::workload("sparse_all", sparse::chain_count)};
}

}  // namespace gsg::bench
