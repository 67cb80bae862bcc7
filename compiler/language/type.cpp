#include "compiler/language/type.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <mutex>
#include <set>
#include <tuple>
#include <utility>

#include "compiler/base/limits.hpp"
#include "schema/format/layout.hpp"

namespace gsg::compiler {
namespace {

constexpr std::uint64_t largest_size = std::uint64_t{1} << 40;

std::uint32_t matrix_order(TypeKind kind) {
  switch (kind) {
    case TypeKind::Mat2:
      return 2;
    case TypeKind::Mat3:
      return 3;
    case TypeKind::Mat4:
      return 4;
    default:
      return 0;
  }
}

/// Numbers go by their bits, so that a NaN equals itself.
std::strong_ordering compare_constants(const Constant& left, const Constant& right) {
  const auto compare_bits = [](double x, double y) {
    return std::bit_cast<std::uint64_t>(x) <=> std::bit_cast<std::uint64_t>(y);
  };
  std::strong_ordering order = std::lexicographical_compare_three_way(
      left.numbers.begin(), left.numbers.end(), right.numbers.begin(), right.numbers.end(),
      compare_bits);
  order = order != 0 ? order : left.text <=> right.text;
  return order != 0 ? order
                    : std::lexicographical_compare_three_way(left.items.begin(), left.items.end(),
                                                             right.items.begin(), right.items.end(),
                                                             compare_constants);
}

bool member_comes_first(const Member& left, const Member& right) {
  const auto order = std::tie(left.name, left.type, left.earlier_names) <=>
                     std::tie(right.name, right.type, right.earlier_names);
  return order != 0 ? order < 0 : compare_constants(left.initial, right.initial) < 0;
}

struct ShapeOrder {
  bool operator()(const Shape& left, const Shape& right) const {
    const auto order =
        std::tie(left.item, left.packed_bytes) <=> std::tie(right.item, right.packed_bytes);
    return order != 0 ? order < 0
                      : std::ranges::lexicographical_compare(left.members, right.members,
                                                             member_comes_first);
  }
};

/// Several threads may compile at once.
const Shape* intern(Shape shape) {
  static std::mutex lock;
  static std::set<Shape, ShapeOrder> shapes;
  const std::scoped_lock held(lock);
  return &*shapes.insert(std::move(shape)).first;
}

}  // namespace

std::uint32_t limited_capacity(std::uint64_t capacity) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(capacity, limits::capacity));
}

Type list_of(const Type& item, std::uint64_t capacity, std::uint32_t packed_bytes) {
  return {.kind = TypeKind::List,
          .capacity = limited_capacity(capacity),
          .shape = intern({.item = item, .packed_bytes = packed_bytes})};
}

Type map_of(const Type& key, const Type& value, std::uint64_t capacity) {
  Type map = list_of(
      struct_of(none, {{"key", key, default_value(key)}, {"value", value, default_value(value)}}),
      capacity);
  map.kind = TypeKind::Map;
  return map;
}

Type struct_of(std::uint32_t definition, std::vector<Member> members) {
  Layout whole{.field_count = 0};
  for (Member& member : members) {
    const Layout part = layout_of(member.type);
    member.offset = schema::round_up(whole.size, part.alignment);
    whole = {.size = std::min(member.offset + part.size, largest_size),
             .alignment = std::max(whole.alignment, part.alignment),
             .depth = std::max(whole.depth, part.depth + 1),
             .field_count = whole.field_count + part.field_count};
  }
  whole.size = schema::round_up(whole.size, whole.alignment);
  return {.kind = TypeKind::Struct,
          .definition = definition,
          .shape = intern({.members = std::move(members), .layout = whole})};
}

void Capacities::cover(const Capacities& other) {
  text = std::max(text, other.text);
  list = std::max(list, other.list);
}

Capacities capacities_of(const Type& type) {
  const Type item = item_type(type);
  return {is_text(item) ? item.capacity : 0, has_items(type) ? type.capacity : 0};
}

Type with_capacities(const Type& type, const Capacities& capacities) {
  if (is_string_list(type)) {
    return list_of(with_capacities(item_type(type), capacities), capacities.list);
  }
  Type changed = type;
  if (is_sequence(type)) {
    changed.capacity = limited_capacity(is_text(type) ? capacities.text : capacities.list);
  }
  return changed;
}

Type with_capacities_of(const Type& type, const Type& other) {
  const Type changed = with_capacities(type, capacities_of(other));
  return is_string_list(type) && is_string_list(other)
             ? list_of(item_type(changed), changed.capacity, other.shape->packed_bytes)
             : changed;
}

bool have_same_shape(const Type& left, const Type& right) {
  if (is_map(left) && is_map(right)) {
    return have_same_shape(key_type(left), key_type(right)) &&
           have_same_shape(value_type(left), value_type(right));
  }
  if (is_list(left) && is_list(right)) {
    return have_same_shape(item_type(left), item_type(right));
  }
  return left == right || (is_text(left) && is_text(right));
}

std::uint32_t component_count(const Type& type) {
  switch (type.kind) {
    case TypeKind::Vec2:
      return 2;
    case TypeKind::Vec3:
      return 3;
    case TypeKind::Vec4:
    case TypeKind::Quat:
    case TypeKind::Color:
      return 4;
    case TypeKind::Mat2:
    case TypeKind::Mat3:
    case TypeKind::Mat4:
      return matrix_order(type.kind) * matrix_order(type.kind);
    default:
      return 1;
  }
}

Type component_type(const Type& type) {
  if (!has_components(type)) {
    return type;
  }
  return type.wide ? double_type : float_type;
}

Layout layout_of(const Type& type) {
  if (is_struct(type)) {
    return type.shape->layout;
  }
  if (has_items(type)) {
    const Layout item = layout_of(item_type(type));
    const std::uint32_t packed = type.shape->packed_bytes;
    const std::uint64_t room =
        packed != 0 ? schema::round_up(packed, 4) : type.capacity * item.size;
    return {std::min(schema::items_start + room, largest_size), item.alignment, item.depth + 1};
  }
  if (is_text(type)) {
    return {schema::text_bytes(type.capacity)};
  }
  const bool is_wide = type.kind == TypeKind::Double || type.kind == TypeKind::Handle ||
                       (type.wide && has_components(type));
  const std::uint32_t width = is_wide ? 8 : 4;
  return {std::uint64_t{component_count(type)} * width, width};
}

Constant default_value(const Type& type) {
  Constant value;
  if (is_struct(type)) {
    std::ranges::transform(members_of(type), std::back_inserter(value.items), &Member::initial);
  }
  if (is_in_memory(type)) {
    return value;
  }
  value.numbers.resize(component_count(type));
  if (type.kind == TypeKind::Quat) {
    value.numbers.back() = 1;
  }
  const std::size_t order = matrix_order(type.kind);
  for (std::size_t i = 0; i < order; ++i) {
    value.numbers[i * order + i] = 1;
  }
  return value;
}

Capacities capacities_of(const Type& type, const Constant& value) {
  Capacities needed{value.text.size(), has_items(type) ? value.items.size() : 0};
  for (std::size_t i = 0; is_string_list(type) && i < value.items.size(); ++i) {
    needed.cover({.text = value.items[i].text.size()});
  }
  return needed;
}

bool fits(const Constant& value, const Type& type) {
  if (is_sequence(type) && std::max(value.text.size(), value.items.size()) > type.capacity) {
    return false;
  }
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    if (!fits(value.items[i], is_struct(type) ? members_of(type)[i].type : item_type(type))) {
      return false;
    }
  }
  return true;
}

}  // namespace gsg::compiler
