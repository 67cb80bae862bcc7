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
  if (is_list(type)) {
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
  Type item{.kind = static_cast<TypeKind>(described.kind)};
  item.wide = described.wide && has_components(item);
  item.capacity = is_text(item) ? described.text_capacity : 0;
  // The reader looks an enum or a table up in a system, so this one holds just the one it needs.
  System system;
  if (item.kind == TypeKind::Enum || item.kind == TypeKind::Key) {
    item.definition = 0;
    system.types.push_back({.name = std::string(described.name),
                            .values = {described.values.begin(), described.values.end()}});
    TableDefinition& table =
        system.tables.emplace_back(TableDefinition{std::string(described.name)});
    for (const std::string_view row : described.values) {
      table.row_numbers.emplace(row, table.row_numbers.size());
    }
  }
  const auto whole = [&](const Type& each) {
    return described.list_capacity ? list_of(each, *described.list_capacity) : each;
  };
  const Type type = whole(item);
  // A Constant keeps numbers as doubles, which can't hold every handle, so those are read as text.
  const Type read_as =
      item.kind == TypeKind::Handle ? whole(string_type(default_text_capacity)) : type;
  const Sources no_sources;
  Diagnostics unheard(no_sources);
  const std::optional<Constant> value = read_literal(written, read_as, system, unheard);
  std::string bytes;
  return value && pack_constant(*value, type, bytes) ? std::optional(bytes) : std::nullopt;
}

}  // namespace gsg::compiler
