#include "vm/save/refusals.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "vm/value/value.hpp"

namespace gsg::vm::save {
namespace {

using schema::digest;
using schema::mix;

/// What a message is about, as an author would name it under `was` or `removed`.
struct Subject {
  std::string_view name;
  /// In the saved outline, or none.
  std::uint32_t element = none;
  std::uint32_t stamp = none;
};

/// A message in a buffer of fixed size, whose end is cut off if it doesn't fit.
class Message {
 public:
  Message& operator<<(std::string_view text) {
    for (const char byte : text) {
      if (size_ + 1 < text_.size()) {
        text_[size_++] = byte;
      }
    }
    return *this;
  }

  Message& operator<<(const Subject& subject);

  const char* text() const { return text_.data(); }

 private:
  std::array<char, 2048> text_{};
  std::size_t size_ = 0;
};

/// Writes the name as YAML and JSON would both read it, or plainly if it is only a word.
Message& Message::operator<<(const Subject& subject) {
  Message& message = *this;
  const bool needs_quotes =
      subject.stamp != none ||
      subject.name.find_first_of(" ,:[]{}#&*!|>'\"%@`\\") < subject.name.size();
  message << (needs_quotes ? "\"" : "");
  for (const char& byte : subject.name) {
    message << (byte == '"' || byte == '\\' ? "\\" : "") << std::string_view(&byte, 1);
  }
  if (subject.stamp != none) {
    message << std::string_view(&schema::stamp_sign, 1);
    for (std::size_t digit = schema::stamp_digits; digit-- > 0;) {
      message << std::string_view(&hex_digits[(subject.stamp >> 4 * digit) % 16], 1);
    }
  }
  return message << (needs_quotes ? "\"" : "");
}

Subject subject_named(const Migration& migration, std::string_view name, std::uint32_t element) {
  const bool is_stamped = element != none && !migration.saved[element].is_named();
  return {name, element, is_stamped ? migration.saved.stamp(element) : none};
}

/// Names something that is still in the graph, as it was in the release that made the save.
Subject subject_in_release(const Migration& migration, const char* name, std::uint32_t element) {
  return {name, element, migration.has_outlines() ? migration.source.provenance().release : none};
}

/// If a whole graph is lost, or a node that uses one, then a `was` on that brings back all that is
/// in it. Its name is the start of the record's.
Subject subject_of(const Migration& migration, const Saved& record) {
  const Outline& saved = migration.saved;
  std::uint32_t element = record.identity.owner;
  // A key says what a node without an id contained, which makes it a safer name than a position.
  std::string_view name = element == none ? record.identity.key : record.identity.name;
  while (element != none && !saved[saved.scope(element)].is_paired()) {
    const std::uint32_t scope = saved.scope(element);
    const bool is_field = saved[element].kind() == fb::ElementKind::Field;
    const bool is_graph = saved[scope].kind() == fb::ElementKind::Graph;
    const std::size_t end = is_graph ? name.find(':') : name.rfind(is_field ? '.' : '/');
    if (end == std::string_view::npos) {
      break;
    }
    name = {name.data(), end};
    element = scope;
  }
  return subject_named(migration, name, element);
}

/// A name without a stamp applies whatever the stamp.
bool is_listed(const Migration& migration, std::uint64_t name, std::uint32_t stamp = none) {
  return migration.removals[mix(name, none)].count[newer] > 0 ||
         migration.removals[mix(name, stamp)].count[newer] > 0;
}

bool is_listed_exactly(const Migration& migration, const Subject& subject) {
  return migration.removals[mix(digest(subject.name), subject.stamp)].count[newer] > 0;
}

/// Whether the name is listed, or a start of it that ends before one of the separators.
bool has_listed_start(const Migration& migration, std::string_view name,
                      std::string_view separators) {
  std::uint64_t start = digest("");
  for (const char& byte : name) {
    if (separators.find(byte) != std::string_view::npos && is_listed(migration, start)) {
      return true;
    }
    start = digest({&byte, 1}, start);
  }
  return is_listed(migration, start);
}

/// Each thing is refused once, however many records it has.
void refuse_subject(Migration& migration, const Subject& subject, const Message& why) {
  if (subject.element == none || !migration.is_reported[subject.element]) {
    refuse(migration, (Message() << subject.name).text(), why.text());
  }
  if (subject.element != none) {
    migration.is_reported[subject.element] = true;
  }
}

/// A `let` has nowhere to write `was`, but the node that it is written in has.
void refuse_lost_let(Migration& migration, const Saved& record, const Subject& let) {
  Message why;
  why << "is `let " << record.identity.part << "`, which can't be told from another now; ";
  const std::uint32_t parent = let.element == none ? none : migration.saved[let.element].parent;
  const std::string_view parents_name(let.name.data(),
                                      std::min(let.name.rfind('.'), let.name.size()));
  if (parent != none && !migration.saved[parent].is_paired() &&
      migration.saved[parent].name() == digest(parents_name)) {
    why << "write `was: " << subject_named(migration, parents_name, parent)
        << "` on the node that it is in";
  } else {
    why << "undo that";
  }
  refuse_subject(migration, let, why << ", or write `removed: [" << let << "]` to give it up");
}

Message qualified_name(const LostField& field) {
  return Message() << field.type->name << "." << field.name;
}

void refuse_lost_field(Migration& migration, Saved& record) {
  const LostField& lost = record.lost_field;
  const Message qualified = qualified_name(lost);
  Message why;
  why << "holds the field " << qualified.text() << ", which is gone; if it is now ";
  if (lost.may_have_moved) {
    why << "in " << lost.newcomer << ", keep it too and copy it there in an OnLoad";
  } else {
    why << lost.newcomer << ", write `was: " << Subject{lost.name} << "` on that";
  }
  why << "; otherwise write `removed: [" << Subject{qualified.text()} << "]`";
  refuse(migration, record.identity.name, why.text());
  record.lost_field = {};
}

/// Tells the report of each field once, though every item of a list has dropped it.
struct DropReport {
  const gsg_report* report;
  const char* value_name;
  /// If there are more fields than this, some are only repeated.
  std::array<std::uint64_t, 32> told{};
  std::size_t count = 0;

