// Makes a run of the page's edits at random places in each example, and then takes them back, from
// the last to the first, by the opposite edits. GSG_TRIALS is the length of a run, and GSG_SEED
// picks others.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "gsg/compiler.hpp"
#include "gsg/outline.hpp"
#include "tests/edit/page_requests.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using compiler::Tree;

/// The paths in a graph's outline, as JSON, by the member that holds them, such as "steps".
using OutlinePaths = std::map<std::string, std::vector<std::string>>;

void gather_paths(const Tree& part, const std::string& holder, OutlinePaths& paths) {
  const Tree* role = part.find("role");
  const bool is_drawn_only = role != nullptr && (role->text == "any" || role->text == "function");
  if (part.find("path") != nullptr && holder != "problems" && !is_drawn_only &&
      part.find("span") != nullptr) {
    paths[holder == "children" ? "states" : holder].push_back(as_json(*part.find("path")));
  }
  for (const Tree& item : part.items) {
    gather_paths(item, holder, paths);
  }
  for (const compiler::Entry& entry : part.entries) {
    if (entry.key != "fields" && entry.key != "settings") {
      gather_paths(entry.value, entry.key, paths);
    }
  }
}

OutlinePaths paths_in_outline(const GraphText& graph) {
  const Tree outline =
      tree_of("outline.json", compiler::outline_file(graph.file, reader_of(graph)).json);
  OutlinePaths paths;
  gather_paths(*outline.find("graphs"), "graphs", paths);
  return paths;
}

/// The graphs that have something to edit and no mistake.
std::vector<GraphText> whole_examples() {
  std::vector<GraphText> graphs = graphs_under({"examples"});
  std::erase_if(graphs, [](const GraphText& graph) {
    return tree_of(graph.file, graph.text).find("system") == nullptr || !errors_of(graph).empty();
  });
  return graphs;
}

class RandomDesigner {
 public:
  RandomDesigner(const GraphText& graph, std::uint32_t seed)
      : graph_(graph), random_(seed), paths_(paths_in_outline(graph)) {}

  /// Adds something to the text, after all that is in the same list, so that no path changes. Gives
  /// the paths of what it made.
  std::string add_something(std::string& text) {
    for (;;) {
      const std::string edit = some_addition();
      const EditReply reply = edit.empty() ? EditReply{.refusal = "none"}
                                           : ask_for_edits({graph_.file, text}, "[" + edit + "]");
      EXPECT_EQ(reply.refusal.find("can't be written"), std::string::npos) << edit;
      if (reply.refusal.empty()) {
        text = reply.text;
        return as_json(reply.made);
      }
    }
  }

 private:
  std::string any(const std::string& kind) {
    const std::vector<std::string>& paths = paths_[kind];
    return paths.empty() ? "" : paths[random_() % paths.size()];
  }

  static std::string graph_around(const std::string& path) {
    Tree steps = tree_of("path.json", path);
    steps.items.resize(steps.items.front().text == "graphs" ? 2 : 0);
    return as_json(steps);
  }

  /// Empty if the graph has no place for the kind that came up.
  std::string some_addition() {
    const std::string card = any("cards");
    const std::string state = any("states");
    const std::string trigger = any("triggers");
    const auto edit = [](bool has_place, const std::string& json) { return has_place ? json : ""; };
    switch (random_() % 7) {
      case 0:
        return fmt::format(R"({{"op":"addNode","graph":{},"type":"Add","at":{{"x":1,"y":2}}}})",
                           card.empty() ? "[]" : graph_around(card));
      case 1:
        return edit(
            !trigger.empty(),
            fmt::format(
                R"({{"op":"addStep","to":{{"parent":{}}},"step":{{"kind":"node","type":"Log"}}}})",
                trigger));
      case 2:
        return edit(
            !trigger.empty() && !card.empty(),
            fmt::format(R"({{"op":"wire","from":{{"parent":{}}},"to":{}}})", trigger, card));
      case 3:
        return edit(!state.empty(), fmt::format(R"({{"op":"addTransition","from":{},"to":{}}})",
                                                state, any("states")));
      case 4:
        return edit(
            !state.empty(),
            fmt::format(R"({{"op":"addState","to":{{"parent":{}}},"at":{{"x":3,"y":4}}}})", state));
      case 5:
        return R"({"op":"declare","owner":[],"what":"variable","type":"vec3"})";
      default:
        return card.empty() ? "" : pasting_of(card);
    }
  }

