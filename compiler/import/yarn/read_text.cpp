#include "compiler/import/yarn/read_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "compiler/import/yarn/codes.hpp"
#include "compiler/import/yarn/read_expression.hpp"

namespace gsg::compiler::import::yarn {
namespace {

/// One byte of a line, or one of its expressions. Markup is read from these, since an expression
/// may be a marker's value and may hold brackets of its own.
struct Glyph {
  char byte = 0;
  bool is_escaped = false;
  TermId value = none;
  std::uint32_t offset = 0;

  bool is(char sign) const { return byte == sign && !is_escaped; }
  bool is_blank() const { return byte == ' ' || byte == '\t'; }
};

using Glyphs = std::span<const Glyph>;

Glyph read_glyph(Scanner& in, Story& story) {
  Glyph glyph{.byte = in.peek(), .offset = static_cast<std::uint32_t>(in.offset())};
  in.advance();
  if (glyph.byte == '{') {
    glyph.byte = 0;
    glyph.value = read_expression(in, story.terms);
    in.expect("}", "to end the expression");
  }
  return glyph;
}

Glyph read_escape(Scanner& in) {
  constexpr std::string_view escapable = "\\<>{}#/[]:\"%";
  if (escapable.find(in.peek(1)) == std::string_view::npos) {
    in.fail(R"(this is no escape; write \\ for a backslash)");
  }
  const Glyph glyph{in.peek(1), true, none, static_cast<std::uint32_t>(in.offset())};
  in.advance(2);
  return glyph;
}

Glyphs without_outer_blanks(Glyphs glyphs) {
  while (!glyphs.empty() && glyphs.back().is_blank()) {
    glyphs = glyphs.first(glyphs.size() - 1);
  }
  return {std::ranges::find_if_not(glyphs, &Glyph::is_blank), glyphs.end()};
}

void add_glyph(std::vector<Piece>& pieces, const Glyph& glyph) {
  if (glyph.value != none) {
    pieces.push_back({.kind = Piece::Kind::Value, .value = glyph.value});
    return;
  }
  if (pieces.empty() || pieces.back().kind != Piece::Kind::Words) {
    pieces.emplace_back();
  }
  pieces.back().text += glyph.byte;
}

bool is_marker(const Piece& piece) {
  return piece.kind > Piece::Kind::Choice;
}

/// Empty unless there is such a property and it has only words.
std::string_view words_of_property(const Piece& marker, std::string_view name) {
  const auto found = std::ranges::find(marker.arms, name, &Arm::name);
  const bool is_plain = found != marker.arms.end() && found->pieces.size() == 1;
  return is_plain ? std::string_view(found->pieces.front().text) : "";
}

/// Reads one marker, from just after its `[`.
class MarkerReader {
 public:
  MarkerReader(Glyphs glyphs, std::size_t start) : glyphs_(glyphs), at_(start) {}

  std::size_t position() const { return at_; }

  std::optional<Piece> read() {
    const bool closes = take('/');
    Piece marker{.kind = closes ? Piece::Kind::Closing : Piece::Kind::Opening, .text = name()};
    if (closes || marker.text.empty()) {
      return closes && take(']') ? std::optional(marker) : std::nullopt;
    }
    if (marker.text == "select" || marker.text == "plural" || marker.text == "ordinal") {
      marker.kind = Piece::Kind::Choice;
    }
    // `[size=2]` is short for `[size size=2]`.
    std::string property = peek('=') ? marker.text : name();
    for (; !property.empty(); property = name()) {
      if (!take('=') || !add_property(marker, property)) {
        return std::nullopt;
      }
    }
    if (take('/') && marker.kind == Piece::Kind::Opening) {
      marker.kind = Piece::Kind::Point;
    }
    return take(']') ? std::optional(std::move(marker)) : std::nullopt;
  }

 private:
  bool peek(char sign) {
    while (at_ < glyphs_.size() && glyphs_[at_].is_blank()) {
      ++at_;
    }
    return at_ < glyphs_.size() && glyphs_[at_].is(sign);
  }

  bool take(char sign) {
    const bool is_there = peek(sign);
    at_ += is_there ? 1 : 0;
    return is_there;
  }

  std::string name() {
    peek(' ');
    std::string text;
    for (; at_ < glyphs_.size() && is_name_character(glyphs_[at_].byte); ++at_) {
      text += glyphs_[at_].byte;
    }
    return text;
  }

