// A million passes of arithmetic and a branch, with and without a call to the host in each.

#include <fmt/format.h>

#include "bench/graph_trial.hpp"
#include "bench/host_add.hpp"
#include "bench/lua_peers.hpp"

namespace gsg::bench {
namespace loop {
namespace {

constexpr int passes = 1'000'000;

constexpr const char* graph_text = R"(
system:
  id: loop
  extends: flow
  nodes:
    {node}
variables: {{a: 0, s: 0, x: 0.0, y: 0.0}}
nodes:
  start: {{type: OnStart, Output: each}}
  each:
    type: For
    From: 1
    To: {passes} + 1
    Body:
      - a += 3
      - s = a * 5 + each.Index - s
      - y = x * 0.5 + 1.5 - y
      {call}
      - type: If
        Condition: a >= 11
        IfTrue: [a -= 11, x += 2.25]
        IfFalse: x -= 0.75
)";

constexpr const char* script_text = R"(
local result
function prepare() end
function run()
  local host_add = host_add
  local a, s, x, y = 0, 0, 0.0, 0.0
  for i = 1, {passes} do
    a = a + 3
    s = a * 5 + i - s
    y = x * 0.5 + 1.5 - y
    {call}
    if a >= 11 then a = a - 11; x = x + 2.25 else x = x - 0.75 end
  end
  result = s + a + 8 * y + 4 * x
end
function checksum() return result end
)";

class InVm : public GraphTrial {
 public:
  explicit InVm(const std::string& yaml) : GraphTrial(yaml, 1) {}

  void prepare() override { reset_all(); }
  void run() override { start_all(); }
  double checksum() override {
    return number(0, "s") + number(0, "a") + 8 * number(0, "y") + 4 * number(0, "x");
  }
};

template <bool CallsHost>
class InCpp : public Trial {
 public:
  void prepare() override {}

  void run() override {
    int a = 0;
    int s = 0;
    float x = 0;
    float y = 0;
    for (int i = 1; i <= passes; ++i) {
      a += 3;
      s = a * 5 + i - s;
      y = x * 0.5F + 1.5F - y;
      if constexpr (CallsHost) {
        y = host_add(y, x);
      }
      if (a >= 11) {
        a -= 11;
        x += 2.25F;
      } else {
        x -= 0.75F;
      }
    }
    result_ = s + a + 8.0 * y + 4.0 * x;
  }

  double checksum() override { return result_; }

 private:
  double result_ = 0;
};

template <bool CallsHost>
Workload workload(const std::string& name, double checksum) {
  const std::string yaml =
      fmt::format(graph_text, fmt::arg("node", host_add_node), fmt::arg("passes", passes),
                  fmt::arg("call", CallsHost ? "- y = HostAdd(y, x)" : ""));
  const std::string script = fmt::format(script_text, fmt::arg("passes", passes),
                                         fmt::arg("call", CallsHost ? "y = host_add(y, x)" : ""));
  return {name, "pass", passes, checksum,
          with_lua_peers({contender<InVm>(vm_name, yaml), contender<InCpp<CallsHost>>(cpp_name)},
                         script)};
}

}  // namespace
}  // namespace loop

std::vector<Workload> loop_workloads() {
  return {loop::workload<false>("loop", 909118), loop::workload<true>("host_call", 1181830)};
}

}  // namespace gsg::bench
