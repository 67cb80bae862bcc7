#include "compiler/language/system/literals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "compiler/base/limits.hpp"
#include "compiler/language/system/codes.hpp"
#include "compiler/language/system/settings.hpp"
#include "compiler/language/system/type_names.hpp"
#include "compiler/syntax/look_alikes.hpp"
#include "compiler/syntax/scalars.hpp"

namespace gsg::compiler {
namespace descriptor {
namespace {

/// The least magnitude that rounds to infinity as a float.
constexpr double float_overflow = 0x1.ffffffp127;

Constant single_number(double value) {
  return {.numbers = {value}};
}

std::optional<Constant> parse_hex_colour(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) {
    return std::nullopt;
  }
  Constant colour{.numbers = {0, 0, 0, 1}};
  for (std::size_t channel = 0; 2 * channel + 1 < text.size(); ++channel) {
    const char* digits = &text[2 * channel + 1];
    std::uint8_t level = 0;
    if (std::from_chars(digits, digits + 2, level, 16).ptr != digits + 2) {
      return std::nullopt;
    }
    colour.numbers[channel] = level / 255.0;
  }
  return colour;
}

/// Says what to write in place of a value that is no number or bool.
std::string advice_for(const Tree& tree, std::string_view usual) {
  const std::optional<read::LookAlikes> found = read::find_look_alikes(tree.text);
  return found ? found->advice : std::string(usual);
}

class LiteralReader {
 public:
  LiteralReader(const System& system, Diagnostics& diagnostics, Rows rows)
      : system_(system), diagnostics_(diagnostics), rows_(rows) {}

  std::optional<Constant> read(const Tree& tree, const Type& type) const {
    if (is_list(type)) {
      return read_list(tree, type);
    }
    if (is_map(type) || is_struct(type)) {
      if (!expect_mapping(tree, fmt::format("this {}", type_name(type, system_)), diagnostics_)) {
        return std::nullopt;
      }
      return is_map(type) ? read_map(tree, type) : read_struct(tree, type);
    }
    if (has_components(type)) {
      return read_components(tree, type);
    }
    if (!expect_scalar(tree, fmt::format("this {}", type_name(type, system_)), diagnostics_)) {
      return std::nullopt;
    }
    switch (type.kind) {
      case TypeKind::Bool:
        return read_bool(tree);
      case TypeKind::Int:
        return read_int(tree);
      case TypeKind::Float:
      case TypeKind::Double:
        return read_real(tree, type);
      case TypeKind::Enum:
        return read_enum(tree, system_.types[type.definition]);
      case TypeKind::Handle:
        return read_handle(tree);
      case TypeKind::Key:
        return read_key(tree, type.definition);
      default:
        return read_text(tree, type);
    }
  }

 private:
  std::nullopt_t refuse(const Tree& tree, std::string message,
                        Code code = codes::bad_literal) const {
    diagnostics_.report(code, tree.span, std::move(message));
    return std::nullopt;
  }

  std::optional<Constant> read_bool(const Tree& tree) const {
    if (const std::optional<bool> flag = to_bool(tree)) {
      return single_number(*flag ? 1 : 0);
    }
    return refuse(tree, fmt::format("'{}' is not a bool; {}", tree.text,
                                    advice_for(tree, "write true or false")));
  }

  std::optional<Constant> read_int(const Tree& tree) const {
    const std::optional<double> number = to_number(tree);
    if (!number) {
      return refuse(tree, fmt::format("'{}' is not an int; {}", tree.text,
                                      advice_for(tree, "write a whole number")));
    }
    if (*number != std::trunc(*number)) {
      return refuse(tree, fmt::format("{} is not a whole number, and this is an int; to declare a "
                                      "float, write 0.0 rather than 0, or {{type: float}}",
                                      tree.text));
    }
    using Int = std::numeric_limits<std::int32_t>;
    const bool is_bit_pattern = read::is_word(tree.text.substr(0, 2), "0x") &&
                                *number <= std::numeric_limits<std::uint32_t>::max();
    if (!is_bit_pattern && (*number < Int::min() || *number > Int::max())) {
      return refuse(tree,
                    fmt::format("{} does not fit an int, which is from {} to {}; declare a double",
                                tree.text, Int::min(), Int::max()),
                    codes::out_of_range);
    }
    return single_number(static_cast<std::int32_t>(static_cast<std::int64_t>(*number)));
  }