  void add(const LostField& field) {
    const std::uint64_t name = mix(digest(field.type->name), digest(field.name));
    if (std::find(told.begin(), told.end(), name) != told.end()) {
      return;
    }
    told[count++ % told.size()] = name;
    Message why;
    why << "is kept without the field " << field.name << ", which " << field.type->name
        << " no longer has";
    tell(report, GSG_NOTE_DROPPED, value_name, why.text());
  }
};

}  // namespace

void index_removals(Migration& migration) {
  if (migration.workspace.has_failed()) {
    return;
  }
  for (const std::uint32_t written : migration.holdings.file.removed) {
    const StampedName name(migration.holdings.program.text(written));
    migration.removals.add(mix(digest(name.text), name.stamp), newer, 0);
  }
  // Without its stamp, a position could be that of any node in any release.
  const Outline& saved = migration.saved;
  for (std::uint32_t index = 1; index < saved.size(); ++index) {
    saved[index].is_given_up =
        !saved[index].is_named() &&
        migration.removals[mix(saved[index].name(), saved.stamp(index))].count[newer] > 0;
  }
}

bool is_removed(const Migration& migration, const Saved& record) {
  const Identity& identity = record.identity;
  if (identity.owner == none) {
    return has_listed_start(migration, identity.key, ":/.#") ||
           is_listed(migration, digest(identity.name));
  }
  const Outline& saved = migration.saved;
  if (saved[identity.owner].is_paired()) {
    return is_given_up(migration, record);
  }
  for (std::uint32_t at = identity.owner; at != 0; at = saved[at].parent) {
    if (!saved[at].is_paired() && is_listed(migration, saved[at].name(), saved.stamp(at))) {
      return true;
    }
  }
  const Subject subject = subject_of(migration, record);
  return is_listed(migration, digest(subject.name), subject.stamp) ||
         is_listed(migration, digest(identity.name), saved.stamp(identity.owner)) ||
         has_listed_start(migration, identity.name, ":/");
}

bool is_given_up(const Migration& migration, const Saved& record) {
  return is_listed_exactly(migration, subject_in_release(migration, record.identity.name, none));
}

void refuse(Migration& migration, const char* name, const char* why) {
  migration.is_refused = true;
  tell(migration.report, GSG_NOTE_REFUSED, name, why);
}

void refuse_lost(Migration& migration, const Saved& record, const char* newcomer) {
  const Subject subject = subject_of(migration, record);
  if (is_let(record.identity)) {
    refuse_lost_let(migration, record, subject);
    return;
  }
  Message why;
  why << is_gone << (subject.stamp != none ? ", or can't be told from another like it" : "");
  if (newcomer != nullptr && subject.element == record.identity.owner) {
    why << ", and " << newcomer << " is new";
  }
  why << "; write `was: " << subject << "` on what it has become, or `removed: [" << subject
      << "]` in the graph to give it up";
  refuse_subject(migration, subject, why);
}

void refuse_lost_case(Migration& migration, const Saved& turn, std::uint32_t element,
                      std::size_t place) {
  std::array<char, 20> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), place).ptr;
  Message name;
  name << turn.identity.name << ".Cases[" << std::string_view(digits.data(), end - digits.data())
       << "]";
  Saved lost = turn;
  lost.identity.name = name.text();
  lost.identity.owner = element;
  if (!is_removed(migration, lost)) {
    refuse_lost(migration, lost, nullptr);
  }
}

