#include "vm/value/search.hpp"

#include <algorithm>

#include "vm/value/string_list.hpp"

namespace gsg::vm {
namespace {

constexpr std::size_t chunk_bytes = sizeof(std::uint64_t);
constexpr std::uint64_t low_bits = 0x0101'0101'0101'0101;

/// Eight bytes, with a 1 in place of each that has the bits of `pattern` under `mask`, and 0 for
/// any other.
GSG_INLINE std::uint64_t matches_in_chunk(const std::uint8_t* chunk, std::uint8_t mask = 0xFF,
                                          std::uint8_t pattern = 0) {
  const std::uint64_t bytes = (load<std::uint64_t>(chunk) & low_bits * mask) ^ low_bits * pattern;
  // Adding 0x7F carries into the top bit of each byte that has any other bit.
  const std::uint64_t nonzero = ((bytes & low_bits * 0x7F) + low_bits * 0x7F) | bytes;
  return ~nonzero >> 7 & low_bits;
}

GSG_INLINE std::uint32_t count_of(std::uint64_t matches) {
  return static_cast<std::uint32_t>(matches * low_bits >> 56);
}

/// How many bytes of a chunk come before its nth match, where n is from 1 to 8.
GSG_INLINE std::uint32_t position_of(std::uint64_t matches, std::uint32_t n) {
  // Each byte of the product counts the matches so far, and from n on the sum has its top bit.
  return count_of(~(matches * low_bits + low_bits * (0x80 - n)) >> 7 & low_bits);
}

GSG_NOINLINE std::uint32_t count_bytes(Bytes bytes, std::uint8_t mask, std::uint8_t pattern) {
  std::uint32_t count = 0;
  if (bytes.size() < chunk_bytes) {
    for (const std::uint8_t byte : bytes) {
      count += (byte & mask) == pattern ? 1 : 0;
    }
    return count;
  }
  const std::size_t last = bytes.size() - chunk_bytes;
  std::size_t offset = 0;
  for (; offset < last; offset += chunk_bytes) {
    count += count_of(matches_in_chunk(&bytes[offset], mask, pattern));
  }
  // The last chunk overlaps the one before, whose bytes are shifted out.
  return count + count_of(matches_in_chunk(&bytes[last], mask, pattern) >> 8 * (offset - last));
}

/// For a chunk or more. It is quicker than counting.
GSG_INLINE bool is_ascii(Bytes text) {
  const std::size_t last = text.size() - chunk_bytes;
  auto bits = load<std::uint64_t>(&text[last]);
  for (std::size_t offset = 0; offset < last; offset += chunk_bytes) {
    bits |= load<std::uint64_t>(&text[offset]);
  }
  return (bits & low_bits * 0x80) == 0;
}

/// The offset of the first byte from `offset` that has that value, or else the size.
GSG_INLINE std::size_t find_byte(Bytes bytes, std::size_t offset, std::uint8_t value) {
  const void* found =
      offset < bytes.size() ? std::memchr(&bytes[offset], value, bytes.size() - offset) : nullptr;
  return found != nullptr ? static_cast<const std::uint8_t*>(found) - bytes.data() : bytes.size();
}

/// How many words at the start of a list surely differ from `wanted`. Compilers make each run a few
/// vector instructions.
std::size_t skip_other_words(Bytes words, std::uint32_t wanted) {
  constexpr std::size_t run = 16;
  std::size_t index = 0;
  for (; (index + run) * sizeof wanted <= words.size(); index += run) {
    const std::uint8_t* first = &words[index * sizeof wanted];
    std::uint32_t matches = 0;
    for (std::size_t i = 0; i < run; ++i) {
      matches |= load<std::uint32_t>(first + i * sizeof wanted) == wanted ? ~0U : 0;
    }
    if (matches != 0) {
      break;
    }
  }
  return index;
}

GSG_INLINE bool is_same_text(Bytes left, Bytes right) {
  // Names that are alike tend to differ at their ends.
  return left.size() == right.size() &&
         (left.empty() || (left.back() == right.back() &&
                           std::memcmp(left.data(), right.data(), left.size()) == 0));
}

/// For a string, its length has already been compared.
GSG_INLINE bool is_wanted(const gsg_type& type, const std::uint8_t* address,
                          const ValueView& wanted) {
  if (is_text(type.kind)) {
    return wanted.bytes.size() <= type.capacity &&
           is_same_text({address + schema::text_start, wanted.bytes.size()}, wanted.bytes);
  }
  return values_match(view_at(type, address), wanted, Match::Equal);
}

std::int32_t find_string(Bytes packed, Bytes wanted) {
  std::int32_t index = 0;
  for (std::size_t start = 0; start < packed.size(); ++index) {
    const Bytes item = string_at(packed, start);
    if (is_same_text(item, wanted)) {
      return index;
    }
    start += item.size() + 1;
  }
  return -1;
}

}  // namespace

std::int32_t count_code_points(Bytes text) {
  if (text.size() >= chunk_bytes && is_ascii(text)) {
    return static_cast<std::int32_t>(text.size());
  }
  // Each byte that continues a code point begins with the bits 10.
  return static_cast<std::int32_t>(text.size() - count_bytes(text, 0xC0, 0x80));
}

std::size_t find_bytes(Bytes text, Bytes part) {
  if (part.empty()) {
    return 0;
  }
  for (std::size_t at = 0; (at = find_byte(text, at, part[0])) + part.size() <= text.size(); ++at) {
    if (std::memcmp(&text[at], part.data(), part.size()) == 0) {
      return at;
    }
  }
  return text.size() + 1;
}

std::int32_t find_item(const ValueView& items, const ValueView& wanted) {
  if (is_string_list(*items.type)) {
    return find_string(items.bytes, wanted.bytes);
  }
  const gsg_type& item = *items.type->item;
  const bool is_map = items.type->kind == GSG_MAP;
  const gsg_type& compared = is_map ? *item.fields[0].type : item;
  const std::uint8_t* first = items.bytes.data() + (is_map ? item.fields[0].offset : 0);
  // An item's first word, which for a string is its length, rules out most. It says nothing of a
  // nested value, or of a float that is zero and so equals one of the other sign.
  const gsg_kind kind = compared.kind;
  const bool is_flat = !has_items(kind) && kind != GSG_STRUCT;
  const auto word = is_text(kind) || !is_flat ? static_cast<std::uint32_t>(wanted.bytes.size())
                                              : load<std::uint32_t>(wanted.bytes.data());
  const bool must_match = is_flat && (word << 1 != 0 || real_bytes(compared) == 0);
  const bool is_enough = kind <= GSG_INT || has_names(kind);
  std::size_t index =
      must_match && item.size == sizeof word ? skip_other_words(items.bytes, word) : 0;
  for (std::size_t at = index * item.size; at < items.bytes.size(); at += item.size, ++index) {
    if ((load<std::uint32_t>(first + at) == word || !must_match) &&
        (is_enough || is_wanted(compared, first + at, wanted))) {
      return static_cast<std::int32_t>(index);
    }
  }
  return -1;
}

GSG_NOINLINE Bytes string_at(Bytes packed, std::size_t offset) {
  return packed.subspan(offset, find_byte(packed, offset, 0) - offset);
}

std::uint32_t count_strings(Bytes packed) {
  return count_bytes(packed, 0xFF, 0);
}

std::size_t offset_of_string(Bytes packed, std::uint32_t count, std::uint32_t index) {
  if (index >= count) {
    return packed.size();
  }
  std::size_t offset = 0;
  // How many zeros come before `offset`. A search from the end backs up to before the string, and
  // then goes forward like any other.
  std::uint32_t passed = 0;
  if (packed.size() > 16 * chunk_bytes && index > count / 2) {
    for (offset = packed.size(), passed = count; passed >= index && offset >= chunk_bytes;) {
      offset -= chunk_bytes;
      passed -= count_of(matches_in_chunk(&packed[offset]));
    }
    if (passed >= index) {
      offset = passed = 0;
    }
  }
  for (; offset + chunk_bytes <= packed.size(); offset += chunk_bytes) {
    const std::uint64_t zeros = matches_in_chunk(&packed[offset]);
    if (passed + count_of(zeros) >= index) {
      return index == 0 ? 0 : offset + position_of(zeros, index - passed) + 1;
    }
    passed += count_of(zeros);
  }
  for (; passed < index && offset < packed.size(); ++offset) {
    passed += packed[offset] == 0 ? 1 : 0;
  }
  return offset;
}

bool strings_fit(const gsg_type& list, Bytes packed) {
  std::size_t offset = 0;
  for (std::uint32_t count = 0; offset < packed.size(); ++count) {
    const std::size_t length = string_at(packed, offset).size();
    if (count == list.capacity || length > list.item->capacity) {
      return false;
    }
    offset += length + 1;
  }
  return offset == packed.size() && offset <= packed_room(list);
}

}  // namespace gsg::vm