  std::optional<Constant> read_real(const Tree& tree, const Type& type) const {
    const std::optional<double> number = to_number(tree);
    if (!number) {
      return refuse(tree, fmt::format("'{}' is not a number; {}", tree.text,
                                      advice_for(tree, "write one such as 1.5")));
    }
    if (type == float_type && std::isfinite(*number) && std::abs(*number) >= float_overflow) {
      return refuse(tree, fmt::format("{} does not fit a float; declare a double", tree.text),
                    codes::out_of_range);
    }
    return single_number(*number);
  }

  std::optional<Constant> read_enum(const Tree& tree, const TypeDefinition& definition) const {
    const std::vector<std::string>& values = definition.values;
    auto found = std::ranges::find(values, tree.text);
    if (found == values.end() && tree.text.starts_with(definition.name + ".")) {
      found = std::ranges::find(values, tree.text.substr(definition.name.size() + 1));
    }
    if (found == values.end()) {
      return refuse(tree, fmt::format("enum '{}' has no value '{}'{}", definition.name, tree.text,
                                      offer_choices(tree.text, {values.begin(), values.end()})));
    }
    return single_number(static_cast<double>(found - values.begin()));
  }

  std::optional<Constant> read_handle(const Tree& tree) const {
    if (tree.text != "none") {
      return refuse(tree, "only the host makes handles; the one that can be written is 'none'");
    }
    return single_number(0);
  }

  std::optional<Constant> read_key(const Tree& tree, std::uint32_t table) const {
    const TableDefinition& definition = system_.tables[table];
    auto row = definition.row_numbers.find(tree.text);
    if (row == definition.row_numbers.end() && tree.text.starts_with(definition.name + ".")) {
      row = definition.row_numbers.find(tree.text.substr(definition.name.size() + 1));
    }
    if (row != definition.row_numbers.end() || rows_ == Rows::MayComeLater) {
      return single_number(row != definition.row_numbers.end() ? row->second : 0);
    }
    const std::string near =
        suggest(tree.text, {definition.row_names.begin(), definition.row_names.end()});
    return refuse(
        tree,
        fmt::format("table '{}' has no row '{}'{}", definition.name, tree.text,
                    near.empty() ? "; add it to the table's rows, which are under 'data'" : near));
  }

  std::optional<Constant> read_text(const Tree& tree, const Type& type) const {
    if (tree.text.size() > type.capacity) {
      return refuse_size(tree, tree.text.size(), "bytes", type.capacity);
    }
    return Constant{.text = tree.text};
  }

  std::nullopt_t refuse_size(const Tree& tree, std::size_t size, std::string_view unit,
                             std::uint32_t capacity) const {
    return refuse(tree,
                  fmt::format("this has {} {}, and there is room for {}; shorten it{}", size, unit,
                              capacity, size <= limits::capacity ? ", or raise 'capacity'" : ""),
                  codes::over_capacity);
  }

  std::optional<std::vector<Constant>> read_items(const Tree& list, const Type& type) const {
    std::vector<Constant> items;
    for (const Tree& item : list.items) {
      if (std::optional<Constant> value = read(item, type)) {
        items.push_back(std::move(*value));
      }
    }
    return items.size() == list.items.size() ? std::optional(std::move(items)) : std::nullopt;
  }

  std::optional<Constant> read_list(const Tree& tree, const Type& type) const {
    if (!expect_list(tree, fmt::format("this {}", type_name(type, system_)), diagnostics_)) {
      return std::nullopt;
    }
    if (tree.items.size() > type.capacity) {
      return refuse_size(tree, tree.items.size(), "items", type.capacity);
    }
    auto items = read_items(tree, item_type(type));
    return items ? std::optional(Constant{.items = std::move(*items)}) : std::nullopt;
  }

