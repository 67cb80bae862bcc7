#include "compiler/import/yarn/read_script.hpp"

#include <fmt/format.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/import/yarn/codes.hpp"
#include "compiler/import/yarn/nest_statements.hpp"
#include "compiler/import/yarn/read_expression.hpp"
#include "compiler/import/yarn/read_statement.hpp"
#include "compiler/import/yarn/scanner.hpp"
#include "compiler/syntax/plain_text.hpp"
#include "compiler/syntax/scanning.hpp"

namespace gsg::compiler::import::yarn {
namespace {

constexpr std::uint32_t columns_of_tab = 8;

std::uint32_t take_indent(Scanner& in) {
  const std::string_view line = in.rest();
  in.skip_blanks();
  std::uint32_t columns = 0;
  for (const char c : line.substr(0, line.size() - in.rest().size())) {
    // Only the second byte of a no-break space counts.
    columns += c == '\t' ? columns_of_tab : c == '\xC2' ? 0 : 1;
  }
  return columns;
}

/// The rest of a header's line, without a comment.
Written take_header_value(Scanner& in) {
  in.skip_blanks();
  const std::size_t start = in.offset();
  const std::string_view value = in.rest().substr(0, in.rest().find("//"));
  in.advance(value.size());
  return {std::string(trimmed(value)), in.since(start)};
}

/// Names that commas or spaces separate, each perhaps in quotes or brackets, as a refused load
/// suggests them.
std::vector<std::string> names_in(std::string_view list) {
  if (list.starts_with('[') && list.ends_with(']')) {
    list = list.substr(1, list.size() - 2);
  }
  constexpr std::string_view separators = " \t,\"";
  std::vector<std::string> names;
  for (std::size_t at = read::skip_over(list, 0, separators); at < list.size();) {
    const std::size_t end = read::skip_until(list, at, separators);
    names.emplace_back(list.substr(at, end - at));
    at = read::skip_over(list, end, separators);
  }
  return names;
}

class ScriptReader {
 public:
  ScriptReader(Story& story, Diagnostics& diagnostics) : story_(story), diagnostics_(diagnostics) {}

  void read(Scanner in) {
    try {
      is_in_body_ ? read_in_body(in) : read_in_headers(in);
    } catch (SyntaxError& error) {
      report(error);
    }
  }

  void finish() {
    if (start_) {
      diagnostics_.report(codes::bad_node, *start_,
                          is_in_body_ ? "this node has no '===' at its end"
                                      : "this node has no body; write '---', its lines and '==='");
    }
  }

 private:
  void report(SyntaxError& error) {
    diagnostics_.report(codes::bad_syntax, error.span, std::move(error.message));
    is_broken_ = true;
  }

  void read_in_headers(Scanner& in) {
    // A hashtag here is the file's, and means nothing to the story.
    if (in.sees("//") || in.sees("#") || in.is_at_end()) {
      return;
    }
    const std::size_t start = in.offset();
    if (in.take("---")) {
      start_ = start_.value_or(in.since(start));
      is_in_body_ = true;
      return;
    }
    const Written key = in.take_name();
    if (key.text.empty() || !in.take(":")) {
      in.fail("expected a header such as 'title: Start', or '---' before the lines of a node");
    }
    start_ = start_.value_or(key.span);
    if (key.text == "when") {
      node_.conditions.push_back(read_when(in));
    } else {
      add_header(key, take_header_value(in));
    }
  }

  Condition read_when(Scanner& in) {
    Condition condition;
    if (in.take_word("once")) {
      condition = read_once(in, story_);
    } else if (!in.take_word("always")) {
      condition.test = read_expression(in, story_.terms);
    }
    if (!in.sees("//") && !in.is_at_end()) {
      in.fail("expected the end of the condition");
    }
    return condition;
  }

  void add_header(const Written& key, const Written& value) {
    if (key.text == "title" || key.text == "subtitle") {
      Written& name = key.text == "title" ? node_.title : node_.subtitle;
      if (!name.text.empty()) {
        throw SyntaxError{key.span, fmt::format("this node already has a {}", key.text)};
      }
      name = value;
      if (key.text == "title" && !is_name(value.text)) {
        throw SyntaxError{value.span,
                          "a title is made of letters, digits and underscores, and "
                          "doesn't begin with a digit"};
      }
    } else if (key.text == "tracking") {
      node_.tracking = value;
    } else if (key.text == "was") {
      node_.earlier_titles = names_in(value.text);
    } else if (key.text == "removed") {
      for (std::string& name : names_in(value.text)) {
        story_.removed.push_back({std::move(name), value.span});
      }
    }
  }

  void read_in_body(Scanner& in) {
    const std::size_t line_start = in.offset();
    const std::uint32_t indent = take_indent(in);
    if (in.is_at_end()) {
      note_blank_line(indent, in.since(line_start));
    } else if (in.take("===")) {
      end_node();
      read_in_headers(in);
    } else if (in.take("///")) {
      description_ += fmt::format("{}{}", description_.empty() ? "" : " ", trimmed(in.rest()));
    } else {
      while (!in.sees("//") && !in.is_at_end()) {
        add_statement(read_statement(in, story_, diagnostics_), indent);
      }
    }
  }

  void add_statement(Statement statement, std::uint32_t indent) {
    statement.indent = indent;
    statement.follows_blank_line = std::exchange(follows_blank_line_, false);
    if (!description_.empty()) {
      statement.comment = std::exchange(description_, "");
    }
    row_.push_back(std::move(statement));
    empty_body_.reset();
  }

  void note_blank_line(std::uint32_t indent, Span span) {
    if (!follows_blank_line_ && !row_.empty() && row_.back().kind == StatementKind::Option &&
        indent > row_.back().indent) {
      empty_body_ = span;
    }
    follows_blank_line_ = true;
  }

  void end_node() {
    if (node_.title.text.empty() && !is_broken_) {
      diagnostics_.report(codes::bad_node, start_.value_or(Span{}),
                          "this node needs a header such as 'title: Start'");
    }
    if (empty_body_) {
      diagnostics_.report(codes::bad_syntax, *empty_body_,
                          "this line is indented under an option but has nothing on it; remove it");
    }
    // With a line left out, its block would seem to lack a beginning or an end.
    try {
      node_.body = is_broken_ ? std::vector<Statement>() : nest_statements(std::move(row_));
    } catch (SyntaxError& error) {
      report(error);
    }
    story_.nodes.push_back(std::exchange(node_, {}));
    row_.clear();
    start_.reset();
    empty_body_.reset();
    description_.clear();
    is_in_body_ = is_broken_ = follows_blank_line_ = false;
  }

  Story& story_;
  Diagnostics& diagnostics_;

  // These are all of the node that is being read.
  StoryNode node_;
  std::optional<Span> start_;
  std::vector<Statement> row_;
  bool is_in_body_ = false;
  bool is_broken_ = false;
  bool follows_blank_line_ = false;
  /// The `///` comments since the last statement.
  std::string description_;
  /// An indented blank line under the last statement, which is an option.
  std::optional<Span> empty_body_;
};

}  // namespace

void read_script(const Sources& sources, std::uint32_t file, Story& story,
                 Diagnostics& diagnostics) {
  if (!read::expect_plain_text(sources, file, diagnostics)) {
    return;
  }
  const std::string_view text = sources.files()[file].text;
  ScriptReader reader(story, diagnostics);
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = read::skip_until(text, start, "\r\n");
    reader.read(Scanner(
        text, {file, static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)}));
    start = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
  }
  reader.finish();
}

}  // namespace gsg::compiler::import::yarn
