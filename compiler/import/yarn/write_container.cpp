#include "compiler/import/yarn/write_container.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "compiler/import/kit/write_yaml.hpp"
#include "compiler/import/yarn/built_ins.hpp"
#include "compiler/import/yarn/codes.hpp"
#include "compiler/import/yarn/scanner.hpp"
#include "compiler/language/functions/library.hpp"

namespace gsg::compiler::import::yarn {
namespace {

/// Yarn's strings have no limit, and the game may fill one with a name that the player has typed.
constexpr std::size_t least_string_bytes = 256;

/// `salient_node`, in write_steps.cpp, relies on this order.
constexpr std::array<const char*, 5> strategy_values{
    "first", "random", "best", "best_least_recently_seen", "random_best_least_recently_seen"};

std::string counter_name(std::string_view title) {
  return fmt::format("visits_{}", title);
}

/// A member without a subtitle has no name, so it is known by the tests that it has.
std::string once_mark_name(Translation& to, const StoryNode& node) {
  const std::string detail =
      node.subtitle.text.empty() ? identifier_from(write_conditions(to, node)) : node.subtitle.text;
  return fmt::format("once_{}_{}", node.title.text, detail);
}

/// What the author has named comes first, and so keeps its name.
void choose_names(Translation& to) {
  Names& names = to.names;
  UniqueNames unique;
  const auto claim = [&](const std::string& wanted) {
    return *names.taken.insert(unique.claim(wanted)).first;
  };
  claim("performers");
  for (const auto* own : {&to.system.variables, &to.system.shared, &to.system.constants}) {
    std::ranges::for_each(*own, claim, &Variable::name);
  }
  for (const library::Function& function : library::functions()) {
    to.function_names.claim(std::string(function.name));
  }
  for (const Entry& function : to.system.functions) {
    to.function_names.claim(function.key);
  }
  for (const GameFunction& function : to.declared.functions.all) {
    to.function_names.claim(function.name.text);
  }
  for (const StoryVariable& variable : to.declared.variables.all) {
    const std::string& name = variable.name.text;
    names.variables.push_back(variable.is_smart               ? to.function_names.claim(name)
                              : variable.of_system != nullptr ? name
                                                              : claim(name));
  }
  for_each_statement(to.story, [&](const Statement& statement) {
    if (const std::string& id = statement.line.id.text; !id.empty()) {
      names.line_ids[id] = claim(id);
    }
  });
  for (const StoryEnum& enumeration : to.declared.enums.all) {
    names.enums.push_back(claim(enumeration.name.text));
  }
  for (const Destination& destination : to.destinations.all) {
    names.visit_counters.push_back(
        destination.is_tracked ? claim(counter_name(destination.name.text)) : "");
  }
  names.start_node = claim("begin");
  names.saliency = claim("saliency");
  names.saliency_type = claim("Saliency");
  names.ignored_result = claim("ignored");
  for (const Destination& group : to.destinations.all) {
    for (const StoryNode* node : group.nodes) {
      if (group.is_group && group.is_queried &&
          std::ranges::any_of(node->conditions, &Condition::once)) {
        names.once_marks[node] = claim(once_mark_name(to, *node));
      }
    }
  }
}

bool calls(std::string_view code, const std::string& name) {
  for (auto at = code.find(name + '('); at != std::string_view::npos;
       at = code.find(name + '(', at + 1)) {
    if (at == 0 || !is_name_character(code[at - 1])) {
      return true;
    }
  }
  return false;
}

/// A function of the game's hides a built-in one of its name, even where the translation means
/// ours.
void report_hidden_functions(Translation& to) {
  to.rely_on("float() list()");
  std::vector<Written> names;
  names.reserve(to.declared.functions.all.size() + to.system.functions.size());
  for (const GameFunction& function : to.declared.functions.all) {
    names.push_back(function.name);
  }
  for (const Entry& function : to.system.functions) {
    names.push_back({function.key, function.key_span});
  }
  for (const NodeType& type : to.system.node_types) {
    names.push_back({type.own.name, type.span});
  }
  for (const Written& name : names) {
    if (std::ranges::any_of(to.added_code,
                            [&](const std::string& code) { return calls(code, name.text); })) {
      to.diagnostics.report(codes::untranslatable, name.span,
                            fmt::format("this story needs the built-in function '{}', which the "
                                        "game's would hide; rename the game's",
                                        name.text));
    }
  }
}

class ContainerWriter {
 public:
  ContainerWriter(Translation& translation, Sources& sources, Span span)
      : to_(translation), sources_(sources), span_(span) {}