  std::optional<Constant> read_map(const Tree& tree, const Type& type) const {
    if (tree.entries.size() > type.capacity) {
      return refuse_size(tree, tree.entries.size(), "entries", type.capacity);
    }
    const auto keys = read_map_keys(tree, key_type(type), system_, diagnostics_, rows_);
    Constant map;
    for (std::size_t i = 0; keys && i < keys->size(); ++i) {
      if (std::optional<Constant> value = read(tree.entries[i].value, value_type(type))) {
        map.items.push_back({.items = {(*keys)[i], std::move(*value)}});
      }
    }
    return map.items.size() == tree.entries.size() ? std::optional(std::move(map)) : std::nullopt;
  }

  std::optional<Constant> read_struct(const Tree& tree, const Type& type) const {
    const TypeDefinition& definition = system_.types[type.definition];
    std::vector<std::string_view> names;
    std::ranges::transform(definition.fields, std::back_inserter(names), &Port::name);
    // A struct has no fields if its declaration was reported.
    bool is_right =
        names.empty() || expect_keys(tree, names, "this " + definition.name, diagnostics_);
    Constant whole = default_value(type);
    for (std::size_t i = 0; i < names.size(); ++i) {
      const Tree* written = tree.find(names[i]);
      const Port& field = definition.fields[i];
      const auto value = written != nullptr ? read(*written, field.type) : whole.items[i];
      is_right = value && is_right &&
                 (written == nullptr || check_range(*value, field, written->span, diagnostics_));
      whole.items[i] = value.value_or(Constant());
    }
    return is_right ? std::optional(std::move(whole)) : std::nullopt;
  }

  std::optional<Constant> read_components(const Tree& tree, const Type& type) const {
    const std::size_t count = component_count(type);
    const bool is_colour = type.kind == TypeKind::Color;
    if (auto colour = is_colour ? parse_hex_colour(tree.text) : std::nullopt) {
      return colour;
    }
    if (type.kind <= TypeKind::Vec4 && to_number(tree)) {
      std::optional<Constant> value = read_real(tree, component_type(type));
      if (value) {
        value->numbers = std::vector(count, value->numbers.front());
      }
      return value;
    }
    const bool omits_alpha = is_colour && tree.items.size() == 3;
    if (tree.items.size() != count && !omits_alpha) {
      return refuse(
          tree, is_colour
                    ? "a color is a list of 3 or 4 numbers, or \"#rrggbb\" in quotes"
                    : fmt::format("a {} is a list of {} numbers", type_name(type, system_), count));
    }
    const auto components = read_items(tree, component_type(type));
    if (!components) {
      return std::nullopt;
    }
    Constant value;
    for (const Constant& component : *components) {
      value.numbers.push_back(component.numbers.front());
    }
    // A colour without an alpha is opaque.
    value.numbers.resize(count, 1);
    return value;
  }

  const System& system_;
  Diagnostics& diagnostics_;
  Rows rows_;
};

/// The scalar as its author saw it. `−5` with a typographic minus must not declare a string, so it
/// is typed as `-5` would be, and reading it as that type then names the sign.
Tree as_it_looks(const Tree& tree) {
  const auto found = tree.quoted ? std::nullopt : read::find_look_alikes(tree.text);
  return {.kind = tree.kind, .quoted = tree.quoted, .text = found ? found->plain : tree.text};
}

bool is_unquoted_number(const Tree& tree) {
  return !tree.quoted && to_number(as_it_looks(tree)).has_value();
}

/// Finds the likes of `−1,5` and `−2s`, which would be no numbers even in ASCII.
bool is_misspelt_number(const Tree& tree) {
  const std::string plain = as_it_looks(tree).text;
  const std::size_t digit = plain.find_first_of("0123456789");
  if (plain == tree.text || digit == std::string::npos) {
    return false;
  }
  const bool has_false_sign = digit == 1 && plain[0] == '-' && tree.text[0] != '-';
  return has_false_sign || plain.find_first_not_of("0123456789+-.,'/*%") == std::string::npos;
}

}  // namespace
}  // namespace descriptor

