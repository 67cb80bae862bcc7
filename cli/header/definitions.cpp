#include "cli/header/definitions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "cli/header/macros.hpp"
#include "cli/header/spelling.hpp"

namespace gsg::cli::header {
namespace {

template <typename T>
T number_at(const gsg_value& value, std::size_t index = 0) {
  T number{};
  std::memcpy(&number, static_cast<const char*>(value.data) + index * sizeof(T), sizeof(T));
  return number;
}

template <typename Real>
std::string write_real(Real number) {
  constexpr bool is_float = sizeof(Real) == sizeof(float);
  if (!std::isfinite(number)) {
    return fmt::format("{}std::numeric_limits<{}>::{}()", number < 0 ? "-" : "",
                       is_float ? "float" : "double",
                       std::isnan(number) ? "quiet_NaN" : "infinity");
  }
  const std::string digits = fmt::format("{}", number);
  const bool looks_whole = digits.find_first_of(".e") == std::string::npos;
  return digits + (looks_whole ? ".0" : "") + (is_float ? "F" : "");
}

template <typename Real>
std::string write_components(const gsg_type& type, const gsg_value& value) {
  std::vector<std::string> numbers;
  numbers.reserve(value.size / sizeof(Real));
  for (std::size_t i = 0; i < value.size / sizeof(Real); ++i) {
    numbers.push_back(write_real(number_at<Real>(value, i)));
  }
  if (type.kind < GSG_MAT2) {
    return fmt::format("{{{}}}", fmt::join(numbers, ", "));
  }
  // A matrix is a struct around an array of arrays, and each array is a struct too.
  const std::size_t height = 2 + type.kind - GSG_MAT2;
  std::vector<std::string> columns;
  for (std::size_t first = 0; first < numbers.size(); first += height) {
    columns.push_back(
        fmt::format("{{{{{}}}}}", fmt::join(std::span(numbers).subspan(first, height), ", ")));
  }
  return fmt::format("{{{{{{{}}}}}}}", fmt::join(columns, ", "));
}

/// A key that has no written default is its table's first row. That may be a different row in each
/// graph of a system, so it goes unnamed, or those graphs could not share the struct.
std::string write_key(const gsg_type& type, std::uint32_t row) {
  return row == 0 ? "gsg::Key{0}"
                  : fmt::format("gsg::Key::named({}, {})", literal(type.name),
                                literal(type.values.at[row]));
}

std::string write_value(const gsg_type& type, const gsg_value& value, const Types& types);

std::vector<std::string> write_parts(const gsg_type& type, const gsg_value& value,
                                     const Types& types) {
  std::vector<std::string> parts;
  gsg_value part{};
  for (std::uint32_t i = 0; gsg_get_part(&type, value, i, &part) == GSG_OK; ++i) {
    const gsg_type& held = type.kind == GSG_STRUCT ? *type.fields[i].type : *type.item;
    // A map's entry is a pair, which has no definition to name.
    parts.push_back(type.kind == GSG_MAP
                        ? fmt::format("{{{}}}", fmt::join(write_parts(held, part, types), ", "))
                        : write_value(held, part, types));
  }
  return parts;
}

/// An expression names its type wherever braces alone could be read in two ways.
std::string write_value(const gsg_type& type, const gsg_value& value, const Types& types) {
  switch (type.kind) {
    case GSG_BOOL:
      return number_at<std::int32_t>(value) != 0 ? "true" : "false";
    case GSG_INT:
      return fmt::to_string(number_at<std::int32_t>(value));
    case GSG_FLOAT:
      return write_real(number_at<float>(value));
    case GSG_DOUBLE:
      return write_real(number_at<double>(value));
    case GSG_STRING:
    case GSG_TEXT:
      return literal({static_cast<const char*>(value.data), value.size});
    case GSG_ENUM:
      return types.spell_owned(type) +
             "::" + identifiers(names_in(type.values)).at(number_at<std::uint32_t>(value));
    case GSG_HANDLE:
      return "gsg::Handle{0}";
    case GSG_KEY:
      return write_key(type, number_at<std::uint32_t>(value));
    case GSG_LIST:
    case GSG_MAP:
    case GSG_STRUCT:
      return fmt::format("{}{{{}}}", types.spell_owned(type),
                         fmt::join(write_parts(type, value, types), ", "));
    default:
      return types.spell_owned(type) + (type.wide ? write_components<double>(type, value)
                                                  : write_components<float>(type, value));
  }
}

/// `= value`, but without saying the type twice.
std::string write_initialiser(const std::string& type, const std::string& value) {
  return value.starts_with(type + '{') ? value.substr(type.size()) : " = " + value;
}

}  // namespace

std::string define_enum(const std::string& word, const gsg_type& type) {
  const std::vector<std::string> values = names_in(type.values);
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

std::string define_struct(const std::string& word, const gsg_type& type, const Types& types) {
  std::vector<std::string> names;
  for (const gsg_field& field : std::span(type.fields, type.field_count)) {
    names.emplace_back(field.name);
  }
  // A member can't have its struct's name, and neither can a second spelling.
  std::vector<std::string> words = identifiers(names, {word});
  words.push_back(word);
  const std::vector<std::string> seconds = second_spellings(words);
  const std::vector<std::string> defaults =
      write_parts(type, {GSG_STRUCT, GSG_STRUCT, type.defaults, type.size}, types);
  std::string members;
  std::vector<std::string> fields;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string spelled = types.spell_owned(*type.fields[i].type);
    members +=
        fmt::format("  {} {}{};\n", spelled, words[i], write_initialiser(spelled, defaults[i]));
    if (!seconds[i].empty()) {
      members += fmt::format(
          "  auto& {0}() {{ return {1}; }}\n  const auto& {0}() const {{ return {1}; }}\n",
          seconds[i], words[i]);
    }
    fields.push_back(fmt::format("gsg::Field{{{}, &{}::{}}}", literal(names[i]), word, words[i]));
  }
  return fmt::format(R"(struct {0} {{
{1}}};
constexpr auto gsg_fields(const {0}*) {{
  return std::make_tuple(
      {2});
}}
using gsg::struct_operators::operator==;
using gsg::struct_operators::operator!=;
)",
                     word, members, fmt::join(fields, ",\n      "));
}

}  // namespace gsg::cli::header
