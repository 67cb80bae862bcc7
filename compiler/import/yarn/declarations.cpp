#include "compiler/import/yarn/declarations.hpp"

#include <fmt/format.h>

#include <set>
#include <tuple>
#include <utility>

#include "compiler/base/digraph.hpp"
#include "compiler/import/yarn/codes.hpp"
#include "compiler/syntax/scalars.hpp"

namespace gsg::compiler::import::yarn {
namespace {

YarnType built_in_type_named(std::string_view name) {
  if (read::is_word(name, "number")) {
    return yarn_number;
  }
  if (read::is_word(name, "string")) {
    return yarn_string;
  }
  return read::is_word(name, "bool") ? yarn_bool : YarnType{};
}

class DeclarationReader {
 public:
  DeclarationReader(const Story& story, Diagnostics& diagnostics)
      : story_(story), diagnostics_(diagnostics) {}

  Declarations run() {
    for_each_statement(story_, [&](const Statement& statement) {
      if (statement.kind == StatementKind::Enum) {
        add_enum(statement);
      }
    });
    for_each_statement(story_, [&](const Statement& statement) {
      if (statement.kind == StatementKind::Declare) {
        add_variable(statement);
      }
    });
    report_smart_cycles();
    return std::move(declared_);
  }

 private:
  void report(Span span, std::string message) {
    diagnostics_.report(codes::bad_declaration, span, std::move(message));
  }

  /// Unknown if it has none, and after a report.
  YarnType read_raw_value(const Statement& written, EnumCase& into) {
    if (written.value == none) {
      return {};
    }
    const Term& value = story_.terms[written.value];
    if (value.kind == TermKind::String) {
      into.text = value.text;
      into.number = 0;
      return yarn_string;
    }
    if (!is_literal(story_, written.value) || value.kind == TermKind::Bool ||
        value.kind == TermKind::Case) {
      report(value.span, "a case's raw value is a number or a string, written out");
      return {};
    }
    into.number = number_of_literal(story_, written.value);
    return yarn_number;
  }

  void add_enum(const Statement& written) {
    if (declared_.enums.index_of(written.name.text) != none ||
        built_in_type_named(written.name.text).is_known()) {
      report(written.name.span, fmt::format("there is already a type {}", written.name.text));
      return;
    }
    if (written.body.empty()) {
      report(written.span, "an enum needs at least one <<case>>");
    }
    StoryEnum enumeration{.name = written.name};
    std::set<std::string_view> names;
    std::set<std::pair<double, std::string>> raw_values;
    YarnType first_raw;
    for (const Statement& each : written.body) {
      const std::size_t errors = diagnostics_.error_count();
      EnumCase added{each.name.text, static_cast<double>(enumeration.cases.size())};
      const YarnType raw = read_raw_value(each, added);
      first_raw = enumeration.cases.empty() ? raw : first_raw;
      if (!names.insert(each.name.text).second) {
        report(each.name.span, fmt::format("this enum already has a case {}", added.name));
      } else if (raw != first_raw && errors == diagnostics_.error_count()) {
        report(each.span, "an enum's raw values are all numbers, all strings or all left out");
      } else if (!raw_values.emplace(added.number, added.text).second) {
        report(each.span, "another case of this enum has this raw value");
      }
      enumeration.cases.push_back(std::move(added));
    }
    enumeration.raw = first_raw.is_known() ? first_raw : yarn_number;
    declared_.enums.add(std::move(enumeration));
  }

  YarnType read_type_name(const Written& name) {
    if (const std::uint32_t index = declared_.enums.index_of(name.text); index != none) {
      return {YarnType::Kind::Enum, index};
    }
    const YarnType type = built_in_type_named(name.text);
    if (!type.is_known() && !name.text.empty()) {
      report(name.span,
             fmt::format("there is no type {}; write number, string, bool or an enum", name.text));
    }
    return type;
  }

  void add_variable(const Statement& written) {
    if (declared_.variables.index_of(written.name.text) != none) {
      report(written.name.span, fmt::format("${} is already declared", written.name.text));
      return;
    }
    declared_.variables.add({.name = written.name,
                             .type = read_type_name(written.detail),
                             .declaration = &written,
                             .is_smart = !is_literal(story_, written.value)});
  }

  void report_smart_cycles() {
    const std::vector<StoryVariable>& variables = declared_.variables.all;
    Digraph reads(variables.size());
    for (std::size_t index = 0; index < variables.size(); ++index) {
      const TermId value = variables[index].declaration->value;
      for (TermId id = story_.terms[value].first; id <= value; ++id) {
        const std::uint32_t read = declared_.variables.index_of(story_.terms[id].text);
        if (story_.terms[id].kind == TermKind::Variable && read != none) {
          reads[index].push_back(read);
        }
      }
    }
    for (const std::vector<std::uint32_t>& cycle : find_cycles(reads, strong_components(reads))) {
      std::string path;
      for (const std::uint32_t index : cycle) {
        path += fmt::format("${} -> ", variables[index].name.text);
      }
      const Written& first = variables[cycle.front()].name;
      report(first.span,
             fmt::format("a smart variable can't be made of itself: {}${}", path, first.text));
    }
  }

  const Story& story_;
  Diagnostics& diagnostics_;
  Declarations declared_;
};

}  // namespace

Declarations read_declarations(const Story& story, Diagnostics& diagnostics) {
  return DeclarationReader(story, diagnostics).run();
}

bool is_literal(const Story& story, TermId value) {
  const Term& term = story.terms[value];
  if (term.kind == TermKind::Operator) {
    return term.text == "-" && term.first + 1 == value &&
           story.terms[term.first].kind == TermKind::Number;
  }
  return term.kind != TermKind::Variable && term.kind != TermKind::Call;
}

double number_of_literal(const Story& story, TermId value) {
  const Term& term = story.terms[value];
  return term.kind == TermKind::Operator ? 0 - story.terms[term.first].number : term.number;
}

YarnType yarn_type_of(const Type& type) {
  if (type == int_type || type == float_type || type == double_type) {
    return yarn_number;
  }
  if (type == bool_type) {
    return yarn_bool;
  }
  return is_text(type) ? yarn_string : YarnType{};
}

std::string describe(YarnType type, const Declarations& declarations) {
  switch (type.kind) {
    case YarnType::Kind::Number:
      return "a number";
    case YarnType::Kind::String:
      return "a string";
    case YarnType::Kind::Enum:
      return "a case of " + declarations.enums.all[type.enumeration].name.text;
    default:
      return "a bool";
  }
}

}  // namespace gsg::compiler::import::yarn
