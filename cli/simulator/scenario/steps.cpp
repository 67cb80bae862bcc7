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
#include "cli/simulator/scenario/world_steps.hpp"
#include "cli/simulator/stubs.hpp"
#include "gsg/keys.hpp"

namespace gsg::cli {
namespace {

using compiler::Tree;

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

/// `read_aim` has read the argument, if there is one.
template <typename Aimed>
MaybeAction read_aimed(const Tree& /*argument*/, StepContext& /*context*/) {
  return Aimed{};
}

MaybeAction read_set(const Tree& argument, StepContext& context) {
  return SetStep{read_variables(argument, *context.program, context)};
}

MaybeAction read_send(const Tree& argument, StepContext& context) {
  const Tree* name = find_event_name(argument, "send", context.diagnostics);
  if (name == nullptr) {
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
  return read_event_values(argument, name->text, *context.program, *event, context);
}

MaybeAction read_call(const Tree& argument, StepContext& context) {
  const auto call =
      read_function_call(argument, *context.program, context.name_checker(), context.diagnostics);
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
  return StubsStep{read_stubs(argument, context)};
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
  context.is_lost = !context.reader.replace_graph(
      context.programs, *graph, argument.find("strings"), argument.find("replaces"));
  return ReloadStep{};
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
  for (const std::string_view key : {"shared", "instances"}) {
    context.uses_world = context.uses_world || argument.find(key) != nullptr;
  }
  return read_expectation(
      argument, {*context.program, context.programs, context.last_called, context.name_checker()},
      context.tolerance, context.diagnostics);
}

struct StepSyntax {
  std::string_view name;
  MaybeAction (*read)(const Tree& argument, StepContext& context);
  /// It is not for one instance, and so takes no `at`.
  bool is_for_all = false;
};

constexpr std::array<StepSyntax, 20> step_syntaxes{{
    {"set", read_set},
    {"send", read_send},
    {"broadcast", read_broadcast, true},
    {"create", read_create, true},
    {"call", read_call, true},
    {"tick", read_tick, true},
    {"advance", read_advance, true},
    {"evaluate", read_bare<EvaluateStep>},
    {"mark_dirty", read_mark_dirty},
    {"resume", read_resume},
    {"choose", read_choose},
    {"stubs", read_stubs_step, true},
    {"start", read_start},
    {"stop", read_aimed<StopStep>},
    {"recover", read_aimed<RecoverStep>},
    {"save", read_save, true},
    {"load", read_load, true},
    {"reload", read_reload, true},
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
    if (compiler::is_annotation(entry) || entry.key == "at") {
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

const StepSyntax* find_syntax(const compiler::Entry& step, compiler::Diagnostics& diagnostics) {
  NameList names = compiler::key_names(compiler::Mapping::ScenarioStep);
  std::erase(names, "at");
  const auto syntax = std::ranges::find(step_syntaxes, step.key, &StepSyntax::name);
  if (syntax != step_syntaxes.end() && std::ranges::count(names, step.key) > 0) {
    return &*syntax;
  }
  std::string advice = compiler::suggest(step.key, names);
  if (advice.empty()) {
    advice = fmt::format("; the steps are {}", fmt::join(names, ", "));
  }
  diagnostics.report(codes::unknown_step, step.key_span,
                     fmt::format("there is no step '{}'{}", step.key, advice));
  return nullptr;
}

/// The instance that a step is for.
std::optional<InstanceName> read_aim(const Tree& written, const compiler::Entry& step,
                                     const StepSyntax& syntax, StepContext& context) {
  const Tree* at = written.find("at");
  if ((step.key == "stop" || step.key == "recover") && !step.value.is_null()) {
    if (at != nullptr) {
      context.diagnostics.report(codes::unknown_step, at->span,
                                 "this step names its instance twice; remove 'at'");
      return std::nullopt;
    }
    at = &step.value;
  }
  // Under these two, it could be the name of a variable or a node.
  const Tree* inside = step.key == "set" || step.key == "stubs" ? nullptr : step.value.find("at");
  if (at == nullptr && inside == nullptr) {
    return InstanceName{};
  }
  if (syntax.is_for_all || inside != nullptr) {
    context.diagnostics.report(
        codes::unknown_step, (inside != nullptr ? inside : at)->span,
        syntax.is_for_all ? fmt::format("'{}' can't be aimed at an instance; remove 'at'", step.key)
                          : fmt::format("'at' goes beside the step, as in {{at: {}, {}: ...}}",
                                        inside->text, step.key));
    return std::nullopt;
  }
  context.uses_world = true;
  return read_instance_name(*at, context.programs, context.given_names, context.diagnostics);
}

std::optional<ScenarioStep> read_step(const Tree& written, StepContext& context) {
  const std::optional<compiler::Entry> step = split_step(written, context.diagnostics);
  const StepSyntax* syntax = step ? find_syntax(*step, context.diagnostics) : nullptr;
  const std::optional<InstanceName> at =
      syntax != nullptr ? read_aim(written, *step, *syntax, context) : std::nullopt;
  if (!at) {
    return std::nullopt;
  }
  context.program = context.programs.all[at->program].program;
  MaybeAction action = syntax->read(step->value, context);
  if (!action) {
    return std::nullopt;
  }
  return ScenarioStep{step->key_span, std::move(*action), step->key, *at};
}

const gsg_node_info* find_node_type(const ProgramSet& programs, std::string_view name) {
  for (const NamedProgram& named : programs.all) {
    const NameList types = node_type_names(named.program->info());
    if (const auto type = std::ranges::find(types, name); type != types.end()) {
      return &named.program->info().nodes[type - types.begin()];
    }
  }
  return nullptr;
}

}  // namespace

FindInstance StepContext::name_checker() {
  // They must differ, since they may be the keys of a map.
  return [this, stand_in = gsg_id{INT64_MAX}](const Tree& name) mutable {
    uses_world = true;
    read_instance_name(name, programs, given_names, diagnostics);
    return stand_in--;
  };
}

std::vector<ScenarioStep> read_steps(const Tree& list, StepContext& context) {
  std::vector<ScenarioStep> steps;
  compiler::expect_list(list, "'steps'", context.diagnostics);
  for (std::size_t index = 0; index < list.items.size() && !context.is_lost; ++index) {
    std::optional<ScenarioStep> step = read_step(list.items[index], context);
    if (!step) {
      continue;
    }
    if (auto* reload = std::get_if<ReloadStep>(&step->action)) {
      context.is_lost =
          context.is_lost || !add_created_graphs(std::span(list.items).subspan(index + 1), context);
      reload->programs = context.programs;
    }
    steps.push_back(std::move(*step));
  }
  return steps;
}

std::vector<PortValue> read_variables(const Tree& mapping, const Program& program,
                                      StepContext& context) {
  const std::vector<gsg_port> settable = context.programs.settable(program);
  return encode_entries(mapping, view_of(settable), "variable", context.diagnostics,
                        context.name_checker());
}

std::vector<compiler::Entry> read_stubs(const Tree& mapping, StepContext& context) {
  std::vector<compiler::Entry> stubs;
  compiler::expect_mapping(mapping, "'stubs'", context.diagnostics);
  for (const compiler::Entry& entry : mapping.entries) {
    if (compiler::is_annotation(entry) || !check_stub_shape(entry.value, context.diagnostics)) {
      continue;
    }
    if (const gsg_node_info* type = find_node_type(context.programs, entry.key)) {
      read_stub(entry.value, *type, context.name_checker(), context.diagnostics);
    }
    stubs.push_back(entry);
  }
  return stubs;
}

const Tree* find_event_name(const Tree& argument, const std::string& step,
                            compiler::Diagnostics& diagnostics) {
  if (!argument.is_mapping()) {
    return &argument;
  }
  compiler::expect_keys(argument, compiler::key_names(compiler::Mapping::Send), "'" + step + "'",
                        diagnostics);
  const Tree* name = argument.find("event");
  if (name == nullptr) {
    diagnostics.report(codes::incomplete_scenario, argument.span,
                       "'" + step + "' names no event; write {event: hit, values: {amount: 3}}");
  }
  return name;
}

SentEvent read_event_values(const Tree& argument, const std::string& name, const Program& program,
                            std::uint32_t event, StepContext& context) {
  return {event,
          encode_entries(member_or_null(argument, "values"), program.info().events[event].fields,
                         name + " field", context.diagnostics, context.name_checker())};
}

std::optional<std::uint32_t> find_graph(const std::string& name, compiler::Span where,
                                        const Program& program,
                                        compiler::Diagnostics& diagnostics) {
  const NameList graphs = program.is_container() ? names_of(program.info().graphs) : NameList{};
  return look_up(name, where, graphs, "contained graph", diagnostics);
}

}  // namespace gsg::cli
