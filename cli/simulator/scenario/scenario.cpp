#include "cli/simulator/scenario/scenario.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "cli/simulator/codes.hpp"
#include "cli/simulator/names.hpp"
#include "cli/simulator/numbers.hpp"
#include "cli/simulator/scenario/calls.hpp"
#include "cli/simulator/scenario/steps.hpp"
#include "cli/simulator/scenario/world_steps.hpp"
#include "gsg/codes.hpp"
#include "gsg/keys.hpp"

namespace gsg::cli {
namespace {

using compiler::Diagnostics;
using compiler::Tree;

void read_settings(const Tree& tree, Scenario& scenario, StepContext& context) {
  Diagnostics& diagnostics = context.diagnostics;
  if (const Tree* dt = tree.find("dt")) {
    scenario.dt = parse_seconds(dt->text).value_or(0);
    if (scenario.dt == 0) {
      diagnostics.report(codes::wrong_scenario_value, dt->span,
                         "'dt' takes seconds above zero, such as 0.25 or 1/60");
    }
  }
  if (const Tree* seed = tree.find("seed")) {
    const auto number = parse_count(seed->text);
    scenario.seed = number.value_or(0);
    if (!number) {
      diagnostics.report(codes::wrong_scenario_value, seed->span,
                         "'seed' takes a whole number that is not negative");
    }
  }
  if (const Tree* variables = tree.find("variables")) {
    scenario.variables = read_variables(*variables, *scenario.program(), context);
  }
  const auto inputs = std::ranges::find(tree.entries, "inputs", &compiler::Entry::key);
  if (inputs != tree.entries.end()) {
    for (PortValue& input : read_inputs_of_use(*inputs, *scenario.program(), diagnostics)) {
      scenario.variables.push_back(std::move(input));
    }
  }
  if (const Tree* stubs = tree.find("stubs")) {
    scenario.stubs = read_stubs(*stubs, context);
  }
}

/// What a scenario tests.
struct Subject {
  /// Null if the scenario names no file.
  const Tree* path = nullptr;
  compiler::Isolation isolation;
  /// The value that asks for that isolation.
  const Tree* request = nullptr;
};

std::optional<Subject> read_subject(const Tree& scenario, Diagnostics& diagnostics) {
  using Kind = compiler::Isolation::Kind;
  const Tree* graph = scenario.find("graph");
  const Tree* functions = scenario.find("functions");
  const Tree* use = scenario.find("use");
  if (functions == nullptr && use == nullptr) {
    return Subject{graph};
  }
  if (functions != nullptr && graph != nullptr) {
    diagnostics.report(codes::wrong_scenario_value, functions->span,
                       "a scenario tests either functions or a graph; give 'functions' the path "
                       "of their file, and remove 'graph'");
    return std::nullopt;
  }
  if (const Tree* strings = scenario.find("strings")) {
    diagnostics.report(codes::wrong_scenario_value, strings->span,
                       "a translation is of a whole graph; test it in a scenario that has no "
                       "'functions' or 'use'");
    return std::nullopt;
  }
  if (use == nullptr) {
    return Subject{functions, {Kind::Functions}, functions};
  }
  if (!compiler::expect_scalar(*use, "the path or name of a graph", diagnostics)) {
    return std::nullopt;
  }
  if (functions != nullptr) {
    return Subject{functions, {Kind::Functions, use->text}, use};
  }
  return graph != nullptr ? Subject{graph, {Kind::UsedGraph, use->text}, use}
                          : Subject{use, {Kind::UsedGraph}, use};
}

}  // namespace

std::vector<SharedProgram> programs_of(const Scenario& scenario) {
  std::vector<SharedProgram> programs;
  const auto add_new = [&](const ProgramSet& set) {
    for (const NamedProgram& named : set.all) {
      if (std::ranges::count(programs, named.program) == 0) {
        programs.push_back(named.program);
      }
    }
  };
  add_new(scenario.programs);
  for (const ScenarioStep& step : scenario.steps) {
    if (const auto* reload = std::get_if<ReloadStep>(&step.action)) {
      add_new(reload->programs);
    }
  }
  return programs;
}

bool is_all_from_source(const Scenario& scenario) {
  return std::ranges::all_of(programs_of(scenario), &Program::from_source);
}

bool remove_checks(Scenario& scenario) {
  const auto is_check = [](const ScenarioStep& step) {
    return std::holds_alternative<Expectation>(step.action) ||
           std::holds_alternative<ShowStep>(step.action);
  };
  return std::erase_if(scenario.steps, is_check) > 0;
}

std::optional<Scenario> ScenarioReader::read(const std::string& path,
                                             const std::string& graph_path) {
  const std::optional<Tree> tree = path.empty() ? Tree{} : open(path);
  if (!tree || !compiler::expect_mapping(*tree, "a scenario", diagnostics_)) {
    return std::nullopt;
  }
  compiler::expect_keys(*tree, compiler::key_names(compiler::Mapping::Scenario), "a scenario",
                        diagnostics_);
  const SharedProgram first = load_subject(*tree, graph_path);
  if (!first) {
    return std::nullopt;
  }
  first_path_ = first->path;
  // The whole of a file may be created while a part of it is being tested.
  const std::string name = first->is_isolated() ? "(test)" : program_name(first_path_, first_path_);
  const Tree* steps = tree->find("steps");
  StepContext context{.reader = *this,
                      .diagnostics = diagnostics_,
                      .tolerance = read_tolerance(*tree, default_tolerance, diagnostics_)};
  if (!add_program(context.programs, {name, first}, Existing::Keep, options_, file_reports_) ||
      (steps != nullptr && !add_created_graphs(steps->items, context))) {
    return std::nullopt;
  }
  Scenario scenario{.programs = context.programs};
  if (!first->is_container()) {
    scenario.first_graph = 0;
  }
  read_settings(*tree, scenario, context);
  if (steps != nullptr) {
    scenario.steps = read_steps(*steps, context);
  }
  scenario.given_names = context.given_names;
  scenario.world = read_world_settings(*tree, scenario, context);
  if (has_errors(reports())) {
    return std::nullopt;
  }
  return scenario;
}

std::optional<Tree> ScenarioReader::read_text(const std::string& name, const std::string& text) {
  return compiler::read_tree(sources_, add_option_text(name, text).file, diagnostics_);
}

void ScenarioReader::set_variable(Scenario& scenario, const std::string& name_and_value) {
  const compiler::Span whole = add_option_text("--set", name_and_value);
  const auto name_length = static_cast<std::uint32_t>(name_and_value.find('='));
  compiler::Entry entry{
      .key = name_and_value.substr(0, name_length),
      .key_span = {whole.file, 0, name_length},
      .value = {.kind = Tree::Kind::Scalar,
                .span = {whole.file, name_length + 1, whole.length - name_length - 1},
                .text = name_and_value.substr(name_length + 1)}};

  const std::vector<gsg_port> settable = scenario.programs.settable(*scenario.program());
  const gsg_ports variables = view_of(settable);
  const std::uint32_t index = gsg_find_port(variables, entry.key.c_str());
  // Text is taken as it stands, so that it needs no second layer of quotes.
  const bool is_text = index != GSG_NONE && (variables.at[index].type->kind == GSG_STRING ||
                                             variables.at[index].type->kind == GSG_TEXT);
  if (!is_text && entry.value.text.find_first_of("[{\"'") == 0) {
    std::optional<Tree> parsed = read_text("--set " + entry.key, entry.value.text);
    if (!parsed) {
      return;
    }
    entry.value = std::move(*parsed);
  }
  std::optional<PortValue> assignment = encode_entry(entry, variables, "variable", diagnostics_);
  if (assignment) {
    scenario.variables.push_back(std::move(*assignment));
  }
}

void ScenarioReader::choose_graph(Scenario& scenario, const std::string& name) {
  scenario.first_graph =
      find_graph(name, add_option_text("--graph", name), *scenario.program(), diagnostics_);
}

std::optional<std::uint32_t> ScenarioReader::find_int_variable(const Scenario& scenario,
                                                               const std::string& option,
                                                               const std::string& name) {
  const gsg_ports variables = scenario.program()->info().variables;
  const compiler::Span span = add_option_text(option, name);
  const auto index = look_up(name, span, names_of(variables), "variable", diagnostics_);
  if (index && variables.at[*index].type->kind != GSG_INT) {
    diagnostics_.report(codes::wrong_scenario_value, span,
                        option + " needs an int variable, which '" + name + "' is not");
    return std::nullopt;
  }
  return index;
}

std::optional<std::uint32_t> ScenarioReader::add_graph(ProgramSet& programs, const Tree& path) {
  const std::optional<std::string> file = find_named(path);
  if (!file) {
    return std::nullopt;
  }
  if (const std::optional<std::uint32_t> known = programs.find_file(*file)) {
    return known;
  }
  const std::string name = program_name(*file, first_path_);
  if (!programs.find_name(name)) {
    const SharedProgram program = load_whole(*file, nullptr, programs);
    if (!program ||
        !add_program(programs, {name, program}, Existing::Keep, options_, file_reports_)) {
      return std::nullopt;
    }
  }
  return programs.find_name(name);
}

bool ScenarioReader::replace_graph(ProgramSet& programs, const Tree& path, const Tree* strings,
                                   const Tree* replaces) {
  const std::optional<std::string> file = find_named(path);
  if (!file) {
    return false;
  }
  const std::string stem = std::filesystem::path(*file).stem().string();
  const bool is_part_of_first =
      programs.first()->is_isolated() && std::filesystem::path(first_path_).stem() == stem;
  std::optional<std::uint32_t> place = programs.find_file(*file);
  if (replaces != nullptr) {
    place = find_one_program(replaces->text, replaces->span, programs, diagnostics_);
  } else if (is_part_of_first || programs.with_stem(stem).empty()) {
    place = 0;
  } else if (!place) {
    place = find_one_program(stem, path.span, programs, diagnostics_);
  }
  if (!place) {
    return false;
  }
  const SharedProgram program =
      *place == 0 ? load_translated(*file, strings) : load_whole(*file, strings, programs);
  return program && add_program(programs, {programs.all[*place].name, program}, Existing::LoadAgain,
                                options_, file_reports_);
}

DiagnosticList ScenarioReader::reports() const {
  DiagnosticList all = file_reports_;
  append(all, diagnostics_.sorted());
  return all;
}

DiagnosticList ScenarioReader::take_reports() {
  DiagnosticList all = reports();
  file_reports_.clear();
  diagnostics_ = Diagnostics(sources_);
  return all;
}

std::optional<Tree> ScenarioReader::open(const std::string& path) {
  const std::optional<std::uint32_t> file = sources_.open(path);
  if (!file) {
    file_reports_.push_back(
        file_error(compiler::unreadable_file, path, "can't read this scenario"));
    return std::nullopt;
  }
  return compiler::read_tree(sources_, *file, diagnostics_);
}

SharedProgram ScenarioReader::load_subject(const Tree& scenario, const std::string& graph_path) {
  const std::optional<Subject> subject = read_subject(scenario, diagnostics_);
  if (!subject) {
    return nullptr;
  }
  // These stay, so that a `reload` takes the same part of its file.
  options_.compile.isolation = subject->isolation;
  isolation_span_ = subject->request != nullptr ? subject->request->span : nowhere;
  if (!graph_path.empty()) {
    // The command line's translation replaces the scenario's, as its graph does.
    const bool has_option = !options_.compile.translation.empty();
    return load_translated(graph_path, has_option ? nullptr : scenario.find("strings"));
  }
  if (subject->path == nullptr) {
    diagnostics_.report(codes::incomplete_scenario, scenario.span,
                        "this scenario names no graph; add a line such as 'graph: door.yaml'");
    return nullptr;
  }
  return load_named(*subject->path, scenario.find("strings"));
}

std::optional<std::string> ScenarioReader::find_named(const Tree& path) {
  if (!compiler::expect_scalar(path, "the path of a file", diagnostics_)) {
    return std::nullopt;
  }
  std::string resolved = sources_.resolve(path.span, path.text);
  if (!options_.compile.reader(resolved)) {
    diagnostics_.report(
        compiler::unreadable_file, path.span,
        "can't read '" + resolved + "'; the path counts from the scenario's folder");
    return std::nullopt;
  }
  return resolved;
}

SharedProgram ScenarioReader::load_named(const Tree& path, const Tree* strings) {
  const std::optional<std::string> graph = find_named(path);
  return graph ? load_translated(*graph, strings) : nullptr;
}

SharedProgram ScenarioReader::load_translated(const std::string& path, const Tree* strings) {
  const std::optional<std::string> translation =
      strings == nullptr ? options_.compile.translation : find_named(*strings);
  if (!translation) {
    return nullptr;
  }
  LoadOptions translated = options_;
  translated.compile.translation = *translation;
  DiagnosticList found;
  SharedProgram program = load_program(path, translated, found);
  for (compiler::Diagnostic& report : found) {
    if (report.code.number == compiler::nothing_to_isolate.number) {
      diagnostics_.report(report.code, isolation_span_, std::move(report.message));
    } else {
      file_reports_.push_back(std::move(report));
    }
  }
  return program;
}

/// Loads a graph other than the first, which is the only one that the scenario's isolation is for.
/// Unless it is given a translation, it shares that of the first.
SharedProgram ScenarioReader::load_whole(const std::string& path, const Tree* strings,
                                         const ProgramSet& programs) {
  const std::optional<std::string> translation =
      strings == nullptr ? programs.first()->translation : find_named(*strings);
  if (!translation) {
    return nullptr;
  }
  LoadOptions whole = options_;
  whole.compile.isolation = {};
  whole.compile.translation = *translation;
  whole.compile.is_created = strings == nullptr;
  return load_program(path, whole, file_reports_);
}

compiler::Span ScenarioReader::add_option_text(const std::string& option, const std::string& text) {
  const std::uint32_t file = sources_.add_built_in(option, text);
  return {file, 0, static_cast<std::uint32_t>(text.size())};
}

}  // namespace gsg::cli
