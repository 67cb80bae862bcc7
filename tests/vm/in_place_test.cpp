// However an assignment changes a list or string, it must not copy it.

#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <tuple>

#include "gsg/disassemble.hpp"
#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

/// Each `list`, `names` and `word` is far larger than anything else here.
std::string graph_with(const std::string& steps, const std::string& more_nodes) {
  return R"yaml(
system: flow
types:
  Bag: {struct: {weight: int, list: {type: list<int>, capacity: 1000, default: [1, 2, 3]}}}
variables:
  list: {type: list<int>, capacity: 1000, default: [1, 2, 3]}
  spots: {type: list<vec2>, capacity: 500, default: [[1, 2]]}
  names: {type: list<string>, capacity: 60, default: [a, b]}
  ages: {type: "map<int, int>", capacity: 500}
  word: {type: string, capacity: 4000, default: ab}
  bag: {type: Bag}
  one: 1
functions:
  pushed:
    inputs: {items: {type: list<int>, capacity: 1000}, item: int}
    result: append(items, item)
  push:
    inputs: {item: int}
    steps: list = append(list, item)
nodes:
  start:
    type: OnStart
    Output: [)yaml" +
         steps + R"yaml(, {type: Log, Message: "{list} {bag.list} {names} {word}"}]
  )yaml" +
         more_nodes + "\n";
}

/// The instructions that copy all of one of those variables to somewhere, or back.
Texts copies_in(const Bytes& bytecode) {
  Texts copies;
  std::istringstream listing(compiler::disassemble(bytecode));
  for (std::string line; std::getline(listing, line);) {
    std::istringstream words(line);
    std::string index;
    std::string opcode;
    std::string target;
    words >> index >> opcode >> target;
    for (const char* name : {"list,", "spots,", "names,", "ages,", "word,", "bag"}) {
      if (opcode == "Copy" && target.starts_with(name)) {
        copies.push_back(line);
      }
    }
  }
  return copies;
}

struct Way {
  std::string steps;
  /// A part of what is logged afterwards.
  std::string result;
  std::string more_nodes;
};

const std::vector<Way> ways = {
    {R"-("list[one] = 9")-", "[1, 9, 3] [1"},
    {R"-("list[one] += 9")-", "[1, 11, 3] [1"},
    {R"-({type: Log, Message: hi}, "list[one] = 9")-", "[1, 9, 3] [1"},
    {R"-({type: For, id: each, To: 1, Body: one = 1}, "list = append(list, 9)")-",
     "[1, 2, 3, 9] [1"},
    {R"-("list = set_item(list, one, 9)")-", "[1, 9, 3] [1"},
    {R"-("list = append(list, length(list))")-", "[1, 2, 3, 3] [1"},
    {R"-("list = insert(list, one, list[2])")-", "[1, 3, 2, 3] [1"},
    {R"-("list = remove_at(list, one)")-", "[1, 3] [1"},
    {R"-("list = remove(list, 2)")-", "[1, 3] [1"},
    {R"-("list = slice(list, one, 1)")-", "[2] [1"},
    {R"-("list = append(remove_at(list, 0), length(list))")-", "[2, 3, 3] [1"},
    {R"-("list = select(one > 0, append(list, 9), list)")-", "[1, 2, 3, 9] [1"},
    {R"-("list = select(one < 0, append(list, 9), remove_at(list, 0))")-", "[2, 3] [1"},
    {R"-("list = pushed(list, 9)")-", "[1, 2, 3, 9] [1"},
    {R"-("push(9)")-", "[1, 2, 3, 9] [1"},
    {R"-({type: SetVariable, Variable: list, Value: "append(list, 9)"})-", "[1, 2, 3, 9] [1"},
    {R"-(list = more)-", "[1, 2, 3, 9] [1", "more: {type: Append, List: list, Item: 9}"},
    {R"-(list = more, list = more)-", "[1, 2, 3, 0, 0] [1",
     R"-(more: {type: Append, List: list, Item: "random_int(0, 1)"})-"},
    {R"-("bag.list = append(bag.list, 9)")-", "] [1, 2, 3, 9] ["},
    {R"-("bag.list = remove(bag.list, 1)")-", "] [2, 3] ["},
    {R"-("bag.list[one] = 9")-", "] [1, 9, 3] ["},
    {R"-({type: Log, Message: hi}, "names[one] = 'c'")-", "[a, c]"},
    {R"-("names = append(names, 'c' + 'd')")-", "[a, b, cd]"},
    {R"-("names = remove(names, 'a')")-", "[b]"},
    {R"-("spots[0].x = 5", "list[0] = int(spots[0].x)")-", "[5, 2, 3] [1"},
    {R"-("ages[7] += 2", "ages[8] = 1", "ages = remove(ages, 8)", "list[0] = length(ages) + ages[7]")-",
     "[3, 2, 3] [1"},
    {R"-(word += word)-", "] abab"},
    {R"-("word = word + '-' + string(one) + word")-", "] ab-1ab"},
};

TEST(InPlace, NoWayOfWritingAnUpdateCopies) {
  for (const Way& way : ways) {
    SCOPED_TRACE(way.steps);
    const Bytes bytecode = compile(graph_with(way.steps, way.more_nodes));
    EXPECT_EQ(copies_in(bytecode), Texts());
    Game game(bytecode);
    EXPECT_EQ(game.start(), GSG_OK);
    const std::string logged = game.heard().back();
    EXPECT_NE(logged.find(way.result), std::string::npos) << logged;
  }
}

TEST(InPlace, TheTestSeesACopy) {
  EXPECT_EQ(copies_in(compile(graph_with("list = bag.list", ""))).size(), 1U);
}

TEST(InPlace, SeveralAppendsFitOrFaultTogether) {
  Game game(R"yaml(
system: flow
variables:
  list: {type: list<int>, capacity: 5}
  word: {type: string, capacity: 5}
events: {grow: {}, spell: {}}
nodes:
  grow: {type: OnEvent, Event: grow, Output: "list = append(append(list, 7), length(list))"}
  spell: {type: OnEvent, Event: spell, Output: "word = word + 'a' + 'b'"}
)yaml");
  for (const auto& [event, variable, expected] :
       {std::tuple("grow", "list", std::string("\7\0\0\0\0\0\0\0\7\0\0\0\2\0\0\0", 16)),
        std::tuple("spell", "word", std::string("abab"))}) {
    ASSERT_EQ(gsg_reset(game.instance(), 0), GSG_OK);
    game.start();
    EXPECT_EQ(game.send(event), GSG_OK);
    EXPECT_EQ(game.send(event), GSG_OK);
    EXPECT_EQ(game.send(event), GSG_ERROR_FAULT);
    gsg_value value{};
    gsg_get(game.instance(), game.variable(variable), &value);
    EXPECT_EQ(std::string(static_cast<const char*>(value.data), value.size), expected);
  }
}

}  // namespace
}  // namespace gsg::vm_tests
