#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "compiler/import/yarn/built_ins.hpp"
#include "compiler/import/yarn/codes.hpp"
#include "compiler/import/yarn/translation.hpp"

namespace gsg::compiler::import::yarn {
namespace {

/// A translated expression, and the term that it stands for.
struct Operand : ExpressionText {
  TermId term = none;
};

ExpressionText number_text(double number) {
  return {float_literal(number), number < 0 ? Tightness::Sign : Tightness::Atom};
}

/// What `{0:F2}` and the like do to a number: a pattern of `$a`, or nothing if we lack that format.
std::optional<std::string> pattern_of_format(std::string_view format) {
  if (format.empty()) {
    return std::nullopt;
  }
  const std::string_view digits = format.substr(1);
  int count = 2;
  const char* const end = digits.data() + digits.size();
  const bool is_counted = digits.empty() || std::from_chars(digits.data(), end, count).ptr == end;
  if ((format[0] == 'F' || format[0] == 'f') && is_counted) {
    return fmt::format("fixed($a, {})", count);
  }
  if (format.find_first_not_of('0') == std::string_view::npos) {
    return fmt::format("pad(int(round($a)), {})", format.size());
  }
  if (format.starts_with("0.") && format.find_first_not_of('0', 2) == std::string_view::npos) {
    return fmt::format("fixed($a, {})", format.size() - 2);
  }
  return std::nullopt;
}

class ExpressionWriter {
 public:
  explicit ExpressionWriter(Translation& translation)
      : to_(translation), terms_(translation.story.terms), declared_(translation.declared) {}

  Operand write(TermId expression) {
    std::vector<Operand> stack;
    for (TermId id = terms_[expression].first; id <= expression; ++id) {
      const auto first = stack.end() - static_cast<std::ptrdiff_t>(terms_[id].operands.size());
      std::vector<Operand> operands(std::make_move_iterator(first),
                                    std::make_move_iterator(stack.end()));
      stack.erase(first, stack.end());
      stack.push_back({write_term(id, operands), id});
    }
    return std::move(stack.back());
  }

  /// An enum's raw value, or any other value as it is.
  ExpressionText raw(Operand value) const {
    const YarnType type = to_.type_of(value.term);
    if (type.kind != YarnType::Kind::Enum) {
      return {std::move(value.text), value.tightness};
    }
    const StoryEnum& enumeration = declared_.enums.all[type.enumeration];
    std::vector<std::string> values;
    for (const EnumCase& each : enumeration.cases) {
      ExpressionText literal = enumeration.raw == yarn_string
                                   ? ExpressionText{string_in_expression(each.text)}
                                   : number_text(each.number);
      if (terms_[value.term].kind == TermKind::Case && terms_[value.term].text == each.name) {
        return literal;
      }
      values.push_back(std::move(literal.text));
    }
    return {fmt::format("{}[int({})]", call_of("list", values).text, value.text),
            Tightness::Postfix};
  }

  ExpressionText shown(Operand value) {
    return to_.type_of(value.term) == yarn_bool ? support("show_bool", {value.text})
                                                : raw(std::move(value));
  }

  ExpressionText as_number(Operand value) {
    const YarnType type = raw_type(value);
    if (type == yarn_string) {
      return support("read_number", {raw(std::move(value)).text});
    }
    return type == yarn_number ? raw(std::move(value)) : call_of("float", {value.text});
  }

  std::vector<std::string> arguments(const GameFunction& function, std::vector<Operand>& operands) {
    std::vector<std::string> texts;
    for (std::size_t index = 0; index < operands.size(); ++index) {
      const bool takes_enum = function.parameters[index].kind == YarnType::Kind::Enum;
      std::string text = takes_enum ? operands[index].text : raw(operands[index]).text;
      const bool takes_int = !function.is_inferred() && function.ports[index].type == int_type;
      texts.push_back(takes_int ? call_of("int", {text}).text : std::move(text));
    }
    return texts;
  }

 private:
  ExpressionText support(const std::string& function, const std::vector<std::string>& arguments) {
    return call_of(name_in_expression(to_.function_named(function)), arguments);
  }

