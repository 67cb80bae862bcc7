// Writing values as text.

#include <algorithm>
#include <array>

#include "schema/math/number_text.hpp"
#include "schema/opcodes/short_text.hpp"
#include "vm/run/shortfall.hpp"
#include "vm/run/text.hpp"
#include "vm/value/search.hpp"

namespace gsg::vm {
namespace {

constexpr std::size_t most_digits = 20;

/// Gives how many there are.
GSG_NOINLINE std::size_t write_digits(std::uint64_t number, char* out) {
  std::size_t count = 1;
  for (std::uint64_t rest = number; rest >= 10; rest /= 10) {
    ++count;
  }
  for (char* digit = out + count; digit != out; number /= 10) {
    *--digit = static_cast<char>('0' + number % 10);
  }
  return count;
}

/// Writes the most common numbers straight into a string that has room for any. False for all else.
GSG_INLINE bool append_number(const Located& to, const Located& number) {
  const std::uint64_t length = load<std::uint32_t>(to.address);
  if (length + std::max(most_digits, schema::math::max_number_text) > to.type.capacity) {
    return false;
  }
  char* end = reinterpret_cast<char*>(to.writable() + schema::text_start + length);
  std::size_t added = 0;
  if (number.type.kind == GSG_INT && load<std::int32_t>(number.address) >= 0) {
    added = write_digits(load<std::uint32_t>(number.address), end);
  } else if (number.type.kind == GSG_FLOAT) {
    added = schema::math::write_number(load<float>(number.address), end);
  }
  store(to.writable(), static_cast<std::uint32_t>(length + added));
  return added != 0;
}

/// Writes after the first `length` bytes of a string, whose length changes only at `commit`.
class TextAppender {
 public:
  TextAppender(const Located& text, std::size_t length) : text_(text), length_(length) {}

  /// What doesn't fit is still counted, so that the fault can say how much room was wanted.
  GSG_NOINLINE void add_bytes(const void* bytes, std::size_t size) {
    if (length_ + size <= text_.type.capacity) {
      std::memmove(text_.writable() + schema::text_start + length_, bytes, size);
    }
    length_ += size;
  }

  GSG_NOINLINE void add_value(const ValueView& value) {
    const gsg_kind kind = value.type->kind;
    if (is_text(kind)) {
      add_bytes(value.bytes.data(), value.bytes.size());
    } else if (has_items(kind) || has_components(kind) || kind == GSG_STRUCT) {
      add_parts(value);
    } else {
      add_scalar(*value.type, value.bytes.data());
    }
  }

  GSG_NOINLINE Fault commit(const gsg_instance& instance) const {
    if (length_ > text_.type.capacity) {
      return note_shortfall(instance, {.excess = length_ - text_.type.capacity});
    }
    store(text_.writable(), static_cast<std::uint32_t>(length_));
    return Fault::None;
  }

 private:
  GSG_NOINLINE void add_word(const char* word) { add_bytes(word, std::strlen(word)); }

  /// As YAML would have them: `[1, 2]`, or `{item: rope, count: 2}` for a struct or map.
  GSG_RARE void add_parts(const ValueView& whole) {
    const gsg_type& type = *whole.type;
    const bool has_keys = type.kind == GSG_STRUCT || type.kind == GSG_MAP;
    add_word(has_keys ? "{" : "[");
    Parts parts(whole);
    std::size_t index = 0;
    for (ValueView part; parts.next(part); ++index) {
      add_word(index == 0 ? "" : ", ");
      if (type.kind == GSG_MAP) {
        add_value(key_of(part));
        part = value_of(part);
      }
      add_word(type.kind == GSG_STRUCT ? type.fields[index].name : "");
      add_word(has_keys ? ": " : "");
      add_value(part);
    }
    add_word(has_keys ? "}" : "]");
  }

  void add_digits(std::uint64_t number) {
    std::array<char, most_digits> digits;
    add_bytes(digits.data(), write_digits(number, digits.data()));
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
      if (word < 0) {
        add_word("-");
      }
      add_digits(static_cast<std::uint64_t>(word < 0 ? -word : word));
    }
  }

  Located text_;
  std::size_t length_;
};

}  // namespace

Fault append_text(const gsg_instance& instance, std::uint32_t text, std::uint32_t value) {
  const Located to(instance, text);
  const Located from(instance, value);
  if (is_text(from.type.kind) &&
      schema::put_text(to.writable(), to.type.capacity, load<std::uint32_t>(to.address),
                       from.address, from.type.capacity)) {
    return Fault::None;
  }
  if (append_number(to, from)) {
    return Fault::None;
  }
  TextAppender appender(to, to.text().size());
  appender.add_value(from.view());
  return appender.commit(instance);
}

Fault append_fixed(const gsg_instance& instance, std::uint32_t text, std::uint32_t number,
                   std::int32_t decimals, std::int32_t digits) {
  const Located from(instance, number);
  std::array<char, schema::math::max_fixed_text> shown;
  const schema::math::FixedForm form{digits, decimals};
  const std::size_t size =
      from.type.kind == GSG_FLOAT
          ? schema::math::write_fixed(load<float>(from.address), form, shown.data())
          : schema::math::write_fixed(load<double>(from.address), form, shown.data());
  const Located to(instance, text);
  TextAppender appender(to, to.bytes().size());
  appender.add_bytes(shown.data(), size);
  return appender.commit(instance);
}

Fault join_items(const gsg_instance& instance, std::uint32_t to, std::uint32_t list,
                 std::uint32_t separator) {
  const Bytes between = Located(instance, separator).bytes();
  TextAppender appender({instance, to}, 0);
  Parts parts(Located(instance, list).view());
  std::size_t gap = 0;
  for (ValueView item; parts.next(item); gap = between.size()) {
    appender.add_bytes(between.data(), gap);
    appender.add_value(item);
  }
  return appender.commit(instance);
}

Fault replace_text(const gsg_instance& instance, std::uint32_t to, std::uint32_t text,
                   std::uint32_t old_part, std::uint32_t new_part) {
  const Bytes replaced = Located(instance, old_part).bytes();
  const ValueView replacement = Located(instance, new_part).view();
  TextAppender appender({instance, to}, 0);
  Bytes rest = Located(instance, text).bytes();
  for (std::size_t at = 0; !replaced.empty() && (at = find_bytes(rest, replaced)) < rest.size();) {
    appender.add_bytes(rest.data(), at);
    appender.add_value(replacement);
    rest = rest.subspan(at + replaced.size());
  }
  appender.add_bytes(rest.data(), rest.size());
  return appender.commit(instance);
}

}  // namespace gsg::vm
