#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "compiler/import/yarn/built_ins.hpp"
#include "compiler/import/yarn/scanner.hpp"
#include "compiler/import/yarn/translation.hpp"

namespace gsg::compiler::import::yarn {
namespace {

struct Steps {
  StepList list;
  /// Nothing after them can run, and the checker refuses steps there.
  bool leaves = false;
};

/// The words that `<<set_saliency>>` takes, and the value of the strategy's variable for each.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> strategies{{
    {"first", "first"},
    {"random", "random"},
    {"best", "best"},
    {"best_least_recent", "best_least_recently_seen"},
    {"best_least_recently_seen", "best_least_recently_seen"},
    {"random_best_least_recent", "random_best_least_recently_seen"},
    {"random_best_least_recently_seen", "random_best_least_recently_seen"},
}};

/// What follows the first word of a command that begins with that word; otherwise nothing.
std::optional<std::string_view> after_word(const Statement& command, std::string_view word) {
  const std::string_view words = command.line.text.front().text;
  const bool begins_so = words.starts_with(word) && words.size() > word.size() &&
                         blanks.find(words[word.size()]) != std::string_view::npos;
  return begins_so ? std::optional(trimmed(words.substr(word.size()))) : std::nullopt;
}

/// One line of Yarn can become an item and a node, which a refused load names apart, as in
/// `Inn:begin.Output[2].Cases[0]@9a2f`. This gives the names that are of places of one kind.
std::vector<std::string> places_among(std::vector<std::string> names, bool of_items) {
  std::erase_if(names, [&](const std::string& name) {
    const std::string_view last = std::string_view(name).substr(name.rfind('.') + 1);
    const bool is_item = last.starts_with("Cases[") || last.starts_with("Options[");
    return !is_place(name) || is_item != of_items;
  });
  return names;
}

class StepWriter {
 public:
  explicit StepWriter(Translation& translation) : to_(translation) {}

  StepList graph(const Destination& destination) {
    Steps steps =
        destination.is_group ? node_group(destination) : block(destination.nodes[0]->body);
    if (!steps.leaves) {
      steps.list.push_back(node_of_type("Return", destination.name.span));
    }
    return std::move(steps.list);
  }

 private:
  std::string expression(TermId value) { return write_expression(to_, value).text; }
  Span span_of(TermId value) const { return to_.story.terms[value].span; }

  Steps block(const std::vector<Statement>& statements) {
    Steps steps;
    for (auto next = statements.begin(); next != statements.end() && !steps.leaves; ++next) {
      add_statement(*next, steps);
    }
    return steps;
  }

  void add_statement(const Statement& statement, Steps& steps) {
    switch (statement.kind) {
      case StatementKind::Line:
        steps.list.push_back(line(statement));
        add_condition(steps.list.back(), statement.condition);
        break;
      case StatementKind::Command:
        return add_command(statement, steps);
      case StatementKind::Set:
        return steps.list.push_back(set(statement));
      case StatementKind::Call:
        return steps.list.push_back(call(statement));
      case StatementKind::Jump:
      case StatementKind::Detour:
        steps.leaves = statement.kind == StatementKind::Jump;
        return steps.list.push_back(departure(statement));
      case StatementKind::Return:
      case StatementKind::Stop:
        steps.leaves = true;
        return steps.list.push_back(node_of_type(
            statement.kind == StatementKind::Stop ? "Stop" : "Return", statement.span));
      case StatementKind::Conditional:
        return add_conditional(statement, steps);
      case StatementKind::Menu:
        return add_menu(statement, steps);
      case StatementKind::LineGroup:
        return add_line_group(statement, steps);
      default:
        break;
    }
  }

  void add_condition(Tree& holder, const Condition& condition) {
    if (condition.test != none) {
      add(holder, "when", plain(expression(condition.test), span_of(condition.test)));
    }
    if (condition.once) {
      add(holder, "once", plain("true", holder.span));
    }
  }

  // Lines and commands.

