#include "cli/header/types.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <span>

#include "cli/header/macros.hpp"
#include "cli/header/spelling.hpp"

namespace gsg::cli::header {
namespace {

std::string define_enum(const std::string& word, const std::vector<std::string>& values) {
  std::vector<std::string> enumerators = identifiers(values);
  const std::vector<std::string> seconds = second_spellings(enumerators);
  std::vector<std::string> literals;
  for (std::size_t i = 0; i < values.size(); ++i) {
    literals.push_back(literal(values[i]));
    if (!seconds[i].empty()) {
      enumerators.push_back(fmt::format("{} = {}", seconds[i], i));
    }
  }
  return fmt::format(
      "enum class {0} : std::int32_t {{ {1} }};\n"
      "constexpr gsg::EnumOrder gsg_enum_order({0}) {{ return {{{2}}}; }}\n",
      word, fmt::join(enumerators, ", "), fmt::join(literals, ", "));
}

}  // namespace

std::vector<std::string> names_in(gsg_names names) {
  return {names.at, names.at + names.count};
}

std::string Types::define_enums(const std::vector<gsg_ports>& groups) {
  std::vector<std::string> taken;
  taken.reserve(enums_.size());
  for (const auto& [name, word] : enums_) {
    taken.push_back(word);
  }
  std::vector<std::string> names;
  std::vector<gsg_names> values;
  for (const gsg_ports ports : groups) {
    for (const gsg_port& port : std::span(ports.at, ports.count)) {
      const gsg_type& type = port.type->kind == GSG_LIST ? *port.type->item : *port.type;
      if (type.kind == GSG_ENUM && enums_.emplace(type.name, "").second) {
        names.emplace_back(type.name);
        values.push_back(type.values);
      }
    }
  }
  const std::vector<std::string> words = identifiers(names, taken);
  taken.insert(taken.begin(), words.begin(), words.end());
  const std::vector<std::string> seconds = second_spellings(taken);
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    enums_[names[i]] = words[i];
    text += define_enum(words[i], names_in(values[i]));
    if (!seconds[i].empty()) {
      text += fmt::format("using {} = {};\n", seconds[i], words[i]);
    }
  }
  return text;
}

std::string Types::spell(const gsg_type& type) const {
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
    case GSG_ENUM:
      return "enums::" + enums_.at(type.name);
    case GSG_HANDLE:
      return "gsg::Handle";
    case GSG_KEY:
      return "gsg::Key";
    case GSG_LIST:
      return fmt::format("gsg::List<{}>", spell(*type.item));
    default:
      return fmt::format("gsg::{}{}", type.wide ? "Double" : "",
                         compounds.at(type.kind - GSG_VEC2));
  }
}

}  // namespace gsg::cli::header