  YarnType raw_type(const Operand& value) const {
    const YarnType type = to_.type_of(value.term);
    return type.kind == YarnType::Kind::Enum ? declared_.enums.all[type.enumeration].raw : type;
  }

  ExpressionText write_term(TermId id, std::vector<Operand>& operands) {
    const Term& term = terms_[id];
    switch (term.kind) {
      case TermKind::Number:
        return number_text(term.number);
      case TermKind::String:
        return {string_in_expression(term.text)};
      case TermKind::Bool:
        return {term.number != 0 ? "true" : "false"};
      case TermKind::Variable:
        return variable(term.text);
      case TermKind::Case:
        return {
            fmt::format("{}.{}", name_in_expression(to_.names.enums[to_.type_of(id).enumeration]),
                        name_in_expression(term.text)),
            Tightness::Postfix};
      case TermKind::Call:
        return call(id, operands);
      default:
        return operation(term.text, operands);
    }
  }

  ExpressionText variable(const std::string& name) const {
    const std::uint32_t index = declared_.variables.index_of(name);
    const StoryVariable& read = declared_.variables.all[index];
    const std::string own = name_in_expression(to_.names.variables[index]);
    if (read.is_smart) {
      return call_of(own, {});
    }
    const bool is_int = read.of_system != nullptr && read.of_system->type == int_type;
    return is_int ? call_of("float", {own}) : ExpressionText{own};
  }

  ExpressionText operation(const std::string& sign, std::vector<Operand>& operands) {
    if (operands.size() == 1) {
      // Negating a zero would give one that is shown as -0.
      const Term& operand = terms_[operands[0].term];
      const bool may_be_zero = operand.kind != TermKind::Number || operand.number == 0;
      return sign == "-" && may_be_zero ? infix({"0.0"}, "-", std::move(operands[0]))
                                        : prefix(sign, std::move(operands[0]));
    }
    if (sign == "%") {
      return support("remainder", {operands[0].text, operands[1].text});
    }
    return infix(std::move(operands[0]), sign == "xor" ? "!=" : sign, std::move(operands[1]));
  }

  ExpressionText call(TermId id, std::vector<Operand>& operands) {
    const Term& term = terms_[id];
    const BuiltIn* built_in = find_built_in(term.text);
    if (built_in == nullptr) {
      const GameFunction& function = declared_.functions.at(term.text);
      ExpressionText made = call_of(name_in_expression(term.text), arguments(function, operands));
      const bool may_be_int = !function.is_inferred() && function.result == yarn_number;
      return may_be_int ? call_of("float", {made.text}) : made;
    }
    if (built_in->pattern.empty()) {
      return special_call(term, operands);
    }
    to_.rely_on(built_in->pattern);
    std::vector<ExpressionText> values;
    values.reserve(operands.size());
    for (Operand& operand : operands) {
      values.push_back(raw(std::move(operand)));
    }
    return fill_pattern(built_in->pattern, [&](std::string_view name) -> const ExpressionText& {
      return values[name == "a" ? 0 : 1];
    });
  }

  ExpressionText special_call(const Term& term, std::vector<Operand>& operands) {
    Operand& first = operands.front();
    if (term.text == "visited") {
      return infix(visits(first), ">", {"0"});
    }
    if (term.text == "visited_count") {
      return call_of("float", {visits(first).text});
    }
    if (term.text == "has_any_content") {
      return has_content(first);
    }
    if (term.text == "round_places") {
      return support("round_places", {raw(first).text, raw(operands.back()).text});
    }
    if (term.text == "decimal") {
      return support("decimal", {raw(first).text});
    }
    if (term.text == "format") {
      to_.rely_on("replace() fixed() pad()");
      return format(first, operands.back());
    }
    if (term.text == "number") {
      return as_number(std::move(first));
    }
    if (term.text == "string") {
      return as_string(std::move(first));
    }
    const bool is_words = raw_type(first) == yarn_string;
    const std::string value = raw(std::move(first)).text;
    return is_words ? support("read_bool", {value}) : call_of("bool", {value});
  }

  ExpressionText as_string(Operand value) {
    return call_of("string", {shown(std::move(value)).text});
  }

