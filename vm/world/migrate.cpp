#include "vm/world/migrate.hpp"

#include "vm/save/conversion.hpp"
#include "vm/world/notes.hpp"

namespace gsg::vm::world {
namespace {

using save::Conversion;
using save::LostField;

Words name_of_lost(const LostField& lost) {
  return {lost.type->name, ".", lost.name};
}

Conversion conversion_for(const World& world, save::ConversionMemory& memory,
                          const gsg_report*& report) {
  const auto hear = [](void* user, const LostField& lost) {
    tell(*static_cast<const gsg_report**>(user), GSG_NOTE_DROPPED, name_of_lost(lost).text(), "");
  };
  return Conversion(*world.programs.front(), memory, {hear, static_cast<void*>(&report)},
                    world.programs);
}

void report_refusal(const gsg_report* report, const LostField& lost) {
  if (lost.type == nullptr) {
    tell(report, GSG_NOTE_REFUSED, "shared", "the saved values make no sense");
  } else if (lost.newcomer != nullptr) {
    tell(report, GSG_NOTE_REFUSED, name_of_lost(lost).text(),
         Words({"it is gone and '", lost.newcomer, "' is new; if it was renamed, write `was: ",
                lost.name, "` on that, and otherwise list it under `removed`"})
             .text());
  } else {
    tell(report, GSG_NOTE_REFUSED, name_of_lost(lost).text(),
         "its saved value may not fit the type that it has now; give it back its type and "
         "capacity, or another name");
  }
}

}  // namespace

void add_shared(save::ByteWriter& out, const World& world) {
  out.add_value(view_at(world.shared_type, world.shared_values));
}

gsg_status convert_shared(const World& world, Bytes saved, std::uint8_t* address,
                          const gsg_report* report) {
  bool is_damaged = false;
  save::ConversionMemory memory(world.programs.front()->host.allocator);
  Conversion conversion = conversion_for(world, memory, report);
  const bool fits = conversion.convert({saved, is_damaged}, world.shared_type, address);
  if (is_damaged) {
    return GSG_ERROR_DAMAGED;
  }
  if (!fits) {
    report_refusal(report, conversion.lost_field());
  }
  return fits ? GSG_OK : GSG_ERROR_INCOMPATIBLE;
}

bool shared_always_convert(const World& older, const World& newer, const gsg_report* report) {
  save::ConversionMemory memory(newer.programs.front()->host.allocator);
  Conversion conversion = conversion_for(newer, memory, report);
  const bool converts = conversion.always_converts(older.shared_type, newer.shared_type);
  if (!converts) {
    report_refusal(report, conversion.lost_field());
  }
  return converts;
}

void report_missing_program(const gsg_report* report, const char* name) {
  tell(report, GSG_NOTE_REFUSED, name,
       "a save can have instances of this program, and the world has none of that name; keep it, "
       "or if it was renamed, give the world its old name as `was`");
}

void report_too_many(const gsg_report* report, const Pool& pool) {
  tell(report, GSG_NOTE_REFUSED, name_of(pool),
       Words({"there are more instances of it than its capacity of "})
           .add_number(pool.capacity)
           .text());
}

}  // namespace gsg::vm::world
