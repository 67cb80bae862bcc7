// Ordinary work with lists: filling, searching and sorting one by hand, and a breadth-first search
// of a grid of 32 by 32 cells.

#include <algorithm>
#include <array>
#include <vector>

#include "bench/inputs.hpp"
#include "bench/one_script.hpp"

namespace gsg::bench {
namespace lists {
namespace {

constexpr int rounds = 40;

constexpr const char* lists_graph = R"-(
system: flow
variables:
  items: {type: list<int>, capacity: 256}
  r: 1
  j: 0
  key: 0
  result: 0
nodes:
  update:
    type: OnUpdate
    Output:
      - items = []
      - type: For
        To: 256
        Body: [r = (r * 75 + 74) % 65537, "items = append(items, r % 1000)"]
      - type: For
        To: 256
        Body:
          - r = (r * 75 + 74) % 65537
          - j = index_of(items, r % 1000)
          - type: If
            Condition: j >= 0
            IfTrue: ["items = remove_at(items, j)", "items = append(items, r % 997)", result += j]
      - type: For
        id: outer
        From: 1
        To: 256
        Body:
          - key = items[outer.Index]
          - j = outer.Index - 1
          - type: While
            Condition: j >= 0 and items[j] > key
            Body: ["items[j + 1] = items[j]", j -= 1]
          - items[j + 1] = key
      - type: ForEach
        id: each
        List: items
        Body: result = (result + each.Item * (each.Index + 1)) % 1000003
)-";

constexpr const char* lists_script = R"(
local TICKS = 40
local remove = table.remove
local R, SUM
function prepare() R, SUM = 1, 0 end
local function update()
  local r, sum, items = R, SUM, {}
  for _ = 1, 256 do r = (r * 75 + 74) % 65537; items[#items + 1] = r % 1000 end
  for _ = 1, 256 do
    r = (r * 75 + 74) % 65537
    local want = r % 1000
    for j = 1, #items do
      if items[j] == want then
        remove(items, j); items[#items + 1] = r % 997; sum = sum + j - 1
        break
      end
    end
  end
  for i = 2, 256 do
    local key, j = items[i], i - 1
    while j >= 1 and items[j] > key do items[j + 1] = items[j]; j = j - 1 end
    items[j + 1] = key
  end
  for i = 1, #items do sum = (sum + items[i] * i) % 1000003 end
  R, SUM = r, sum
end
function run() for _ = 1, TICKS do update() end end
function checksum() return SUM end
)";

void sort_by_insertion(std::vector<int>& items) {
  for (std::size_t i = 1; i < items.size(); ++i) {
    const int key = items[i];
    std::size_t place = i;
    for (; place > 0 && items[place - 1] > key; --place) {
      items[place] = items[place - 1];
    }
    items[place] = key;
  }
}

double shuffle_in_cpp() {
  std::vector<int> items;
  int random = 1;
  int sum = 0;
  for (int round = 0; round < rounds; ++round) {
    items.clear();
    for (int i = 0; i < 256; ++i) {
      random = next_random(random);
      items.push_back(random % 1000);
    }
    for (int i = 0; i < 256; ++i) {
      random = next_random(random);
      if (const auto found = std::ranges::find(items, random % 1000); found != items.end()) {
        sum += static_cast<int>(found - items.begin());
        items.erase(found);
        items.push_back(random % 997);
      }
    }
    sort_by_insertion(items);
    for (int i = 0; i < 256; ++i) {
      sum = (sum + items[i] * (i + 1)) % 1'000'003;
    }
  }
  return sum;
}

constexpr int searches = 100;

constexpr const char* grid_graph = R"-(
system: flow
variables:
  walls: {type: list<bool>, capacity: 1024}
  steps: {type: list<int>, capacity: 1024}
  queue: {type: list<int>, capacity: 1024}
  head: 0
  r: 1
  result: 0
functions:
  visit:
    inputs: {cell: int, distance: int}
    steps:
      type: If
      Condition: not walls[cell] and steps[cell] < 0
      IfTrue: ["steps[cell] = distance", "queue = append(queue, cell)"]
nodes:
  start:
    type: OnStart
    Output:
      type: For
      To: 1024
      Body:
        - r = (r * 75 + 74) % 65537
        - walls = append(walls, r % 5 == 0)
        - steps = append(steps, -1)
  update:
    type: OnUpdate
    Output:
      - {type: For, id: clear, To: 1024, Body: "steps[clear.Index] = -1"}
      - queue = []
      - head = 0
      - r = (r * 75 + 74) % 65537
      - visit(r % 1024, 0)
      - type: While
        Condition: head < length(queue)
        Body:
          - let here = queue[head]
          - let further = steps[here] + 1
          - head += 1
          - result = (result + further) % 1000003
          - {type: If, Condition: here % 32 > 0, IfTrue: "visit(here - 1, further)"}
          - {type: If, Condition: here % 32 < 31, IfTrue: "visit(here + 1, further)"}
          - {type: If, Condition: here >= 32, IfTrue: "visit(here - 32, further)"}
          - {type: If, Condition: here < 992, IfTrue: "visit(here + 32, further)"}
)-";

constexpr const char* grid_script = R"(
local result
function prepare() end
function run()
  local walls, steps, queue, tail, r, sum = {}, {}, {}, 0, 1, 0
  local function visit(cell, distance)
    if not walls[cell] and steps[cell] < 0 then
      tail = tail + 1
      steps[cell], queue[tail] = distance, cell
    end
  end
  for cell = 1, 1024 do r = (r * 75 + 74) % 65537; walls[cell] = r % 5 == 0 end
  for _ = 1, 100 do
    for cell = 1, 1024 do steps[cell] = -1 end
    local head = 0
    tail, r = 0, (r * 75 + 74) % 65537
    visit(r % 1024 + 1, 0)
    while head < tail do
      head = head + 1
      local here = queue[head]
      local further, column = steps[here] + 1, here % 32
      sum = (sum + further) % 1000003
      if column ~= 1 then visit(here - 1, further) end
      if column ~= 0 then visit(here + 1, further) end
      if here > 32 then visit(here - 32, further) end
      if here <= 992 then visit(here + 32, further) end
    end
  end
  result = sum
end
function checksum() return result end
)";

struct Grid {
  static constexpr int width = 32;
  static constexpr int cells = width * width;

