#include "compiler/syntax/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "compiler/syntax/codes.hpp"
#include "compiler/syntax/scanning.hpp"
#include "compiler/syntax/tree_builder.hpp"

namespace gsg::compiler::read {
namespace {

/// The parser's own words, without its position and its copy of the token, which may be huge.
std::string json_reason(std::string_view what) {
  const std::size_t dash = what.find(" - ");
  what.remove_prefix(dash != std::string_view::npos ? dash + 3 : what.find("] ") + 2);
  return std::string(what.substr(0, what.find("; last read")));
}

/// The parser gives no positions, but it only reports valid tokens and reports them in order. So a
/// cursor that steps over one token at each event stays with it.
class JsonEvents final : public nlohmann::json::json_sax_t {
 public:
  explicit JsonEvents(const Input& input) : input_(input), builder_(input) {}

  Tree take_root() { return builder_.take_root(); }

  bool null() override { return add_word(Tree::Kind::Null); }
  bool boolean(bool) override { return add_word(Tree::Kind::Scalar); }
  bool number_integer(number_integer_t) override { return add_word(Tree::Kind::Scalar); }
  bool number_unsigned(number_unsigned_t) override { return add_word(Tree::Kind::Scalar); }
  bool number_float(number_float_t, const string_t&) override {
    return add_word(Tree::Kind::Scalar);
  }
  bool binary(binary_t&) override { return false; }

  bool string(string_t& text) override {
    builder_.add_value(
        {.kind = Tree::Kind::Scalar, .quoted = true, .span = take_string(), .text = text});
    return true;
  }

  bool key(string_t& text) override {
    builder_.add_key(text, take_string());
    return true;
  }

  bool start_object(std::size_t) override { return open(Tree::Kind::Mapping); }
  bool start_array(std::size_t) override { return open(Tree::Kind::List); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t bytes_read, const std::string&,
                   const nlohmann::json::exception& error) override {
    throw explain(bytes_read, json_reason(error.what()));
  }

 private:
  std::size_t next_token() const { return skip_over(input_.text, cursor_, " \t\r\n,:"); }

  Span take_string() {
    const std::size_t start = next_token();
    cursor_ = *end_of_quoted(input_.text, start);
    return input_.span(start, cursor_);
  }

  /// Keeps the text as written, so that `1.0` stays a float and no digit is lost.
  bool add_word(Tree::Kind kind) {
    const std::size_t start = next_token();
    cursor_ = skip_over(input_.text, start, "0123456789+-.Eaeflnrstu");
    builder_.add_value({.kind = kind,
                        .span = input_.span(start, cursor_),
                        .text = std::string(input_.text.substr(start, cursor_ - start))});
    return true;
  }

  bool open(Tree::Kind kind) {
    const std::size_t bracket = next_token();
    builder_.open(kind, bracket);
    cursor_ = bracket + 1;
    return true;
  }

  bool close() {
    cursor_ = next_token() + 1;
    builder_.add_value(builder_.close(cursor_));
    return true;
  }

  Problem explain(std::size_t bytes_read, const std::string& reason) const {
    const std::size_t separator = skip_over(input_.text, cursor_, whitespace);
    const std::size_t token = next_token();
    const char first = input_.at(token);
    if (input_.at(separator) == ',' && is_one_of(first, "]}")) {
      return {codes::json_syntax, separator, 1, "JSON allows no comma after the last item"};
    }
    if (first == '/' || first == '#') {
      return {codes::json_syntax, token, 1, "JSON has no comments; use a \"doc\" key instead"};
    }
    if (first == '\0' && builder_.innermost() != nullptr) {
      return {codes::unclosed, builder_.innermost()->span.offset, 1,
              "this bracket is never closed; the file may be cut short"};
    }
    const std::size_t stopped = std::clamp<std::size_t>(bytes_read, 1, input_.text.size() + 1) - 1;
    const bool within_string = first == '"' && reason.starts_with("invalid string");
    if (within_string && (stopped == input_.text.size() || is_one_of(input_.at(stopped), "\r\n"))) {
      return {codes::unclosed, token, 1, "this quote is not closed on its line"};
    }
    if (first == '\'' || (builder_.wants_key() && reason.starts_with("invalid literal"))) {
      return {codes::json_syntax, token, 1, "JSON needs double quotes around keys and text"};
    }
    return {codes::json_syntax, within_string ? stopped : std::min(token, stopped), 1,
            "this is not valid JSON: " + reason};
  }

  const Input& input_;
  TreeBuilder builder_;
  std::size_t cursor_ = 0;
};

}  // namespace

Tree parse_json(const Input& input) {
  JsonEvents events(input);
  nlohmann::json::sax_parse(input.text.begin(), input.text.end(), &events);
  return events.take_root();
}

}  // namespace gsg::compiler::read