  std::string pasting_of(const std::string& card) const {
    const Tree text{.kind = Tree::Kind::Scalar,
                    .quoted = true,
                    .text = ask_for_copy(graph_, "[" + card + "]").text};
    return fmt::format(R"({{"op":"paste","graph":{},"text":{},"at":{{"x":5,"y":6}}}})",
                       graph_around(card), as_json(text));
  }

  GraphText graph_;
  std::mt19937 random_;
  OutlinePaths paths_;
};

/// The same graph, with each lone step in a list, as a step that comes and goes may leave it.
Tree without_lists_of_one(Tree tree) {
  for (Tree& item : tree.items) {
    item = without_lists_of_one(std::move(item));
  }
  for (compiler::Entry& entry : tree.entries) {
    entry.value = without_lists_of_one(std::move(entry.value));
  }
  std::erase_if(tree.entries, [](const compiler::Entry& entry) {
    return entry.value.is_list() && entry.value.items.empty();
  });
  return tree.items.size() == 1 ? Tree(tree.items.front()) : tree;
}

/// Whether every line is still there, so that no brackets were opened out into lines.
bool only_gained_lines(const std::string& before, const std::string& after) {
  const std::vector<std::string> lines = lines_of(after);
  auto next = lines.begin();
  return std::ranges::all_of(lines_of(before), [&](const std::string& line) {
    next = std::find(next, lines.end(), line);
    return next != lines.end() && ++next <= lines.end();
  });
}

TEST(RandomEdits, DeletingWhatWasAddedGivesTheGraphBack) {
  std::size_t exact_returns = 0;
  for (GraphText graph : whole_examples()) {
    const std::uint32_t seed = seed_for(graph);
    graph.text = seed % 2 == 0 ? with_crlf(graph.text) : graph.text;
    RandomDesigner designer(graph, seed);
    std::vector<std::pair<std::string, std::string>> history;
    std::string text = graph.text;
    for (std::uint32_t count = setting_or("GSG_TRIALS", 3); count > 0; --count) {
      history.emplace_back(text, "");
      history.back().second = designer.add_something(text);
    }
    for (; !history.empty(); history.pop_back()) {
      const auto& [before, made] = history.back();
      const EditReply undone =
          ask_for_edits({graph.file, text}, R"([{"op":"delete","things":)" + made + "}]");
      SCOPED_TRACE(graph.file + ", deleting " + made + " from:\n" + text);
      ASSERT_EQ(undone.refusal, "");
      ASSERT_EQ(canonical(without_lists_of_one(tree_of(graph.file, undone.text))),
                canonical(without_lists_of_one(tree_of(graph.file, before))));
      if (only_gained_lines(before, text) || lines_of(before).size() == lines_of(text).size()) {
        ASSERT_EQ(undone.text, before);
        ++exact_returns;
      }
      text = before;
    }
  }
  EXPECT_GT(exact_returns, 50U);
}

TEST(EditorBlock, MovesNoLineAndLeavesTheBytecodeAsItWas) {
  for (const GraphText& graph : whole_examples()) {
    OutlinePaths paths = paths_in_outline(graph);
    std::vector<std::string> things = paths["cards"];
    things.insert(things.end(), paths["states"].begin(), paths["states"].end());
    std::vector<std::string> cards;
    cards.reserve(things.size());
    for (const std::string& thing : things) {
      cards.push_back(
          fmt::format(R"({{"thing":{},"at":{{"x":{},"y":-8.4}}}})", thing, cards.size()));
    }
    const GraphText placed{
        graph.file,
        ask_for_edits(
            graph,
            fmt::format(
                R"([{{"op":"place","cards":[{}]}},{{"op":"fold","things":[{}],"folded":true}}])",
                fmt::join(cards, ","), fmt::join(things, ",")))
            .text};
    EXPECT_TRUE(placed.text.starts_with(graph.text + (things.empty() ? "" : "\neditor:\n")))
        << placed.text;
    EXPECT_EQ(compiler::compile_file(graph.file, {.reader = reader_of(placed)}).bytecode,
              compiler::compile_file(graph.file).bytecode)
        << graph.file;
  }
}

}  // namespace
}  // namespace gsg::testing