  std::array<bool, cells> walls{};
  std::array<int, cells> steps{};
  std::array<int, cells> queue{};
  int tail = 0;

  void visit(int cell, int distance) {
    if (!walls[cell] && steps[cell] < 0) {
      steps[cell] = distance;
      queue[tail++] = cell;
    }
  }

  int search_from(int start, int sum) {
    steps.fill(-1);
    tail = 0;
    visit(start, 0);
    for (int head = 0; head < tail; ++head) {
      const int here = queue[head];
      const int further = steps[here] + 1;
      sum = (sum + further) % 1'000'003;
      if (here % width > 0) {
        visit(here - 1, further);
      }
      if (here % width < width - 1) {
        visit(here + 1, further);
      }
      if (here >= width) {
        visit(here - width, further);
      }
      if (here < cells - width) {
        visit(here + width, further);
      }
    }
    return sum;
  }
};

double search_in_cpp() {
  Grid grid;
  int random = 1;
  for (bool& wall : grid.walls) {
    random = next_random(random);
    wall = random % 5 == 0;
  }
  int sum = 0;
  for (int search = 0; search < searches; ++search) {
    random = next_random(random);
    sum = grid.search_from(random % Grid::cells, sum);
  }
  return sum;
}

}  // namespace
}  // namespace lists

std::vector<Workload> lists_workloads() {
  using namespace lists;
  return {{"lists", "round", rounds, 499785,
           contenders_for({lists_graph, rounds, lists_script, shuffle_in_cpp})},
          {"grid", "search", searches, 662133,
           contenders_for({grid_graph, searches, grid_script, search_in_cpp})}};
}

}  // namespace gsg::bench
