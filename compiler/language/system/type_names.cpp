#include "compiler/language/system/type_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "compiler/base/limits.hpp"
#include "compiler/language/system/codes.hpp"
#include "compiler/language/system/settings.hpp"
#include "schema/format/world.hpp"

namespace gsg::compiler {
namespace descriptor {
namespace {

/// In the order of TypeKind.
constexpr std::array<std::string_view, 14> built_in_type_names{
    "bool", "int",  "float", "double", "string", "text", "vec2",
    "vec3", "vec4", "quat",  "color",  "mat2",   "mat3", "mat4"};
static_assert(built_in_type_names.size() == static_cast<std::size_t>(TypeKind::Enum));

std::string_view without_spaces(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_not_of(' '), name.size()));
  return name.substr(0, name.find_last_not_of(' ') + 1);
}

/// The `T` of `generic<T>`.
std::optional<std::string_view> type_argument(std::string_view name, std::string_view generic) {
  if (!name.starts_with(generic) || name.substr(generic.size(), 1) != "<" || !name.ends_with('>')) {
    return std::nullopt;
  }
  return without_spaces(name.substr(generic.size() + 1, name.size() - generic.size() - 2));
}

/// The types that are written within `list<T>` or `map<K, V>`. A key has no comma in it.
std::vector<std::string_view> inner_names(std::string_view name) {
  if (const auto item = type_argument(name, "list")) {
    return {*item};
  }
  const std::string_view both = type_argument(name, "map").value_or("");
  const std::size_t comma = both.find(',');
  if (comma == std::string_view::npos) {
    return {};
  }
  return {without_spaces(both.substr(0, comma)), without_spaces(both.substr(comma + 1))};
}

bool is_too_deep(std::string_view name) {
  return static_cast<std::size_t>(std::ranges::count(name, '<')) > limits::type_depth;
}

bool can_be_map_key(const Type& type) {
  return type == int_type || is_text(type) || type.kind == TypeKind::Enum ||
         type.kind == TypeKind::Key || type.kind == TypeKind::Handle;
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

std::optional<Type> find_named_type(std::string_view name, const System& system) {
  const auto key_of = [&](std::string_view table_name) {
    const auto table = index_of_name(system.tables, table_name);
    return table ? std::optional(Type{.kind = TypeKind::Key, .definition = *table}) : std::nullopt;
  };
  if (const auto table_name = type_argument(name, "key")) {
    return key_of(*table_name);
  }
  if (const auto custom = index_of_name(system.types, name)) {
    return system.types[*custom].type;
  }
  const auto* const found = std::ranges::find(built_in_type_names, name);
  if (found == built_in_type_names.end()) {
    const std::optional<Type> key = key_of(name);
    return !key && name == schema::instance_type_name ? instance_type : key;
  }
  Type type{.kind = static_cast<TypeKind>(found - built_in_type_names.begin())};
  type.wide = system.wide && has_components(type);
  type.capacity = is_text(type) ? default_text_capacity : 0;
  return type.kind == TypeKind::Float ? system.real() : type;
}

std::string explain_unknown_type(std::string_view name, const System& system) {
  if (is_too_deep(name)) {
    return fmt::format("types may only be nested {} deep", limits::type_depth);
  }
  const std::vector<std::string_view> inner = inner_names(name);
  for (const std::string_view part : inner) {
    if (!find_type(part, system)) {
      return explain_unknown_type(part, system);
    }
  }
  if (inner.size() == 2) {
    return fmt::format("a map's keys are ints, strings, enums, keys or handles, and can't be {}",
                       inner.front());
  }
  if (name.starts_with("map<") && !name.ends_with('>')) {
    return "YAML has split this type at its comma; put it in quotes, as in \"map<string, int>\"";
  }
  if (name == "list" || name == "key" || name == "map" || name.starts_with("map<")) {
    return fmt::format(
        "'{}' must say of what, as in list<int>, key<performers> or \"map<string, int>\"", name);
  }
  if (name.find_first_of("<[") != std::string_view::npos && !name.starts_with("key<")) {
    return fmt::format(
        "there is no type '{}'; write list<int> for a list, or \"map<string, int>\" for a map",
        name);
  }
  if (name == "handle" || name == "enum" || name == "struct") {
    return fmt::format("declare a named {} under 'types', and use its name", name);
  }
  std::vector<std::string_view> choices;
  if (const auto table = type_argument(name, "key")) {
    for (const TableDefinition& definition : system.tables) {
      choices.push_back(definition.name);
    }
    return fmt::format("system '{}' has no table '{}'{}", system.id, *table,
                       offer_choices(*table, choices));
  }
  choices = built_in_types();
  for (const TypeDefinition& definition : system.types) {
    choices.push_back(definition.name);
  }
  return fmt::format("there is no type '{}'{}", name, offer_choices(name, choices));
}

}  // namespace
}  // namespace descriptor

std::optional<Type> find_type(std::string_view name, const System& system) {
  const std::vector<std::string_view> inner = descriptor::inner_names(name);
  if (inner.empty() || descriptor::is_too_deep(name)) {
    return descriptor::find_named_type(name, system);
  }
  const std::optional<Type> last = find_type(inner.back(), system);
  if (!last || inner.size() == 1) {
    return last ? std::optional(list_of(*last, default_list_capacity)) : std::nullopt;
  }
  const std::optional<Type> key = find_type(inner.front(), system);
  if (!key || !descriptor::can_be_map_key(*key)) {
    return std::nullopt;
  }
  return map_of(*key, *last, default_list_capacity);
}

std::vector<std::string_view> built_in_types() {
  const auto& names = descriptor::built_in_type_names;
  std::vector<std::string_view> all(names.begin(), names.end());
  all.push_back(schema::instance_type_name);
  return all;
}

std::string_view innermost_type_name(std::string_view name) {
  const std::vector<std::string_view> inner = descriptor::inner_names(name);
  return inner.empty() || descriptor::is_too_deep(name) ? name : innermost_type_name(inner.back());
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
  if (is_list(type)) {
    return fmt::format("list<{}>", type_name(item_type(type), system));
  }
  if (is_map(type)) {
    return fmt::format("map<{}, {}>", type_name(key_type(type), system),
                       type_name(value_type(type), system));
  }
  if (type.kind == TypeKind::Key) {
    return fmt::format("key<{}>", system.tables[type.definition].name);
  }
  if (type == instance_type) {
    return std::string(schema::instance_type_name);
  }
  if (type.definition != none) {
    return system.types[type.definition].name;
  }
  if (type.kind == TypeKind::Handle || is_struct(type)) {
    // The literal `none` is a handle of no type in particular.
    return is_struct(type) ? "an entry of a map" : "handle";
  }
  const TypeKind kind = type == system.real() ? TypeKind::Float : type.kind;
  return std::string(descriptor::built_in_type_names[static_cast<std::size_t>(kind)]);
}

}  // namespace gsg::compiler
