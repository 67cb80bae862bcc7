#include "compiler/ide/completion/marking.hpp"

#include <utility>
#include <vector>

#include "compiler/ide/names/mend.hpp"

namespace gsg::compiler::naming {
namespace {

/// What is open at the end of some text.
struct Openings {
  /// Empty outside a quoted scalar.
  std::string quote;
  /// The closing brackets, innermost first.
  std::string brackets;
};

/// Quotes and brackets only count where a value begins. Elsewhere they are part of a plain scalar.
Openings find_openings(std::string_view text) {
  Openings open;
  bool begins_value = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    const bool is_in_flow = !open.brackets.empty();
    const bool ends_word = at + 1 == text.size() || text[at + 1] == ' ';
    if (!open.quote.empty()) {
      at += byte == '\\' && open.quote == "\"" ? 1 : 0;
      open.quote = byte == open.quote.front() ? "" : open.quote;
    } else if (byte == '#' && (at == 0 || text[at - 1] == ' ' || text[at - 1] == '\n')) {
      at = end_of_line(text, at) - 1;
    } else if (begins_value && (byte == '"' || byte == '\'')) {
      open.quote = byte;
      begins_value = false;
    } else if (begins_value && (byte == '[' || byte == '{')) {
      open.brackets.insert(0, 1, byte == '[' ? ']' : '}');
    } else if (is_in_flow && byte == open.brackets.front()) {
      open.brackets.erase(0, 1);
      begins_value = false;
    } else if (byte != ' ' && byte != '\r') {
      begins_value = byte == '\n' || (is_in_flow && (byte == ',' || byte == ':')) ||
                     (ends_word && (byte == ':' || (byte == '-' && begins_value)));
    }
  }
  return open;
}

class Marker {
 public:
  Marker(const std::string& path, const std::string& text, std::size_t cursor)
      : path_(path), is_json_(path.ends_with(".json")) {
    const std::string_view word = word_at(text, cursor);
    const auto start = static_cast<std::size_t>(word.data() - text.data());
    line_ = start_of_line(text, cursor);
    const Openings open = find_openings(std::string_view(text).substr(line_, start - line_));
    lacks_quotes_ = is_json_ && open.quote.empty();
    const std::string quote = lacks_quotes_ ? "\"" : "";
    head_ = text.substr(line_, start - line_);
    word_ = quote + text.substr(start, cursor - start) + std::string(cursor_mark) +
            text.substr(cursor, start + word.size() - cursor) + quote;
    const std::size_t end = start + word.size();
    tail_ = text.substr(end, end_of_line(text, end) - end);
    end_of_line_ = end + tail_.size();
    open_ = open;
  }

  /// Tries each way to finish the cursor's line, between the other lines of this text.
  std::optional<Marked> within(const std::string& text) const {
    for (const std::string& line : finished_lines()) {
      if (auto marked = parse(text.substr(0, line_) + line + text.substr(end_of_line_))) {
        return marked;
      }
    }
    return std::nullopt;
  }

  /// Gives up all that follows the cursor.
  std::optional<Marked> at_the_end(const std::string& text) const {
    const std::string start = text.substr(0, line_) + head_ + word_;
    const Openings open = find_openings(start);
    std::optional<Marked> marked = parse(start + open.quote + open.brackets);
    return marked ? marked : parse(start + open.quote + ": 0" + open.brackets);
  }

 private:
  std::optional<Marked> parse(std::string text) const {
    std::optional<Tree> tree = parse_text(path_, text).tree;
    return tree ? std::optional(Marked{std::move(text), std::move(*tree), lacks_quotes_})
                : std::nullopt;
  }

  std::vector<std::string> finished_lines() const {
    const bool is_closed = !open_.quote.empty() && tail_.starts_with(open_.quote);
    const std::string rest = is_closed ? tail_.substr(1) : tail_;
    const std::string closed = word_ + open_.quote;
    std::vector<std::string> endings{word_ + tail_};
    for (const char* after : {": 0", "", ",", ": 0,"}) {
      endings.push_back(closed + after + rest);
    }
    for (const char* after : {"", ": 0"}) {
      endings.push_back(closed + after + open_.brackets);
      endings.push_back(closed + after + open_.brackets + ",");
    }
    std::vector<std::string> lines;
    lines.reserve(2 * endings.size());
    for (const std::string& ending : endings) {
      lines.push_back(head_ + ending);
    }
    // In JSON, the comma after the entry before this one may be missing too.
    for (std::size_t index = 0; is_json_ && index < endings.size(); ++index) {
      lines.push_back("," + head_ + endings[index]);
    }
    return lines;
  }

  const std::string& path_;
  bool is_json_;
  bool lacks_quotes_ = false;
  Openings open_;
  /// The cursor's line is the head, the word with the mark in it, and the tail.
  std::size_t line_ = 0;
  std::size_t end_of_line_ = 0;
  std::string head_;
  std::string word_;
  std::string tail_;
};

}  // namespace

std::optional<Marked> mark_cursor(const std::string& path, const std::string& text,
                                  std::size_t cursor) {
  const Marker marker(path, text, cursor);
  if (std::optional<Marked> marked = marker.within(text)) {
    return marked;
  }
  // Some other line must be at fault too.
  const std::string others = with_blank_line(text, cursor);
  const std::string mended = mend(path, others);
  std::optional<Marked> marked = mended != others ? marker.within(mended) : std::nullopt;
  return marked ? marked : marker.at_the_end(mended);
}

}  // namespace gsg::compiler::naming
