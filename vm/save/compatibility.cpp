#include <algorithm>

#include "vm/run/formulas.hpp"
#include "vm/save/conversion.hpp"
#include "vm/save/matching.hpp"

namespace gsg::vm::save {
namespace {

/// Goes through all that the older program could put in a save. Where the answer depends on which
/// marks can be selected together, it assumes the worst.
class CompatibilityCheck {
 public:
  CompatibilityCheck(const gsg_program& older, const gsg_program& newer, const gsg_report* report)
      : older_(older), newer_(newer), report_(report) {}

  gsg_status run() {
    check_lasting_fields();
    for (const fb::Cursor& cursor : older_.file.cursors) {
      for (const fb::Mark& mark : slice(older_.file.marks, cursor.marks())) {
        check_mark(cursor, mark);
      }
    }
    for (const fb::Cursor& cursor : newer_.file.cursors) {
      check_sharing(cursor);
    }
    for (std::uint32_t event = 0; event < older_.file.events.size(); ++event) {
      check_delayed_event(event);
    }
    return refused_ ? GSG_ERROR_INCOMPATIBLE : GSG_OK;
  }

 private:
  void refuse(const char* name, const char* why) {
    refused_ = true;
    tell(report_, GSG_NOTE_REFUSED, name, why);
  }

  bool converts(const fb::Field& from, const fb::Field& to) const {
    return always_converts(older_.types[from.type()], newer_.types[to.type()]);
  }

  /// Whether a field or mark of the newer program takes what one of the older saved.
  template <typename Keyed>
  bool succeeds(const Keyed& later, const Keyed& earlier) const {
    return answers_to(newer_, later, older_.text(earlier.key()));
  }

  void check_lasting_fields() {
    Finder<fb::Field> finder(newer_.file.fields);
    for (const fb::Field& field : older_.file.fields) {
      const char* key = older_.text(field.key());
      const fb::Field* successor = find_field(newer_, finder, key);
      if (successor == nullptr) {
        tell(report_, GSG_NOTE_DROPPED, key, is_gone);
      } else if (converts(field, *successor)) {
        continue;
      } else if (must_carry_over(newer_, *successor)) {
        refuse(key, does_not_convert);
      } else {
        tell(report_, GSG_NOTE_DEFAULTED, key, does_not_convert);
      }
    }
  }

  /// `mark` is the newer mark that owns the fields, or null if an event does.
  const char* why_fields_differ(std::span<const fb::Field> earlier,
                                std::span<const fb::Field> later, const fb::Mark* mark) const {
    Finder<fb::Field> finder(earlier);
    for (const fb::Field& field : later) {
      const fb::Field* saved = finder.find([&](const auto& old) { return succeeds(field, old); });
      if (saved != nullptr && !converts(*saved, field)) {
        return does_not_convert;
      }
      if (saved != nullptr || mark == nullptr) {
        continue;
      }
      if (const char* problem = why_field_is_needed(newer_, *mark, field)) {
        return problem;
      }
    }
    return nullptr;
  }

  /// The mark that is selected whenever a child of the cursor is; null if there is none.
  static const fb::Mark* enclosing_mark(const File& file, const fb::Cursor& cursor) {
    if (cursor.kind() != fb::CursorKind::Active || file.states[cursor.state()].cursor() == none) {
      return nullptr;
    }
    const fb::State& state = file.states[cursor.state()];
    const std::span<const fb::Mark> marks = slice(file.marks, file.cursors[state.cursor()].marks());
    return state.value() - 1 < marks.size() ? &marks[state.value() - 1] : nullptr;
  }

  const char* why_mark_differs(const fb::Cursor& cursor, const fb::Mark& earlier,
                               const fb::Mark& later) const {
    const MarkShape shape = shape_of(older_, earlier);
    if (const char* problem = why_shape_differs(newer_, later, shape)) {
      return problem;
    }
    const fb::Mark* was_in = enclosing_mark(older_.file, cursor);
    const fb::Mark* is_in = enclosing_mark(newer_.file, *cursor_of(newer_, later));
    if ((*shape.parent == 0 && *shape_of(newer_, later).parent != 0) ||
        (is_in != nullptr && (was_in == nullptr || !succeeds(*is_in, *was_in)))) {
      return has_moved;
    }
    return why_fields_differ(slice(older_.file.mark_fields, earlier.fields()),
                             slice(newer_.file.mark_fields, later.fields()), &later);
  }

  void check_mark(const fb::Cursor& cursor, const fb::Mark& mark) {
    const char* name = shape_of(older_, mark).name;
    const fb::Mark* successor =
        find_mark(newer_, newer_marks_, tag_of(cursor), older_.text(mark.key()));
    if (successor == nullptr && tag_of(cursor) == tag_history) {
      tell(report_, GSG_NOTE_DROPPED, name, is_forgotten);
    } else if (successor == nullptr) {
      refuse(name, is_gone);
    } else if (const char* problem = why_mark_differs(cursor, mark, *successor)) {
      refuse(name, problem);
    }
  }

  /// Marks that now share a cursor must have shared one before, or a save could hold two of them.
  void check_sharing(const fb::Cursor& cursor) {
    if (tag_of(cursor) == tag_history) {
      return;
    }
    const fb::Cursor* source = nullptr;
    for (const fb::Mark& mark : slice(newer_.file.marks, cursor.marks())) {
      const fb::Mark* earlier = older_marks_.find([&](const fb::Mark& old) {
        const fb::Cursor* owner = cursor_of(older_, old);
        return owner != nullptr && owner->kind() == cursor.kind() && succeeds(mark, old);
      });
      if (earlier == nullptr) {
        continue;
      }
      if (source != nullptr && source != cursor_of(older_, *earlier)) {
        refuse(shape_of(newer_, mark).name, shares_cursor);
      } else {
        source = cursor_of(older_, *earlier);
      }
    }
  }

  /// Whether the older program has an instruction that delays the event.
  bool can_be_delayed(std::uint32_t event) const {
    const auto code = older_.file.code;
    return std::any_of(code.begin(), code.end(), [&](const fb::Instruction& instruction) {
      return op_of(&instruction) == Op::DelayEvent && instruction.b() == event;
    });
  }

  const char* why_delayed_differs(const fb::Event& earlier, const fb::Event& later) const {
    if (newer_.file.layout.delayed_capacity() < older_.file.layout.delayed_capacity()) {
      return has_no_room;
    }
    return why_fields_differ(slice(older_.file.event_fields, earlier.fields()),
                             slice(newer_.file.event_fields, later.fields()), nullptr);
  }

  void check_delayed_event(std::uint32_t event) {
    if (!can_be_delayed(event)) {
      return;
    }
    const fb::Event& earlier = older_.file.events[event];
    const char* name = older_.text(earlier.name());
    const std::uint32_t successor = gsg_find_event(&newer_, name);
    if (successor == none) {
      tell(report_, GSG_NOTE_DROPPED, name, is_gone);
    } else if (const char* problem = why_delayed_differs(earlier, newer_.file.events[successor])) {
      refuse(name, problem);
    }
  }

  const gsg_program& older_;
  const gsg_program& newer_;
  const gsg_report* report_;
  Finder<fb::Mark> older_marks_{older_.file.marks};
  Finder<fb::Mark> newer_marks_{newer_.file.marks};
  bool refused_ = false;
};

}  // namespace
}  // namespace gsg::vm::save

gsg_status gsg_check_compatible(const gsg_program* older, const gsg_program* newer,
                                const gsg_report* report) {
  return gsg::vm::save::CompatibilityCheck(*older, *newer, report).run();
}
