#include "cli/header/types.hpp"

#include <fmt/format.h>

#include <array>
#include <span>

#include "cli/header/definitions.hpp"
#include "cli/header/macros.hpp"
#include "cli/header/spelling.hpp"
#include "gsg/cpp/enums.hpp"
#include "gsg/cpp/nested.hpp"

namespace gsg::cli::header {
namespace {

constexpr std::string_view definition_outline = R"(#ifndef GSG_TYPE_{hash:016X}
#define GSG_TYPE_{hash:016X}
namespace gsg::type_{hash:016x} {{
{text}}}
#endif

)";

const gsg_type& key_of(const gsg_type& map) {
  return *map.item->fields[0].type;
}

const gsg_type& value_of(const gsg_type& map) {
  return *map.item->fields[1].type;
}

/// A type that needs no definition and holds no other.
std::string spell_built_in(const gsg_type& type) {
  constexpr std::array compounds{"Vec2", "Vec3", "Vec4", "Quat", "Color", "Mat2", "Mat3", "Mat4"};
  switch (type.kind) {
    case GSG_BOOL:
      return "bool";
    case GSG_INT:
      return "std::int32_t";
    case GSG_FLOAT:
      return "float";
    case GSG_DOUBLE:
      return "double";
    case GSG_STRING:
    case GSG_TEXT:
      return "std::string_view";
    case GSG_HANDLE:
      return "gsg::Handle";
    case GSG_KEY:
      return "gsg::Key";
    default:
      return fmt::format("gsg::{}{}", type.wide ? "Double" : "",
                         compounds.at(type.kind - GSG_VEC2));
  }
}

}  // namespace

std::vector<std::string> names_in(gsg_names names) {
  return {names.at, names.at + names.count};
}

Types::ShortNames Types::define(const std::vector<gsg_ports>& groups) {
  std::vector<const gsg_type*> added;
  for (const gsg_ports ports : groups) {
    for (const gsg_port& port : std::span(ports.at, ports.count)) {
      define_within(*port.type, added);
    }
  }
  return {give_short_names(added, GSG_ENUM), give_short_names(added, GSG_STRUCT)};
}

void Types::define_within(const gsg_type& type, std::vector<const gsg_type*>& added) {
  if (type.item != nullptr) {
    define_within(*type.item, added);
  }
  if ((type.kind != GSG_ENUM && type.kind != GSG_STRUCT) || defined_.contains(type.name)) {
    return;
  }
  for (const gsg_field& field : std::span(type.fields, type.field_count)) {
    define_within(*field.type, added);
  }
  if (detail::is_map_entry(type)) {
    return;
  }
  const std::string word = identifiers({type.name}, {"gsg_fields"}).front();
  const std::string text =
      type.kind == GSG_ENUM ? define_enum(word, type) : define_struct(word, type, *this);
  // Two names can have one identifier, and they are still two types.
  const std::uint64_t hash = hash_name(literal(type.name) + text);
  definitions_ += fmt::format(definition_outline, fmt::arg("hash", hash), fmt::arg("text", text));
  defined_[type.name].full_name = fmt::format("gsg::type_{:016x}::{}", hash, word);
  added.push_back(&type);
}

std::string Types::give_short_names(const std::vector<const gsg_type*>& added, gsg_kind kind) {
  std::vector<std::string> names;
  for (const gsg_type* type : added) {
    if (type->kind == kind) {
      names.emplace_back(type->name);
    }
  }
  std::vector<std::string>& taken = short_names_[kind];
  const std::vector<std::string> words = identifiers(names, taken);
  taken.insert(taken.begin(), words.begin(), words.end());
  const std::vector<std::string> seconds = second_spellings(taken);
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    Definition& definition = defined_.at(names[i]);
    definition.short_name = (kind == GSG_ENUM ? "enums::" : "structs::") + words[i];
    text += fmt::format("using {} = {};\n", words[i], definition.full_name);
    if (!seconds[i].empty()) {
      text += fmt::format("using {} = {};\n", seconds[i], words[i]);
    }
  }
  return text;
}

std::string Types::spell(const gsg_type& type) const {
  if (detail::is_map_entry(type)) {
    return fmt::format("std::pair<{}, {}>", spell(*type.fields[0].type),
                       spell(*type.fields[1].type));
  }
  switch (type.kind) {
    case GSG_ENUM:
    case GSG_STRUCT:
      return defined_.at(type.name).short_name;
    case GSG_LIST:
      return fmt::format("gsg::List<{}>", spell(*type.item));
    case GSG_MAP:
      return fmt::format("gsg::Map<{}, {}>", spell(key_of(type)), spell(value_of(type)));
    default:
      return spell_built_in(type);
  }
}

std::string Types::spell_owned(const gsg_type& type) const {
  switch (type.kind) {
    case GSG_ENUM:
    case GSG_STRUCT:
      return defined_.at(type.name).full_name;
    case GSG_STRING:
    case GSG_TEXT:
      return fmt::format("gsg::FixedString<{}>", type.capacity);
    case GSG_LIST:
      return fmt::format("gsg::FixedList<{}, {}>", spell_owned(*type.item), type.capacity);
    case GSG_MAP:
      return fmt::format("gsg::FixedMap<{}, {}, {}>", spell_owned(key_of(type)),
                         spell_owned(value_of(type)), type.capacity);
    default:
      return spell_built_in(type);
  }
}

}  // namespace gsg::cli::header
