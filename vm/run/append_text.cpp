#include <array>

#include "schema/math/number_text.hpp"
#include "vm/run/sequences.hpp"
#include "vm/run/shortfall.hpp"
#include "vm/value/string_list.hpp"

namespace gsg::vm {
namespace {

/// Writes values as text after the end of a string, whose length changes only at `commit`.
class TextAppender {
 public:
  explicit TextAppender(const Located& text) : text_(text), length_(text.bytes().size()) {}

  void add_value(const gsg_type& type, const std::uint8_t* address) {
    const std::span<const std::uint8_t> bytes = contents(type, address);
    if (is_text(type.kind)) {
      add_bytes(bytes.data(), bytes.size());
    } else if (is_string_list(type)) {
      add_strings(bytes);
    } else if (type.kind == GSG_LIST) {
      add_bracketed(*type.item, bytes);
    } else if (has_components(type.kind)) {
      add_bracketed({.kind = type.wide ? GSG_DOUBLE : GSG_FLOAT, .size = real_bytes(type)}, bytes);
    } else {
      add_scalar(type, address);
    }
  }

  Fault commit(const gsg_instance& instance) const {
    if (length_ > text_.type.capacity) {
      return note_shortfall(instance, {.excess = length_ - text_.type.capacity});
    }
    store(text_.writable(), static_cast<std::uint32_t>(length_));
    return Fault::None;
  }

 private:
  /// What doesn't fit is still counted, so that the fault can say how much room was wanted.
  void add_bytes(const void* bytes, std::size_t size) {
    if (length_ + size <= text_.type.capacity) {
      std::memmove(text_.writable() + schema::text_start + length_, bytes, size);
    }
    length_ += size;
  }

  void add_word(const char* word) { add_bytes(word, std::strlen(word)); }

  void add_bracketed(const gsg_type& part, std::span<const std::uint8_t> bytes) {
    add_word("[");
    for (std::size_t at = 0; at < bytes.size(); at += part.size) {
      add_word(at == 0 ? "" : ", ");
      add_value(part, &bytes[at]);
    }
    add_word("]");
  }

  void add_strings(std::span<const std::uint8_t> packed) {
    add_word("[");
    for (std::size_t at = 0; at < packed.size(); at += string_at(packed, at).size() + 1) {
      add_word(at == 0 ? "" : ", ");
      add_bytes(&packed[at], string_at(packed, at).size());
    }
    add_word("]");
  }

  void add_digits(std::uint64_t number) {
    std::array<char, 20> digits;
    std::size_t first = digits.size();
    do {
      digits[--first] = static_cast<char>('0' + number % 10);
      number /= 10;
    } while (number != 0);
    add_bytes(&digits[first], digits.size() - first);
  }

  template <typename T>
  void add_real(T number) {
    std::array<char, schema::math::max_number_text> digits;
    add_bytes(digits.data(), schema::math::write_number(number, digits.data()));
  }

  void add_scalar(const gsg_type& type, const std::uint8_t* address) {
    const std::int64_t word = load<std::int32_t>(address);
    if (type.kind == GSG_FLOAT) {
      add_real(load<float>(address));
    } else if (type.kind == GSG_DOUBLE) {
      add_real(load<double>(address));
    } else if (type.kind == GSG_HANDLE) {
      add_digits(load<std::uint64_t>(address));
    } else if (type.kind == GSG_BOOL) {
      add_word(word != 0 ? "true" : "false");
    } else if (word >= 0 && word < type.values.count) {
      add_word(type.values.at[word]);
    } else {
      add_word(word < 0 ? "-" : "");
      add_digits(static_cast<std::uint64_t>(word < 0 ? -word : word));
    }
  }

  const Located& text_;
  std::size_t length_;
};

}  // namespace

Fault append_text(const gsg_instance& instance, std::uint32_t text, std::uint32_t value) {
  const Located to(instance, text);
  const Located from(instance, value);
  TextAppender appender(to);
  appender.add_value(from.type, from.address);
  return appender.commit(instance);
}

}  // namespace gsg::vm
