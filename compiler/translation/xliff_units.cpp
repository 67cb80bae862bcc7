#include "compiler/translation/xliff_units.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "compiler/translation/translation.hpp"
#include "compiler/translation/xliff_document.hpp"

namespace gsg::compiler::translating {
namespace {

/// Marks the notes and earlier versions that an update may replace.
constexpr const char* own_name = "gsgc";
constexpr const char* obsolete_type = "x-obsolete";
constexpr const char* speaker_type = "x-speaker";

bool says(pugi::xml_node element, const char* attribute, std::string_view value) {
  return element.attribute(attribute).value() == value;
}

void set_text(pugi::xml_node element, const std::string& text) {
  element.remove_children();
  element.append_child(pugi::node_pcdata).set_value(text.c_str());
}

pugi::xml_node add_text_element(pugi::xml_node parent, std::string_view name,
                                const std::string& text) {
  const pugi::xml_node element = add_element(parent, name);
  set_text(element, text);
  return element;
}

pugi::xml_node own_context(pugi::xml_node unit) {
  const std::vector<pugi::xml_node> groups = xliff_children(unit, "context-group");
  const auto found = std::ranges::find_if(groups, [](pugi::xml_node group) {
    return !group.find_child_by_attribute("context-type", speaker_type).empty();
  });
  return found != groups.end() ? *found : pugi::xml_node();
}

std::optional<std::string> speaker_of(pugi::xml_node unit) {
  const pugi::xml_node found =
      own_context(unit).find_child_by_attribute("context-type", speaker_type);
  return found.empty() ? std::nullopt : std::optional(with_single_spaces(text_of(found).text));
}

/// Many tools show a translator only the notes, so those have all that matters.
std::vector<std::string> notes_on(const TextContext& context) {
  std::vector<std::string> notes;
  if (!context.speaker.empty()) {
    notes.push_back(context.speaker_name.empty() || context.speaker_name == context.speaker
                        ? "Speaker: " + context.speaker
                        : fmt::format("Speaker: {} ({})", context.speaker_name, context.speaker));
  }
  if (!context.doc.empty()) {
    notes.push_back(context.doc);
  }
  if (!context.tags.empty()) {
    notes.push_back(fmt::format("Tags: {}", fmt::join(context.tags, ", ")));
  }
  return notes;
}

/// What is written goes straight after the target, so that it doesn't move from one update to the
/// next.
void write_context(pugi::xml_node unit, const KeyedText& line, const std::string& original) {
  const std::vector<std::string> notes = notes_on(line.context);
  unit.remove_child(own_context(unit));
  for (const pugi::xml_node note : xliff_children(unit, "note")) {
    if (says(note, "from", own_name) || std::ranges::count(notes, text_of(note).text) > 0) {
      unit.remove_child(note);
    }
  }
  pugi::xml_node last = xliff_child(unit, "target");
  for (const std::string& note : notes) {
    last = unit.insert_move_after(add_text_element(unit, "note", note), last);
    set_attribute(last, "from", own_name);
  }
  const pugi::xml_node group = unit.insert_move_after(add_element(unit, "context-group"), last);
  set_attribute(group, "purpose", "location");
  set_attribute(add_text_element(group, "context", original), "context-type", "sourcefile");
  set_attribute(add_text_element(group, "context", std::to_string(line.line)), "context-type",
                "linenumber");
  set_attribute(add_text_element(group, "context", line.context.speaker), "context-type",
                speaker_type);
}

/// The version that an update kept when it marked this translation for review, if the translator
/// has not been at it since.
pugi::xml_node version_before_review(pugi::xml_node unit) {
  const std::string target = text_of(xliff_child(unit, "target")).text;
  pugi::xml_node found;
  for (const pugi::xml_node version : xliff_children(unit, "alt-trans")) {
    if (says(version, "origin", own_name) &&
        is_same_wording(text_of(xliff_child(version, "target")).text, target)) {
      found = version;
    }
  }
  return needs_review(unit) ? found : pugi::xml_node();
}

void mark_for_review(pugi::xml_node unit) {
  unit.remove_attribute("approved");
  set_attribute(xliff_child(unit, "target"), "state", "needs-review-translation");
}

/// Keeps the words that a translation is of beside it, so that the translator sees what changed.
void follow_rewording(pugi::xml_node unit, const std::string& wording) {
  pugi::xml_node target = xliff_child(unit, "target");
  // Its inline tags may get their meanings from the source that is about to go.
  if (const ElementText translation = text_of(target); translation.unknown_tag.empty()) {
    set_text(target, translation.text);
  }
  pugi::xml_node earlier = version_before_review(unit);
  if (earlier.empty()) {
    earlier = add_element(unit, "alt-trans");
    set_attribute(earlier, "alttranstype", "previous-version");
    set_attribute(earlier, "origin", own_name);
    add_text_element(earlier, "source", text_of(xliff_child(unit, "source")).text);
    earlier.append_copy(target);
  } else if (is_same_wording(text_of(xliff_child(earlier, "source")).text, wording)) {
    // The writer has gone back to the words that were translated.
    set_attribute(target, "state",
                  xliff_child(earlier, "target").attribute("state").as_string("translated"));
    unit.remove_child(earlier);
    return;
  }
  mark_for_review(unit);
}

void write_wording(pugi::xml_node unit, const KeyedText& line) {
  const pugi::xml_node source = xliff_child(unit, "source");
  pugi::xml_node target = xliff_child(unit, "target");
  const bool is_translated = has_translation(unit);
  if (!is_same_wording(text_of(source).text, line.text)) {
    if (is_translated) {
      follow_rewording(unit, line.text);
    } else {
      set_text(target, "");
    }
    set_text(source, line.text);
    unit.remove_child(xliff_child(unit, "seg-source"));
  }
  if (is_translated && speaker_of(unit).value_or(line.context.speaker) != line.context.speaker) {
    mark_for_review(unit);
  }
  if (!is_translated && line.state == TextState::Translated && !line.translation.empty()) {
    set_text(target, line.translation);
    set_attribute(target, "state", "translated");
  }
}

}  // namespace

pugi::xml_node add_element(pugi::xml_node parent, std::string_view name) {
  const std::string_view beside = parent.name();
  return parent.append_child(
      fmt::format("{}{}", beside.substr(0, beside.find(':') + 1), name).c_str());
}

void set_attribute(pugi::xml_node element, const char* name, const std::string& value) {
  pugi::xml_attribute present = element.attribute(name);
  (present.empty() ? element.append_attribute(name) : present).set_value(value.c_str());
}

void set_key(pugi::xml_node unit, const std::string& key) {
  if (key_of(unit) != key) {
    set_attribute(unit, "id", key);
    set_attribute(unit, "resname", key);
  }
}

EarlierUnit describe_unit(pugi::xml_node unit) {
  const auto is_foreign = [](pugi::xml_node note) { return !says(note, "from", own_name); };
  return {.key = key_of(unit),
          .source = with_single_spaces(text_of(xliff_child(unit, "source")).text),
          .translated_source =
              with_single_spaces(text_of(xliff_child(version_before_review(unit), "source")).text),
          .speaker = speaker_of(unit),
          .has_work = has_translation(unit) || !unit.attribute("translate").as_bool(true) ||
                      !xliff_child(unit, "alt-trans").empty() ||
                      std::ranges::any_of(xliff_children(unit, "note"), is_foreign),
          .is_obsolete = says(unit, "restype", obsolete_type)};
}

void write_unit(pugi::xml_node unit, const KeyedText& line, const std::string& original) {
  set_key(unit, line.keys_in_file.front());
  if (says(unit, "restype", obsolete_type)) {
    unit.remove_attribute("restype");
    unit.remove_attribute("translate");
  }
  if (xliff_child(unit, "source").empty()) {
    unit.prepend_move(add_element(unit, "source"));
    set_attribute(unit, "xml:space", "preserve");
  }
  if (xliff_child(unit, "target").empty()) {
    const pugi::xml_node segments = xliff_child(unit, "seg-source");
    unit.insert_move_after(add_text_element(unit, "target", ""),
                           segments.empty() ? xliff_child(unit, "source") : segments);
  }
  // A line that is still to do is written alike by every update, and is easy to fill in by hand.
  if (const pugi::xml_node target = xliff_child(unit, "target"); target.first_child().empty()) {
    set_text(target, "");
  }
  write_wording(unit, line);
  write_context(unit, line, original);
}

void mark_obsolete(pugi::xml_node unit) {
  set_attribute(unit, "restype", obsolete_type);
  set_attribute(unit, "translate", "no");
}

}  // namespace gsg::compiler::translating
