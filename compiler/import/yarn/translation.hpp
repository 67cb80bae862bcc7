#pragma once

// What the parts that write a story's graphs share. They run only on a story without mistakes.

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/import/kit/expressions.hpp"
#include "compiler/import/kit/steps.hpp"
#include "compiler/import/yarn/declarations.hpp"
#include "compiler/import/yarn/destinations.hpp"
#include "compiler/import/yarn/story.hpp"

namespace gsg::compiler::import::yarn {

/// The container's name for each thing. Yarn keeps variables, enums and line ids apart, and here
/// one would hide another.
struct Names {
  /// By the index of each in its own list. A smart variable's name is that of a function.
  std::vector<std::string> variables;
  std::vector<std::string> enums;
  /// Empty for a destination that is not tracked.
  std::vector<std::string> visit_counters;
  std::map<std::string, std::string> line_ids;
  /// The variable that says whether a `when: once` node has run, for `has_any_content` to read.
  std::map<const StoryNode*, std::string> once_marks;
  std::string start_node;
  std::string saliency;
  std::string saliency_type;
  std::string ignored_result;
  /// Those of the above that would hide a performer.
  std::set<std::string> taken;
};

struct Translation {
  const Story& story;
  const System& system;
  const Declarations& declared;
  const Named<Destination>& destinations;
  const TaggedLines& tagged_lines;
  Diagnostics& diagnostics;
  Names names;

  // What the graphs turn out to need.

  /// The name of each function that is called, by the name that it was asked for with.
  std::map<std::string, std::string> functions;
  UniqueNames function_names;
  /// The performers' rows, and the key of each by its name.
  Tree performers;
  std::map<std::string, std::string> performer_keys;
  UniqueNames performer_names;
  bool uses_saliency = false;
  std::set<std::string> added_code;

  YarnType type_of(TermId value) const { return declared.term_types[value]; }
  /// Gives the name by which to call one of `supporting_functions`, or one made for this story.
  const std::string& function_named(const std::string& wanted);
  /// Notes some code that the translation adds, which calls our own built-in functions.
  void rely_on(std::string_view code) { added_code.emplace(code); }
};

// In write_expression.cpp.

ExpressionText write_expression(Translation& translation, TermId expression);
/// The same as a value that a hole shows as Yarn would.
ExpressionText write_shown(Translation& translation, TermId expression);
ExpressionText write_as_number(Translation& translation, TermId expression);
/// The arguments of a call of a game's function, with the types that it takes.
std::vector<std::string> write_arguments(Translation& translation, TermId call);
/// All the tests of a node's `when:` headers; "" if it has none.
std::string write_conditions(Translation& translation, const StoryNode& node);
/// Whether a jump to the destination would find anything to run.
ExpressionText write_has_content(Translation& translation, const Destination& destination);
/// The functions that `visited_count` and `has_any_content` call for a name that is computed.
inline constexpr const char* visits_by_name = "visits_of";
inline constexpr const char* content_by_name = "has_content";

// In write_text.cpp.

/// Where text goes, which decides what it can hold.
enum class TextUse : std::uint8_t { Line, Name, Command };
Tree write_text(Translation& translation, const std::vector<Piece>& pieces, TextUse use, Span span);
/// The key of the line's performer, whose row it adds; "" for narration.
std::string write_speaker(Translation& translation, const Line& line);

// In write_steps.cpp.

/// The steps of a destination's graph.
StepList write_steps(Translation& translation, const Destination& destination);
/// The input of a host node that is made for a function which the system lacks.
std::string name_of_parameter(std::size_t index);
/// Whether it names a step by where it was, and not by an id or a title.
bool is_place(std::string_view earlier_name);
/// Adds the key `was`, if there are any such names.
void add_earlier_names(Tree& mapping, const std::vector<std::string>& names);

}  // namespace gsg::compiler::import::yarn
