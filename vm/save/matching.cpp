#include "vm/save/matching.hpp"

#include <algorithm>
#include <string_view>

#include "schema/keys.hpp"

#include "vm/run/host_call.hpp"

namespace gsg::vm::save {

const fb::Field* find_field(const gsg_program& program, Finder<fb::Field>& fields,
                            const char* key) {
  return fields.find([&](const fb::Field& field) { return answers_to(program, field, key); });
}

const fb::Mark* find_mark(const gsg_program& program, Finder<fb::Mark>& marks, std::uint8_t tag,
                          const char* key) {
  return marks.find([&](const fb::Mark& mark) {
    const fb::Cursor* cursor = cursor_of(program, mark);
    return cursor != nullptr && tag_of(*cursor) == tag && answers_to(program, mark, key);
  });
}

const fb::Cursor* cursor_of(const gsg_program& program, const fb::Mark& mark) {
  const std::uint32_t cursor = program.cursor_of_mark[&mark - program.file.marks.data()];
  return cursor == none ? nullptr : &program.file.cursors[cursor];
}

bool must_carry_over(const gsg_program& program, const fb::Field& field) {
  if (std::string_view(program.text(field.key())).ends_with(schema::loop_list_suffix)) {
    return true;
  }
  const auto variables = program.file.variables;
  return std::any_of(variables.begin(), variables.end(), [&](const fb::Variable& variable) {
    return &program.file.fields[variable.field()] == &field;
  });
}

const char* why_field_is_needed(const gsg_program& program, const fb::Mark& mark,
                                const fb::Field& field) {
  // A flag that says whether an item is offered is safely false.
  const CallSite* site = waiting_site(program, &mark);
  for (std::uint32_t i = 0; site != nullptr && i < item_count(*site); ++i) {
    if (item_of(program, *site, i).offered == field.offset()) {
      return nullptr;
    }
  }
  return std::string_view(program.text(field.key())).ends_with(schema::loop_end_suffix)
             ? "is in a loop that is not in the save; a loop needs an 'id', or 'was', to survive "
               "an edit"
             : "now keeps a value that is not in the save";
}

MarkShape shape_of(const gsg_program& program, const fb::Mark& mark) {
  const File& file = program.file;
  const CallSite* site = waiting_site(program, &mark);
  const std::uint32_t unnamed =
      mark.state() != none ? file.states[mark.state()].path() : mark.key();
  const bool needs_parent = mark.needs_parent() != 0 && mark.parent() != none;
  return {.name = program.text(mark.node() != 0 ? mark.node() : unnamed),
          .host_type = site != nullptr ? site->type->own.name : "",
          .parent = needs_parent ? program.text(file.marks[mark.parent()].key()) : "",
          .has_timer = mark.timer() != none};
}

const char* why_shape_differs(const gsg_program& program, const fb::Mark& mark,
                              const MarkShape& saved) {
  const MarkShape shape = shape_of(program, mark);
  if (std::strcmp(shape.host_type, saved.host_type) != 0) {
    return "is now another type of node";
  }
  if (shape.has_timer && !saved.has_timer) {
    return "now has a deadline, which is not in the save";
  }
  // Otherwise the saved parent would wait for ever.
  const bool keeps_parent =
      mark.parent() != none && answers_to(program, program.file.marks[mark.parent()], saved.parent);
  return *saved.parent == 0 || keeps_parent ? nullptr : has_moved;
}

}  // namespace gsg::vm::save
