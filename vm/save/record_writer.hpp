#pragma once

#include <cstdint>
#include <cstring>

#include "vm/save/records.hpp"
#include "vm/value/walker.hpp"

namespace gsg::vm::save {

/// Writes the parts of a save to a buffer that is large enough. Without one, it only measures.
class RecordWriter {
 public:
  RecordWriter(const gsg_program& program, std::uint8_t* buffer)
      : holdings(program), buffer_(buffer) {}

  std::size_t size() const { return size_; }

  void add_bytes(const void* bytes, std::size_t size);
  void add_text(const char* text) { add_bytes(text, std::strlen(text) + 1); }
  void add_checksum() { add(buffer_ != nullptr ? schema::checksum(buffer_, size_) : 0); }

  template <typename T>
  void add(T value) {
    add_bytes(&value, sizeof value);
  }

  template <typename Fill>
  void add_block(Fill fill) {
    add(std::uint32_t{0});
    const std::size_t start = size_;
    fill();
    end_block(start);
  }

  /// A record of a holding, whose body `fill` writes.
  template <typename Fill>
  void add_record(std::uint8_t tag, std::uint32_t holding, Fill fill, bool is_untouched = false) {
    add_block([&] {
      add_identity(tag, holding, is_untouched);
      fill();
    });
  }

  /// A ValueHeader and the contents. Each part of a nested value is a block with its own header.
  void add_value(ValueView value);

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
  void end_block(std::size_t start);
  void add_identity(std::uint8_t tag, std::uint32_t holding, bool is_untouched);
  void begin_mark(std::uint32_t mark, const MarkState& state);
  void end_mark(const MarkState& state);

  std::uint8_t* buffer_;
  std::size_t size_ = 0;
};

}  // namespace gsg::vm::save
