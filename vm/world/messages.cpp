#include "vm/world/messages.hpp"

#include <algorithm>
#include <array>

#include "vm/run/events.hpp"
#include "vm/save/conversion.hpp"

namespace gsg::vm::world {
namespace {

using save::ByteReader;
using save::ByteWriter;

/// The largest plain value is a matrix of doubles.
constexpr std::size_t most_plain_bytes = 16 * sizeof(double);

void write_blank(ByteWriter& out, const Form& form) {
  out.add(Letter{});
  out.add_block([&] {
    out.add_text(form.subject);
    for (const gsg_port& field : std::span(form.fields.at, form.fields.count)) {
      out.add_text(field.name);
    }
  });
  constexpr std::array<std::uint8_t, most_plain_bytes> zeros{};
  for (std::size_t i = 0; i < form.value_offsets.size(); ++i) {
    const gsg_type& type = *form.fields.at[i].type;
    out.add_block([&] { out.add_value({&type, {zeros.data(), type.size}}); });
    form.value_offsets[i] = static_cast<std::uint32_t>(out.size() - type.size);
  }
}

/// Posts a letter whose body `write` adds.
template <typename Write>
bool post_letter(World& world, Letter header, Write write) {
  const StandardFloatScope floats;
  const std::span<std::uint8_t> room = world.mailbox.room();
  ByteWriter out(room.data(), room.size());
  out.add(header);
  write(out);
  if (out.has_room()) {
    header.size = out.size();
    store(room.data(), header);
    world.mailbox.post(out.size());
  }
  return out.has_room();
}

/// A plain form's letter only has its values. This writes the rest around them, as any other has.
void complete_letter(const World& world, std::uint8_t* letter) {
  const std::uint32_t number = load<Letter>(letter).detail;
  if (number == none || !world.forms[number]->is_plain) {
    return;
  }
  const Form& form = *world.forms[number];
  std::size_t done = sizeof(Letter);
  for (std::size_t i = 0; i < form.value_offsets.size(); ++i) {
    const gsg_type& type = *form.fields.at[i].type;
    const std::size_t offset = form.value_offsets[i];
    std::memcpy(letter + done, form.blank.data() + done, offset - done);
    // Writing the value again makes each NaN the same on every platform.
    std::array<std::uint8_t, most_plain_bytes> value{};
    std::memcpy(value.data(), letter + offset, type.size);
    constexpr std::size_t header = sizeof(save::ValueHeader);
    ByteWriter(letter + offset - header, header + type.size)
        .add_value({&type, {value.data(), type.size}});
    done = offset + type.size;
  }
  std::copy(form.blank.begin() + static_cast<std::ptrdiff_t>(done), form.blank.end(),
            letter + done);
}

ByteReader body_of(const std::uint8_t* letter, bool& is_damaged) {
  const auto size = static_cast<std::size_t>(load<Letter>(letter).size);
  return {Bytes(letter, size).subspan(sizeof(Letter)), is_damaged};
}

void plan_copies(const Form& form, const gsg_program& program, Route& route) {
  const gsg_ports wanted = program.info.events[route.target].fields;
  const fb::Field* placed =
      program.file.event_fields.data() + program.file.events[route.target].fields().first();
  for (std::uint32_t i = 0; i < form.fields.count; ++i) {
    const gsg_type& sent = *form.fields.at[i].type;
    const std::uint32_t field = gsg_find_port(wanted, form.fields.at[i].name);
    if (field == none) {
      continue;
    }
    const gsg_type& heard = *wanted.at[field].type;
    if (heard.kind != sent.kind || heard.size != sent.size ||
        route.copy_count == Route::most_copies) {
      return;
    }
    route.copies[route.copy_count++] = {
        form.value_offsets[i], program.file.layout.inbox() + placed[field].offset(), sent.size};
  }
  route.is_direct = true;
  route.needs_defaults = route.copy_count != wanted.count;
}

}  // namespace

void prepare_blank(World& world, Form& form) {
  form.is_plain = std::all_of(form.fields.at, form.fields.at + form.fields.count,
                              [](const gsg_port& field) { return is_plain(*field.type); });
  form.value_offsets = world.memory.take<std::uint32_t>(form.is_plain ? form.fields.count : 0);
  ByteWriter measured(nullptr, 0);
  write_blank(measured, form);
  const std::span<std::uint8_t> blank = world.memory.take<std::uint8_t>(measured.size());
  ByteWriter out(blank.data(), blank.size());
  write_blank(out, form);
  form.blank = blank;
}

bool post_any_message(World& world, const Form& form, Letter header, const gsg_instance& sender,
                      const Argument* fields) {
  header.detail = form.number;
  return !form.is_plain && post_letter(world, header, [&](ByteWriter& out) {
    out.add_bytes(form.blank.data() + sizeof(Letter), form.blank.size() - sizeof(Letter));
    for (const Argument& field : std::span(fields, form.fields.count)) {
      out.add_block([&] { out.add_value(view_at(*field.type, locate(sender, field.value))); });
    }
  });
}

bool post_from_game(World& world, const gsg_event_info& event, Letter header,
                    std::span<const gsg_value> fields) {
  const auto for_each_given = [&](auto use) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (fields[i].data != nullptr) {
        use(event.fields.at[i],
            Bytes(static_cast<const std::uint8_t*>(fields[i].data), fields[i].size));
      }
    }
  };
  header.detail = none;
  return post_letter(world, header, [&](ByteWriter& out) {
    out.add_block([&] {
      out.add_text(event.name);
      for_each_given([&](const gsg_port& field, Bytes /*bytes*/) { out.add_text(field.name); });
    });
    for_each_given([&](const gsg_port& field, Bytes bytes) {
      out.add_block([&] { out.add_value({field.type, bytes}); });
    });
  });
}

