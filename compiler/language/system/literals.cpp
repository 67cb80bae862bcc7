#include "compiler/language/system/literals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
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
  LiteralReader(const System& system, Diagnostics& diagnostics, const RowFinder& find_row)
      : system_(system), diagnostics_(diagnostics), find_row_(find_row) {}

  std::optional<Constant> read(const Tree& tree, const Type& type) const {
    if (type.is_list) {
      return read_list(tree, type);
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
    if (const auto row = find_row_ ? find_row_(table, tree.text) : std::nullopt) {
      return single_number(*row);
    }
    return refuse(tree, fmt::format("table '{}' has no row '{}'; rows go under a graph's 'data'",
                                    system_.tables[table].name, tree.text));
  }

  std::optional<Constant> read_text(const Tree& tree, const Type& type) const {
    if (tree.text.size() > type.text_capacity) {
      return refuse_size(tree, tree.text.size(), "bytes", type.text_capacity);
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
    if (tree.items.size() > type.list_capacity) {
      return refuse_size(tree, tree.items.size(), "items", type.list_capacity);
    }
    auto items = read_items(tree, item_type(type));
    return items ? std::optional(Constant{.items = std::move(*items)}) : std::nullopt;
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
  const RowFinder& find_row_;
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

std::uint32_t raised_capacity(std::uint32_t capacity, std::size_t needed) {
  return static_cast<std::uint32_t>(
      std::max<std::size_t>(capacity, std::min<std::size_t>(needed, limits::capacity)));
}

}  // namespace
}  // namespace descriptor

std::optional<Constant> read_literal(const Tree& tree, const Type& type, const System& system,
                                     Diagnostics& diagnostics, const RowFinder& find_row) {
  return descriptor::LiteralReader(system, diagnostics, find_row).read(tree, type);
}

std::optional<Type> literal_type(const Tree& tree, const System& system) {
  if (tree.is_list() && std::ranges::all_of(tree.items, descriptor::is_unquoted_number)) {
    const std::size_t count = tree.items.size();
    return count >= 2 && count <= 4 ? find_type(fmt::format("vec{}", count), system) : std::nullopt;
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
  if (type.is_list) {
    type.list_capacity = descriptor::raised_capacity(type.list_capacity, literal.items.size());
    for (const Tree& item : literal.items) {
      type.text_capacity = fit_capacities(item_type(type), item).text_capacity;
    }
  } else if (is_text(type)) {
    type.text_capacity = descriptor::raised_capacity(type.text_capacity, literal.text.size());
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
