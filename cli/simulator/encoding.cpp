#include "cli/simulator/encoding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <functional>
#include <utility>

#include "cli/simulator/codes.hpp"
#include "cli/simulator/names.hpp"
#include "cli/simulator/packing.hpp"

namespace gsg::cli {
namespace {

using compiler::Diagnostics;
using compiler::Tree;

bool has_components(gsg_kind kind) {
  return kind >= GSG_VEC2 && kind <= GSG_MAT4;
}

gsg_type component_type(const gsg_type& vector) {
  return vector.wide ? gsg_type{.kind = GSG_DOUBLE, .size = sizeof(double), .name = ""}
                     : gsg_type{.kind = GSG_FLOAT, .size = sizeof(float), .name = ""};
}

template <typename Scalar>
Scalar scalar_at(const void* data) {
  Scalar scalar;
  std::memcpy(&scalar, data, sizeof scalar);
  return scalar;
}

/// The double with the float's shortest digits, so that 0.1 is not printed as 0.10000000149.
double widen_by_digits(float number) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  double wide = 0;
  std::from_chars(digits.data(), end, wide);
  return wide;
}

/// Says what the type takes, to someone who wrote something else.
std::string describe_wanted(const Tree& written, const gsg_type& type) {
  switch (type.kind) {
    case GSG_BOOL:
      return "true or false";
    case GSG_INT:
      return "a whole number that fits in 32 bits";
    case GSG_FLOAT:
    case GSG_DOUBLE:
      return compiler::to_number(written) ? "a number that fits in a float" : "a number";
    case GSG_HANDLE:
      return is_instance_type(type) ? "an instance, or none" : "a handle: a whole number, or none";
    case GSG_STRING:
    case GSG_TEXT:
      return written.is_scalar() ? fmt::format("text of at most {} bytes, and this has {}",
                                               type.capacity, written.text.size())
                                 : "text; put it in quotes";
    case GSG_LIST:
      return written.is_list() ? fmt::format("a list of at most {} items, and this has {}",
                                             type.capacity, written.items.size())
                               : "a list";
    case GSG_MAP:
      return fmt::format("a mapping of at most {} different keys", type.capacity);
    case GSG_STRUCT:
      return fmt::format("a mapping of the fields of {}", type.name);
    case GSG_COLOR:
      return "a list of 3 or 4 numbers, or \"#rrggbb\" in quotes";
    default:
      return fmt::format("a list of {} numbers", type.size / component_type(type).size);
  }
}

void report_refused(const Tree& written, const gsg_type& type, std::string_view name,
                    Diagnostics& diagnostics);

/// False if nothing is wrong with this field of a struct, or entry of a map.
bool report_refused_entry(const compiler::Entry& entry, const gsg_type& whole,
                          std::string_view name, Diagnostics& diagnostics) {
  const auto refuses = [&](const Tree& written, const gsg_type& type) {
    const bool is_refused = !pack(written, type);
    if (is_refused) {
      report_refused(written, type, fmt::format("{}.{}", name, entry.key), diagnostics);
    }
    return is_refused;
  };
  if (whole.kind == GSG_MAP) {
    return refuses(key_of(entry), *whole.item->fields[0].type) ||
           refuses(entry.value, *whole.item->fields[1].type);
  }
  std::vector<std::string_view> fields;
  std::ranges::transform(fields_of(whole), std::back_inserter(fields), &gsg_field::name);
  const auto field = look_up(entry.key, entry.key_span, fields, "field", diagnostics);
  return !field || refuses(entry.value, *whole.fields[*field].type);
}

/// Reports a value that `pack` refused, at the item or component that is to blame if there is one.
/// The compiler's own messages would advise changing a declaration, which a scenario can't do.
void report_refused(const Tree& written, const gsg_type& type, std::string_view name,
                    Diagnostics& diagnostics) {
  if (type.kind == GSG_LIST || has_components(type.kind)) {
    const gsg_type part_type = type.kind == GSG_LIST ? *type.item : component_type(type);
    for (const Tree& part : written.items) {
      if (!pack(part, part_type)) {
        report_refused(part, part_type, name, diagnostics);
        return;
      }
    }
  }
  for (const compiler::Entry& entry : written.entries) {
    if ((type.kind == GSG_MAP || type.kind == GSG_STRUCT) &&
        report_refused_entry(entry, type, name, diagnostics)) {
      return;
    }
  }
  if (type.kind == GSG_ENUM || type.kind == GSG_KEY) {
    report_unknown(written.text, written.span, names_of(type.values),
                   fmt::format("{} value", type.name), diagnostics);
  } else {
    diagnostics.report(codes::wrong_scenario_value, written.span,
                       fmt::format("'{}' takes {}", name, describe_wanted(written, type)));
  }
}

Encoded with_bytes(const gsg_type& type, std::optional<std::string> bytes) {
  return {type.kind, type.item != nullptr ? type.item->kind : GSG_INT, std::move(bytes)};
}

PlainValue decode_part(const gsg_value& whole, const gsg_type& type, std::uint32_t index) {
  gsg_value part{};
  gsg_get_part(&type, whole, index, &part);
  return decode(part, type.kind == GSG_STRUCT ? *type.fields[index].type : *type.item);
}

PlainValue decode_fields(const gsg_value& whole, const gsg_type& type) {
  NamedValues fields;
  for (std::uint32_t index = 0; index < type.field_count; ++index) {
    fields.push_back(
        {type.fields[index].name, decode_part(whole, type, index), type.fields[index].type});
  }
  return {std::move(fields)};
}

PlainValue decode_entries(const gsg_value& map, const gsg_type& type) {
  NamedValues entries;
  const std::uint32_t count = gsg_part_count(&type, map);
  for (std::uint32_t index = 0; index < count; ++index) {
    auto entry = std::get<NamedValues>(decode_part(map, type, index).content);
    const auto* text = std::get_if<std::string>(&entry.front().value.content);
    entry.back().name = text != nullptr ? *text : to_text(entry.front().value);
    entries.push_back(std::move(entry.back()));
  }
  return {std::move(entries)};
}

PlainValue decode_nested_lists(const gsg_value& list, const gsg_type& type) {
  ValueList items(gsg_part_count(&type, list));
  for (std::uint32_t index = 0; index < items.size(); ++index) {
    items[index] = decode_part(list, type, index);
  }
  return {std::move(items)};
}

PlainValue decode_items(const gsg_value& packed, const gsg_type& item) {
  ValueList items;
  const bool is_string = is_string_kind(item.kind);
  for (std::size_t offset = 0; offset < packed.size;) {
    const char* start = static_cast<const char*>(packed.data) + offset;
    const std::size_t size = is_string ? std::strlen(start) : item.size;
    items.push_back(decode({.kind = item.kind, .data = start, .size = size}, item));
    offset += is_string ? size + 1 : size;
  }
  return {std::move(items)};
}

}  // namespace

