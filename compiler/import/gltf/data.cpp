// Operations without flow sockets, which become expressions.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <utility>

#include "compiler/import/gltf/codes.hpp"
#include "compiler/import/gltf/document.hpp"
#include "compiler/import/gltf/formulas.hpp"
#include "compiler/import/gltf/operations.hpp"

namespace gsg::compiler::import::gltf {
namespace {

/// A longer operand is easier to read as a node of its own. This also bounds the nesting.
constexpr std::size_t longest_folded = 60;

SocketTerm folded(Translation& translation, SocketTerm term, std::size_t uses) {
  const bool stands_apart = uses > 1 || (uses == 1 && term.text.size() > longest_folded);
  return stands_apart ? translation.declared.named(std::move(term)) : term;
}

/// An input or a definition of a Formula.
struct FormulaSocket {
  std::string name;
  std::optional<SocketType> type;
  std::string_view pattern;
  bool is_each = false;
};

std::vector<FormulaSocket> parse_sockets(std::string_view text, std::string_view separator) {
  std::vector<FormulaSocket> sockets;
  while (!text.empty()) {
    const std::string_view item = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), item.size() + separator.size()));
    const std::string_view head = item.substr(0, item.find(" = "));
    FormulaSocket socket{std::string(head.substr(0, head.find(':')))};
    socket.type = type_with_signature(head.substr(std::min(head.size(), socket.name.size() + 1)));
    socket.pattern = item.substr(std::min(item.size(), head.size() + 3));
    socket.is_each = socket.pattern.starts_with("each ");
    socket.pattern.remove_prefix(socket.is_each ? 5 : 0);
    sockets.push_back(std::move(socket));
  }
  return sockets;
}

/// The type that the generic sockets would have, if the overload can take the node's inputs. It is
/// the widest of them, so that an int beside a float is the one that gets converted.
std::optional<SocketType> match_overload(Translation& translation, const SourceNode& node,
                                         const Formula& formula) {
  const std::vector<FormulaSocket> inputs = parse_sockets(formula.inputs, " ");
  SocketType generic = SocketType::Bool;
  for (const FormulaSocket& socket : inputs) {
    const SocketType type = translation.input(node, socket.name).type;
    if (!socket.type) {
      generic = std::max(generic, type);
    } else if (is_floating(*socket.type) && type > SocketType::Float && type != socket.type) {
      return std::nullopt;
    }
  }
  const bool fits = formula.generic == 0 || (formula.generic & type_bit(generic)) != 0;
  return fits ? std::optional(generic) : std::nullopt;
}

SocketTerm fill_each(SocketType type, std::string_view pattern, const Operands& operands) {
  std::vector<std::string> components;
  SocketTerm result;
  for (std::size_t i = 0; i < facts_of(type).components; ++i) {
    Operands parts;
    for (const auto& [name, operand] : operands) {
      parts[name] = component_of(operand, i);
    }
    result = fill(type, pattern, parts);
    components.push_back(result.text);
  }
  if (components.size() > 1) {
    result.text = call_of(facts_of(type).name, components).text;
  }
  return result;
}

