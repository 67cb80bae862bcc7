// Completion and hover.

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/analysis/expression/tokens.hpp"
#include "compiler/ide/completion/expression.hpp"
#include "compiler/ide/completion/marking.hpp"
#include "compiler/ide/names/index.hpp"
#include "compiler/ide/names/mend.hpp"
#include "compiler/ide/names/users.hpp"
#include "compiler/ide/names/walker.hpp"
#include "gsg/completion.hpp"
#include "gsg/import.hpp"

namespace gsg::compiler {
namespace naming {
namespace {

/// What can be written at the mark.
struct Choices {
  Offers keys;
  Offers values;
  /// The parts of the key or scalar that a choice replaces, before and after the mark.
  std::size_t bytes_before = 0;
  std::size_t bytes_after = 0;
  /// It is one of several tokens of an expression.
  bool is_among_tokens = false;
  /// The mark is in a key or a scalar, and not in a comment.
  bool is_found = false;
};

bool has_mark(std::string_view text) {
  return text.find(cursor_mark) != std::string_view::npos;
}

Offers keys_for(const Slot& slot, const Tree& mapping) {
  Offers keys;
  for (KnownKey& key : known_keys(slot, mapping)) {
    keys.push_back(std::move(key.offer));
  }
  const Rule& rule = rule_of(slot);
  // Declarations are looked up only to find those that are repeated.
  const bool declares = rule.named == "event" || rule.named == "field" || rule.named == "type" ||
                        rule.named.starts_with("column") || slot.takes == "rows";
  append(keys, declares ? Offers() : words_of(rule.names, slot));
  if (!keys.empty() && keys.back().kind == Kind::Key && slot.cast == nullptr) {
    keys.push_back({.name = "doc", .kind = Kind::Key, .doc = "A comment. It changes nothing."});
  }
  std::erase_if(keys, [&](const Offer& key) { return mapping.find(key.name) != nullptr; });
  return keys;
}

void replace_whole(Choices& choices, std::string_view text) {
  choices.bytes_before = text.find(cursor_mark);
  choices.bytes_after = text.size() - choices.bytes_before - cursor_mark.size();
}

void choose_values(Choices& choices, const Slot& slot, const Tree& scalar) {
  const Words words = rule_of(slot).words;
  const bool is_code = slot.takes == "expression" || slot.takes == "steps";
  const std::string_view word = word_at(scalar.text, scalar.text.find(cursor_mark));
  const std::string_view before(scalar.text.data(), word.data());
  choices.values = is_code ? words_in_expression(slot, before) : words_of(words, slot);
  choices.is_among_tokens = is_code && word.size() != scalar.text.size();
  replace_whole(choices, is_code || words == Words::Types ? word : scalar.text);
  // A state's path is one name, though it has slashes in it.
  if (!choices.values.empty() && choices.values.front().kind == Kind::State && is_code) {
    choices.bytes_before += before.size() - (before.find_last_of("( ") + 1);
    choices.is_among_tokens = false;
  }
  // `Mood.calm` is only worth listing once the author has begun it.
  if (words == Words::Labels && scalar.text.find('.') == std::string::npos) {
    std::erase_if(choices.values, [](const Offer& label) {
      return label.name.starts_with(label.detail + ".") ||
             label.declaration.length < label.name.size();
    });
  }
}

/// Whether only indentation and dashes come before it, so that it may as well become a key.
bool begins_line(std::string_view text, std::size_t offset) {
  const std::size_t start = start_of_line(text, offset);
  return text.substr(start, offset - start).find_first_not_of(" -") == std::string_view::npos;
}

Choices find_choices(Study& study, const Reading& root, const Marked& marked) {
  Choices choices;
  const auto on_key = [&](const Slot& slot, const Tree& mapping, const Entry& entry,
                          const Offer* /*known*/) {
    if (has_mark(entry.key) && !std::exchange(choices.is_found, true)) {
      choices.keys = keys_for(slot, mapping);
      replace_whole(choices, entry.key);
    }
  };
  const auto on_scalar = [&](const Slot& slot, const Tree& scalar) {
    if (has_mark(scalar.text) && !std::exchange(choices.is_found, true)) {
      choose_values(choices, slot, scalar);
      if (!scalar.quoted && begins_line(marked.text, scalar.span.offset) &&
          word_at(scalar.text, 0).size() == scalar.text.size()) {
        choices.keys = keys_for(slot, {.kind = Tree::Kind::Mapping, .span = scalar.span});
      }
    }
  };
  Walker(study, root).walk({on_key, on_scalar});
  return choices;
}

/// A used graph is checked against the system of its user, which may have more than its own.
std::optional<std::uint32_t> choose_root(Study& study, const Project& project, const Tree& marked) {
  Users users(study, project.files);
  const std::vector<std::uint32_t> context = users.context_of(0);
  if (context.empty()) {
    const bool is_just_begun = marked.is_scalar() || (marked.entries.size() == 1 &&
                                                      marked.entries.front().key == "system");
    return is_just_begun ? std::optional(0U) : std::nullopt;
  }
  for (const std::uint32_t user :
       study.role_of(0) == FileRole::Graph ? users.of(0) : std::vector<std::uint32_t>()) {
    if (study.tree_of(user).find("uses") != nullptr &&
        study.read(user).unit_of(&marked)->blueprint->is_used_file) {
      return user;
    }
  }
  return context.front();
}

Choices choices_at(const Project& project, const Cursor& cursor, const Marked& marked) {
  Choices choices;
  // A system with a mistake gives no analysis, and the mark may be that mistake.
  const std::size_t mark = marked.text.find(cursor_mark);
  for (const std::string& text : {marked.text, with_blank_line(marked.text, mark)}) {
    Study study(reading_as(cursor.file, text, project.reader));
    study.open(cursor.file);
    const std::optional<std::uint32_t> root = choose_root(study, project, marked.tree);
    if (!root) {
      continue;
    }
    const Reading& reading = study.read(*root);
    study.show_instead(0, marked.tree);
    if (!choices.is_found || reading.is_analysed) {
      choices = find_choices(study, reading, marked);
    }
    if (reading.is_analysed || reading.role == FileRole::Scenario) {
      break;
    }
  }
  return choices;
}

bool is_plain_name(std::string_view name) {
  const expression::Token token = expression::scan_token(name, 0);
  return token.kind != expression::TokenKind::Error && token.length == name.size();
}

std::string insertion_of(const Offer& offer, bool is_key, const Choices& choices,
                         const Marked& marked, std::string_view rest) {
  std::string text = offer.name;
  if (choices.is_among_tokens && !is_plain_name(text)) {
    text = "`" + text + "`";
  }
  if (marked.lacked_quotes && (is_key || (text != "true" && text != "false"))) {
    text = "\"" + text + "\"";
  }
  const bool lacks_colon =
      rest.empty() || std::string_view(":\"'").find(rest.front()) == std::string_view::npos;
  return is_key && lacks_colon ? text + ": " : text;
}

std::string signature_of(std::string_view name, Kind kind, const std::string& detail) {
  if (kind == Kind::Function || detail.find(std::string(name) + "(") != std::string::npos) {
    return detail;
  }
  if (kind == Kind::State) {
    return "state " + detail;
  }
  return detail.empty() ? std::string(name) : std::string(name) + ": " + detail;
}

std::optional<Hover> hover_on_declared(const Project& project, const Cursor& cursor) {
  Study study(reading_mended(cursor.file, project.reader));
  const std::optional<std::uint32_t> file = study.open(cursor.file);
  if (!file) {
    return std::nullopt;
  }
  const Index index = make_index(study, Users(study, project.files).context_of(*file));
  Span place;
  const IndexedName* name = index.find(*file, cursor.offset, &place);
  if (name == nullptr) {
    return std::nullopt;
  }
  const Offer& declared = name->first();
  return Hover{place.offset, place.offset + place.length,
               signature_of(study.text_at(place), declared.kind, declared.detail), declared.doc,
               true};
}

}  // namespace
}  // namespace naming

Completion complete(const Project& project, const Cursor& cursor) {
  const std::string text = naming::text_of_file(cursor.file, project.reader);
  const auto offset = static_cast<std::uint32_t>(std::min<std::size_t>(cursor.offset, text.size()));
  Completion completion{offset, offset};
  const std::optional<naming::Marked> marked =
      is_importable(cursor.file) ? std::nullopt : naming::mark_cursor(cursor.file, text, offset);
  if (!marked) {
    return completion;
  }
  const naming::Choices choices = naming::choices_at(project, cursor, *marked);
  // A scalar may be folded over several lines, and a suggestion replaces only part of one.
  completion.from -= static_cast<std::uint32_t>(
      std::min(choices.bytes_before, offset - naming::start_of_line(text, offset)));
  completion.to += static_cast<std::uint32_t>(
      std::min(choices.bytes_after, naming::end_of_line(text, offset) - offset));
  const std::string_view rest = std::string_view(text).substr(completion.to);
  std::set<std::pair<std::string_view, bool>> listed;
  for (const naming::Offers* offers : {&choices.keys, &choices.values}) {
    for (const naming::Offer& offer : *offers) {
      const bool is_key = offers == &choices.keys;
      const bool is_whole = !offer.name.empty() && !naming::has_mark(offer.name) &&
                            naming::separators.find(offer.name.back()) == std::string_view::npos;
      if (is_whole && listed.emplace(offer.name, is_key).second) {
        completion.suggestions.push_back({offer.name,
                                          insertion_of(offer, is_key, choices, *marked, rest),
                                          offer.kind, offer.detail, offer.doc});
      }
    }
  }
  return completion;
}

std::optional<Hover> hover(const Project& project, const Cursor& cursor) {
  if (std::optional<Hover> declared = naming::hover_on_declared(project, cursor)) {
    return declared;
  }
  // One of the language's own words is described as completion would describe it.
  const Completion completion = complete(project, cursor);
  const std::string word = naming::text_of_file(cursor.file, project.reader)
                               .substr(completion.from, completion.to - completion.from);
  const auto found = std::ranges::find(completion.suggestions, word, &Suggestion::label);
  if (found == completion.suggestions.end() || (found->detail.empty() && found->doc.empty())) {
    return std::nullopt;
  }
  return Hover{completion.from, completion.to,
               naming::signature_of(word, found->kind, found->detail), found->doc};
}

}  // namespace gsg::compiler