gsg_value Encoded::view() const {
  return {kind, item_kind, bytes ? bytes->data() : nullptr, bytes ? bytes->size() : 0};
}

Encoded zero_of(const gsg_type& type) {
  if (type.kind == GSG_STRUCT) {
    return with_bytes(type, std::string(static_cast<const char*>(type.defaults), type.size));
  }
  const bool is_sequence = type.item != nullptr || is_string_kind(type.kind);
  return with_bytes(type, std::string(is_sequence ? 0 : type.size, '\0'));
}

bool is_instance_type(const gsg_type& type) {
  return type.kind == GSG_HANDLE && std::string_view(type.name) == "instance";
}

Tree with_instance_ids(Tree written, const gsg_type& type, const FindInstance& find) {
  if (is_instance_type(type) && written.is_scalar() && !pack(written, type)) {
    return {
        .kind = Tree::Kind::Scalar, .span = written.span, .text = std::to_string(find(written))};
  }
  if (type.kind == GSG_LIST) {
    for (Tree& item : written.items) {
      item = with_instance_ids(std::move(item), *type.item, find);
    }
  }
  for (compiler::Entry& entry : written.entries) {
    const auto field = std::ranges::find(fields_of(type), entry.key, &gsg_field::name);
    if (type.kind == GSG_MAP) {
      entry.key = with_instance_ids(key_of(entry), *type.item->fields[0].type, find).text;
      entry.value = with_instance_ids(std::move(entry.value), *type.item->fields[1].type, find);
    } else if (field != fields_of(type).end()) {
      entry.value = with_instance_ids(std::move(entry.value), *field->type, find);
    }
  }
  return written;
}

std::vector<PortValue> with_instance_ids(std::vector<PortValue> values, const FindInstance& find) {
  for (PortValue& port : values) {
    if (port.naming) {
      const gsg_type& type = *port.naming->type;
      port.value.bytes = pack(with_instance_ids(port.naming->written, type, find), type);
    }
  }
  return values;
}

