#include "cli/simulator/scenario/steps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "cli/simulator/codes.hpp"
#include "cli/simulator/names.hpp"
#include "cli/simulator/numbers.hpp"
#include "cli/simulator/scenario/calls.hpp"
#include "cli/simulator/stubs.hpp"
#include "gsg/keys.hpp"

namespace gsg::cli {
namespace {

using compiler::Tree;
using MaybeAction = std::optional<Action>;

Tree member_or_null(const Tree& mapping, std::string_view key) {
  const Tree* member = mapping.find(key);
  return member != nullptr ? *member : Tree{};
}

template <typename Bare>
MaybeAction read_bare(const Tree& argument, StepContext& context) {
  if (!argument.is_null()) {
    context.diagnostics.report(codes::wrong_scenario_value, argument.span,
                               "this step takes no value; write its name alone");
  }
  return Bare{};
}

MaybeAction read_set(const Tree& argument, StepContext& context) {
  return SetStep{
      encode_entries(argument, context.program->info().variables, "variable", context.diagnostics)};
}

MaybeAction read_send(const Tree& argument, StepContext& context) {
  const Tree* name = &argument;
  if (argument.is_mapping()) {
    compiler::expect_keys(argument, compiler::key_names(compiler::Mapping::Send), "'send'",
                          context.diagnostics);
    name = argument.find("event");
  }
  if (name == nullptr) {
    context.diagnostics.report(codes::incomplete_scenario, argument.span,
                               "'send' names no event; write {event: hit, values: {amount: 3}}");
    return std::nullopt;
  }
  const gsg_program_info& info = context.program->info();
  const std::uint32_t matched = gsg_match_event(context.program->loaded.get(), name->text.c_str());
  const auto event = matched != GSG_NONE ? matched
                                         : look_up(name->text, name->span, event_names(info),
                                                   "event", context.diagnostics);
  if (!event) {
    return std::nullopt;
  }
  return SendStep{*event,
                  encode_entries(member_or_null(argument, "values"), info.events[*event].fields,
                                 name->text + " field", context.diagnostics)};
}

MaybeAction read_call(const Tree& argument, StepContext& context) {
  const auto call = read_function_call(argument, *context.program, context.diagnostics);
  context.last_called = call ? call->function->name : "";
  return call ? MaybeAction(call->event) : std::nullopt;
}

MaybeAction read_tick(const Tree& argument, StepContext& context) {
  const auto count = argument.is_null() ? 1 : parse_count(argument.text);
  if (!count) {
    context.diagnostics.report(codes::wrong_scenario_value, argument.span,
                               "'tick' takes a whole number of ticks; for seconds, use 'advance'");
    return std::nullopt;
  }
  return TickStep{.count = *count};
}

MaybeAction read_advance(const Tree& argument, StepContext& context) {
  const auto seconds = parse_seconds(argument.text);
  if (!seconds) {
    context.diagnostics.report(codes::wrong_scenario_value, argument.span,
                               "'advance' takes seconds, such as 2.5 or 1/30");
    return std::nullopt;
  }
  return TickStep{.seconds = seconds};
}

MaybeAction read_mark_dirty(const Tree& argument, StepContext& context) {
  const auto markable =
      look_up(argument.text, argument.span, names_of(context.program->info().markables),
              "dataflow variable or node", context.diagnostics);
  return markable ? MaybeAction(MarkDirtyStep{*markable}) : std::nullopt;
}

MaybeAction read_resume(const Tree& argument, StepContext& context) {
  ResumeStep step{.node = argument};
  if (argument.is_mapping()) {
    compiler::expect_keys(argument, compiler::key_names(compiler::Mapping::Resume), "'resume'",
                          context.diagnostics);
    step = {member_or_null(argument, "node"), member_or_null(argument, "trigger"),
            member_or_null(argument, "outputs")};
  }
  if (!step.node.is_null()) {
    compiler::expect_scalar(step.node, "the id of a node", context.diagnostics);
  }
  return step;
}

MaybeAction read_choose(const Tree& argument, StepContext& context) {
  ChooseStep step{argument};
  if (argument.is_mapping()) {
    compiler::expect_keys(argument, compiler::key_names(compiler::Mapping::Choose), "'choose'",
                          context.diagnostics);
    step = {member_or_null(argument, "option"), member_or_null(argument, "node")};
  }
  compiler::expect_scalar(step.option, "the number or id of an option", context.diagnostics);
  return step;
}

MaybeAction read_stubs_step(const Tree& argument, StepContext& context) {
  return StubsStep{read_stubs(argument, context.program->info(), context.diagnostics)};
}

MaybeAction read_start(const Tree& argument, StepContext& context) {
  const auto graph = argument.is_null() ? 0
                                        : find_graph(argument.text, argument.span, *context.program,
                                                     context.diagnostics);
  return graph ? MaybeAction(StartStep{*graph}) : std::nullopt;
}

MaybeAction read_save(const Tree& argument, StepContext& context) {
  compiler::expect_scalar(argument, "a name for the save", context.diagnostics);
  context.saved_slots.insert(argument.text);
  return SaveStep{argument.text};
}

MaybeAction read_load(const Tree& argument, StepContext& context) {
  look_up(argument.text, argument.span, {context.saved_slots.begin(), context.saved_slots.end()},
          "earlier save", context.diagnostics);
  return LoadStep{argument.text};
}

MaybeAction read_reload(const Tree& argument, StepContext& context) {
  const Tree* graph = &argument;
  if (argument.is_mapping()) {
    compiler::expect_keys(argument, compiler::key_names(compiler::Mapping::Reload), "'reload'",
                          context.diagnostics);
    graph = argument.find("graph");
  }
  if (graph == nullptr) {
    context.diagnostics.report(
        codes::incomplete_scenario, argument.span,
        "'reload' names no graph; write {graph: inn.yaml, strings: fr.json}");
    return std::nullopt;
  }
  context.program = context.load(*graph, argument.find("strings"));
  return ReloadStep{context.program};
}

MaybeAction read_show(const Tree& argument, StepContext& context) {
  const NameList variables = names_of(context.program->info().variables);
  const bool is_one = !argument.is_null() && !argument.is_list();
  ShowStep step;
  for (const Tree& name : is_one ? std::span(&argument, 1) : std::span(argument.items)) {
    if (!compiler::expect_scalar(name, "a variable such as first/count", context.diagnostics)) {
      continue;
    }
    const std::size_t earlier = step.inner_variables.size();
    for (const std::string_view variable : variables) {
      if (variable == name.text || variable.starts_with(name.text + '/') ||
          variable.starts_with(name.text + ':')) {
        step.inner_variables.emplace_back(variable);
      }
    }
    if (step.inner_variables.size() == earlier) {
      report_unknown(name.text, name.span, variables, "variable", context.diagnostics);
    }
  }
  return step;
}

MaybeAction read_expect(const Tree& argument, StepContext& context) {
  return read_expectation(argument, *context.program, context.last_called, context.tolerance,
                          context.diagnostics);
}

struct StepSyntax {
  std::string_view name;
  MaybeAction (*read)(const Tree& argument, StepContext& context);
};

constexpr std::array<StepSyntax, 18> step_syntaxes{{
    {"set", read_set},
    {"send", read_send},
    {"call", read_call},
    {"tick", read_tick},
    {"advance", read_advance},
    {"evaluate", read_bare<EvaluateStep>},
    {"mark_dirty", read_mark_dirty},
    {"resume", read_resume},
    {"choose", read_choose},
    {"stubs", read_stubs_step},
    {"start", read_start},
    {"stop", read_bare<StopStep>},
    {"recover", read_bare<RecoverStep>},
    {"save", read_save},
    {"load", read_load},
    {"reload", read_reload},
    {"show", read_show},
    {"expect", read_expect},
}};

/// The step's name and argument, whether it is written `show` or `tick: 3`.
std::optional<compiler::Entry> split_step(const Tree& written, compiler::Diagnostics& diagnostics) {
  if (written.is_scalar()) {
    return compiler::Entry{written.text, written.span, Tree{.span = written.span}};
  }
  std::optional<compiler::Entry> found;
  for (const compiler::Entry& entry : written.entries) {
    if (compiler::is_annotation(entry)) {
      continue;
    }
    if (found) {
      diagnostics.report(codes::unknown_step, entry.key_span,
                         fmt::format("a step does one thing; start '{}' with a '- ' of its own, or "
                                     "indent it under '{}'",
                                     entry.key, found->key));
      return std::nullopt;
    }
    found = entry;
  }
  if (!found) {
    diagnostics.report(codes::unknown_step, written.span,
                       "this is no step; write one such as 'tick: 1' or 'show'");
  }
  return found;
}

MaybeAction read_action(const compiler::Entry& step, StepContext& context) {
  const NameList& names = compiler::key_names(compiler::Mapping::ScenarioStep);
  const auto syntax = std::ranges::find(step_syntaxes, step.key, &StepSyntax::name);
  if (syntax != step_syntaxes.end() && std::ranges::count(names, step.key) > 0) {
    return syntax->read(step.value, context);
  }
  std::string advice = compiler::suggest(step.key, names);
  if (advice.empty()) {
    advice = fmt::format("; the steps are {}", fmt::join(names, ", "));
  }
  context.diagnostics.report(codes::unknown_step, step.key_span,
                             fmt::format("there is no step '{}'{}", step.key, advice));
  return std::nullopt;
}

}  // namespace

std::vector<ScenarioStep> read_steps(const Tree& list, StepContext& context) {
  std::vector<ScenarioStep> steps;
  compiler::expect_list(list, "'steps'", context.diagnostics);
  for (const Tree& written : list.items) {
    const std::optional<compiler::Entry> step = split_step(written, context.diagnostics);
    MaybeAction action = step ? read_action(*step, context) : std::nullopt;
    if (action) {
      steps.push_back({step->key_span, std::move(*action), step->key});
    }
    // A reload failed, so there is nothing to check the later steps against.
    if (!context.program) {
      break;
    }
  }
  return steps;
}

std::vector<compiler::Entry> read_stubs(const Tree& mapping, const gsg_program_info& info,
                                        compiler::Diagnostics& diagnostics) {
  std::vector<compiler::Entry> stubs;
  compiler::expect_mapping(mapping, "'stubs'", diagnostics);
  const NameList types = node_type_names(info);
  for (const compiler::Entry& entry : mapping.entries) {
    if (compiler::is_annotation(entry) || !check_stub_shape(entry.value, diagnostics)) {
      continue;
    }
    if (const auto type = std::ranges::find(types, entry.key); type != types.end()) {
      read_stub(entry.value, info.nodes[type - types.begin()], diagnostics);
    }
    stubs.push_back(entry);
  }
  return stubs;
}

std::optional<std::uint32_t> find_graph(const std::string& name, compiler::Span where,
                                        const Program& program,
                                        compiler::Diagnostics& diagnostics) {
  const NameList graphs = program.is_container() ? names_of(program.info().graphs) : NameList{};
  return look_up(name, where, graphs, "contained graph", diagnostics);
}

}  // namespace gsg::cli
