// An inventory of structs with a table and a map, and a loop that calls functions.

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>
#include <vector>

#include "bench/one_script.hpp"

namespace gsg::bench {
namespace language {
namespace {

constexpr int trades = 20'000;

constexpr const char* structs_graph = R"(
system: flow
types: {Stack: {struct: {item: key<items>, count: int, wear: float}}}
tables: {items: {price: int}}
data:
  items: {rope: {price: 3}, sword: {price: 120}, bread: {price: 2}, lamp: {price: 15}}
variables:
  bag: {type: list<Stack>, capacity: 32}
  sold: {type: "map<key<items>, int>"}
  result: 0
nodes:
  start:
    type: OnStart
    Output:
      - type: For
        id: slot
        To: 32
        Body: bag = append(bag, Stack(rows(items)[slot.Index % 4], 1))
      - type: For
        id: trade
        To: 20000
        Body:
          - let at = trade.Index * 7 % 32
          - bag[at].count = (bag[at].count + trade.Index) % 17
          - bag[at].wear += 0.25
          - sold[bag[best(s in bag, s.count)].item] += 1
          - result = (result + sum(s in bag, s.item.price * s.count)) % 1000003
      - result += sold[sword] + int(bag[5].wear * 4)
)";

constexpr const char* structs_script = R"(
local items = {{price = 3}, {price = 120}, {price = 2}, {price = 15}}
local result
function prepare() end
function run()
  local bag, sold, total = {}, {}, 0
  for slot = 0, 31 do bag[#bag + 1] = {item = items[slot % 4 + 1], count = 1, wear = 0.0} end
  for trade = 0, 19999 do
    local stack = bag[trade * 7 % 32 + 1]
    stack.count = (stack.count + trade) % 17
    stack.wear = stack.wear + 0.25
    local most = bag[1]
    for i = 2, #bag do if bag[i].count > most.count then most = bag[i] end end
    sold[most.item] = (sold[most.item] or 0) + 1
    local worth = 0
    for i = 1, #bag do local s = bag[i]; worth = worth + s.item.price * s.count end
    total = (total + worth) % 1000003
  end
  result = total + sold[items[2]] + bag[6].wear * 4
end
function checksum() return result end
)";

double trade_in_cpp() {
  struct Stack {
    int item = 0;
    int count = 1;
    float wear = 0;
  };
  constexpr std::array prices{3, 120, 2, 15};
  std::vector<Stack> bag(32);
  for (int slot = 0; slot < 32; ++slot) {
    bag[slot].item = slot % 4;
  }
  std::unordered_map<int, int> sold;
  int total = 0;
  for (int trade = 0; trade < trades; ++trade) {
    Stack& stack = bag[trade * 7 % 32];
    stack.count = (stack.count + trade) % 17;
    stack.wear += 0.25F;
    ++sold[std::ranges::max_element(bag, {}, &Stack::count)->item];
    int worth = 0;
    for (const Stack& each : bag) {
      worth += prices[each.item] * each.count;
    }
    total = (total + worth) % 1'000'003;
  }
  return total + sold[1] + bag[5].wear * 4.0;
}

constexpr int blows = 200'000;

constexpr const char* calls_graph = R"(
system: flow
variables: {hp: 100, result: 0}
functions:
  damage:
    inputs: {attack: int, armour: int}
    result: attack * 3 - min(armour, attack)
  gcd:
    inputs: {a: int, b: int}
    steps: {type: While, Condition: b != 0, Body: [let rest = a % b, a = b, b = rest]}
    result: a
  hurt:
    inputs: {amount: int}
    steps: [hp -= amount, {type: If, Condition: hp <= 0, IfTrue: [hp += 500, result += 1]}]
nodes:
  start:
    type: OnStart
    Output:
      - type: For
        id: blow
        To: 200000
        Body: hurt(damage(blow.Index % 50, gcd(blow.Index, 36)))
      - result = result * 1000 + hp
)";

constexpr const char* calls_script = R"(
local hp, deaths
local function damage(attack, armour) return attack * 3 - (armour < attack and armour or attack) end
local function gcd(a, b)
  while b ~= 0 do a, b = b, a % b end
  return a
end
local function hurt(amount)
  hp = hp - amount
  if hp <= 0 then hp, deaths = hp + 500, deaths + 1 end
end
function prepare() hp, deaths = 100, 0 end
function run()
  for blow = 0, 199999 do hurt(damage(blow % 50, gcd(blow, 36))) end
end
function checksum() return deaths * 1000 + hp end
)";

int gcd(int a, int b) {
  while (b != 0) {
    a = std::exchange(b, a % b);
  }
  return a;
}

double fight_in_cpp() {
  int hp = 100;
  int deaths = 0;
  for (int blow = 0; blow < blows; ++blow) {
    const int attack = blow % 50;
    hp -= attack * 3 - std::min(gcd(blow, 36), attack);
    if (hp <= 0) {
      hp += 500;
      ++deaths;
    }
  }
  return deaths * 1000 + hp;
}

}  // namespace
}  // namespace language

std::vector<Workload> language_workloads() {
  using namespace language;
  return {{"structs", "trade", trades, 769939,
           contenders_for({.graph = structs_graph, .lua = structs_script, .cpp = trade_in_cpp})},
          {"calls", "pass", blows, 27816120,
           contenders_for({.graph = calls_graph, .lua = calls_script, .cpp = fight_in_cpp})}};
}

}  // namespace gsg::bench