std::optional<PlainValue> read_value(const Tree& written, const gsg_type& type) {
  const Encoded value = with_bytes(type, pack(written, type, true));
  return value.bytes ? std::optional(decode(value.view(), type)) : std::nullopt;
}

std::optional<Encoded> encode(const Tree& written, const gsg_port& port, Diagnostics& diagnostics) {
  if (written.is_null() && port.optional) {
    return with_bytes(*port.type, std::nullopt);
  }
  std::optional<std::string> bytes = pack(written, *port.type);
  if (!bytes) {
    report_refused(written, *port.type, port.name, diagnostics);
    return std::nullopt;
  }
  return with_bytes(*port.type, std::move(bytes));
}

std::optional<PortValue> encode_entry(const compiler::Entry& entry, gsg_ports ports,
                                      std::string_view what, Diagnostics& diagnostics,
                                      const FindInstance& find) {
  const auto index = look_up(entry.key, entry.key_span, names_of(ports), what, diagnostics);
  if (!index) {
    return std::nullopt;
  }
  const gsg_port& port = ports.at[*index];
  std::shared_ptr<const NamingLiteral> naming;
  const auto find_and_note = [&](const Tree& name) {
    if (!naming) {
      naming = std::make_shared<NamingLiteral>(NamingLiteral{entry.value, port.type});
    }
    return find(name);
  };
  std::optional<Encoded> value =
      encode(find ? with_instance_ids(entry.value, *port.type, find_and_note) : entry.value, port,
             diagnostics);
  if (!value) {
    return std::nullopt;
  }
  return PortValue{*index, std::move(*value), std::move(naming)};
}

std::vector<PortValue> encode_entries(const Tree& mapping, gsg_ports ports, std::string_view what,
                                      Diagnostics& diagnostics, const FindInstance& find) {
  std::vector<PortValue> assignments;
  compiler::expect_mapping(mapping, fmt::format("each {} and its value", what), diagnostics);
  for (const compiler::Entry& entry : mapping.entries) {
    if (compiler::is_annotation(entry)) {
      continue;
    }
    if (auto assignment = encode_entry(entry, ports, what, diagnostics, find)) {
      assignments.push_back(std::move(*assignment));
    }
  }
  return assignments;
}

std::vector<gsg_value> views_of(const std::vector<PortValue>& assignments, std::uint32_t count) {
  std::vector<gsg_value> views(count);
  for (const PortValue& assignment : assignments) {
    // A Host may give a field that the event lacks. The VM then refuses the extra value.
    views.resize(std::max<std::size_t>(views.size(), assignment.index + 1));
    views[assignment.index] = assignment.value.view();
  }
  return views;
}

NamedValues decode_inputs(const gsg_call* call) {
  return decode_ports(gsg_call_type(call)->own.inputs, std::bind_front(gsg_input, call));
}

PlainValue decode(const gsg_value& value, const gsg_type& type) {
  if (value.data == nullptr) {
    return {};
  }
  switch (type.kind) {
    case GSG_BOOL:
      return {scalar_at<std::int32_t>(value.data) != 0};
    case GSG_INT:
      return {std::int64_t{scalar_at<std::int32_t>(value.data)}};
    case GSG_FLOAT:
      return {widen_by_digits(scalar_at<float>(value.data))};
    case GSG_DOUBLE:
      return {scalar_at<double>(value.data)};
    case GSG_HANDLE:
      return {Handle{scalar_at<std::uint64_t>(value.data)}};
    case GSG_STRING:
    case GSG_TEXT:
    case GSG_BYTES:
      return {std::string(static_cast<const char*>(value.data), value.size)};
    case GSG_ENUM:
    case GSG_KEY: {
      const auto index = scalar_at<std::uint32_t>(value.data);
      return index < type.values.count ? PlainValue{std::string(type.values.at[index])}
                                       : PlainValue{};
    }
    case GSG_STRUCT:
      return decode_fields(value, type);
    case GSG_MAP:
      return decode_entries(value, type);
    case GSG_LIST:
      return type.item->item != nullptr ? decode_nested_lists(value, type)
                                        : decode_items(value, *type.item);
    default:
      return decode_items(value, component_type(type));
  }
}

}  // namespace gsg::cli
