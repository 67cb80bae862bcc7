#include "cli/edit/play/live_scenario.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/simulator/scenario/steps.hpp"

namespace gsg::cli::edit::play {
namespace {

bool is_word_character(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         (character >= '0' && character <= '9') || character == '_';
}

bool needs_no_quotes(const std::string& text) {
  const auto is_harmless = [](char character) {
    return is_word_character(character) ||
           std::string_view(" .-/#'!").find(character) != std::string_view::npos;
  };
  const std::size_t first = text.starts_with('-') ? 1 : 0;
  const bool reads_as_null = text == "null" || text == "Null" || text == "NULL";
  return text.size() > first && is_word_character(text[first]) && text.back() != ' ' &&
         text.find(" #") == std::string::npos && !reads_as_null &&
         std::ranges::all_of(text, is_harmless);
}

StepContext context_for(ScenarioReader& reader, const Scenario& scenario,
                        const ProgramSet& programs) {
  return {.reader = reader,
          .diagnostics = reader.diagnostics(),
          .programs = programs,
          .given_names = scenario.given_names};
}

}  // namespace

std::unique_ptr<LiveScenario> LiveScenario::open(const Setup& setup, DiagnosticList& diagnostics) {
  auto live = std::make_unique<LiveScenario>(setup.options.load);
  std::optional<Scenario> made = make_scenario(setup.options, live->reader_);
  if (made) {
    Scenario& scenario = live->scenario_ = std::move(*made);
    StepContext context = context_for(live->reader_, scenario, scenario.programs);
    if (!setup.variables.empty()) {
      scenario.variables =
          read_variables(live->as_tree({setup.variables}), *scenario.program(), context);
    }
    if (!setup.stubs.empty()) {
      scenario.stubs = read_stubs(live->as_tree({setup.stubs}), context);
    }
  }
  const DiagnosticList reports = live->reader_.take_reports();
  append(diagnostics, reports);
  if (!made || has_errors(reports)) {
    return nullptr;
  }
  live->player_ = std::make_unique<Player>(live->scenario_, live->reader_.diagnostics());
  return live;
}

std::optional<ScenarioStep> LiveScenario::read_step(const PlainValue& step) {
  const std::size_t earlier_errors = reader_.diagnostics().error_count();
  StepContext context = context_for(reader_, scenario_, simulation().programs());
  std::vector<ScenarioStep> steps = read_steps(as_tree({ValueList{step}}), context);
  if (steps.empty() || reader_.diagnostics().error_count() != earlier_errors) {
    return std::nullopt;
  }
  return std::move(steps.front());
}

compiler::Tree LiveScenario::as_tree(const PlainValue& value) {
  return reader_.read_text("", flow_text(value)).value_or(compiler::Tree());
}

std::string flow_text(const PlainValue& value) {
  std::vector<std::string> parts;
  if (const auto* items = std::get_if<ValueList>(&value.content)) {
    std::ranges::transform(*items, std::back_inserter(parts), flow_text);
    return fmt::format("[{}]", fmt::join(parts, ", "));
  }
  if (const auto* entries = std::get_if<NamedValues>(&value.content)) {
    for (const NamedValue& entry : *entries) {
      parts.push_back(flow_text({entry.name}) + ": " + flow_text(entry.value));
    }
    return fmt::format("{{{}}}", fmt::join(parts, ", "));
  }
  const auto* text = std::get_if<std::string>(&value.content);
  return text != nullptr && needs_no_quotes(*text) ? *text : to_text(value);
}

PlainValue as_written(const compiler::Tree& tree) {
  return from_tree(tree, [](const compiler::Tree& leaf) {
    return leaf.is_null() ? PlainValue{} : PlainValue{leaf.text};
  });
}

}  // namespace gsg::cli::edit::play
