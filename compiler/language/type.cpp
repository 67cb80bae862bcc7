#include "compiler/language/type.hpp"

#include "schema/format/layout.hpp"

namespace gsg::compiler {
namespace {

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

}  // namespace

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

std::uint64_t size_of(const Type& type) {
  if (type.is_list) {
    return schema::items_start + type.list_capacity * size_of(item_type(type));
  }
  if (is_text(type)) {
    return schema::text_bytes(type.text_capacity);
  }
  return std::uint64_t{component_count(type)} * alignment_of(type);
}

std::uint32_t alignment_of(const Type& type) {
  const TypeKind scalar = component_type(item_type(type)).kind;
  return scalar == TypeKind::Double || scalar == TypeKind::Handle ? 8 : 4;
}

Constant default_value(const Type& type) {
  Constant value;
  if (is_sequence(type)) {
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

}  // namespace gsg::compiler
