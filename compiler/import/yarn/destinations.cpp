#include "compiler/import/yarn/destinations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "compiler/import/yarn/codes.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::import::yarn {
namespace {

void add_node(const StoryNode& node, Named<Destination>& destinations, Diagnostics& diagnostics) {
  const Written& title = node.title;
  if (is_annotation({.key = title.text})) {
    diagnostics.report(codes::untranslatable, title.span,
                       fmt::format("no graph can be named '{}'; rename this node", title.text));
  }
  std::uint32_t index = destinations.index_of(title.text);
  index = index != none ? index : destinations.add({.name = title});
  destinations.all[index].nodes.push_back(&node);
  destinations.all[index].is_group |= !node.conditions.empty();

  const std::string member = name_of_member(node);
  if (destinations.index_of(member) != none) {
    diagnostics.report(codes::bad_node, node.subtitle.span,
                       fmt::format("another node of the group {} has this subtitle", title.text));
  } else if (!member.empty()) {
    destinations.add({.name = {member, node.subtitle.span}, .nodes = {&node}});
  }
}

void check_shared_title(const Destination& destination, Diagnostics& diagnostics) {
  for (const StoryNode* node : destination.nodes) {
    const bool is_first_of_no_group = !destination.is_group && node == destination.nodes.front();
    if (node->conditions.empty() && !is_first_of_no_group) {
      diagnostics.report(codes::bad_node, node->title.span,
                         fmt::format("another node has the title {}; rename one, or to make them a "
                                     "group, give each a 'when:' header",
                                     node->title.text));
    }
  }
}

/// A name that is computed may be any.
void note_questions(const Story& story, Named<Destination>& destinations) {
  bool tracks_all = false;
  bool queries_all = false;
  for (const Term& term : story.terms) {
    const bool is_query = term.text == "has_any_content";
    if (term.kind != TermKind::Call || term.operands.size() != 1 ||
        (!is_query && term.text != "visited" && term.text != "visited_count")) {
      continue;
    }
    const Term& name = story.terms[term.operands.front()];
    const std::uint32_t index = destinations.index_of(name.text);
    if (name.kind != TermKind::String) {
      (is_query ? queries_all : tracks_all) = true;
    } else if (index != none) {
      (is_query ? destinations.all[index].is_queried : destinations.all[index].is_tracked) = true;
    }
  }
  for (Destination& destination : destinations.all) {
    const auto any_says = [&](std::string_view word) {
      return std::ranges::any_of(
          destination.nodes, [&](const StoryNode* node) { return node->tracking.text == word; });
    };
    destination.is_queried |= queries_all;
    destination.is_tracked =
        (destination.is_tracked || tracks_all || any_says("always")) && !any_says("never");
  }
}

/// Yarn compiles a story whose nodes are not all written yet.
void warn_of_unknown_titles(const Story& story, const Named<Destination>& destinations,
                            Diagnostics& diagnostics) {
  constexpr std::size_t most_suggestions = 20;
  std::size_t count = 0;
  const auto check = [&](const Written& title, std::string_view outcome) {
    if (destinations.index_of(title.text) != none) {
      return;
    }
    std::vector<std::string_view> titles;
    if (++count <= most_suggestions) {
      for (const Destination& destination : destinations.all) {
        titles.push_back(destination.name.text);
      }
    }
    diagnostics.report(codes::unknown_node, title.span,
                       fmt::format("no node has the title '{}', so this {}{}", title.text, outcome,
                                   suggest(title.text, titles)));
  };
  for_each_statement(story, [&](const Statement& statement) {
    const bool leaves =
        statement.kind == StatementKind::Jump || statement.kind == StatementKind::Detour;
    if (leaves && statement.value == none) {
      check(statement.name, "is a fault if it runs");
    }
  });
  for (const Term& term : story.terms) {
    const bool asks = term.text == "visited" || term.text == "visited_count";
    if (term.kind == TermKind::Call && asks && term.operands.size() == 1 &&
        story.terms[term.first].kind == TermKind::String && term.operands.front() == term.first) {
      check({story.terms[term.first].text, story.terms[term.first].span}, "counts no visits");
    }
  }
}

bool has_value(const std::vector<Piece>& pieces) {
  return std::ranges::any_of(pieces, [](const Piece& piece) { return piece.value != none; });
}

void check_shadow(const Line& shadow, const Statement* source, const Sources& sources,
                  Diagnostics& diagnostics) {
  const auto words = [&](const Line& line) {
    return std::string_view(sources.files()[line.span.file].text)
        .substr(line.span.offset, line.span.length);
  };
  std::string mistake;
  if (!shadow.id.text.empty()) {
    mistake = "a line can't have both #line and #shadow";
  } else if (source == nullptr) {
    mistake = fmt::format("no line has the tag #line:{}", shadow.shadowed.text);
  } else if (words(shadow) != words(source->line)) {
    mistake = fmt::format("a shadow must have the very words of its line, which are \"{}\"",
                          words(source->line));
  } else if (has_value(shadow.speaker) || has_value(shadow.text)) {
    mistake = "a shadow line can't have expressions in it";
  } else {
    return;
  }
  diagnostics.report(codes::bad_line_id, shadow.shadowed.span, mistake);
}

}  // namespace

std::string name_of_member(const StoryNode& node) {
  return node.conditions.empty() || node.subtitle.text.empty()
             ? ""
             : fmt::format("{}.{}", node.title.text, node.subtitle.text);
}

Named<Destination> find_destinations(const Story& story, Diagnostics& diagnostics) {
  Named<Destination> destinations;
  for (const bool takes_start : {true, false}) {
    for (const StoryNode& node : story.nodes) {
      if ((node.title.text == "Start") == takes_start) {
        add_node(node, destinations, diagnostics);
      }
    }
  }
  for (const Destination& destination : destinations.all) {
    check_shared_title(destination, diagnostics);
  }
  note_questions(story, destinations);
  warn_of_unknown_titles(story, destinations, diagnostics);
  return destinations;
}

TaggedLines find_tagged_lines(const Story& story, const Sources& sources,
                              Diagnostics& diagnostics) {
  TaggedLines tagged;
  for (const StoryNode& node : story.nodes) {
    const std::string member = name_of_member(node);
    const std::string& graph = member.empty() ? node.title.text : member;
    for_each_statement(node.body, [&](const Statement& statement) {
      const Written& id = statement.line.id;
      if (!id.text.empty() && !tagged.emplace(id.text, TaggedLine{&statement, graph}).second) {
        const Span first = tagged.at(id.text).statement->span;
        diagnostics.report(
            codes::bad_line_id, id.span,
            fmt::format("line {} of {} already has this id", sources.position(first).line,
                        sources.files()[first.file].path));
      }
    });
  }
  for_each_statement(story, [&](const Statement& statement) {
    if (!statement.line.shadowed.text.empty()) {
      const auto source = tagged.find(statement.line.shadowed.text);
      check_shadow(statement.line, source != tagged.end() ? source->second.statement : nullptr,
                   sources, diagnostics);
    }
  });
  return tagged;
}

}  // namespace gsg::compiler::import::yarn
