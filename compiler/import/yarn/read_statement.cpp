#include "compiler/import/yarn/read_statement.hpp"

#include <fmt/format.h>

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "compiler/import/yarn/read_expression.hpp"
#include "compiler/import/yarn/read_text.hpp"

namespace gsg::compiler::import::yarn {
namespace {

constexpr std::array<std::pair<std::string_view, StatementKind>, 15> keywords{{
    {"if", StatementKind::If},
    {"elseif", StatementKind::ElseIf},
    {"else", StatementKind::Else},
    {"endif", StatementKind::EndIf},
    {"once", StatementKind::Once},
    {"endonce", StatementKind::EndOnce},
    {"set", StatementKind::Set},
    {"call", StatementKind::Call},
    {"declare", StatementKind::Declare},
    {"jump", StatementKind::Jump},
    {"detour", StatementKind::Detour},
    {"return", StatementKind::Return},
    {"enum", StatementKind::Enum},
    {"case", StatementKind::Case},
    {"endenum", StatementKind::EndEnum},
}};

/// A command such as `<<set-scene>>` only begins like a keyword, and is the game's.
StatementKind take_keyword(Scanner& in) {
  Scanner ahead = in;
  const std::string word = ahead.take_name().text;
  if (word == "stop" && ahead.sees(">>")) {
    in = ahead;
    return StatementKind::Stop;
  }
  const std::size_t end = ahead.offset();
  ahead.skip_blanks();
  const bool is_whole = ahead.offset() > end || ahead.is_at_end() ||
                        std::string_view(">($!{").find(ahead.peek()) != std::string_view::npos;
  for (const auto& [keyword, kind] : keywords) {
    if (word == keyword && is_whole) {
      in = ahead;
      return kind;
    }
  }
  return StatementKind::Command;
}

void expect_equals_sign(Scanner& in) {
  if (!in.take_word("to")) {
    in.expect("=", "and a value");
  }
}

void read_set(Scanner& in, Story& story, Statement& set) {
  set.name = read_variable_name(in);
  in.skip_blanks();
  if (in.peek(1) == '=' && std::string_view("+-*/%").find(in.peek()) != std::string_view::npos) {
    set.detail.text = in.peek();
    in.advance();
  }
  expect_equals_sign(in);
  set.value = read_expression(in, story.terms);
}

void read_declare(Scanner& in, Story& story, Statement& declare) {
  declare.name = read_variable_name(in);
  expect_equals_sign(in);
  declare.value = read_expression(in, story.terms);
  if (in.take_word("as")) {
    declare.detail = in.expect_name("a type");
  }
}

void read_destination(Scanner& in, Story& story, Statement& jump) {
  if (in.take("{")) {
    jump.value = read_expression(in, story.terms);
    in.expect("}", "to end the expression");
  } else {
    jump.name = in.expect_name("the title of a node, or an expression in braces");
  }
}

void read_arguments(Scanner& in, Story& story, Statement& command) {
  switch (command.kind) {
    case StatementKind::If:
    case StatementKind::ElseIf:
      command.condition.test = read_expression(in, story.terms);
      break;
    case StatementKind::Else:
      if (in.sees("if")) {
        in.fail("write <<elseif>> as one word");
      }
      break;
    case StatementKind::Once:
      command.condition = read_once(in, story);
      break;
    case StatementKind::Set:
      return read_set(in, story, command);
    case StatementKind::Declare:
      return read_declare(in, story, command);
    case StatementKind::Call:
      command.value = read_expression(in, story.terms);
      if (story.terms[command.value].kind != TermKind::Call) {
        throw SyntaxError{story.terms[command.value].span, "<<call>> takes a call of a function"};
      }
      break;
    case StatementKind::Jump:
    case StatementKind::Detour:
      return read_destination(in, story, command);
    case StatementKind::Enum:
      command.name = in.expect_name("the name of the enum");
      break;
    case StatementKind::Case:
      command.name = in.expect_name("the name of the case");
      command.value = in.take("=") ? read_expression(in, story.terms) : none;
      break;
    case StatementKind::Command:
      command.line.text = read_command_text(in, story);
      if (command.line.text.empty()) {
        in.fail("this command is empty");
      }
      break;
    default:
      break;
  }
}

void expect_end_of_command(Scanner& in) {
  if (in.sees("=")) {
    in.fail("expected '>>' to end the command; to compare, write '=='");
  }
  in.expect(">>", "to end the command, on the same line");
}

Condition read_line_condition(Scanner& in, Story& story) {
  Condition condition;
  if (in.take_word("once")) {
    condition = read_once(in, story);
  } else if (in.take_word("if")) {
    condition.test = read_expression(in, story.terms);
  } else {
    in.fail("only <<if>> or <<once>> can follow a line; put a command on a line of its own");
  }
  expect_end_of_command(in);
  return condition;
}

void set_only_once(Written& setting, std::string_view text, Span span) {
  if (text.empty()) {
    throw SyntaxError{span, "this hashtag needs an id after its colon"};
  }
  if (!setting.text.empty()) {
    throw SyntaxError{span, "this line already has such a hashtag"};
  }
  setting = {std::string(text), span};
}

void read_hashtag(Scanner& in, Statement& statement) {
  const std::size_t start = in.offset();
  in.advance();
  in.skip_blanks();
  std::string_view tag = in.rest().substr(0, in.rest().find_first_of(" \t#<"));
  if (tag.empty()) {
    in.fail("expected a hashtag's text; write \\# for the sign itself");
  }
  in.advance(tag.size());
  const std::string_view value = tag.substr(tag.find(':') + 1);
  if (tag.starts_with("line:")) {
    set_only_once(statement.line.id, value, in.since(start));
  } else if (tag.starts_with("shadow:")) {
    set_only_once(statement.line.shadowed, value, in.since(start));
  } else if (tag.starts_with("was:")) {
    statement.earlier_names.emplace_back(value.substr(value.starts_with('$') ? 1 : 0));
  } else {
    statement.line.tags.emplace_back(tag);
  }
}

void read_hashtags(Scanner& in, Statement& statement) {
  while (in.sees("#")) {
    read_hashtag(in, statement);
  }
}

void read_comment(Scanner& in, Statement& statement) {
  if (in.take("//")) {
    in.take("/");
    statement.comment = trimmed(in.rest());
    in.advance(in.rest().size());
  }
}

}  // namespace

Condition read_once(Scanner& scanner, Story& story) {
  return {scanner.take_word("if") ? read_expression(scanner, story.terms) : none, true};
}

Statement read_statement(Scanner& scanner, Story& story, Diagnostics& diagnostics) {
  scanner.skip_blanks();
  const std::size_t start = scanner.offset();
  Statement statement;
  if (scanner.take("<<")) {
    statement.kind = take_keyword(scanner);
    read_arguments(scanner, story, statement);
    expect_end_of_command(scanner);
    statement.span = statement.line.span = scanner.since(start);
    read_hashtags(scanner, statement);
    read_comment(scanner, statement);
    return statement;
  }
  if (scanner.take("->")) {
    statement.kind = StatementKind::Option;
  } else if (scanner.take("=>")) {
    statement.kind = StatementKind::GroupedLine;
  }
  statement.line = read_line(scanner, statement.kind != StatementKind::Option, story, diagnostics);
  statement.span = scanner.since(start);
  read_hashtags(scanner, statement);
  if (scanner.take("<<")) {
    statement.condition = read_line_condition(scanner, story);
  }
  read_hashtags(scanner, statement);
  statement.line.end_of_tags = statement.span.offset + scanner.since(start).length;
  read_comment(scanner, statement);
  if (!scanner.is_at_end()) {
    scanner.fail("only hashtags and a comment can come here; write \\# for the sign itself");
  }
  return statement;
}

}  // namespace gsg::compiler::import::yarn