void refuse_until_given_up(Migration& migration, const Saved& record, const char* why) {
  const Subject subject =
      subject_in_release(migration, record.identity.name, record.identity.owner);
  refuse_subject(
      migration, subject,
      Message() << why << "; undo that, or write `removed: [" << subject << "]` to give it up");
}

void refuse_unless_removed(Migration& migration, Saved& record, const char* why) {
  if (is_removed(migration, record) || is_given_up(migration, record)) {
    record.why_dropped = why;
  } else {
    refuse_until_given_up(migration, record, why);
  }
}

void report_lost_fields(const Migration& migration, const Saved& record) {
  DropReport drops{migration.report, record.identity.name};
  const auto hear = [](void* user, const LostField& field) {
    static_cast<DropReport*>(user)->add(field);
  };
  Saved again = record;
  migration.converts(again, record.target, {hear, &drops});
}

void advise_on_lost_fields(Migration& migration) {
  for (Saved& record : migration.records) {
    if (migration.is_refused && record.lost_field.newcomer != nullptr) {
      refuse_lost_field(migration, record);
    }
  }
}

void refuse_moved_value(Migration& migration, const Saved& record, const char* home) {
  if (is_removed(migration, record)) {
    return;
  }
  const Subject subject = subject_of(migration, record);
  Message why;
  why << is_gone << ", and the new variable " << home
      << " may be meant to hold it, but no load moves a value there; keep it, or write `removed: ["
      << subject << "]` to give it up";
  refuse_subject(migration, subject, why);
}

void refuse_conversion(Migration& migration, Saved& record) {
  if (record.lost_field.newcomer != nullptr) {
    refuse_lost_field(migration, record);
    return;
  }
  if (record.lost_field.does_not_fit && !is_removed(migration, record) &&
      !is_given_up(migration, record)) {
    const Message qualified = qualified_name(record.lost_field);
    Message why;
    why << "holds the field " << qualified.text()
        << ", whose value may not fit its new type or capacity (to give up only that field, rename "
           "it and list its old name, "
        << Subject{qualified.text()} << ", under `removed`)";
    refuse_until_given_up(migration, record, why.text());
    return;
  }
  const gsg_type& type = migration.holdings.type(record.target);
  const auto saved = record.value.size() < sizeof(ValueHeader)
                         ? ValueHeader{}
                         : load<ValueHeader>(record.value.data());
  const char* why = does_not_convert;
  if (has_names(element_of(type).kind) && saved.element_kind == element_of(type).kind) {
    why =
        "may hold a value or row that its type no longer has, which OnLoad could replace if the "
        "type kept it";
  } else if (is_nested(type) && saved.kind == type.kind) {
    why = "may hold a part that no longer fits, since a type or a capacity within it has changed";
  } else if (is_sequence(type.kind) && saved.kind == type.kind &&
             saved.element_kind == element_of(type).kind) {
    why = "has less room than it had, which a written `capacity` or `item_capacity` would keep";
  }
  refuse_unless_removed(migration, record, why);
}

void refuse_new_loop(Migration& migration, Saved& mark, const Saved* old_loop) {
  constexpr const char* is_in_new_loop = "is in a loop that is not in the save";
  if (is_removed(migration, mark)) {
    mark.why_dropped = is_in_new_loop;
    return;
  }
  Message why;
  why << is_in_new_loop;
  if (old_loop != nullptr) {
    why << "; if that is the loop that it was in, write `was: " << subject_of(migration, *old_loop)
        << "` on it";
  }
  const Subject subject = subject_in_release(migration, mark.identity.name, mark.identity.owner);
  why << "; to give up the wait, write `removed: [" << subject << "]`";
  refuse_subject(migration, subject, why);
}

void refuse_new_output(Migration& migration, const Identity& output) {
  const Subject subject = subject_in_release(migration, output.name, none);
  if (is_listed_exactly(migration, subject)) {
    return;
  }
  Message why;
  if (is_let(output)) {
    why << "is `let " << output.part
        << "`, which waiting steps read and the save has no value for; if it was renamed, moved or "
           "given another type, undo that, or else write `removed: ["
        << subject << "]` if it may be zero until it next runs";
    refuse(migration, output.name, why.text());
    return;
  }
  why << (output.role == fb::Role::Held ? "gives a value that waiting steps read, and that is"
                                        : "has an output that is read now, whose value is")
      << " not in the save; write `removed: [" << subject
      << "]` if it may be zero until the node next runs";
  refuse(migration, output.name, why.text());
}

}  // namespace gsg::vm::save
