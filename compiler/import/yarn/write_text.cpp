#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "compiler/import/yarn/scanner.hpp"
#include "compiler/import/yarn/translation.hpp"
#include "compiler/syntax/scalars.hpp"

namespace gsg::compiler::import::yarn {
namespace {

class TextWriter {
 public:
  TextWriter(Translation& translation, TextUse use) : to_(translation), use_(use) {}

  std::string write(const std::vector<Piece>& pieces) {
    for (const Piece& piece : pieces) {
      if (piece.kind == Piece::Kind::Words) {
        add_words(piece.text);
      } else if (piece.kind == Piece::Kind::Value) {
        add_hole(piece.value);
      } else if (piece.kind == Piece::Kind::Choice) {
        add_choice(piece);
      } else {
        add_marker(piece);
      }
    }
    return std::move(text_);
  }

 private:
  void add_hole(TermId value) { text_ += fmt::format("{{{}}}", write_shown(to_, value).text); }

  void add_words(const std::string& words) {
    const bool doubles_brackets = use_ == TextUse::Line && to_.story.has_markup;
    for (const char c : without_holes(words)) {
      text_.append(c == '[' && doubles_brackets ? 2 : 1, c);
    }
  }

  /// A value is in quotes unless it is one word or number, or one expression of such a type.
  void add_property(const Arm& property) {
    const auto is_bare = [&](const Piece& piece) {
      const auto fits = [](char c) { return is_name_character(c) || c == '.' || c == '-'; };
      return piece.value != none
                 ? to_.type_of(piece.value) == yarn_number || to_.type_of(piece.value) == yarn_bool
                 : std::ranges::all_of(piece.text, fits);
    };
    const char* quote = property.pieces.size() == 1 && is_bare(property.pieces.front()) ? "" : "\"";
    text_ += fmt::format("={}", quote);
    for (const Piece& piece : property.pieces) {
      if (piece.value != none) {
        add_hole(piece.value);
      }
      for (const char c : without_holes(piece.text)) {
        text_ += c == '"' || c == '\\' ? "\\" : "";
        text_ += c;
      }
    }
    text_ += quote;
  }

  void add_marker(const Piece& marker) {
    text_ += (marker.kind == Piece::Kind::Closing ? "[/" : "[") + marker.text;
    for (const Arm& property : marker.arms) {
      const bool is_short = &property == marker.arms.data() && property.name == marker.text;
      text_ += is_short ? "" : " " + property.name;
      add_property(property);
    }
    text_ += marker.kind == Piece::Kind::Point ? "/]" : "]";
  }

  /// Yarn compares a case with the value as it is shown, which for an enum is its raw value.
  std::string key_of_case(const std::string& written, YarnType type) const {
    if (type == yarn_bool) {
      return read::is_word(written, "true")    ? "true"
             : read::is_word(written, "false") ? "false"
                                               : "";
    }
    if (type.kind != YarnType::Kind::Enum) {
      return is_name(written) ? written : string_in_expression(written);
    }
    const StoryEnum& enumeration = to_.declared.enums.all[type.enumeration];
    for (const EnumCase& each : enumeration.cases) {
      const std::string raw =
          enumeration.raw == yarn_string ? each.text : fmt::format("{}", each.number);
      if (written == raw || written == each.name) {
        return each.name;
      }
    }
    return "";
  }

  void add_arm(const std::string& key, const std::vector<Piece>& pieces, const Piece& choice) {
    text_ += fmt::format(" {} {{", key);
    for (const Piece& piece : pieces) {
      if (piece.kind == Piece::Kind::Value && piece.value == none && choice.text != "select") {
        text_ += '#';
      } else if (piece.kind == Piece::Kind::Value) {
        add_hole(piece.value != none ? piece.value : choice.value);
      }
      for (const char c : piece.text) {
        text_ += c == '{' || c == '}' || c == '#' ? fmt::format("{{'{}'}}", c) : std::string(1, c);
      }
    }
    text_ += '}';
  }

  void add_choice(const Piece& choice) {
    const YarnType type = to_.type_of(choice.value);
    const bool is_select = choice.text == "select";
    std::string value = (is_select ? write_expression : write_as_number)(to_, choice.value).text;
    if (is_select && type == yarn_number) {
      value = call_of("string", {value}).text;
    }
    text_ +=
        fmt::format("{{{}, {},", value, choice.text == "ordinal" ? "selectordinal" : choice.text);
    // Yarn has no wording for a value that no case fits, so the value itself is shown.
    std::vector<Piece> otherwise{{.kind = Piece::Kind::Value}};
    for (const Arm& arm : choice.arms) {
      const std::string key = is_select ? key_of_case(arm.name, type) : arm.name;
      if (arm.name == "other") {
        otherwise = arm.pieces;
      } else if (!key.empty()) {
        add_arm(key, arm.pieces, choice);
      }
    }
    add_arm("other", otherwise, choice);
    text_ += '}';
  }

  Translation& to_;
  TextUse use_;
  std::string text_;
};

bool has_row(const System& system, const std::string& name) {
  const auto table = std::ranges::find(system.tables, "performers", &TableDefinition::name);
  return table != system.tables.end() && table->row_numbers.contains(name);
}

}  // namespace

Tree write_text(Translation& translation, const std::vector<Piece>& pieces, TextUse use,
                Span span) {
  return quoted(TextWriter(translation, use).write(pieces), span);
}

std::string write_speaker(Translation& translation, const Line& line) {
  Tree name = write_text(translation, line.speaker, TextUse::Name, line.span);
  if (name.text.empty()) {
    return "";
  }
  const auto [known, is_new] = translation.performer_keys.try_emplace(name.text);
  std::string& key = known->second;
  if (is_new && has_row(translation.system, name.text)) {
    key = name.text;
  } else if (is_new) {
    const bool has_holes = name.text.find('{') != std::string::npos;
    key = translation.performer_names.claim(has_holes ? identifier_from(name.text) : name.text);
    add(add(translation.performers, key, mapping(line.span)), "name", std::move(name));
  }
  // The language's own names, such as `time`, all begin with a small letter.
  const bool may_be_hidden =
      translation.names.taken.contains(key) || (key[0] >= 'a' && key[0] <= 'z');
  return (may_be_hidden ? "performers." : "") + name_in_expression(key);
}

}  // namespace gsg::compiler::import::yarn
