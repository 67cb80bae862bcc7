#include "vm/value/string_list.hpp"
#include "vm/value/walker.hpp"

using namespace gsg::vm;

uint32_t gsg_part_count(const gsg_type* type, gsg_value value) {
  const bool has_parts = has_items(type->kind) || type->kind == GSG_STRUCT;
  if (!has_parts || value.data == nullptr || value.kind != type->kind ||
      (type->kind == GSG_STRUCT && value.size != type->size)) {
    return 0;
  }
  return count_parts({type, {static_cast<const std::uint8_t*>(value.data), value.size}});
}

gsg_status gsg_get_part(const gsg_type* type, gsg_value value, uint32_t index, gsg_value* part) {
  const std::uint32_t count = gsg_part_count(type, value);
  if (index >= count) {
    return GSG_ERROR_INDEX;
  }
  const Bytes bytes(static_cast<const std::uint8_t*>(value.data), value.size);
  Parts parts({type, bytes});
  if (is_string_list(*type)) {
    parts.seek(static_cast<std::uint32_t>(offset_of_string(bytes, count, index)));
  } else {
    parts.seek(type->kind == GSG_STRUCT ? index : index * type->item->size);
  }
  ValueView found;
  parts.next(found);
  // A damaged snapshot must not make the host read past the last string of a list.
  while (is_string_list(*found.type) && !found.bytes.empty() && found.bytes.back() != 0) {
    found.bytes = found.bytes.first(found.bytes.size() - 1);
  }
  *part = {found.type->kind, element_of(*found.type).kind, found.bytes.data(), found.bytes.size()};
  return GSG_OK;
}
