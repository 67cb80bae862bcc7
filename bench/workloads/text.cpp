// Lines of a combat log, each put together from names and numbers and then searched.

#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <string_view>

#include "bench/inputs.hpp"
#include "bench/one_script.hpp"

namespace gsg::bench {
namespace text {
namespace {

constexpr int tick_count = 200;
constexpr int line_count = tick_count * 100;

constexpr const char* graph_text = R"(
system: flow
variables:
  names:
    type: list<string>
    default: [Mara, Old Tom, Guard captain, Wolf, Innkeeper, Bandit, Sir Aldous, Rat]
  line: {type: string, capacity: 128}
  r: 1
  result: 0
nodes:
  update:
    type: OnUpdate
    Output:
      type: For
      To: 100
      Body:
        - r = (r * 75 + 74) % 65537
        - >-
          line = names[r % 8] + ' hits ' + names[r // 8 % 8] + ' for ' + string(r % 500)
          + ' damage (' + string(r % 100 + 0.25) + '% left)'
        - result = (result + length(line) + index_of(line, 'damage')) % 1000003
)";

constexpr const char* script_text = R"-(
local TICKS = 200
local names = {"Mara", "Old Tom", "Guard captain", "Wolf", "Innkeeper",
  "Bandit", "Sir Aldous", "Rat"}
local floor, find = math.floor, string.find
local R, SUM, LINE
function prepare() R, SUM = 1, 0 end
local function update()
  local r, sum = R, SUM
  for _ = 1, 100 do
    r = (r * 75 + 74) % 65537
    local line = names[r % 8 + 1] .. " hits " .. names[floor(r / 8) % 8 + 1] .. " for " .. r % 500
      .. " damage (" .. (r % 100 + 0.25) .. "% left)"
    LINE = line
    sum = (sum + #line + find(line, "damage", 1, true) - 1) % 1000003
  end
  R, SUM = r, sum
end
function run() for _ = 1, TICKS do update() end end
function checksum() return SUM end
)-";

double write_in_cpp() {
  constexpr std::array<std::string_view, 8> names{"Mara",      "Old Tom", "Guard captain", "Wolf",
                                                  "Innkeeper", "Bandit",  "Sir Aldous",    "Rat"};
  std::array<char, 128> buffer{};
  int random = 1;
  std::size_t sum = 0;
  for (int i = 0; i < line_count; ++i) {
    random = next_random(random);
    const char* end = fmt::format_to(
        buffer.data(), FMT_COMPILE("{} hits {} for {} damage ({}% left)"), names[random % 8],
        names[random / 8 % 8], random % 500, static_cast<float>(random % 100) + 0.25F);
    const std::string_view line(buffer.data(), end - buffer.data());
    sum = (sum + line.size() + line.find("damage")) % 1'000'003;
  }
  return static_cast<double>(sum);
}

}  // namespace
}  // namespace text

std::vector<Workload> text_workloads() {
  using namespace text;
  return {{"text", "line", line_count, 548999,
           contenders_for({graph_text, tick_count, script_text, write_in_cpp})}};
}

}  // namespace gsg::bench