  Tree write(Tree system, const Tree* language) {
    to_.performers = mapping(span_);
    Tree all_graphs = graphs();
    Tree all_functions = functions();
    Tree all_types = types();
    Tree file = mapping(span_);
    if (Tree nodes = host_nodes(); nodes.entries.empty()) {
      add(file, "system", std::move(system));
    } else {
      // The nodes' ports may be enums.
      Tree& extended = add(file, "system", mapping(span_));
      add(extended, "id", plain(to_.system.id, span_));
      add(extended, "extends", std::move(system));
      add_unless_empty(extended, "types", std::exchange(all_types, {}));
      add(extended, "nodes", std::move(nodes));
    }
    if (language != nullptr) {
      add(file, "language", *language);
    }
    if (to_.story.has_markup) {
      add(file, "markup", plain("true", span_));
    }
    Tree removed = list(span_);
    for (const Written& name : to_.story.removed) {
      removed.items.push_back(quoted(name.text, name.span));
    }
    add_unless_empty(file, "removed", std::move(removed));
    add_unless_empty(file, "types", std::move(all_types));
    if (!to_.performers.entries.empty()) {
      add(add(file, "data", mapping(span_)), "performers", std::move(to_.performers));
    }
    add_unless_empty(file, "variables", variables());
    add_unless_empty(file, "functions", std::move(all_functions));
    add(file, "graphs", std::move(all_graphs));
    return file;
  }

 private:
  std::string name_of(YarnType type) const {
    if (type.kind == YarnType::Kind::Enum) {
      return to_.names.enums[type.enumeration];
    }
    return type == yarn_number ? "float" : type == yarn_string ? "string" : "bool";
  }

  static std::vector<std::string> earlier_names_of(const Destination& destination) {
    std::vector<std::string> names;
    for (const StoryNode* node : destination.nodes) {
      const std::string ending = destination.name.text.substr(node->title.text.size());
      for (const std::string& title : node->earlier_titles) {
        if (!is_place(title) && std::ranges::count(names, title + ending) == 0) {
          names.push_back(title + ending);
        }
      }
    }
    return names;
  }

  Tree graphs() {
    Tree all = mapping(span_);
    for (std::size_t index = 0; index < to_.destinations.all.size(); ++index) {
      const Destination& destination = to_.destinations.all[index];
      const Span span = destination.name.span;
      Tree& graph = add(all, destination.name.text, mapping(span));
      add_earlier_names(graph, earlier_names_of(destination));
      if (destination.is_tracked) {
        add(graph, "visits", plain(to_.names.visit_counters[index], span));
      }
      add(add(graph, "nodes", mapping(span)), to_.names.start_node,
          make_node("OnStart", {}, "Output", write_steps(to_, destination), span));
    }
    return all;
  }

  Tree types() const {
    Tree all = mapping(span_);
    const auto add_enum = [&](const std::string& name, Span span) -> std::vector<Tree>& {
      return add(add(all, name, mapping(span)), "enum", list(span)).items;
    };
    for (std::size_t index = 0; index < to_.declared.enums.all.size(); ++index) {
      const StoryEnum& enumeration = to_.declared.enums.all[index];
      std::vector<Tree>& values = add_enum(to_.names.enums[index], enumeration.name.span);
      for (const EnumCase& each : enumeration.cases) {
        values.push_back(quoted(each.name, enumeration.name.span));
      }
    }
    if (to_.uses_saliency) {
      std::vector<Tree>& values = add_enum(to_.names.saliency_type, span_);
      for (const char* strategy : strategy_values) {
        values.push_back(plain(strategy, span_));
      }
    }
    return all;
  }

  /// One that is only ever the whole of a `<<call>>` is there for its effect.
  Tree host_nodes() const {
    Tree all = mapping(span_);
    for (const GameFunction& function : to_.declared.functions.all) {
      if (!function.is_inferred()) {
        continue;
      }
      const Span span = function.name.span;
      Tree& node = add(all, function.name.text, mapping(span));
      add(node, "kind", plain(function.is_read ? "query" : "action", span));
      Tree inputs = mapping(span);
      for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        add(inputs, name_of_parameter(index), plain(name_of(function.parameters[index]), span));
      }
      add_unless_empty(node, "inputs", std::move(inputs));
      if (function.is_read) {
        Tree& result = add(add(node, "outputs", mapping(span)), "Result",
                           node_of_type(name_of(function.result), span));
        if (function.result == yarn_string) {
          add(result, "capacity", plain(std::to_string(least_string_bytes), span));
        }
      }
    }
    return all;
  }

  // Variables.

  Tree literal(TermId value, bool is_int) const {
    const Term& term = to_.story.terms[value];
    if (term.kind == TermKind::String || term.kind == TermKind::Case) {
      return quoted(term.text, term.span);
    }
    if (term.kind == TermKind::Bool) {
      return plain(term.number != 0 ? "true" : "false", term.span);
    }
    const double number = number_of_literal(to_.story, value);
    return plain(is_int ? fmt::format("{}", number) : float_literal(number), term.span);
  }

  Tree declaration_of(const StoryVariable& variable) const {
    const Statement* written = variable.declaration;
    Tree declaration = node_of_type(name_of(variable.type), variable.name.span);
    if (written != nullptr) {
      add(declaration, "default", literal(written->value, false));
      add_earlier_names(declaration, written->earlier_names);
    }
    if (written != nullptr && !written->comment.empty()) {
      add(declaration, "doc", quoted(written->comment, written->span));
    }
    if (variable.type == yarn_string) {
      add(declaration, "capacity", at_least(least_string_bytes, declaration.span));
    }
    return declaration;
  }