  /// Adds what lines, options and commands all have.
  void identify(Tree& holder, const Statement& statement) const {
    const bool is_node = holder.find("type") != nullptr;
    std::vector<std::string> earlier_names = statement.earlier_names;
    for (const std::string& other : places_among(earlier_names, is_node)) {
      std::erase(earlier_names, other);
    }
    if (const Written& id = statement.line.id; !id.text.empty()) {
      add(holder, "id", quoted(to_.names.line_ids.at(id.text), id.span));
    }
    add_earlier_names(holder, earlier_names);
    if (!statement.comment.empty()) {
      add(holder, "doc", quoted(statement.comment, statement.span));
    }
  }

  void add_words(Tree& holder, const Line& line) {
    add(holder, "Text", write_text(to_, line.text, TextUse::Line, line.span));
    // A shadow takes the key of its line, and with that its translation and its recording.
    if (const std::string& id = line.shadowed.text; !id.empty()) {
      const std::string key =
          fmt::format("{}.{}.Text", to_.tagged_lines.at(id).graph, to_.names.line_ids.at(id));
      add(holder, "Key", quoted(without_holes(key), line.shadowed.span));
    }
    Tree tags = list(line.span);
    for (const std::string& tag : line.tags) {
      tags.items.push_back(quoted(without_holes(tag), line.span));
    }
    add_unless_empty(holder, "Tags", std::move(tags));
  }

  Tree line(const Statement& statement) {
    Tree node = node_of_type("Text", statement.span);
    identify(node, statement);
    if (std::string speaker = write_speaker(to_, statement.line); !speaker.empty()) {
      add(node, "Speaker", plain(std::move(speaker), statement.line.span));
    }
    add_words(node, statement.line);
    return node;
  }

  /// "" unless the command is `wait` and one number or expression.
  std::string seconds_of_wait(const Statement& command) {
    const std::vector<Piece>& pieces = command.line.text;
    const std::optional<std::string_view> rest = after_word(command, "wait");
    if (rest && rest->empty() && pieces.size() == 2) {
      return write_as_number(to_, pieces.back().value).text;
    }
    const auto seconds = rest && pieces.size() == 1
                             ? to_number(plain(std::string(*rest), command.span))
                             : std::nullopt;
    return seconds ? float_literal(*seconds) : "";
  }

  void add_command(const Statement& command, Steps& steps) {
    const std::optional<std::string_view> word = after_word(command, "set_saliency");
    for (const auto& [written, strategy] : strategies) {
      if (word == written && command.line.text.size() == 1) {
        to_.uses_saliency = true;
        steps.list.push_back(
            assignment(to_.names.saliency, strategy_named(strategy), command.span));
        return;
      }
    }
    const std::string seconds = seconds_of_wait(command);
    Tree& node =
        steps.list.emplace_back(node_of_type(seconds.empty() ? "Command" : "Wait", command.span));
    identify(node, command);
    if (seconds.empty()) {
      add(node, "Text", write_text(to_, command.line.text, TextUse::Command, command.span));
    } else {
      add(node, "Duration", plain(seconds, command.span));
    }
  }

  Tree set(const Statement& statement) {
    const std::uint32_t index = to_.declared.variables.index_of(statement.name.text);
    const Variable* of_system = to_.declared.variables.all[index].of_system;
    const std::string name = name_in_expression(to_.names.variables[index]);
    const std::string& sign = statement.detail.text;
    ExpressionText value = write_expression(to_, statement.value);
    if (sign == "%") {
      value = call_of(to_.function_named("remainder"), {name, value.text});
    } else if (!sign.empty()) {
      value = infix({name}, sign, std::move(value));
    }
    const bool is_int = of_system != nullptr && of_system->type == int_type;
    return assignment(name, is_int ? call_of("int", {value.text}).text : value.text,
                      statement.span);
  }