void apply_formula(Translation& translation, const SourceNode& node, const Formula& formula,
                   SocketType generic) {
  const std::vector<FormulaSocket> definitions = parse_sockets(formula.definitions, "; ");
  std::vector<bool> is_needed(definitions.size());
  const auto uses_after = [&](std::size_t first, std::string_view name) {
    std::size_t uses = 0;
    for (std::size_t i = first; i < definitions.size(); ++i) {
      const std::size_t times = definitions[i].is_each ? facts_of(generic).components : 1;
      uses += is_needed[i] ? times * count_uses(definitions[i].pattern, name) : 0;
    }
    return uses;
  };
  for (std::size_t i = definitions.size(); i-- > 0;) {
    const std::string& name = definitions[i].name;
    is_needed[i] = translation.is_read(node, name) || uses_after(i + 1, name) > 0;
  }

  Operands operands{{"Zero", constant_term(filled(generic, 0), node.span)}};
  for (const FormulaSocket& socket : parse_sockets(formula.inputs, " ")) {
    SocketTerm term = translation.input(node, socket.name, socket.type.value_or(generic));
    operands[socket.name] = folded(translation, std::move(term), uses_after(0, socket.name));
  }
  for (std::size_t i = 0; i < definitions.size(); ++i) {
    const FormulaSocket& socket = definitions[i];
    std::string pattern(socket.pattern);
    if (const std::size_t mark = pattern.find('#'); mark != std::string::npos) {
      pattern.replace(mark, 1, facts_of(generic).suffix);
    }
    const bool is_output = socket.name[0] >= 'a';
    SocketTerm term =
        (socket.is_each ? fill_each : fill)(socket.type.value_or(generic), pattern, operands);
    term.is_random = term.is_random || node.op == "math/random";
    term.label = translation.id(node) + '_' + socket.name;
    term.span = node.span;
    const std::size_t uses = uses_after(i + 1, socket.name);
    const bool is_also_read = uses > 0 && translation.is_read(node, socket.name);
    operands[socket.name] = folded(translation, std::move(term), uses + (is_also_read ? 1 : 0));
    if (is_output) {
      translation.give(node, socket.name, operands[socket.name]);
    }
  }
}

void translate_formula(Translation& translation, const SourceNode& node, std::string_view op) {
  std::string_view inputs;
  for (const Formula& formula : formulas()) {
    if (formula.op == op) {
      inputs = formula.inputs;
      if (const auto generic = match_overload(translation, node, formula)) {
        apply_formula(translation, node, formula, *generic);
        return;
      }
    }
  }
  std::vector<std::string> given;
  for (const FormulaSocket& socket : parse_sockets(inputs, " ")) {
    const SocketType type = translation.input(node, socket.name).type;
    given.push_back(fmt::format("'{}' of the type {}", socket.name, facts_of(type).signature));
  }
  throw Mistake{codes::bad_socket, node.span,
                fmt::format("{} can't take {}", describe(node), fmt::join(given, " and "))};
}

void translate_decompose(Translation& translation, const SourceNode& node) {
  translate_formula(translation, node, translation.is_draft ? node.op + " 2025" : node.op);
}

void translate_variable_get(Translation& translation, const SourceNode& node) {
  const std::size_t variable =
      index_of(required_setting(node, "variable"), translation.variables.size(), "variables");
  translation.give(node, "value", translation.variables[variable]);
}

/// The type in a name such as "math/combine3x3".
SocketType type_in_name(const std::string& op) {
  const std::string signature = "float" + op.substr(op.find_first_of("234"));
  return type_with_signature(signature).value_or(SocketType::Vec2);
}

void translate_combine(Translation& translation, const SourceNode& node) {
  const SocketType type = type_in_name(node.op);
  Operands operands;
  std::vector<std::string> holes;
  for (std::size_t i = 0; i < facts_of(type).components; ++i) {
    const std::string socket(1, static_cast<char>('a' + i));
    operands[socket] = folded(translation, translation.input(node, socket, SocketType::Float), 1);
    holes.push_back('$' + socket);
  }
  const std::string pattern = call_of(facts_of(type).name, holes).text;
  translation.give(node, "value", fill(type, pattern, operands));
}

void translate_extract(Translation& translation, const SourceNode& node) {
  const SocketType type = type_in_name(node.op);
  const SocketTerm whole = translation.declared.named(translation.input(node, "a", type));
  for (std::size_t i = 0; i < facts_of(type).components; ++i) {
    translation.give(node, std::to_string(i), component_of(whole, i));
  }
}

