#include "compiler/syntax/yaml.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "compiler/base/limits.hpp"
#include "compiler/base/utf8.hpp"
#include "compiler/syntax/anchors.hpp"
#include "compiler/syntax/codes.hpp"
#include "compiler/syntax/scanning.hpp"
#include "compiler/syntax/tree_builder.hpp"
#include "compiler/syntax/yaml_mistakes.hpp"

namespace gsg::compiler::read {
namespace {

/// yaml-cpp gives the escapes `\_` and `\N` as one Latin-1 byte. Other tools write every no-break
/// space as the first of them.
std::string repair_latin1_escapes(std::string_view text) {
  std::string repaired;
  while (!text.empty()) {
    const auto code_point = utf8::decode(text);
    const std::size_t bytes = code_point ? code_point->bytes : 1;
    repaired += code_point ? "" : "\xC2";
    repaired += text.substr(0, bytes);
    text.remove_prefix(bytes);
  }
  return repaired;
}

/// yaml-cpp drops line breaks from the end of quoted text, and PyYAML writes them so. With a letter
/// before the closing quote they are no longer at the end, so such a value is read again with one.
std::string with_final_line_breaks(std::string_view written, const std::string& value) {
  const std::string_view unclosed = written.substr(0, written.size() - 1);
  if (unclosed.find('\n', unclosed.find_last_not_of(whitespace)) == std::string_view::npos) {
    return value;
  }
  std::string whole = YAML::Load(std::string(unclosed) + 'x' + written.back()).Scalar();
  whole.pop_back();
  return whole;
}

/// `>+` keeps every line break after its text, and yaml-cpp keeps one too few. The block's header
/// is at `start`, and its last letter is just before `end`.
std::size_t breaks_lost_from_block(std::string_view text, std::size_t start, std::size_t end,
                                   std::string_view value) {
  const std::size_t last_letter = value.find_last_not_of(whitespace);
  if (text.substr(start, 1) != ">" || last_letter == std::string_view::npos ||
      text.substr(skip_over(text, start, ">123456789"), 1) != "+") {
    return 0;
  }
  const auto written =
      std::ranges::count(text.substr(end, skip_over(text, end, whitespace) - end), '\n');
  const auto kept = std::ranges::count(value.substr(last_letter), '\n');
  return written > kept ? static_cast<std::size_t>(written - kept) : 0;
}

/// Text pasted from a page has no-break spaces, which look like spaces and are letters to YAML.
std::optional<Problem> check_no_break_space(std::string_view text, std::size_t at) {
  for (const std::string_view space : {"\u00A0", "\u2007", "\u202F"}) {
    if (text.substr(at).starts_with(space)) {
      return Problem{codes::yaml_syntax, at, space.size(),
                     "this is a no-break space, which YAML does not take for a space; type an "
                     "ordinary one, or quote this value if it is text"};
    }
  }
  return std::nullopt;
}

/// Looks before and after the dash or key that would start at `start`.
std::optional<Problem> check_spaces_of_key(std::string_view text, std::size_t start) {
  const std::size_t key = skip_over(text, start, " -");
  if (auto problem = check_no_break_space(text, key)) {
    return problem;
  }
  const std::size_t colon = skip_until(text, key, ": \n");
  return text.substr(colon, 1) == ":" ? check_no_break_space(text, colon + 1) : std::nullopt;
}

class YamlEvents final : public YAML::EventHandler {
 public:
  explicit YamlEvents(const Input& input) : input_(input), text_(input.text), builder_(input) {}