  Tree variables() const {
    Tree all = mapping(span_);
    const auto add_private = [&](const std::string& name, const char* type, Span span) -> Tree& {
      Tree& declaration = add(all, name, node_of_type(type, span));
      add(declaration, "private", plain("true", span));
      return declaration;
    };
    for (std::size_t index = 0; index < to_.declared.variables.all.size(); ++index) {
      const StoryVariable& variable = to_.declared.variables.all[index];
      const Variable* of_system = variable.of_system;
      if (!variable.is_smart && of_system == nullptr) {
        add(all, to_.names.variables[index], declaration_of(variable));
      } else if (!variable.is_smart && variable.declaration != nullptr &&
                 std::ranges::count(to_.system.variables, of_system->name, &Variable::name) > 0) {
        add(all, of_system->name,
            literal(variable.declaration->value, of_system->type == int_type));
      }
    }
    if (to_.uses_saliency) {
      add(add(all, to_.names.saliency, node_of_type(to_.names.saliency_type, span_)), "default",
          plain("best_least_recently_seen", span_));
    }
    for (std::size_t index = 0; index < to_.destinations.all.size(); ++index) {
      const Destination& destination = to_.destinations.all[index];
      if (destination.is_tracked) {
        std::vector<std::string> earlier = earlier_names_of(destination);
        std::ranges::transform(earlier, earlier.begin(), counter_name);
        add_earlier_names(
            add_private(to_.names.visit_counters[index], "int", destination.name.span), earlier);
      }
    }
    for (const auto& [node, name] : to_.names.once_marks) {
      add_private(name, "bool", node->title.span);
    }
    return all;
  }

  // Functions.

  static Tree function_giving(const std::string& result, Span span) {
    Tree function = mapping(span);
    add(function, "result", plain(result, span));
    return function;
  }

  /// A function of a title that gives one of the values, or `otherwise` if no node has that title.
  Tree lookup(const std::string& otherwise, const std::vector<std::string>& values) const {
    to_.rely_on("index_of()");
    std::vector<std::string> titles;
    titles.reserve(values.size());
    for (const Destination& destination : to_.destinations.all) {
      titles.push_back(string_in_expression(destination.name.text));
    }
    Tree function =
        function_giving(fmt::format("list({}, {})[index_of(list({}), `node title`) + 1]", otherwise,
                                    fmt::join(values, ", "), fmt::join(titles, ", ")),
                        span_);
    add(add(function, "inputs", mapping(span_)), "node title", plain("string", span_));
    return function;
  }

  Tree function_asked_for(const std::string& wanted) {
    std::vector<std::string> values;
    if (wanted == visits_by_name) {
      for (const std::string& counter : to_.names.visit_counters) {
        values.push_back(counter.empty() ? "0" : name_in_expression(counter));
      }
      return lookup("0", values);
    }
    if (wanted == content_by_name) {
      for (const Destination& each : to_.destinations.all) {
        values.push_back(each.is_group ? write_has_content(to_, each).text : "true");
      }
      return lookup("false", values);
    }
    if (const std::string_view start = content_by_name; wanted.starts_with(start)) {
      const Destination& group = to_.destinations.at(wanted.substr(start.size() + 1));
      return function_giving(write_has_content(to_, group).text, group.name.span);
    }
    const std::uint32_t file = sources_.add_built_in("yarn", std::string(supporting_functions()));
    const Tree supporting = read_tree(sources_, file, to_.diagnostics).value_or(Tree{});
    const Tree& function = *supporting.find(wanted);
    to_.rely_on(write_yaml(function));
    return function;
  }

  Tree functions() {
    Tree all = mapping(span_);
    for (std::size_t index = 0; index < to_.declared.variables.all.size(); ++index) {
      const StoryVariable& variable = to_.declared.variables.all[index];
      if (variable.is_smart) {
        const TermId value = variable.declaration->value;
        add(all, to_.names.variables[index],
            function_giving(write_expression(to_, value).text, to_.story.terms[value].span));
      }
    }
    // Writing one may ask for more.
    for (std::set<std::string> written; written.size() < to_.functions.size();) {
      for (const auto& [wanted, name] : to_.functions) {
        if (written.insert(wanted).second) {
          add(all, name, function_asked_for(wanted));
        }
      }
    }
    return all;
  }

  Translation& to_;
  Sources& sources_;
  /// What stands for the story as a whole.
  Span span_;
};

}  // namespace

const std::string& Translation::function_named(const std::string& wanted) {
  std::string& name = functions[wanted];
  if (name.empty()) {
    name = function_names.claim(wanted);
  }
  return name;
}

Tree write_container(Translation& translation, Tree system, const Tree* language,
                     Sources& sources) {
  choose_names(translation);
  const Span span{.file = system.span.file};
  Tree file = ContainerWriter(translation, sources, span).write(std::move(system), language);
  report_hidden_functions(translation);
  return file;
}

}  // namespace gsg::compiler::import::yarn
