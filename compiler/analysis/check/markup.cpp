#include "compiler/analysis/check/markup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/wordings.hpp"
#include "compiler/base/utf8.hpp"

namespace gsg::compiler::checking {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

struct Attribute {
  /// All of its opening marker, without the brackets.
  std::string words;
  Span span;
  /// It covers the stretches from `first` up to `end`.
  std::size_t first = 0;
  std::size_t end = nowhere;

  std::string_view name() const {
    return std::string_view(words).substr(0, words.find_first_of(" ="));
  }
};

struct MarkedText {
  /// What lies between the markers, with its holes.
  std::vector<std::string> stretches{""};
  std::vector<Attribute> attributes;
};

/// The offset just past the hole that begins there, whose strings may hold any sign. A hole that
/// chooses a wording has braces of its own, in which an apostrophe is no quote.
std::size_t end_of_hole(std::string_view text, std::size_t at) {
  std::size_t depth = 0;
  for (; at < text.size(); ++at) {
    const char sign = text[at];
    const bool is_in_expression = depth % 2 == 1;
    if (is_in_expression && (sign == '\'' || sign == '"' || sign == '`')) {
      for (++at; at < text.size() && text[at] != sign; ++at) {
        at += text[at] == '\\' ? 1 : 0;
      }
    } else if (sign == '{') {
      ++depth;
    } else if (sign == '}' && --depth == 0) {
      return at + 1;
    }
  }
  return text.size();
}

/// The offset past a doubled brace or a hole, or else past one byte.
std::size_t step_over(std::string_view text, std::size_t at) {
  if (text.substr(at, 2) == "{{") {
    return at + 2;
  }
  return text[at] == '{' ? end_of_hole(text, at) : at + 1;
}

/// The offset of the `]` of the marker that begins there, or `nowhere`.
std::size_t end_of_marker(std::string_view text, std::size_t at) {
  for (bool is_quoted = false; at < text.size(); at = step_over(text, at)) {
    if (text[at] == ']' && !is_quoted) {
      return at;
    }
    is_quoted = is_quoted != (text[at] == '"');
    at += is_quoted && text[at] == '\\' && at + 1 < text.size() ? 1 : 0;
  }
  return nowhere;
}

/// `[/]` closes all that are open, and `[/name]` the latest of that name.
void close_attributes(Checker& checker, MarkedText& marked, std::string_view name, Span span) {
  for (auto open = marked.attributes.rbegin(); open != marked.attributes.rend(); ++open) {
    if (open->end == nowhere && (name.empty() || open->name() == name)) {
      open->end = marked.stretches.size();
      if (!name.empty()) {
        return;
      }
    }
  }
  if (!name.empty()) {
    checker.report(codes::bad_markup, span, fmt::format("no [{}] is open here", name));
  }
}

void add_marker(Checker& checker, MarkedText& marked, std::string_view words, Span span) {
  const std::size_t here = marked.stretches.size();
  // These are Yarn's ways to choose a wording. As attributes, their words would silently vanish.
  for (const std::string_view chooser : {"plural ", "ordinal ", "select "}) {
    if (words.starts_with(chooser) && words.find("value=") != std::string_view::npos) {
      checker.report(codes::bad_markup, span,
                     "a marker can't choose a wording here; write a hole such as "
                     "{n, plural, one {# coin} other {# coins}}");
    }
  }
  if (words.starts_with('/')) {
    close_attributes(checker, marked, words.substr(1), span);
  } else if (words.ends_with('/')) {
    const std::string_view before = words.substr(0, words.find_last_not_of(" /") + 1);
    marked.attributes.push_back({std::string(before), span, here, here});
  } else {
    marked.attributes.push_back({std::string(words), span, here});
  }
  marked.stretches.emplace_back();
}

MarkedText split_at_markers(Checker& checker, const Tree& written) {
  const std::string_view text = written.text;
  MarkedText marked;
  for (std::size_t at = 0, next = 0; at < text.size(); at = next) {
    const bool is_doubled = text.substr(at, 2) == "[[";
    next = is_doubled ? at + 2 : step_over(text, at);
    if (text[at] != '[' || is_doubled) {
      marked.stretches.back() += is_doubled ? "[" : text.substr(at, next - at);
      continue;
    }
    const std::size_t end = end_of_marker(text, at);
    if (end == nowhere || end == at + 1) {
      checker.report(codes::bad_markup, span_within(checker.sources, written, at, 1),
                     "this is no marker, such as [wave]; to show a bracket, write '[['");
      break;
    }
    next = end + 1;
    add_marker(checker, marked, text.substr(at + 1, end - at - 1),
               span_within(checker.sources, written, at, next - at));
  }
  for (Attribute& attribute : marked.attributes) {
    if (attribute.end == nowhere) {
      checker.report(codes::bad_markup, attribute.span,
                     fmt::format("this is never closed; write [/{}] after what it covers, or '[[' "
                                 "to show a bracket",
                                 attribute.name()));
      attribute.end = marked.stretches.size();
    }
  }
  return marked;
}

Tree with_text(const Tree& written, std::string text) {
  return {
      .kind = Tree::Kind::Scalar, .quoted = true, .span = written.span, .text = std::move(text)};
}

Tree without_markers(const Tree& written, const MarkedText& marked) {
  Tree whole = with_text(written, "");
  for (const std::string& stretch : marked.stretches) {
    whole.text += stretch;
  }
  return whole;
}

class MarkupReader {
 public:
  MarkupReader(Checker& checker, const Tree& written, expression::Scope& scope)
      : checker_(checker), resolver_(checker.resolver), written_(written), scope_(scope) {}