void seal_letters(World& world) {
  const std::span<std::uint8_t> letters = world.mailbox.letters();
  for (std::size_t at = 0; at < letters.size();) {
    auto letter = load<Letter>(&letters[at]);
    if (letter.errand <= Errand::Broadcast) {
      complete_letter(world, &letters[at]);
      letter.detail = none;
      store(&letters[at], letter);
    }
    at += static_cast<std::size_t>(letter.size);
  }
}

void find_route(const Form& form, const Pool& pool, Route& route) {
  route = {.form = form.number, .program = pool.index};
  if (form.role == fb::WorldRole::Read) {
    route.target = gsg_find_variable(pool.program, form.subject);
    return;
  }
  route.target = gsg_match_event(pool.program, form.subject);
  if (route.target != none && form.is_plain) {
    plan_copies(form, *pool.program, route);
  }
}

const char* event_name_of(const World& world, const std::uint8_t* letter) {
  const std::uint32_t form = load<Letter>(letter).detail;
  bool is_damaged = false;
  return form != none ? world.forms[form]->subject : body_of(letter, is_damaged).block().text();
}

const char* convert_fields(const World& world, std::uint8_t* letter, const gsg_instance& receiver,
                           std::uint32_t event) {
  complete_letter(world, letter);
  const gsg_program& program = *receiver.program;
  const fb::Event& described = program.file.events[event];
  const gsg_ports wanted = program.info.events[event].fields;
  std::uint8_t* inbox = memory_of(receiver) + program.file.layout.inbox();
  write_payload(receiver, described, {}, inbox);

  bool is_damaged = false;
  ByteReader values = body_of(letter, is_damaged);
  ByteReader names = values.block();
  names.text();  // The event's.
  while (!names.at_end()) {
    const char* name = names.text();
    const ByteReader value = values.block();
    const std::uint32_t field = gsg_find_port(wanted, name);
    if (field == none) {
      continue;
    }
    std::uint8_t* address =
        inbox + slice(program.file.event_fields, described.fields())[field].offset();
    if (!save::Conversion(program).convert(value, *wanted.at[field].type, address) || is_damaged) {
      return name;
    }
  }
  return nullptr;
}

Fault transfer(World& world, const ValueView& value, const gsg_program& program,
               const gsg_type& type, std::uint8_t* address) {
  const gsg_type& from = *value.type;
  if (is_plain(type) && from.kind == type.kind && from.size == type.size) {
    copy_plain(address, value.bytes.data(), type.size);
    return Fault::None;
  }
  const StandardFloatScope floats;
  const std::span<std::uint8_t> room = world.mailbox.room();
  ByteWriter out(room.data(), room.size());
  out.add_value(value);
  if (!out.has_room()) {
    return Fault::MessagesFull;
  }
  bool is_damaged = false;
  const bool fits =
      save::Conversion(program).convert({room.first(out.size()), is_damaged}, type, address);
  return fits && !is_damaged ? Fault::None : Fault::Misfit;
}

}  // namespace gsg::vm::world