  ExpressionText visits(const Operand& name) {
    if (terms_[name.term].kind != TermKind::String) {
      return support(visits_by_name, {raw(name).text});
    }
    const std::uint32_t index = to_.destinations.index_of(terms_[name.term].text);
    const bool is_counted = index != none && to_.destinations.all[index].is_tracked;
    return {is_counted ? name_in_expression(to_.names.visit_counters[index]) : "0"};
  }

  ExpressionText has_content(const Operand& name) {
    if (terms_[name.term].kind != TermKind::String) {
      return support(content_by_name, {raw(name).text});
    }
    const std::uint32_t index = to_.destinations.index_of(terms_[name.term].text);
    if (index == none || !to_.destinations.all[index].is_group) {
      return {index == none ? "false" : "true"};
    }
    return support(fmt::format("{}_{}", content_by_name, terms_[name.term].text), {});
  }

  ExpressionText format(const Operand& pattern, const Operand& value) {
    const Term& written = terms_[pattern.term];
    const std::size_t start =
        written.kind == TermKind::String ? written.text.find("{0:") : std::string::npos;
    if (start == std::string::npos) {
      return call_of("replace", {raw(pattern).text, "'{0}'", as_string(value).text});
    }
    const std::size_t end = std::min(written.text.find('}', start), written.text.size());
    const auto digits = pattern_of_format(written.text.substr(start + 3, end - start - 3));
    if (!digits || raw_type(value) != yarn_number ||
        written.text.find('{', end) != std::string::npos || written.text.find('{') != start) {
      to_.diagnostics.report(codes::untranslatable, written.span,
                             "this format can't be translated; it may have {0}, or for a number "
                             "one of {0:F2}, {0:0.00} and {0:000}, with any count of digits");
      return {"''"};
    }
    const ExpressionText number = raw(value);
    const ExpressionText filled =
        fill_pattern(*digits, [&](std::string_view) -> const ExpressionText& { return number; });
    const std::string after = written.text.substr(std::min(end + 1, written.text.size()));
    return infix(infix({string_in_expression(written.text.substr(0, start))}, "+", filled), "+",
                 {string_in_expression(after)});
  }

  Translation& to_;
  const std::vector<Term>& terms_;
  const Declarations& declared_;
};

ExpressionText all_conditions(Translation& translation, const StoryNode& node) {
  ExpressionText all;
  for (const Condition& condition : node.conditions) {
    if (condition.test != none) {
      ExpressionText test = write_expression(translation, condition.test);
      all = all.text.empty() ? std::move(test) : infix(std::move(all), "and", std::move(test));
    }
  }
  return all;
}

}  // namespace

ExpressionText write_expression(Translation& translation, TermId expression) {
  return ExpressionWriter(translation).write(expression);
}

ExpressionText write_shown(Translation& translation, TermId expression) {
  ExpressionWriter writer(translation);
  return writer.shown(writer.write(expression));
}

ExpressionText write_as_number(Translation& translation, TermId expression) {
  ExpressionWriter writer(translation);
  return writer.as_number(writer.write(expression));
}

std::vector<std::string> write_arguments(Translation& translation, TermId call) {
  ExpressionWriter writer(translation);
  const Term& term = translation.story.terms[call];
  std::vector<Operand> operands;
  operands.reserve(term.operands.size());
  for (const TermId operand : term.operands) {
    operands.push_back(writer.write(operand));
  }
  return writer.arguments(translation.declared.functions.at(term.text), operands);
}

std::string write_conditions(Translation& translation, const StoryNode& node) {
  return all_conditions(translation, node).text;
}

ExpressionText write_has_content(Translation& translation, const Destination& destination) {
  ExpressionText any;
  for (const StoryNode* node : destination.nodes) {
    ExpressionText allowed = all_conditions(translation, *node);
    if (const auto mark = translation.names.once_marks.find(node);
        mark != translation.names.once_marks.end()) {
      ExpressionText is_new = prefix("not", {name_in_expression(mark->second)});
      allowed = allowed.text.empty() ? is_new : infix(is_new, "and", std::move(allowed));
    }
    if (allowed.text.empty()) {
      return {"true"};
    }
    any = any.text.empty() ? std::move(allowed) : infix(std::move(any), "or", std::move(allowed));
  }
  return any;
}

}  // namespace gsg::compiler::import::yarn
