#pragma once

#include <cstdint>

#include "vm/save/byte_writer.hpp"
#include "vm/save/records.hpp"

namespace gsg::vm::save {

/// Writes the parts of a save to a buffer that is large enough. Without one, it only measures.
class RecordWriter : public ByteWriter {
 public:
  RecordWriter(const gsg_program& program, std::uint8_t* buffer)
      : ByteWriter(buffer, SIZE_MAX), holdings(program) {}

  /// A record of a holding, whose body `fill` writes.
  template <typename Fill>
  void add_record(std::uint8_t tag, std::uint32_t holding, Fill fill, bool is_untouched = false) {
    add_block([&] {
      add_identity(tag, holding, is_untouched);
      fill();
    });
  }

  /// What a mark's record says, besides its fields.
  struct MarkState {
    /// The marks that `Record::outer_key` and `Record::idle_link_owner` stand for, or none.
    std::uint32_t outer = none;
    std::uint32_t idle_link = none;
    bool has_timer = false;
    bool awaits_entry = false;
    double entered_at = 0;
    gsg_ticket ticket = 0;
  };

  template <typename AddFields>
  void add_mark(std::uint32_t mark, const MarkState& state, AddFields add_fields) {
    add_record(static_cast<std::uint8_t>(holdings.cursor_of(mark)->kind()), mark, [&] {
      begin_mark(mark, state);
      add_block(add_fields);
      end_mark(state);
    });
  }

  void add_section(const fb::Section& section);

  const Holdings holdings;

 private:
  void add_identity(std::uint8_t tag, std::uint32_t holding, bool is_untouched);
  void begin_mark(std::uint32_t mark, const MarkState& state);
  void end_mark(const MarkState& state);
};

}  // namespace gsg::vm::save