  /// Gives the text to show. Where a hole comes before a marker, that is made of the very values
  /// whose lengths make the ranges, since a hole may give another value each time that it is read.
  ExpressionId read(const MarkedText& marked, ExpressionId whole) {
    std::vector<ExpressionId> stretches;
    std::vector<ExpressionId> starts{resolver_.number(int_type, 0)};
    for (const std::string& words : marked.stretches) {
      stretches.push_back(read_text(words, TypeKind::Text));
      starts.push_back(stretches.back() == none ? none
                                                : add_length(starts.back(), stretches.back()));
    }
    std::vector<ExpressionId> attributes;
    std::vector<ExpressionId> ranges;
    for (const Attribute& attribute : marked.attributes) {
      attributes.push_back(read_text(attribute.words, TypeKind::String));
      ranges.insert(ranges.end(), {starts[attribute.first], starts[attribute.end]});
    }
    if (!std::ranges::all_of(ranges, [&](ExpressionId each) { return is_constant(each); })) {
      ExpressionId joined = stretches.front();
      for (std::size_t index = 1; index < stretches.size(); ++index) {
        joined = apply("add", {joined, stretches[index]});
      }
      // The whole stays in a branch that is never taken, since it asks for a translation's room.
      joined = resolver_.convert(joined, {.kind = TypeKind::Text}, written_.span, scope_);
      whole = apply("select", {resolver_.number(bool_type, 0), whole, joined});
    }
    checker_.markup[whole] = {list(attributes, string_type(0)), list(ranges, int_type)};
    return whole;
  }

 private:
  ExpressionId apply(std::string_view function, const std::vector<ExpressionId>& arguments) {
    return resolver_.apply(function, arguments, written_.span, scope_);
  }

  ExpressionId read_text(const std::string& words, TypeKind kind) {
    return resolver_.read(with_text(written_, words), Type{.kind = kind}, scope_);
  }

  bool is_constant(ExpressionId value) const {
    return value != none && checker_.program.expressions[value].kind == ExpressionKind::Constant;
  }

  const Constant& constant(ExpressionId value) const {
    return checker_.program.expressions[value].constant();
  }

  ExpressionId add_length(ExpressionId start, ExpressionId text) {
    if (!is_constant(start) || !is_constant(text)) {
      return apply("add", {start, apply("length", {text})});
    }
    const auto length = static_cast<double>(utf8::count_code_points(constant(text).text));
    return resolver_.number(int_type, constant(start).numbers.front() + length);
  }

  ExpressionId list(const std::vector<ExpressionId>& items, const Type& item) {
    Constant all;
    for (const ExpressionId each : items) {
      if (!is_constant(each)) {
        return apply("list", items);
      }
      all.items.push_back(constant(each));
    }
    return resolver_.constant(list_of(item, 0), std::move(all), written_.span);
  }

  Checker& checker_;
  expression::Resolver& resolver_;
  const Tree& written_;
  expression::Scope& scope_;
};

}  // namespace

bool reads_markup(Checker& checker, const Unit& unit, const PortGroup& ports,
                  std::string_view text) {
  const auto takes_attributes = [&](const InputPort& port) {
    return port.declared != nullptr && port.declared->from_input == text &&
           is_list(port.declared->type);
  };
  const Blueprint& file =
      unit.blueprint->container != nullptr ? *unit.blueprint->container : *unit.blueprint;
  return read_flag(*file.body, "markup", checker.diagnostics) &&
         std::ranges::any_of(ports.inputs, takes_attributes);
}

ExpressionId read_marked_wording(Checker& checker, const Tree& original, const Tree* translated,
                                 expression::Scope& scope) {
  const Tree& shown = translated != nullptr ? *translated : original;
  if (original.text.find('[') == nowhere && shown.text.find('[') == nowhere) {
    return read_wording(checker, original, translated, scope);
  }
  const MarkedText marked = split_at_markers(checker, shown);
  const Tree plain = without_markers(shown, marked);
  const ExpressionId whole =
      read_wording(checker, without_markers(original, split_at_markers(checker, original)),
                   translated != nullptr ? &plain : nullptr, scope);
  return marked.attributes.empty() || whole == none
             ? whole
             : MarkupReader(checker, shown, scope).read(marked, whole);
}

}  // namespace gsg::compiler::checking
