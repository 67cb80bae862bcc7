#include "compiler/language/system/type_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "compiler/language/system/codes.hpp"
#include "compiler/language/system/settings.hpp"

namespace gsg::compiler {
namespace descriptor {
namespace {

/// In the order of TypeKind.
constexpr std::array<std::string_view, 14> built_in_type_names{
    "bool", "int",  "float", "double", "string", "text", "vec2",
    "vec3", "vec4", "quat",  "color",  "mat2",   "mat3", "mat4"};
static_assert(built_in_type_names.size() == static_cast<std::size_t>(TypeKind::Enum));

/// The `T` of `generic<T>`.
std::optional<std::string_view> type_argument(std::string_view name, std::string_view generic) {
  if (!name.starts_with(generic) || name.substr(generic.size(), 1) != "<" || !name.ends_with('>')) {
    return std::nullopt;
  }
  name = name.substr(generic.size() + 1, name.size() - generic.size() - 2);
  name.remove_prefix(std::min(name.find_first_not_of(' '), name.size()));
  return name.substr(0, name.find_last_not_of(' ') + 1);
}

template <typename Definition>
std::optional<std::uint32_t> index_of_name(const std::vector<Definition>& definitions,
                                           std::string_view name) {
  const auto found = std::ranges::find(definitions, name, &Definition::name);
  if (found == definitions.end()) {
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(found - definitions.begin());
}

std::optional<Type> find_item_type(std::string_view name, const System& system) {
  if (const auto table_name = type_argument(name, "key")) {
    const auto table = index_of_name(system.tables, *table_name);
    return table ? std::optional(Type{.kind = TypeKind::Key, .definition = *table}) : std::nullopt;
  }
  if (const auto custom = index_of_name(system.types, name)) {
    return Type{.kind = system.types[*custom].kind, .definition = *custom};
  }
  const auto* const found = std::ranges::find(built_in_type_names, name);
  if (found == built_in_type_names.end()) {
    return std::nullopt;
  }
  Type type{.kind = static_cast<TypeKind>(found - built_in_type_names.begin())};
  type.wide = system.wide && has_components(type);
  type.text_capacity = is_text(type) ? default_text_capacity : 0;
  return type.kind == TypeKind::Float ? system.real() : type;
}

std::string explain_unknown_type(std::string_view name, const System& system) {
  name = type_argument(name, "list").value_or(name);
  if (type_argument(name, "list")) {
    return "a list can't hold lists";
  }
  if (name == "list" || name == "key") {
    return fmt::format("'{}' must say of what, as in list<int> or key<performers>", name);
  }
  if (name == "handle" || name == "enum") {
    return fmt::format("declare a named {} under the system's 'types', and use its name", name);
  }
  std::vector<std::string_view> choices;
  if (const auto table = type_argument(name, "key")) {
    for (const TableDefinition& definition : system.tables) {
      choices.push_back(definition.name);
    }
    return fmt::format("system '{}' has no table '{}'{}", system.id, *table,
                       offer_choices(*table, choices));
  }
  choices.assign(built_in_type_names.begin(), built_in_type_names.end());
  for (const TypeDefinition& definition : system.types) {
    choices.push_back(definition.name);
  }
  return fmt::format("there is no type '{}'{}", name, offer_choices(name, choices));
}

}  // namespace
}  // namespace descriptor

std::optional<Type> find_type(std::string_view name, const System& system) {
  const auto item_name = descriptor::type_argument(name, "list");
  std::optional<Type> type = descriptor::find_item_type(item_name.value_or(name), system);
  if (type && item_name) {
    type->is_list = true;
    type->list_capacity = default_list_capacity;
  }
  return type;
}

std::optional<Type> read_type(const Tree& name, const System& system, Diagnostics& diagnostics) {
  if (!name.is_scalar()) {
    diagnostics.report(descriptor::codes::unknown_type, name.span,
                       "this needs the name of a type, such as float or list<int>");
    return std::nullopt;
  }
  const std::optional<Type> type = find_type(name.text, system);
  if (!type) {
    diagnostics.report(descriptor::codes::unknown_type, name.span,
                       descriptor::explain_unknown_type(name.text, system));
  }
  return type;
}

std::string type_name(const Type& type, const System& system) {
  if (type.is_list) {
    return fmt::format("list<{}>", type_name(item_type(type), system));
  }
  if (type.kind == TypeKind::Key) {
    return fmt::format("key<{}>", system.tables[type.definition].name);
  }
  if (type.kind == TypeKind::Enum || type.kind == TypeKind::Handle) {
    // The literal `none` is a handle of no type in particular.
    return type.definition == none ? "handle" : system.types[type.definition].name;
  }
  const TypeKind kind = type == system.real() ? TypeKind::Float : type.kind;
  return std::string(descriptor::built_in_type_names[static_cast<std::size_t>(kind)]);
}

}  // namespace gsg::compiler
