#include "vm/save/conversion.hpp"

#include <algorithm>
#include <array>

#include "schema/format/outline.hpp"
#include "schema/opcodes/arithmetic.hpp"
#include "vm/save/field_pairs.hpp"
#include "vm/value/string_list.hpp"

namespace gsg::vm::save {
namespace {

/// The largest value of a fixed size is a matrix of doubles.
constexpr std::size_t max_element_bytes = 16 * sizeof(double);

bool is_number(gsg_kind kind) {
  return kind <= GSG_DOUBLE;
}

bool are_related(gsg_kind from, gsg_kind to) {
  return from == to || (has_names(from) && has_names(to)) ||
         (is_number(from) && is_number(to) && to != GSG_BOOL);
}

/// The kind of each number in a scalar, vector or matrix.
gsg_kind number_kind(gsg_kind kind, bool wide) {
  if (!has_components(kind)) {
    return kind;
  }
  return wide ? GSG_DOUBLE : GSG_FLOAT;
}

double read_number(ByteReader& value, gsg_kind kind) {
  if (kind == GSG_DOUBLE) {
    return value.read<double>();
  }
  return kind == GSG_FLOAT ? double{value.read<float>()} : value.read<std::int32_t>();
}

bool write_exactly(double number, gsg_kind kind, std::uint8_t* address) {
  if (kind == GSG_DOUBLE) {
    store(address, number);
    return true;
  }
  if (kind == GSG_FLOAT) {
    store(address, static_cast<float>(number));
    return schema::same<double>(load<float>(address), number);
  }
  const std::int32_t whole = schema::saturate(number);
  store(address, whole);
  return whole == number && (kind != GSG_BOOL || whole == 0 || whole == 1);
}

bool convert_element(ByteReader& value, const ValueHeader& saved, const gsg_type& type,
                     std::uint8_t* address, ConversionMemory* memory) {
  if (has_names(type.kind)) {
    // The key of a table with no rows has no name.
    const char* name = value.text();
    std::uint32_t index = 0;
    if (*name != 0) {
      index = memory != nullptr ? memory->find_name(type, name) : gsg_find_name(type.values, name);
    }
    store(address, index);
    return index != none;
  }
  if (type.kind == GSG_HANDLE) {
    store(address, value.read<std::uint64_t>());
    return true;
  }
  const gsg_kind from = number_kind(static_cast<gsg_kind>(saved.element_kind), saved.wide != 0);
  const gsg_kind to = number_kind(type.kind, type.wide);
  bool exact = true;
  for (std::size_t at = 0; at < type.size; at += to == GSG_DOUBLE ? 8 : 4) {
    exact &= write_exactly(read_number(value, from), to, address + at);
  }
  return exact;
}

bool convert_bytes(std::span<const std::uint8_t> bytes, const gsg_type& type,
                   std::uint8_t* address) {
  bool fits = is_text(type.kind) ? bytes.size() <= type.capacity : bytes.size() == type.size;
  if (is_string_list(type)) {
    fits = strings_fit(type, bytes);
  }
  if (fits && address != nullptr) {
    set_contents(type, address, bytes.data(), bytes.size());
  }
  return fits;
}

bool convert_flat(ByteReader value, const ValueHeader& saved, const gsg_type& type,
                  std::uint8_t* address, ConversionMemory* memory) {
  if (is_string_list(type)) {
    return saved.kind == GSG_LIST && is_text(static_cast<gsg_kind>(saved.element_kind)) &&
           convert_bytes(value.rest(), type, address);
  }
  if (is_text(type.kind) || type.kind == GSG_BYTES) {
    return kinds_match(static_cast<gsg_kind>(saved.kind), type.kind) &&
           convert_bytes(value.rest(), type, address);
  }
  const bool is_list = type.kind == GSG_LIST;
  const gsg_type& element = element_of(type);
  if (is_list != (saved.kind == GSG_LIST) || saved.kind == GSG_MAP ||
      !are_related(static_cast<gsg_kind>(saved.element_kind), element.kind)) {
    return false;
  }
  std::uint32_t count = 0;
  for (; !value.at_end(); ++count) {
    std::array<std::uint8_t, max_element_bytes> converted;
    if (count == (is_list ? type.capacity : 1) ||
        !convert_element(value, saved, element, converted.data(), memory)) {
      return false;
    }
    if (address != nullptr) {
      const std::size_t offset = is_list ? schema::items_start + count * element.size : 0;
      std::memcpy(address + offset, converted.data(), element.size);
    }
  }
  if (is_list && address != nullptr) {
    store(address, count);
  }
  return is_list || count == 1;
}

}  // namespace

bool has_field_within(const gsg_type& type, const char* name) {
  return std::any_of(type.fields, type.fields + type.field_count, [&](const gsg_field& field) {
    return std::strcmp(field.name, name) == 0 || has_field_within(*field.type, name);
  });
}

ValueHeader header_of(const gsg_type& type) {
  const gsg_type& element = element_of(type);
  return {static_cast<std::uint8_t>(type.kind), static_cast<std::uint8_t>(element.kind),
          element.wide};
}

std::uint64_t family_of(const ValueHeader& header) {
  std::uint8_t element = header.element_kind;
  if (element == GSG_FLOAT || element == GSG_DOUBLE) {
    element = GSG_INT;
  } else if (element == GSG_TEXT || element == GSG_KEY) {
    element = element == GSG_TEXT ? GSG_STRING : GSG_ENUM;
  }
  return schema::mix(element, header.kind == GSG_LIST || header.kind == GSG_MAP ? header.kind : 0);
}

bool could_become(const ValueHeader& saved, const gsg_type& type) {
  const std::uint64_t family = family_of(header_of(type));
  return family_of(saved) == family ||
         (saved.element_kind == GSG_BOOL && family_of({saved.kind, GSG_INT}) == family);
}

bool Conversion::convert(ByteReader value, const gsg_type& type, std::uint8_t* address) {
  const auto saved = value.read<ValueHeader>();
  if (saved.kind > GSG_MAP || saved.element_kind > GSG_MAP) {
    return false;
  }
  if (!is_nested(type)) {
    return convert_flat(value, saved, type, address, memory_);
  }
  if (saved.kind != type.kind || saved.element_kind != element_of(type).kind) {
    return false;
  }
  return type.kind == GSG_STRUCT ? convert_struct(value, type, address)
                                 : convert_items(value, type, address);
}

bool Conversion::convert_items(ByteReader value, const gsg_type& type, std::uint8_t* address) {
  std::uint32_t count = 0;
  for (; !value.at_end(); ++count) {
    const std::size_t offset = schema::items_start + std::size_t{count} * type.item->size;
    if (count == type.capacity ||
        !convert(value.block(), *type.item, address != nullptr ? address + offset : nullptr)) {
      return false;
    }
  }
  if (address != nullptr) {
    store(address, count);
  }
  return true;
}

bool Conversion::is_listed_as_removed(const gsg_type& type, const char* name) const {
  const std::size_t length = std::strlen(type.name);
  const auto names_it = [&](const char* listed) {
    return type.name == shared_struct_name.data()
               ? std::strcmp(listed, name) == 0
               : std::strncmp(listed, type.name, length) == 0 && listed[length] == '.' &&
                     std::strcmp(listed + length + 1, name) == 0;
  };
  const auto lists_it = [&](const gsg_program* program) {
    return std::any_of(program->file.removed.begin(), program->file.removed.end(),
                       [&](std::uint32_t offset) { return names_it(program->text(offset)); });
  };
  return lists_it(&program_) || std::any_of(others_.begin(), others_.end(), lists_it);
}

/// A field that is gone while a new one could take its value looks like a rename.
template <typename Pairs>
bool Conversion::can_lose(const char* name, const ValueHeader& saved, const gsg_type& type,
                          const Pairs& pairs) {
  lost_ = {&type, name};
  const std::size_t suspects = is_listed_as_removed(type, name) ? 0 : type.field_count;
  for (const gsg_field& field : std::span(type.fields, suspects)) {
    const bool is_alike = could_become(saved, *field.type);
    if ((is_alike || has_field_within(*field.type, name)) && pairs.is_new(field)) {
      lost_.newcomer = field.name;
      lost_.may_have_moved = !is_alike;
      return false;
    }
  }
  if (listener_.hear != nullptr) {
    listener_.hear(listener_.user, lost_);
  }
  return true;
}

/// Blames the innermost field that has failed to convert, and returns false. A map's entry is a
/// struct without a name, whose fields mean nothing to an author.
bool Conversion::note_misfit(const gsg_type& type, const gsg_field& field) {
  if (lost_.newcomer == nullptr && !lost_.does_not_fit && *type.name != 0) {
    lost_ = {.type = &type, .name = field.name, .does_not_fit = true};
  }
  return false;
}

bool Conversion::convert_struct(ByteReader value, const gsg_type& type, std::uint8_t* address) {
  if (address != nullptr) {
    std::memcpy(address, type.defaults, type.size);
  }
  const FieldPairs pairs(type, SavedFields{value}, program_.host.allocator, memory_ != nullptr);
  for (std::size_t position = 0; !value.at_end(); ++position) {
    ByteReader saved = value.block();
    const char* name = saved.text();
    saved.text();  // Its first name, which `pairs` reads.
    const gsg_field* field = pairs.successor_of(name, position);
    if (field == nullptr && !can_lose(name, saved.read<ValueHeader>(), type, pairs)) {
      return false;
    }
    if (field != nullptr &&
        !convert(saved, *field->type, address != nullptr ? address + field->offset : nullptr)) {
      return note_misfit(type, *field);
    }
  }
  return true;
}

bool Conversion::struct_always_converts(const gsg_type& from, const gsg_type& to) {
  const DeclaredFields old_fields{{from.fields, from.field_count}};
  const FieldPairs pairs(to, old_fields, program_.host.allocator, memory_ != nullptr);
  return std::all_of(old_fields.all.begin(), old_fields.all.end(), [&](const gsg_field& old_field) {
    const gsg_field* field = pairs.successor_of(old_field.name, &old_field - from.fields);
    if (field == nullptr) {
      return can_lose(old_field.name, header_of(*old_field.type), to, pairs);
    }
    return always_converts(*old_field.type, *field->type) || note_misfit(to, *field);
  });
}

bool Conversion::always_converts(const gsg_type& from, const gsg_type& to) {
  if (from.kind == GSG_STRUCT && to.kind == GSG_STRUCT) {
    return struct_always_converts(from, to);
  }
  if (is_sequence(from.kind) || is_sequence(to.kind)) {
    return kinds_match(from.kind, to.kind) && from.capacity <= to.capacity &&
           (!has_items(from.kind) || always_converts(*from.item, *to.item));
  }
  if (!are_related(from.kind, to.kind)) {
    return false;
  }
  if (has_names(from.kind)) {
    return memory_->has_all_names(from, to);
  }
  if (from.kind == GSG_BYTES) {
    return from.size == to.size;
  }
  const gsg_kind old_number = number_kind(from.kind, from.wide);
  const gsg_kind new_number = number_kind(to.kind, to.wide);
  return old_number == new_number || old_number == GSG_BOOL || new_number == GSG_DOUBLE;
}

}  // namespace gsg::vm::save