void translate_from_angles(Translation& translation, const SourceNode& node) {
  const Tree* written = setting(node, "order");
  const std::string_view axes = "xyz";
  const bool is_valid = written != nullptr && std::ranges::is_permutation(written->text, axes);
  std::vector<std::string> turns;
  for (const char axis : is_valid ? written->text : "yxz") {
    turns.push_back(fmt::format("axis_angle(vec3({:d}, {:d}, {:d}), ${})", axis == 'x', axis == 'y',
                                axis == 'z', axis));
  }
  const std::string definition = fmt::format("value:float4 = vec4({})", fmt::join(turns, " * "));
  apply_formula(translation, node, {node.op, 0, "x y z", definition}, SocketType::Float);
}

/// A binary search among the cases, for a selection that is known to be from `low` to `high`.
std::string search_cases(std::span<const std::int32_t> cases, std::size_t first, std::int64_t low,
                         std::int64_t high) {
  const auto spelt = [](std::int32_t number) {
    return as_expression(filled(SocketType::Int, number));
  };
  if (cases.empty()) {
    return "$default";
  }
  if (cases.size() == 1) {
    return low == high
               ? fmt::format("${}", first)
               : fmt::format("select($selection == {}, ${}, $default)", spelt(cases[0]), first);
  }
  const std::size_t half = cases.size() / 2;
  return fmt::format("select($selection < {}, {}, {})", spelt(cases[half]),
                     search_cases(cases.first(half), first, low, cases[half] - 1),
                     search_cases(cases.subspan(half), first + half, cases[half], high));
}

void translate_value_switch(Translation& translation, const SourceNode& node) {
  const std::vector<std::int32_t> cases = switch_cases(node, translation.diagnostics);
  const SocketTerm otherwise = translation.input(node, "default");
  const SocketTerm selection = translation.input(node, "selection", SocketType::Int);
  Operands operands{{"default", folded(translation, otherwise, cases.size() + 1)},
                    {"selection", folded(translation, selection, cases.size())}};
  for (std::size_t i = 0; i < cases.size(); ++i) {
    operands[std::to_string(i)] =
        folded(translation, translation.input(node, std::to_string(cases[i]), otherwise.type), 1);
  }
  using Range = std::numeric_limits<std::int32_t>;
  const std::string pattern = search_cases(cases, 0, Range::min(), Range::max());
  translation.give(node, "value", fill(otherwise.type, pattern, operands));
}

struct DataOperation {
  std::string_view op;
  void (*translate)(Translation&, const SourceNode&);
};

constexpr auto special_data_operations = std::to_array<DataOperation>({
    {"variable/get", translate_variable_get},
    {"pointer/get", translate_pointer_get},
    {"math/switch", translate_value_switch},
    {"math/matDecompose", translate_decompose},
    {"math/quatFromAngles", translate_from_angles},
    {"math/combine2", translate_combine},
    {"math/combine3", translate_combine},
    {"math/combine4", translate_combine},
    {"math/combine2x2", translate_combine},
    {"math/combine3x3", translate_combine},
    {"math/combine4x4", translate_combine},
    {"math/extract2", translate_extract},
    {"math/extract3", translate_extract},
    {"math/extract4", translate_extract},
    {"math/extract2x2", translate_extract},
    {"math/extract3x3", translate_extract},
    {"math/extract4x4", translate_extract},
});

}  // namespace

std::vector<std::string_view> data_operations() {
  std::vector<std::string_view> ops;
  for (const Formula& formula : formulas()) {
    ops.push_back(formula.op.substr(0, formula.op.find(' ')));
  }
  for (const DataOperation& operation : special_data_operations) {
    ops.push_back(operation.op);
  }
  return ops;
}

void translate_data_node(Translation& translation, const SourceNode& node) {
  for (const DataOperation& operation : special_data_operations) {
    if (operation.op == node.op) {
      operation.translate(translation, node);
      return;
    }
  }
  translate_formula(translation, node, node.op);
}

}  // namespace gsg::compiler::import::gltf
