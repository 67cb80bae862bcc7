#include "cli/simulator/packing.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <set>

#include "cli/simulator/names.hpp"
#include "gsg/literals.hpp"

namespace gsg::cli {
namespace {

using compiler::Entry;
using compiler::Tree;

/// The compiler reads these, so that a scenario takes what a graph takes.
std::optional<std::string> pack_flat(const Tree& written, const gsg_type& type, bool any_size) {
  const gsg_type& item = type.kind == GSG_LIST ? *type.item : type;
  compiler::BytecodeType described{.kind = static_cast<std::uint8_t>(item.kind),
                                   .wide = item.wide,
                                   .text_capacity = any_size ? GSG_NONE : item.capacity,
                                   .name = item.name,
                                   .values = names_of(item.values)};
  if (type.kind == GSG_LIST) {
    described.list_capacity = any_size ? GSG_NONE : type.capacity;
  }
  return compiler::pack_literal(written, described);
}

void append_word(std::string& bytes, std::size_t number) {
  const auto word = static_cast<std::uint32_t>(number);
  bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

/// As a part of another value, which gsg_field describes.
std::optional<std::string> pack_part(const Tree& written, const gsg_type& type) {
  const std::optional<std::string> packed = pack(written, type);
  if (!packed) {
    return std::nullopt;
  }
  std::string bytes;
  if (is_string_kind(type.kind)) {
    append_word(bytes, packed->size());
  } else if (type.item != nullptr && is_string_kind(type.item->kind)) {
    append_word(bytes, std::ranges::count(*packed, '\0'));
    append_word(bytes, packed->size());
  } else if (type.item != nullptr) {
    append_word(bytes, packed->size() / type.item->size);
    append_word(bytes, 0);
  }
  bytes += *packed;
  bytes.resize(type.size);
  return bytes;
}

bool pack_field(const Tree& written, const gsg_field& field, std::string& whole) {
  const std::optional<std::string> bytes = pack_part(written, *field.type);
  if (bytes) {
    whole.replace(field.offset, bytes->size(), *bytes);
  }
  return bytes.has_value();
}

std::optional<std::string> pack_struct(const Tree& written, const gsg_type& type) {
  std::string bytes(static_cast<const char*>(type.defaults), type.size);
  for (const Entry& entry : written.entries) {
    const auto field = std::ranges::find(fields_of(type), entry.key, &gsg_field::name);
    if (field == fields_of(type).end() || !pack_field(entry.value, *field, bytes)) {
      return std::nullopt;
    }
  }
  return bytes;
}

std::optional<std::string> pack_map(const Tree& written, const gsg_type& entry_type) {
  std::string bytes;
  std::set<std::string> keys;
  for (const Entry& entry : written.entries) {
    std::string packed(entry_type.size, '\0');
    if (!pack_field(key_of(entry), entry_type.fields[0], packed) || !keys.insert(packed).second ||
        !pack_field(entry.value, entry_type.fields[1], packed)) {
      return std::nullopt;
    }
    bytes += packed;
  }
  return bytes;
}

std::optional<std::string> pack_items(const Tree& written, const gsg_type& item_type) {
  std::string bytes;
  for (const Tree& item : written.items) {
    const std::optional<std::string> packed = pack_part(item, item_type);
    if (!packed) {
      return std::nullopt;
    }
    bytes += *packed;
  }
  return bytes;
}

}  // namespace

Tree key_of(const Entry& entry) {
  return {.kind = Tree::Kind::Scalar, .span = entry.key_span, .text = entry.key};
}

std::optional<std::string> pack(const Tree& written, const gsg_type& type, bool any_size) {
  if (type.kind == GSG_STRUCT) {
    return written.is_mapping() ? pack_struct(written, type) : std::nullopt;
  }
  const bool has_room = any_size || written.items.size() + written.entries.size() <= type.capacity;
  if (type.kind == GSG_MAP) {
    return written.is_mapping() && has_room ? pack_map(written, *type.item) : std::nullopt;
  }
  if (type.kind == GSG_LIST && (type.item->item != nullptr || type.item->kind == GSG_STRUCT)) {
    return written.is_list() && has_room ? pack_items(written, *type.item) : std::nullopt;
  }
  return pack_flat(written, type, any_size);
}

}  // namespace gsg::cli
