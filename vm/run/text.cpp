#include "vm/run/text.hpp"

#include <algorithm>

#include "vm/run/lists.hpp"

namespace gsg::vm {
namespace {

bool starts_code_point(std::uint8_t byte) {
  return (byte & 0xC0) != 0x80;
}

std::int32_t count_code_points(Bytes text) {
  std::int32_t count = 0;
  for (const std::uint8_t byte : text) {
    count += starts_code_point(byte) ? 1 : 0;
  }
  return count;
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

std::size_t find_bytes(Bytes text, Bytes part) {
  for (std::size_t at = 0; at + part.size() <= text.size(); ++at) {
    if (part.empty() ||
        (text[at] == part[0] && std::memcmp(&text[at], part.data(), part.size()) == 0)) {
      return at;
    }
  }
  return text.size() + 1;
}

std::int32_t find_in(const gsg_instance& instance, std::uint32_t whole, std::uint32_t part) {
  const ValueView searched = Located(instance, whole).view();
  const ValueView wanted = Located(instance, part).view();
  if (has_items(searched.type->kind)) {
    return find_item(searched, wanted);
  }
  const std::size_t at = find_bytes(searched.bytes, wanted.bytes);
  return at > searched.bytes.size() ? -1 : count_code_points(searched.bytes.first(at));
}

std::int32_t text_length(const gsg_instance& instance, std::uint32_t text) {
  return count_code_points(Located(instance, text).bytes());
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
  std::size_t start = whole.bytes.size();
  std::size_t end = start;
  for (std::size_t at = 0, size = 0; at < whole.bytes.size(); at += size) {
    size = prefix_size(whole.bytes.subspan(at), 1);
    if (!is_space(whole.bytes.subspan(at, size))) {
      start = std::min(start, at);
      end = at + size;
    }
  }
  return replace_value(instance, {instance, to},
                       {whole.type, whole.bytes.subspan(start, end - start)});
}

}  // namespace gsg::vm