  Tree parse() {
    std::istringstream stream{std::string(text_)};
    try {
      YAML::Parser parser(stream);
      while (parser.HandleNextDocument(*this)) {
        past_first_document_ = true;
      }
    } catch (const YAML::Exception& error) {
      refuse_no_break_spaces(offset_of(error.mark));
      const auto bracket = std::ranges::find_if(open_, &Collection::has_brackets);
      throw explain_failure(
          text_,
          {.reason = error.msg,
           .offset = offset_of(error.mark),
           .read_up_to = end_,
           .open_bracket = bracket == open_.end() ? std::optional<std::size_t>() : bracket->start});
    }
    for (const auto& [anchor, value] : unused_text_anchors_) {
      input_.report(value);
    }
    return builder_.take_root();
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a token that can start no value, the parser gives empty documents for ever.
    const std::size_t start = offset_of(mark);
    if (start == document_start_) {
      throw after_document(start);
    }
    document_start_ = start;
  }

  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (past_first_document_) {
      return;
    }
    Tree null = written_null(offset_of(mark), anchor).value_or(Tree{});
    if (null.text.empty()) {
      null.span = place_of_empty_value(offset_of(mark));
    } else {
      end_ = end_of(null.span);
    }
    add(std::move(null), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t start = offset_of(mark);
    end_ = skip_until(text_, start, " \t\r\n,]}");
    unused_text_anchors_.erase(anchor);
    const Span alias = input_.span(start, end_);
    add(input_.keeps_aliases ? Tree{.kind = Tree::Kind::Scalar,
                                    .span = alias,
                                    .text = std::string(text_.substr(start, alias.length))}
                             : anchors_.expand(anchor, alias, builder_.depth()),
        YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const std::size_t start = begin_value(mark, tag, anchor);
    Tree scalar{.kind = Tree::Kind::Scalar, .quoted = tag != "?", .text = value};
    if (scalar.quoted && is_one_of(input_.at(start), "\"'")) {
      if (auto problem = check_quoted(text_, start)) {
        throw std::move(*problem);
      }
      end_ = *end_of_quoted(text_, start);
      scalar.text =
          repair_latin1_escapes(with_final_line_breaks(text_.substr(start, end_ - start), value));
    } else {
      const std::size_t content = value.find_last_not_of(whitespace) + 1;
      end_ = content == 0 ? start + 1 : locate_in_scalar(text_, start, value, content - 1) + 1;
      scalar.text.append(breaks_lost_from_block(text_, start, end_, value), '\n');
    }
    scalar.span = input_.span(start, end_);
    if (!scalar.quoted) {
      check_plain(scalar);
      note_text_anchor(scalar, offset_of(mark), anchor);
    }
    add(std::move(scalar), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Tree::Kind::List, begin_value(mark, tag, anchor), anchor, style);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Tree::Kind::Mapping, begin_value(mark, tag, anchor), anchor, style);
  }

  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Collection {
    std::size_t start = 0;
    YAML::anchor_t anchor = YAML::NullAnchor;
    bool is_flow = false;
    /// The `a: 1` of `[a: 1]` is a flow mapping without any.
    bool has_brackets = false;
    /// What follows a split value is in pieces too, and is not worth more messages.
    bool is_split = false;
  };

  std::size_t offset_of(const YAML::Mark& mark) const {
    return std::min(static_cast<std::size_t>(mark.pos), text_.size());
  }

  bool in_flow() const { return !open_.empty() && open_.back().is_flow; }

  Problem after_document(std::size_t offset) const {
    return {codes::second_document, offset, 1,
            "this comes after the end of the document, and a file holds only one; look above it "
            "for '---', a stray bracket or comma, or a first line that is indented"};
  }

  /// A mark is at the value's anchor, if it has one.
  std::size_t skip_anchor(std::size_t offset, YAML::anchor_t anchor) const {
    if (anchor == YAML::NullAnchor || input_.at(offset) != '&') {
      return offset;
    }
    return skip_comments_and(text_, skip_until(text_, offset, " \t\r\n,[]{}"), whitespace);
  }

  /// Gives where the value itself starts.
  std::size_t begin_value(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
    const std::size_t start = skip_anchor(offset_of(mark), anchor);
    if (past_first_document_) {
      throw after_document(start);
    }
    if (tag != "?" && input_.at(start) == '!') {
      input_.report(tag_at(text_, start));
      return skip_anchor(skip_over(text_, skip_until(text_, start, whitespace), blanks), anchor);
    }
    return start;
  }

  /// An empty value's mark is on the next token, which may itself be a key named `null`.
  std::optional<Tree> written_null(std::size_t offset, YAML::anchor_t anchor) const {
    const std::size_t start = skip_anchor(offset, anchor);
    const std::size_t end = skip_until(text_, start, " \t\r\n,:]}");
    const std::string word(text_.substr(start, end - start));
    const bool is_key = input_.at(skip_over(text_, end, blanks)) == ':';
    if (start < end_ || (is_key && !builder_.wants_key()) ||
        (word != "null" && word != "Null" && word != "NULL" && word != "~")) {
      return std::nullopt;
    }
    return Tree{.span = input_.span(start, end), .text = word};
  }

  Span place_of_empty_value(std::size_t next_token) {
    const Tree* parent = builder_.innermost();
    if (parent == nullptr || builder_.wants_key() || (parent->is_list() && in_flow())) {
      return input_.span(next_token, next_token);
    }
    if (parent->is_list()) {
      const std::size_t dash = skip_comments_and(text_, end_, " \t\r\n:");
      end_ = std::min(dash + 1, text_.size());
      note(check_comment_after(text_, end_));
      return input_.span(dash, end_);
    }
    const Span key = parent->entries.back().key_span;
    const std::size_t colon = skip_over(text_, end_, blanks);
    if (input_.at(colon) == ':') {
      end_ = colon + 1;
      note(check_comment_after(text_, end_));
    } else if (in_flow()) {
      note_split(check_lone_key(*parent));
    }
    return key;
  }

