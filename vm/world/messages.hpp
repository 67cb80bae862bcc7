#pragma once

// Values that go from one program to another. They meet by name, and are converted as a save's are.

#include <cstring>

#include "vm/value/walker.hpp"
#include "vm/world/world.hpp"

namespace gsg::vm::world {

/// Whether a value has a fixed size, and its bytes mean the same in every program.
inline bool is_plain(const gsg_type& type) {
  return type.kind <= GSG_HANDLE && !is_text(type.kind) && type.kind != GSG_ENUM;
}

/// Nearly every plain value has one of these two sizes, which need no call.
GSG_INLINE void copy_plain(std::uint8_t* to, const std::uint8_t* from, std::uint32_t size) {
  if (size == 4) {
    store(to, load<std::uint32_t>(from));
  } else if (size == 8) {
    store(to, load<std::uint64_t>(from));
  } else {
    std::memcpy(to, from, size);
  }
}

/// Gives a Tell's or Broadcast's form its blank letter.
void prepare_blank(World& world, Form& form);

/// Each is false if the mailbox has no room. `header` has its errand and addresses.
bool post_any_message(World& world, const Form& form, Letter header, const gsg_instance& sender,
                      const Argument* fields);
bool post_from_game(World& world, const gsg_event_info& event, Letter header,
                    std::span<const gsg_value> fields);

GSG_INLINE bool post_message(World& world, const Form& form, const Letter& header,
                             const gsg_instance& sender, const Argument* fields) {
  const std::span<std::uint8_t> room = world.mailbox.room();
  if (!form.is_plain || room.size() < form.blank.size()) {
    return post_any_message(world, form, header, sender, fields);
  }
  // Only the values are needed while the letter has its form. `seal_letters` adds the rest.
  // The members go one at a time, since a wide read of narrow writes would stall.
  store<std::uint64_t>(room.data() + offsetof(Letter, size), form.blank.size());
  store(room.data() + offsetof(Letter, errand), header.errand);
  store<std::uint32_t>(room.data() + offsetof(Letter, detail), form.number);
  store(room.data() + offsetof(Letter, from), header.from);
  store(room.data() + offsetof(Letter, to), header.to);
  for (std::size_t i = 0; i < form.value_offsets.size(); ++i) {
    copy_plain(room.data() + form.value_offsets[i], locate(sender, fields[i].value),
               fields[i].type->size);
  }
  world.mailbox.post(form.blank.size());
  return true;
}

/// Makes the letters that are left at the end of a call stand by themselves, without their forms.
void seal_letters(World& world);

void find_route(const Form& form, const Pool& pool, Route& route);

/// That of the form with that number. It is good until the next call.
GSG_INLINE const Route& route_of(World& world, std::uint32_t form, const Pool& pool) {
  constexpr std::size_t spread = 37;
  Route& route = world.routes[(form * spread + pool.index) & (world.routes.size() - 1)];
  if (route.form != form || route.program != pool.index) [[unlikely]] {
    find_route(*world.forms[form], pool, route);
  }
  return route;
}

/// The name of a letter's event.
const char* event_name_of(const World& world, const std::uint8_t* letter);

/// Writes a letter's fields to the receiver's inbox, by name. Gives one that doesn't fit, or null.
const char* convert_fields(const World& world, std::uint8_t* letter, const gsg_instance& receiver,
                           std::uint32_t event);

/// Writes a value of one program as a type of another, and gives the fault if it can't.
Fault transfer(World& world, const ValueView& value, const gsg_program& program,
               const gsg_type& type, std::uint8_t* address);

}  // namespace gsg::vm::world
