#pragma once

// What the scripts of a Yarn project say, as they are written.

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/language/type.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler::import::yarn {

/// An index into `Story::terms`, or `none`. An expression is known by its last term.
using TermId = std::uint32_t;

enum class TermKind : std::uint8_t { Number, String, Bool, Variable, Case, Call, Operator };

/// The terms of an expression lie side by side, with each operand before its user. So a loop from
/// `first` can stand in for recursion, however long the expression is.
struct Term {
  TermKind kind = TermKind::Number;
  Span span;
  TermId first = none;
  /// A string's value, a name without its `$`, or an operator as our own language spells it.
  std::string text;
  /// The enum before a case's dot; empty if it is left out.
  std::string owner;
  /// Of a number or a bool.
  double number = 0;
  std::vector<TermId> operands;
};

struct Arm;

/// A part of a line or a command.
struct Piece {
  enum class Kind : std::uint8_t {
    Words,
    Value,
    /// `[select]`, `[plural]` or `[ordinal]`, whose name is `text`.
    Choice,
    /// A marker that opens or closes an attribute, or is all of one. `text` is its name, which is
    /// empty in `[/]`.
    Opening,
    Closing,
    Point,
  };

  Kind kind = Kind::Words;
  std::string text;
  TermId value = none;
  /// A choice's cases, or a marker's properties.
  std::vector<Arm> arms;
};

struct Arm {
  std::string name;
  /// In a choice, a Value with no term stands for `%`.
  std::vector<Piece> pieces;
};

/// A name or other setting, and where it is written. Its text is empty if it is left out.
struct Written {
  std::string text;
  Span span;
};

/// What `<<if>>`, `<<once>>`, `<<once if>>` or a `when:` header asks for.
struct Condition {
  TermId test = none;
  bool once = false;

  bool holds_back() const { return test != none || once; }
};

struct Line {
  /// Of its words, without the condition and hashtags.
  Span span;
  /// Empty for narration, and in an option, which keeps any name in its text.
  std::vector<Piece> speaker;
  std::vector<Piece> text;
  Written id;
  Written shadowed;
  std::vector<std::string> tags;
  /// The offset at which another hashtag can be written.
  std::uint32_t end_of_tags = 0;
};

enum class StatementKind : std::uint8_t {
  Line,
  Command,
  Set,
  Call,
  Jump,
  Detour,
  Return,
  Stop,
  Declare,
  // The bodies of these hold their clauses, cases, options or lines.
  Conditional,
  Enum,
  Menu,
  LineGroup,
  // These are those parts.
  If,
  Once,
  ElseIf,
  Else,
  Case,
  Option,
  GroupedLine,
  // These only exist until the statements are nested.
  EndIf,
  EndOnce,
  EndEnum,
};

struct Statement {
  StatementKind kind = StatementKind::Line;
  Span span;
  /// In columns.
  std::uint32_t indent = 0;
  bool follows_blank_line = false;
  /// A command has only `text`.
  Line line;
  Condition condition;
  /// The variable, enum or case that it sets or declares, or the node that it goes to.
  Written name;
  /// The operator before the `=` of a `<<set>>`, or the type after an `as`.
  Written detail;
  TermId value = none;
  /// From `#was:` hashtags.
  std::vector<std::string> earlier_names;
  std::string comment;
  std::vector<Statement> body;
};

struct StoryNode {
  Written title;
  Written subtitle;
  Written tracking;
  /// One for each `when:` header. A node that has any belongs to a group.
  std::vector<Condition> conditions;
  std::vector<std::string> earlier_titles;
  std::vector<Statement> body;
};

struct Story {
  std::vector<Term> terms;
  std::vector<StoryNode> nodes;
  /// From the `removed:` headers of all nodes.
  std::vector<Written> removed;
  bool has_markup = false;
};

/// Visits each statement, and then those in its body.
template <typename Visit>
void for_each_statement(const std::vector<Statement>& statements, const Visit& visit) {
  for (const Statement& statement : statements) {
    visit(statement);
    for_each_statement(statement.body, visit);
  }
}

template <typename Visit>
void for_each_statement(const Story& story, const Visit& visit) {
  for (const StoryNode& node : story.nodes) {
    for_each_statement(node.body, visit);
  }
}

}  // namespace gsg::compiler::import::yarn
