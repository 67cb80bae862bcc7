#include <algorithm>
#include <array>

#include "vm/load/places.hpp"
#include "vm/load/stages.hpp"

namespace gsg::vm {
namespace {

/// The bytes of a value whose size its kind fixes; 0 for the other kinds.
std::uint32_t fixed_size(const fb::Type& type) {
  static constexpr std::array<std::uint8_t, GSG_MAP + 1> narrow_sizes = {
      4, 4, 4, 8, 0, 0, 8, 12, 16, 16, 16, 16, 36, 64, 4, 8, 4, 0, 0, 0, 0};
  const bool doubled = has_components(kind_of(type)) && type.wide() != 0;
  return narrow_sizes[kind_of(type)] * (doubled ? 2U : 1U);
}

/// How many lists, maps and structs are around the innermost part of a verified type.
std::uint32_t depth_of(const File& file, const fb::Type& type) {
  if (has_items(kind_of(type))) {
    return 1 + depth_of(file, file.types[type.item()]);
  }
  return kind_of(type) == GSG_STRUCT ? file.structs[type.item()].depth() : 0;
}

/// A type's parts come before it, so they are verified already, and no type is inside itself.
bool is_part_of(const File& file, std::uint32_t part, const fb::Type& whole,
                std::uint32_t whole_depth) {
  return part < static_cast<std::size_t>(&whole - file.types.data()) &&
         kind_of(file.types[part]) != GSG_BYTES && depth_of(file, file.types[part]) < whole_depth;
}

bool is_valid_struct(const File& file, const fb::Type& type) {
  if (type.item() >= file.structs.size()) {
    return false;
  }
  const fb::Struct& described = file.structs[type.item()];
  if (!is_within(described.members(), file.members.size()) || described.members().count() == 0 ||
      described.depth() > schema::max_type_depth ||
      std::uint64_t{described.initial()} + type.size() > file.constants.size()) {
    return false;
  }
  std::uint64_t end = 0;
  for (const fb::Member& member : slice(file.members, described.members())) {
    if (!is_part_of(file, member.type(), type, described.depth()) || member.offset() < end) {
      return false;
    }
    const std::uint32_t alignment = alignment_of(file, file.types[member.type()]);
    if (member.offset() % alignment != 0 || alignment > alignment_of(file, type)) {
      return false;
    }
    end = std::uint64_t{member.offset()} + file.types[member.type()].size();
  }
  return end <= type.size();
}

bool is_valid_list_or_map(const File& file, const fb::Type& type) {
  if (!is_part_of(file, type.item(), type, schema::max_type_depth) ||
      type.size() < schema::items_start) {
    return false;
  }
  const fb::Type& item = file.types[type.item()];
  if (kind_of(type) == GSG_MAP &&
      (kind_of(item) != GSG_STRUCT || file.structs[item.item()].members().count() != 2)) {
    return false;
  }
  // Strings are packed, so their list may have any room.
  return is_text(kind_of(item)) ||
         (item.size() % alignment_of(file, item) == 0 &&
          type.size() >= schema::items_start + std::uint64_t{item.size()} * type.capacity());
}

}  // namespace

std::uint32_t alignment_of(const File& file, const fb::Type& type) {
  const gsg_kind kind = kind_of(type);
  if (has_items(kind)) {
    return alignment_of(file, file.types[type.item()]);
  }
  const bool can_be_wide = has_components(kind) || kind == GSG_STRUCT;
  return kind == GSG_DOUBLE || kind == GSG_HANDLE || (can_be_wide && type.wide() != 0) ? 8 : 4;
}

bool have_same_shape(const File& file, const fb::Type& a, const fb::Type& b) {
  if (&a == &b) {
    return true;
  }
  if (!kinds_match(kind_of(a), kind_of(b)) || kind_of(a) == GSG_STRUCT) {
    return false;
  }
  if (kind_of(a) == GSG_MAP) {
    const auto part = [&](const fb::Type& map, std::size_t index) -> const fb::Type& {
      return type_of_member(file, file.types[map.item()], index);
    };
    // A key holds no other map, so this never branches twice.
    return !has_items(kind_of(part(a, 0))) && have_same_shape(file, part(a, 0), part(b, 0)) &&
           have_same_shape(file, part(a, 1), part(b, 1));
  }
  if (kind_of(a) == GSG_LIST) {
    return have_same_shape(file, file.types[a.item()], file.types[b.item()]);
  }
  return is_text(kind_of(a)) || a.size() == b.size();
}

bool fits_port(const File& file, const fb::Type& port, const fb::Type& value) {
  return have_same_shape(file, port, value) &&
         (!has_items(kind_of(port)) || is_text(kind_of(file.types[port.item()])) ||
          file.types[port.item()].size() == file.types[value.item()].size());
}

bool is_valid_type(const File& file, const fb::Type& type) {
  if (static_cast<std::uint32_t>(type.kind()) > GSG_MAP || type.name() >= file.strings.size() ||
      !is_within(type.values(), file.names.size())) {
    return false;
  }
  switch (kind_of(type)) {
    case GSG_STRING:
    case GSG_TEXT:
      return type.size() >= schema::text_bytes(type.capacity());
    case GSG_BYTES:
      return type.size() >= type.capacity();
    case GSG_STRUCT:
      return is_valid_struct(file, type);
    case GSG_LIST:
    case GSG_MAP:
      return is_valid_list_or_map(file, type);
    default:
      return type.size() == fixed_size(type);
  }
}

}  // namespace gsg::vm