  bool add_property(Piece& marker, const std::string& property) {
    std::vector<Piece>& pieces = marker.arms.emplace_back(Arm{property}).pieces;
    const bool is_quoted = take('"');
    const auto ends = [&](const Glyph& glyph) {
      return is_quoted ? glyph.is('"')
                       : glyph.is_blank() || glyph.is('[') || glyph.is(']') || glyph.is('/');
    };
    for (; at_ < glyphs_.size() && !ends(glyphs_[at_]); ++at_) {
      if (marker.kind == Piece::Kind::Choice && glyphs_[at_].is('%')) {
        pieces.push_back({.kind = Piece::Kind::Value});
      } else {
        add_glyph(pieces, glyphs_[at_]);
      }
    }
    return is_quoted ? take('"') : !pieces.empty();
  }

  Glyphs glyphs_;
  std::size_t at_;
};

class LineReader {
 public:
  LineReader(Glyphs glyphs, Span span, Story& story, Diagnostics& diagnostics)
      : glyphs_(glyphs), story_(story), diagnostics_(diagnostics), line_{.span = span} {}

  Line read(bool has_speaker) {
    seeks_speaker_ = has_speaker;
    while (at_ < glyphs_.size()) {
      if (glyphs_[at_].is('[') && read_marker()) {
        continue;
      }
      if (seeks_speaker_ && glyphs_[at_].is(':') && take_speaker()) {
        continue;
      }
      add_glyph(line_.text, glyphs_[at_++]);
    }
    for (const auto& [name, span] : open_) {
      warn(span, fmt::format("[{0}] is never closed, so it lasts to the end of the line; write "
                             "[/{0}], or \\[ for a bracket",
                             name));
      line_.text.push_back({.kind = Piece::Kind::Closing, .text = name});
    }
    story_.has_markup |= std::ranges::any_of(line_.text, is_marker);
    return std::move(line_);
  }

 private:
  void warn(Span span, std::string message) {
    diagnostics_.report(codes::bad_markup, span, std::move(message));
  }

  Span span_of(std::size_t first, std::size_t end) const {
    const std::uint32_t offset = glyphs_[first].offset;
    return {line_.span.file, offset, glyphs_[end - 1].offset + 1 - offset};
  }

  void skip_blanks() {
    while (at_ < glyphs_.size() && glyphs_[at_].is_blank()) {
      ++at_;
    }
  }

  /// All before the first colon is a name, unless the colon is that of a time or a web address.
  bool take_speaker() {
    seeks_speaker_ = false;
    const char next = at_ + 1 < glyphs_.size() ? glyphs_[at_ + 1].byte : '/';
    if (std::ranges::all_of(line_.text, is_marker) || next == '/' ||
        (is_digit(next) && is_digit(glyphs_[at_ - 1].byte))) {
      return false;
    }
    line_.speaker = std::exchange(line_.text, {});
    // An attribute that is still open covers the start of what is said.
    for (const Piece& piece : line_.speaker) {
      if (piece.kind == Piece::Kind::Opening &&
          std::ranges::count(open_, piece.text, &Written::text) > 0) {
        line_.text.push_back(piece);
      }
    }
    std::erase_if(line_.speaker, is_marker);
    std::string& last = line_.speaker.back().text;
    last.resize(last.find_last_not_of(blanks) + 1);
    ++at_;
    skip_blanks();
    return true;
  }

  bool read_marker() {
    MarkerReader reader(glyphs_, at_ + 1);
    std::optional<Piece> marker = reader.read();
    if (!marker) {
      warn(span_of(at_, at_ + 1),
           "this is no marker, so it is shown as it is; write \\[ for a bracket");
      return false;
    }
    const bool follows_blank = at_ == 0 || glyphs_[at_ - 1].is_blank();
    const Span span = span_of(at_, reader.position());
    at_ = reader.position();
    const std::string_view trims = words_of_property(*marker, "trimwhitespace");
    const bool trims_by_default = marker->kind == Piece::Kind::Point && trims != "false";
    if (follows_blank && (trims_by_default || trims == "true") && at_ < glyphs_.size() &&
        glyphs_[at_].is_blank()) {
      ++at_;
    }
    std::erase_if(marker->arms, [](const Arm& arm) { return arm.name == "trimwhitespace"; });
    add_marker(std::move(*marker), span);
    return true;
  }

