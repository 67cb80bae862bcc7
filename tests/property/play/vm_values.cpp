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

Value read_components(std::string_view bytes) {
  std::vector<Value> components;
  for (; !bytes.empty(); bytes.remove_prefix(sizeof(float))) {
    components.emplace_back(read_as<float>(bytes));
  }
  return Value(components);
}

bool has_items(const gsg_type& type) {
  return type.kind == GSG_LIST || type.kind == GSG_MAP;
}

std::string pack(const Value& value, const gsg_type& type);

/// Within another value, a string, list or map has its length in front, and all of its room.
std::string pack_part(const Value& value, const gsg_type& type) {
  std::string bytes = pack(value, type);
  const std::string size = bytes_as<std::uint32_t>(static_cast<double>(bytes.size()));
  if (type.kind == GSG_STRING) {
    bytes = size + bytes;
  } else if (has_items(type)) {
    bytes = bytes_as<std::uint32_t>(static_cast<double>(value.items.size())) +
            (type.item->kind == GSG_STRING ? size : bytes_as<std::uint32_t>(0)) + bytes;
  }
  bytes.resize(type.size);
  return bytes;
}

std::string pack(const Value& value, const gsg_type& type) {
  if (value.kind == Value::Kind::String) {
    return value.text;
  }
  if (value.kind == Value::Kind::Number) {
    return type.kind == GSG_FLOAT ? bytes_as<float>(value.number)
                                  : bytes_as<std::int32_t>(value.number);
  }
  std::string bytes(type.kind == GSG_STRUCT ? type.size : 0, '\0');
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    const Value& part = value.items[i];
    if (type.kind == GSG_STRUCT) {
      const gsg_field& field = type.fields[i];
      bytes.replace(field.offset, field.type->size, pack_part(part, *field.type));
    } else if (has_items(type)) {
      bytes += type.item->kind == GSG_STRING ? part.text + '\0' : pack_part(part, *type.item);
    } else {
      bytes += bytes_as<float>(part.number);
    }
  }
  return bytes;
}

Value unpack_parts(const gsg_value& value, const gsg_type& type) {
  std::vector<Value> parts;
  for (std::uint32_t i = 0, count = gsg_part_count(&type, value); i < count; ++i) {
    gsg_value part{};
    gsg_get_part(&type, value, i, &part);
    parts.push_back(unpack(part, has_items(type) ? *type.item : *type.fields[i].type).value());
  }
  return Value(parts);
}

}  // namespace

MaybeValue unpack(const gsg_value& value, const gsg_type& type) {
  if (value.data == nullptr) {
    return std::nullopt;
  }
  const std::string_view bytes(static_cast<const char*>(value.data), value.size);
  switch (value.kind) {
    case GSG_FLOAT:
      return read_as<float>(bytes);
    case GSG_DOUBLE:
      return read_as<double>(bytes);
    case GSG_STRING:
      return Value(std::string(bytes));
    case GSG_VEC3:
      return read_components(bytes);
    case GSG_LIST:
    case GSG_MAP:
    case GSG_STRUCT:
      return unpack_parts(value, type);
    default:
      return read_as<std::int32_t>(bytes);
  }
}

PackedValue::PackedValue(const MaybeValue& value, const gsg_type& type)
    : kind_(type.kind), item_kind_(has_items(type) ? type.item->kind : GSG_INT) {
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

std::uint32_t graph_named(const gsg_program* program, const std::string& name) {
  const std::uint32_t graph = gsg_find_graph(program, name.c_str());
  return graph == GSG_NONE ? 0 : graph;
}

void start_graph(const gsg_instance* instance, const std::string& name) {
  gsg_start(instance, graph_named(instance->program, name));
}

std::string event_text(const gsg_instance* instance, std::uint32_t event) {
  const gsg_event_info& info = gsg_program_describe(instance->program)->events[event];
  std::string text = info.name;
  for (std::uint32_t i = 0; i < info.fields.count; ++i) {
    gsg_value value{};
    gsg_get_event_field(instance, event, i, &value);
    text += " " + to_text(unpack(value, *info.fields.at[i].type));
  }
  return text;
}

}  // namespace gsg::property