std::optional<Constant> read_literal(const Tree& tree, const Type& type, const System& system,
                                     Diagnostics& diagnostics, Rows rows) {
  return descriptor::LiteralReader(system, diagnostics, rows).read(tree, type);
}

std::optional<std::vector<Constant>> read_map_keys(const Tree& mapping, const Type& key,
                                                   const System& system, Diagnostics& diagnostics,
                                                   Rows rows) {
  std::vector<Constant> keys;
  std::set<std::pair<std::vector<double>, std::string>> seen;
  for (const Entry& entry : mapping.entries) {
    const Tree written{.kind = Tree::Kind::Scalar, .span = entry.key_span, .text = entry.key};
    std::optional<Constant> value = read_literal(written, key, system, diagnostics, rows);
    if (value && !seen.emplace(value->numbers, value->text).second && rows == Rows::AllKnown) {
      diagnostics.report(descriptor::codes::declared_twice, entry.key_span,
                         fmt::format("this map already has the key {}; remove one", entry.key));
    } else if (value) {
      keys.push_back(std::move(*value));
    }
  }
  return keys.size() == mapping.entries.size() ? std::optional(std::move(keys)) : std::nullopt;
}

std::optional<Type> literal_type(const Tree& tree, const System& system) {
  if (tree.is_list() && std::ranges::all_of(tree.items, descriptor::is_unquoted_number)) {
    const std::size_t count = tree.items.size();
    return count >= 2 && count <= 4 ? find_type(fmt::format("vec{}", count), system) : std::nullopt;
  }
  const auto is_string = [&](const Tree& item) {
    return item.is_scalar() && is_text(*literal_type(item, system));
  };
  if (tree.is_list() && std::ranges::all_of(tree.items, is_string)) {
    return fit_capacities(list_of(string_type(default_text_capacity), default_list_capacity), tree);
  }
  if (!tree.is_scalar()) {
    return std::nullopt;
  }
  const Tree seen = descriptor::as_it_looks(tree);
  if (!tree.quoted && (read::is_word(seen.text, "true") || read::is_word(seen.text, "false"))) {
    return bool_type;
  }
  if (descriptor::is_unquoted_number(tree) || descriptor::is_misspelt_number(tree)) {
    // Digits alone declare an int even if there are too many for 64 bits, and that is reported.
    const bool is_whole = seen.text.find_first_not_of("+-0123456789") == std::string::npos;
    return is_whole || to_integer(seen) ? int_type : system.real();
  }
  return fit_capacities(string_type(default_text_capacity), tree);
}

Type fit_capacities(Type type, const Tree& literal) {
  if (is_list(type)) {
    Type item = item_type(type);
    for (const Tree& written : literal.items) {
      item = fit_capacities(item, written);
    }
    return list_of(item, std::max<std::size_t>(type.capacity, literal.items.size()));
  }
  if (is_map(type)) {
    Type key = key_type(type);
    Type value = value_type(type);
    for (const Entry& entry : literal.entries) {
      key = fit_capacities(key, {.text = entry.key});
      value = fit_capacities(value, entry.value);
    }
    return map_of(key, value, std::max<std::size_t>(type.capacity, literal.entries.size()));
  }
  if (is_text(type)) {
    type.capacity = limited_capacity(std::max<std::size_t>(type.capacity, literal.text.size()));
  }
  return type;
}

bool check_range(const Constant& value, const Port& port, Span span, Diagnostics& diagnostics) {
  for (const double number : value.numbers) {
    // Written so that NaN is outside every range.
    const bool too_low = port.min && !(number >= *port.min);
    if (too_low || (port.max && !(number <= *port.max))) {
      diagnostics.report(
          descriptor::codes::out_of_range, span,
          fmt::format("'{}' must be at {} {}, not {}", port.name, too_low ? "least" : "most",
                      too_low ? *port.min : *port.max, number));
      return false;
    }
  }
  return std::ranges::all_of(value.items, [&](const Constant& item) {
    return check_range(item, port, span, diagnostics);
  });
}

}  // namespace gsg::compiler
