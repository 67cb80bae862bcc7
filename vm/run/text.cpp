#include "vm/run/text.hpp"

#include <algorithm>

#include "vm/run/lists.hpp"
#include "vm/value/search.hpp"

namespace gsg::vm {
namespace {

bool starts_code_point(std::uint8_t byte) {
  return (byte & 0xC0) != 0x80;
}

/// The bytes that the first `count` code points take.
std::size_t prefix_size(Bytes text, std::int32_t count) {
  std::size_t size = 0;
  for (; count > 0 && size < text.size(); --count) {
    do {
      ++size;
    } while (size < text.size() && !starts_code_point(text[size]));
  }
  return size;
}

/// Whether the bytes of one code point are among those that Unicode calls white space.
bool is_space(Bytes character) {
  const std::size_t size = character.size();
  std::uint32_t point = size == 1 ? character[0] : character[0] & (size == 2 ? 0x1F : 0x0F);
  for (const std::uint8_t byte : character.subspan(1)) {
    point = point << 6 | (byte & 0x3FU);
  }
  return size < 4 &&
         ((point >= 9 && point <= 13) || point == ' ' || point == 0x85 || point == 0xA0 ||
          point == 0x1680 || (point >= 0x2000 && point <= 0x200A) || point == 0x2028 ||
          point == 0x2029 || point == 0x202F || point == 0x205F || point == 0x3000);
}

}  // namespace

std::int32_t text_length(const gsg_instance& instance, std::uint32_t text) {
  return count_code_points(Located(instance, text).text());
}

Fault substring(const gsg_instance& instance, std::uint32_t to, std::uint32_t from,
                std::int32_t start, std::int32_t count) {
  const ValueView whole = Located(instance, from).view();
  const Bytes rest = whole.bytes.subspan(prefix_size(whole.bytes, start));
  return replace_value(instance, {instance, to},
                       {whole.type, rest.first(prefix_size(rest, count))});
}

Fault split_text(const gsg_instance& instance, std::uint32_t to, std::uint32_t text,
                 std::uint32_t separator) {
  const Located list(instance, to);
  const ValueView whole = Located(instance, text).view();
  const Bytes between = Located(instance, separator).bytes();
  clear_value(list.type, list.writable());
  Bytes rest = whole.bytes;
  for (bool has_more = !rest.empty(); has_more;) {
    const std::size_t end = between.empty() ? prefix_size(rest, 1) : find_bytes(rest, between);
    const Bytes piece = rest.first(std::min(end, rest.size()));
    if (const Fault fault = append_item(instance, list, {whole.type, piece});
        fault != Fault::None) {
      return fault;
    }
    has_more = end < rest.size();
    rest = rest.subspan(has_more ? end + between.size() : 0);
  }
  return Fault::None;
}

Fault trim_text(const gsg_instance& instance, std::uint32_t to, std::uint32_t text) {
  const ValueView whole = Located(instance, text).view();
  Bytes rest = whole.bytes;
  for (std::size_t size = 0; !rest.empty() && is_space(rest.first(size = prefix_size(rest, 1)));) {
    rest = rest.subspan(size);
  }
  for (std::size_t start = rest.size(); start-- > 0;) {
    if (starts_code_point(rest[start])) {
      if (!is_space(rest.subspan(start))) {
        break;
      }
      rest = rest.first(start);
    }
  }
  return replace_value(instance, {instance, to}, {whole.type, rest});
}

}  // namespace gsg::vm
