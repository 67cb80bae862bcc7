#include <algorithm>
#include <charconv>

#include "compiler/language/system/literals.hpp"
#include "gsg/literals.hpp"

namespace gsg::compiler {
namespace {

template <typename Scalar>
void pack_scalar(Scalar scalar, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&scalar), sizeof scalar);
}

/// Gives false for a handle whose text is neither a whole number nor `none`.
bool pack_constant(const Constant& value, const Type& type, std::string& bytes) {
  if (type.is_list) {
    return std::ranges::all_of(value.items, [&](const Constant& item) {
      const bool is_packed = pack_constant(item, item_type(type), bytes);
      bytes.append(is_text(item_type(type)) ? 1 : 0, '\0');
      return is_packed;
    });
  }
  if (type.kind == TypeKind::Handle) {
    std::uint64_t bits = 0;
    const char* end = value.text.data() + value.text.size();
    const auto parsed = std::from_chars(value.text.data(), end, bits);
    pack_scalar(bits, bytes);
    return value.text == "none" || (parsed.ec == std::errc() && parsed.ptr == end);
  }
  bytes += value.text;
  for (const double number : value.numbers) {
    if (component_type(type) == double_type) {
      pack_scalar(number, bytes);
    } else if (component_type(type) == float_type) {
      pack_scalar(static_cast<float>(number), bytes);
    } else {
      pack_scalar(static_cast<std::int32_t>(number), bytes);
    }
  }
  return true;
}

}  // namespace

std::optional<std::string> pack_literal(const Tree& written, const BytecodeType& described) {
  Type type{.kind = static_cast<TypeKind>(described.kind),
            .is_list = described.list_capacity.has_value(),
            .list_capacity = described.list_capacity.value_or(0)};
  type.wide = described.wide && has_components(item_type(type));
  type.text_capacity = is_text(item_type(type)) ? described.text_capacity : 0;
  // The reader looks an enum or a table up in a system, so this one holds just the one it needs.
  System system;
  if (type.kind == TypeKind::Enum || type.kind == TypeKind::Key) {
    type.definition = 0;
    system.types.push_back({std::string(described.name),
                            TypeKind::Enum,
                            {described.values.begin(), described.values.end()}});
    system.tables.push_back({std::string(described.name)});
  }
  const auto find_row = [&](std::uint32_t /*table*/, std::string_view row) {
    const auto index = std::ranges::find(described.values, row) - described.values.begin();
    return index < std::ssize(described.values) ? std::optional(static_cast<std::uint32_t>(index))
                                                : std::nullopt;
  };
  // A Constant keeps numbers as doubles, which can't hold every handle, so those are read as text.
  Type read_as = type;
  if (type.kind == TypeKind::Handle) {
    read_as.kind = TypeKind::String;
    read_as.text_capacity = default_text_capacity;
  }
  const Sources no_sources;
  Diagnostics unheard(no_sources);
  const std::optional<Constant> value = read_literal(written, read_as, system, unheard, find_row);
  std::string bytes;
  return value && pack_constant(*value, type, bytes) ? std::optional(bytes) : std::nullopt;
}

}  // namespace gsg::compiler
