#include "vm/save/record_writer.hpp"

namespace gsg::vm::save {

void RecordWriter::add_identity(std::uint8_t tag, std::uint32_t holding, bool is_untouched) {
  const Identity identity = holdings.identity(holding);
  add(tag);
  add_text(identity.key);
  add(holding);
  add(identity.owner);
  add(static_cast<std::uint8_t>(identity.role));
  add(static_cast<std::uint8_t>(is_untouched));
  // Equal texts are stored once in a program, so this finds a name that is the key.
  add_text(identity.name == identity.key ? "" : identity.name);
  add_text(identity.part);
}

void RecordWriter::begin_mark(std::uint32_t mark, const MarkState& state) {
  add_text(holdings.host_type(mark));
  add_text(state.outer == none ? "" : holdings.identity(state.outer).key);
  add(static_cast<std::uint8_t>((state.has_timer ? mark_has_timer : 0) |
                                (state.awaits_entry ? mark_awaits_entry : 0)));
  add(state.entered_at);
  add(state.ticket);
}

void RecordWriter::end_mark(const MarkState& state) {
  const bool has_link = state.idle_link != none;
  add(has_link ? holdings.identity(state.idle_link).owner : none);
  add_text(has_link ? holdings.identity(state.idle_link).part : "");
}

void RecordWriter::add_section(const fb::Section& section) {
  const std::span<const fb::Element> elements = slice(holdings.file.outline, section.elements());
  add(section.elements().first());
  add_block([&] { add_bytes(elements.data(), elements.size_bytes()); });
}

}  // namespace gsg::vm::save