  void add_marker(Piece marker, Span span) {
    if (marker.kind == Piece::Kind::Closing) {
      close(marker.text, span);
    } else if (marker.kind == Piece::Kind::Choice) {
      add_choice(std::move(marker), span);
    } else if (marker.text == "nomarkup" && marker.kind == Piece::Kind::Opening) {
      std::ranges::for_each(take_contents(marker.text),
                            [&](const Glyph& glyph) { add_glyph(line_.text, glyph); });
    } else if (marker.text == "character" && seeks_speaker_ && !marker.arms.empty()) {
      seeks_speaker_ = false;
      line_.speaker = std::move(marker.arms.front().pieces);
      if (marker.kind == Piece::Kind::Opening) {
        take_contents(marker.text);
      }
      skip_blanks();
    } else {
      if (marker.kind == Piece::Kind::Opening) {
        open_.push_back({marker.text, span});
      }
      line_.text.push_back(std::move(marker));
    }
  }

  /// Gives all up to the marker that closes that attribute, and goes on after it.
  Glyphs take_contents(const std::string& name) {
    const std::size_t start = at_;
    for (; at_ < glyphs_.size(); ++at_) {
      MarkerReader reader(glyphs_, at_ + 1);
      const std::optional<Piece> marker = glyphs_[at_].is('[') ? reader.read() : std::nullopt;
      if (marker && marker->kind == Piece::Kind::Closing && marker->text == name) {
        return glyphs_.subspan(start, std::exchange(at_, reader.position()) - start);
      }
    }
    return glyphs_.subspan(start);
  }

  /// With no name, it closes all that are open.
  void close(const std::string& name, Span span) {
    const bool is_open = name.empty() || std::ranges::count(open_, name, &Written::text) > 0;
    if (!is_open) {
      warn(span, fmt::format("no [{}] is open here", name));
    }
    for (std::size_t index = open_.size(); index-- > 0;) {
      if (name.empty() || open_[index].text == name) {
        line_.text.push_back({.kind = Piece::Kind::Closing, .text = open_[index].text});
        open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(index));
        if (!name.empty()) {
          return;
        }
      }
    }
  }

  void add_choice(Piece choice, Span span) {
    const auto value = std::ranges::find(choice.arms, "value", &Arm::name);
    if (value == choice.arms.end() || value->pieces.size() != 1 ||
        (value->pieces.front().kind == Piece::Kind::Value && value->pieces.front().value == none)) {
      throw SyntaxError{span,
                        fmt::format("[{}] needs one value, as in value={{$gold}}", choice.text)};
    }
    const Piece& given = value->pieces.front();
    choice.value =
        given.value != none
            ? given.value
            : add_term(story_.terms, {.kind = TermKind::String, .span = span, .text = given.text});
    choice.arms.erase(value);
    for (const Arm& arm : choice.arms) {
      if (std::ranges::any_of(arm.pieces, [](const Piece& piece) {
            return piece.text.find("[/") != std::string::npos;
          })) {
        warn(span, fmt::format("markers within the cases of [{}] are shown as they are; put them "
                               "around it",
                               choice.text));
      }
    }
    line_.text.push_back(std::move(choice));
  }

  Glyphs glyphs_;
  Story& story_;
  Diagnostics& diagnostics_;
  Line line_;
  std::size_t at_ = 0;
  bool seeks_speaker_ = false;
  std::vector<Written> open_;
};

}  // namespace

Line read_line(Scanner& scanner, bool has_speaker, Story& story, Diagnostics& diagnostics) {
  scanner.skip_blanks();
  const std::size_t start = scanner.offset();
  std::vector<Glyph> glyphs;
  glyphs.reserve(scanner.rest().size());
  while (!scanner.is_at_end() && scanner.peek() != '#' && !scanner.rest().starts_with("<<") &&
         !scanner.rest().starts_with("//")) {
    glyphs.push_back(scanner.peek() == '\\' ? read_escape(scanner) : read_glyph(scanner, story));
  }
  if (glyphs.empty()) {
    scanner.fail("expected the words of a line; write \\# if it begins with that sign");
  }
  return LineReader(without_outer_blanks(glyphs), scanner.since(start), story, diagnostics)
      .read(has_speaker);
}

std::vector<Piece> read_command_text(Scanner& scanner, Story& story) {
  std::vector<Glyph> glyphs;
  while (!scanner.is_at_end() && !scanner.rest().starts_with(">>")) {
    glyphs.push_back(read_glyph(scanner, story));
  }
  std::vector<Piece> pieces;
  for (const Glyph& glyph : without_outer_blanks(glyphs)) {
    add_glyph(pieces, glyph);
  }
  return pieces;
}

}  // namespace gsg::compiler::import::yarn