  Tree call(const Statement& statement) {
    const std::string& name = to_.story.terms[statement.value].text;
    const GameFunction* function =
        find_built_in(name) != nullptr ? nullptr : &to_.declared.functions.at(name);
    if (function != nullptr && function->function != nullptr &&
        function->function->value.find("steps") != nullptr) {
      return plain(call_of(name_in_expression(name), write_arguments(to_, statement.value)).text,
                   statement.span);
    }
    const NodeType* type = function != nullptr ? function->node_type : nullptr;
    const bool is_step =
        type != nullptr ? type->kind == NodeTypeKind::Action || type->kind == NodeTypeKind::Latent
                        : function != nullptr && function->is_inferred() && !function->is_read;
    if (!is_step) {
      return assignment("let " + to_.names.ignored_result, expression(statement.value),
                        statement.span);
    }
    Tree node = node_of_type(name, statement.span);
    const std::vector<std::string> arguments = write_arguments(to_, statement.value);
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      add(node, type != nullptr ? function->ports[index].name : name_of_parameter(index),
          function->parameters[index] == yarn_string
              ? quoted(fmt::format("{{{}}}", arguments[index]), statement.span)
              : plain(arguments[index], statement.span));
    }
    return node;
  }

  Tree departure(const Statement& statement) {
    Tree node =
        node_of_type(statement.kind == StatementKind::Jump ? "Jump" : "Detour", statement.span);
    identify(node, statement);
    const Term* value = statement.value != none ? &to_.story.terms[statement.value] : nullptr;
    if (value != nullptr && value->kind != TermKind::String) {
      add(node, "Name", quoted(fmt::format("{{{}}}", expression(statement.value)), value->span));
      return node;
    }
    const Written title = value != nullptr ? Written{value->text, value->span} : statement.name;
    if (to_.destinations.index_of(title.text) != none) {
      add(node, "Graph", quoted(title.text, title.span));
    } else {
      add(node, "Name", quoted(without_holes(title.text), title.span));
    }
    return node;
  }

  // Choices.

  /// Gathers the cases or options of a node, and finds whether every way through them leaves.
  struct Ways {
    std::vector<Tree> items;
    bool all_leave = true;
    bool one_is_certain = false;

    void add_way(Tree item, Steps steps, bool is_certain) {
      all_leave = all_leave && steps.leaves;
      one_is_certain = one_is_certain || is_certain;
      add_trigger(item, "Output", std::move(steps.list));
      items.push_back(std::move(item));
    }
  };

  static void add_choice(Tree node, const std::string& key, Ways ways, Steps& steps) {
    add(node, key, list(node.span, std::move(ways.items)));
    steps.leaves = ways.all_leave && ways.one_is_certain;
    steps.list.push_back(std::move(node));
  }

  /// It is a Branch even if it has one clause, so that adding an `<<elseif>>` changes no node's
  /// type, which would keep saves from loading.
  void add_conditional(const Statement& whole, Steps& steps) {
    Ways ways;
    Steps otherwise;
    for (const Statement& clause : whole.body) {
      if (clause.kind == StatementKind::Else) {
        otherwise = block(clause.body);
        continue;
      }
      Tree item = mapping(clause.span);
      identify(item, clause);
      const TermId test = clause.condition.test;
      add(item, "Condition",
          test != none ? plain(expression(test), span_of(test)) : plain("true", clause.span));
      add_condition(item, {.once = clause.condition.once});
      ways.add_way(std::move(item), block(clause.body), false);
    }
    ways.one_is_certain = otherwise.leaves;
    add_choice(node_of_type("Branch", whole.span), "Cases", std::move(ways), steps);
    add_trigger(steps.list.back(), "Default", std::move(otherwise.list));
  }

  void add_menu(const Statement& menu, Steps& steps) {
    Ways ways;
    for (const Statement& option : menu.body) {
      Tree item = mapping(option.span);
      identify(item, option);
      add_words(item, option.line);
      add_condition(item, option.condition);
      ways.add_way(std::move(item), block(option.body), !option.condition.holds_back());
    }
    Tree node = node_of_type("Selection", menu.span);
    add_earlier_names(node, places_among(menu.body.front().earlier_names, false));
    if (!ways.one_is_certain) {
      add(node, "Empty", list(menu.span));
    }
    add_choice(std::move(node), "Options", std::move(ways), steps);
  }

  std::string strategy_named(std::string_view strategy) const {
    return fmt::format("{}.{}", to_.names.saliency_type, strategy);
  }

  /// The strategies are in an order that lets each input be one or two comparisons.
  Tree salient_node(Span span) {
    to_.uses_saliency = true;
    const std::string& strategy = to_.names.saliency;
    return make_node(
        "Salient",
        {{"LeastSeen", fmt::format("int({}) >= 3", strategy)},
         {"BestScore", fmt::format("int({}) >= 2", strategy)},
         {"AtRandom", fmt::format("{0} == {1} or {0} == {2}", strategy, strategy_named("random"),
                                  strategy_named("random_best_least_recently_seen"))}},
        span);
  }

  std::size_t complexity(const Condition& condition) const {
    std::size_t count = (condition.once ? 1 : 0) + (condition.test != none ? 1 : 0);
    const std::vector<Term>& terms = to_.story.terms;
    for (TermId id = condition.test; id != none && id > terms[condition.test].first; --id) {
      const std::string& sign = terms[id].text;
      const bool joins = sign == "and" || sign == "or" || sign == "xor";
      count += terms[id].kind == TermKind::Operator && joins ? 1 : 0;
    }
    return count;
  }

  void add_line_group(const Statement& group, Steps& steps) {
    Ways ways;
    for (const Statement& grouped : group.body) {
      Tree item = mapping(grouped.span);
      if (const Written& id = grouped.line.id; !id.text.empty()) {
        add(item, "id", quoted(id.text, id.span));
      }
      add_earlier_names(item, places_among(grouped.earlier_names, true));
      add_condition(item, grouped.condition);
      add(item, "Score", plain(std::to_string(complexity(grouped.condition)), grouped.span));
      Steps body = block(grouped.body);
      body.list.insert(body.list.begin(), line(grouped));
      ways.add_way(std::move(item), std::move(body), !grouped.condition.holds_back());
    }
    add_choice(salient_node(group.span), "Cases", std::move(ways), steps);
  }

  Steps member_steps(const StoryNode& node) {
    const Span span = node.title.span;
    Steps body;
    if (const std::string own_graph = name_of_member(node); own_graph.empty()) {
      body = block(node.body);
    } else {
      add(body.list.emplace_back(node_of_type("Detour", span)), "Graph", quoted(own_graph, span));
    }
    if (const auto mark = to_.names.once_marks.find(&node); mark != to_.names.once_marks.end()) {
      body.list.insert(body.list.begin(),
                       assignment(name_in_expression(mark->second), "true", span));
    }
    return body;
  }

  Steps node_group(const Destination& group) {
    Ways ways;
    for (const StoryNode* node : group.nodes) {
      const Span span = node->title.span;
      Tree item = mapping(span);
      if (!node->subtitle.text.empty()) {
        add(item, "id", quoted(node->subtitle.text, node->subtitle.span));
      }
      add_earlier_names(item, places_among(node->earlier_titles, true));
      if (std::string when = write_conditions(to_, *node); !when.empty()) {
        add(item, "when", plain(std::move(when), span));
      }
      add_condition(item, {.once = std::ranges::any_of(node->conditions, &Condition::once)});
      std::size_t score = 0;
      for (const Condition& condition : node->conditions) {
        score += complexity(condition);
      }
      add(item, "Score", plain(std::to_string(score), span));
      ways.add_way(std::move(item), member_steps(*node), score == 0);
    }
    Steps steps;
    add_choice(salient_node(group.name.span), "Cases", std::move(ways), steps);
    return steps;
  }

  Translation& to_;
};

}  // namespace

StepList write_steps(Translation& translation, const Destination& destination) {
  return StepWriter(translation).graph(destination);
}

bool is_place(std::string_view earlier_name) {
  return earlier_name.find('[') != std::string_view::npos;
}

std::string name_of_parameter(std::size_t index) {
  return fmt::format("Argument{}", index + 1);
}

void add_earlier_names(Tree& mapping, const std::vector<std::string>& names) {
  std::vector<Tree> items;
  items.reserve(names.size());
  for (const std::string& name : names) {
    items.push_back(quoted(name, mapping.span));
  }
  add_unless_empty(mapping, "was", one_or_list(mapping.span, std::move(items)));
}

}  // namespace gsg::compiler::import::yarn