  /// Looks at the lines from the last value that was read to the parser's failure.
  void refuse_no_break_spaces(std::size_t failure) const {
    std::size_t line = text_.substr(0, end_).rfind('\n') + 1;
    for (; line <= failure; line = skip_until(text_, line, "\n") + 1) {
      if (auto problem = check_spaces_of_key(text_, line)) {
        throw std::move(*problem);
      }
    }
  }

  /// In `&co and sons`, the first word is lost, unless an alias shows that it is meant as an
  /// anchor.
  void note_text_anchor(const Tree& scalar, std::size_t start, YAML::anchor_t anchor) {
    if (anchor == YAML::NullAnchor || builder_.wants_key() || to_number(scalar) ||
        to_bool(scalar)) {
      return;
    }
    unused_text_anchors_.emplace(
        anchor, needs_quotes(start, end_,
                             "YAML drops its first word as an anchor, which no alias uses; if it "
                             "is one, remove it"));
  }

  bool starts_line(std::size_t offset) const {
    const std::size_t before = text_.substr(0, offset).find_last_not_of(" -");
    return before == std::string_view::npos || text_[before] == '\n';
  }

  void check_plain(const Tree& scalar) {
    const std::size_t start = scalar.span.offset;
    note(builder_.wants_key() || starts_line(start) ? check_spaces_of_key(text_, start)
                                                    : check_no_break_space(text_, start));
    if (auto cut = check_comment_after(text_, end_); cut && !to_number(scalar)) {
      note(std::move(cut));
    }
    if (in_flow()) {
      note_split(check_split_call(text_, scalar));
    }
  }

  void note(std::optional<Problem> problem) const {
    if (problem) {
      input_.report(std::move(*problem));
    }
  }

  void note_split(std::optional<Problem> problem) {
    if (problem && !std::exchange(open_.back().is_split, true)) {
      input_.report(std::move(*problem));
    }
  }

  void open(Tree::Kind kind, std::size_t start, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    const bool is_flow = style == YAML::EmitterStyle::Flow;
    const bool has_brackets = is_flow && is_one_of(input_.at(start), "[{");
    builder_.open(kind, start);
    open_.push_back({start, anchor, is_flow, has_brackets});
    end_ = has_brackets ? start + 1 : start;
  }

  void close() {
    const Collection closed = open_.back();
    open_.pop_back();
    if (closed.has_brackets) {
      end_ = std::min(skip_comments_and(text_, end_, " \t\r\n,") + 1, text_.size());
    }
    Tree tree = builder_.close(end_);
    if (!input_.keeps_aliases) {
      apply_merge_key(tree, input_);
    }
    add(std::move(tree), closed.anchor);
  }

  void add(Tree value, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      anchors_.define(anchor, value);
    }
    if (!builder_.wants_key()) {
      builder_.add_value(std::move(value));
    } else if (value.is_list() || value.is_mapping()) {
      throw needs_quotes(open_.back().has_brackets && builder_.innermost()->entries.empty()
                             ? open_.back().start
                             : value.span.offset,
                         end_, "YAML reads its brackets as a list or mapping");
    } else {
      builder_.add_key(std::move(value.text), value.span);
    }
  }

  const Input& input_;
  std::string_view text_;
  TreeBuilder builder_;
  Anchors anchors_;
  /// What to report of each anchor on unquoted text, until an alias uses it.
  std::map<YAML::anchor_t, Problem> unused_text_anchors_;
  std::vector<Collection> open_;
  /// Just past the last thing that an event has accounted for.
  std::size_t end_ = 0;
  std::optional<std::size_t> document_start_;
  bool past_first_document_ = false;
};

/// yaml-cpp scans to the end of a bracket before it gives the first event, so a file of nothing but
/// opening brackets would cost seconds and gigabytes. Where brackets seem to run away, a trial on
/// the text up to there tells whether they are structure or only text.
void refuse_runaway_brackets(const Input& input) {
  std::size_t depth = 0;
  std::size_t end = 0;
  for (; end < input.text.size() && depth < 4 * limits::nesting; ++end) {
    const char c = input.text[end];
    depth += c == '[' || c == '{' ? 1 : 0;
    depth -= (c == ']' || c == '}') && depth > 0 ? 1 : 0;
  }
  if (end == input.text.size()) {
    return;
  }
  Diagnostics discarded(input.sources);
  const Input trial{input.sources, input.file, input.text.substr(0, end), discarded};
  try {
    YamlEvents(trial).parse();
  } catch (const Problem& problem) {
    if (problem.code.number == codes::nested_too_deep.number) {
      throw;
    }
  }
}

}  // namespace

Tree parse_yaml(const Input& input) {
  refuse_runaway_brackets(input);
  return YamlEvents(input).parse();
}

}  // namespace gsg::compiler::read
