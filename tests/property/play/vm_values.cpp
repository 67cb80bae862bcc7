#include "tests/property/play/vm_values.hpp"

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace gsg::property {
namespace {

template <typename T>
double read_as(std::string_view bytes) {
  T number{};
  std::memcpy(&number, bytes.data(), sizeof number);
  return number;
}

template <typename T>
std::string bytes_as(double number) {
  const auto converted = static_cast<T>(number);
  return {reinterpret_cast<const char*>(&converted), sizeof converted};
}

Value unpack_single(gsg_kind kind, std::string_view bytes);

Value unpack_items(gsg_kind kind, std::string_view bytes) {
  std::vector<Value> items;
  while (!bytes.empty()) {
    const bool is_string = kind == GSG_STRING;
    const std::size_t fixed_size = kind == GSG_VEC3 ? 12 : 4;
    const std::size_t size = is_string ? bytes.find('\0') : fixed_size;
    items.push_back(unpack_single(kind, bytes.substr(0, size)));
    bytes = bytes.substr(is_string ? size + 1 : size);
  }
  return Value(items);
}

Value unpack_single(gsg_kind kind, std::string_view bytes) {
  switch (kind) {
    case GSG_FLOAT:
      return read_as<float>(bytes);
    case GSG_DOUBLE:
      return read_as<double>(bytes);
    case GSG_STRING:
      return Value(std::string(bytes));
    case GSG_VEC3:
      return unpack_items(GSG_FLOAT, bytes);
    default:
      return read_as<std::int32_t>(bytes);
  }
}

std::string pack(const Value& value, const gsg_type& type) {
  if (value.kind == Value::Kind::String) {
    return value.text;
  }
  if (value.kind == Value::Kind::Number) {
    return type.kind == GSG_FLOAT ? bytes_as<float>(value.number)
                                  : bytes_as<std::int32_t>(value.number);
  }
  std::string bytes;
  for (const Value& item : value.items) {
    bytes += pack(item, type.kind == GSG_LIST ? *type.item : gsg_type{.kind = GSG_FLOAT});
    if (item.kind == Value::Kind::String) {
      bytes += '\0';
    }
  }
  return bytes;
}

}  // namespace

MaybeValue unpack(const gsg_value& value) {
  if (value.data == nullptr) {
    return std::nullopt;
  }
  const std::string_view bytes(static_cast<const char*>(value.data), value.size);
  return value.kind == GSG_LIST ? unpack_items(value.item_kind, bytes)
                                : unpack_single(value.kind, bytes);
}

PackedValue::PackedValue(const MaybeValue& value, const gsg_type& type)
    : kind_(type.kind), item_kind_(type.kind == GSG_LIST ? type.item->kind : GSG_INT) {
  if (value) {
    bytes_ = pack(*value, type);
  }
}

gsg_value PackedValue::view() const {
  return {kind_, item_kind_, bytes_ ? bytes_->data() : nullptr, bytes_ ? bytes_->size() : 0};
}

gsg_status set_variable(const gsg_instance* instance, const std::string& name, const Value& value) {
  const std::uint32_t variable = gsg_find_variable(instance->program, name.c_str());
  if (variable == GSG_NONE) {
    return GSG_OK;
  }
  const gsg_type& type = *gsg_program_describe(instance->program)->variables.at[variable].type;
  return gsg_set(instance, variable, PackedValue(value, type).view());
}

PackedValue pack_field(const gsg_event_info& event, const Value& field) {
  return event.fields.count == 0 ? PackedValue() : PackedValue(field, *event.fields.at[0].type);
}

void send_event(const gsg_instance* instance, const std::string& name, const Value& field) {
  const std::uint32_t event = gsg_match_event(instance->program, name.c_str());
  if (event == GSG_NONE) {
    return;
  }
  const gsg_event_info& info = gsg_program_describe(instance->program)->events[event];
  const PackedValue packed = pack_field(info, field);
  const gsg_value view = packed.view();
  gsg_send(instance, event, &view, info.fields.count);
}

void start_graph(const gsg_instance* instance, const std::string& name) {
  const std::uint32_t graph = gsg_find_graph(instance->program, name.c_str());
  gsg_start(instance, graph == GSG_NONE ? 0 : graph);
}

}  // namespace gsg::property
