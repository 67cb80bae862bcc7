#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "vm/value/walker.hpp"

namespace gsg::vm::save {

/// Writes what a ByteReader reads. Without a buffer, or once that is full, it only measures.
class ByteWriter {
 public:
  ByteWriter(void* buffer, std::size_t capacity)
      : buffer_(static_cast<std::uint8_t*>(buffer)), capacity_(capacity) {}

  std::size_t size() const { return size_; }
  /// Whether all that was added has been written.
  bool has_room() const { return buffer_ != nullptr && size_ <= capacity_; }

  /// What is left of the buffer.
  std::span<std::uint8_t> room() const {
    return has_room() ? std::span(buffer_ + size_, capacity_ - size_) : std::span<std::uint8_t>();
  }

  /// Adds bytes for the caller to fill in; null if they are only measured.
  std::uint8_t* add_room(std::size_t size);
  void add_bytes(const void* bytes, std::size_t size);
  void add_text(const char* text) { add_bytes(text, std::strlen(text) + 1); }
  void add_checksum() { add(has_room() ? schema::checksum(buffer_, size_) : 0); }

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

  /// A ValueHeader and the contents. Each part of a nested value is a block with its own header.
  void add_value(const ValueView& value);

 private:
  void end_block(std::size_t start);

  std::uint8_t* buffer_;
  std::size_t capacity_;
  std::size_t size_ = 0;
};

}  // namespace gsg::vm::save
