#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "compiler/analysis/check/check.hpp"
#include "compiler/analysis/lint/lint.hpp"
#include "compiler/driver/float_environment.hpp"
#include "compiler/driver/open.hpp"
#include "compiler/driver/wrapper/wrap.hpp"
#include "compiler/emit/codes.hpp"
#include "compiler/emit/emit.hpp"
#include "compiler/language/system/load.hpp"
#include "compiler/lower/copies.hpp"
#include "compiler/lower/lower.hpp"
#include "compiler/lower/trace_points.hpp"
#include "compiler/translation/translation_cache.hpp"
#include "gsg/compiler.hpp"
#include "gsg/import.hpp"

namespace gsg::compiler {
namespace {

enum class Goal : std::uint8_t { Diagnostics, Bytecode };

struct Job {
  Goal goal;
  bool infers_capacities = true;
};

std::optional<CheckedProgram> check_translated(const Tree& graph, const CompileOptions& options,
                                               Job job, Sources& sources,
                                               Diagnostics& diagnostics) {
  std::shared_ptr<const translating::Translation> translation;
  if (!options.translation.empty()) {
    const std::optional<std::uint32_t> file =
        open_source(options.translation, sources, diagnostics);
    const auto cache =
        options.translation_cache ? options.translation_cache : make_translation_cache();
    translation = file ? cache->read(sources, *file, diagnostics) : nullptr;
  }
  return check(graph, sources,
               {.translation = translation.get(),
                .is_partial = options.is_partial,
                .is_created = options.is_created,
                .infers_capacities = job.infers_capacities},
               diagnostics);
}

// Each stage's input is freed before the next stage runs, which keeps the peak memory of a large
// graph down.

std::optional<CheckedProgram> read_and_check(const std::string& path, const CompileOptions& options,
                                             Job job, Sources& sources, Diagnostics& diagnostics) {
  const std::optional<Tree> tree = open_tree(path, sources, diagnostics, options.system);
  if (!tree) {
    return std::nullopt;
  }
  if (job.goal == Goal::Diagnostics && is_system_file(*tree, sources)) {
    if (std::optional<System> system = load_system_file(tree->span.file, sources, diagnostics)) {
      check_system_functions(std::move(*system), sources, diagnostics);
    }
    return std::nullopt;
  }
  auto checked = check_translated(*tree, options, job, sources, diagnostics);
  // A translated graph has parts that its author never wrote, and so can't remove.
  if (checked && !diagnostics.has_errors() && !is_importable(path)) {
    lint(*checked, sources, diagnostics);
  }
  return checked;
}

std::optional<CheckedProgram> read_and_isolate(const std::string& path, const Isolation& isolation,
                                               Job job, Sources& sources, Diagnostics& diagnostics,
                                               Wrapper& wrapper) {
  const std::optional<Tree> tree = open_tree(path, sources, diagnostics);
  if (!tree) {
    return std::nullopt;
  }
  auto wrapped =
      wrapping::check_isolated(*tree, isolation, job.infers_capacities, sources, diagnostics);
  if (!wrapped) {
    return std::nullopt;
  }
  wrapper = std::move(wrapped->wrapper);
  return std::move(wrapped->program);
}

/// Gives their names.
std::vector<std::string> show_inner_variables(CheckedProgram& checked) {
  std::vector<std::string> names;
  for (Variable& variable : checked.variables) {
    // A use that has no id is known by a digest after a '#', which no author could write.
    const bool has_name = variable.name.find('#') == std::string::npos;
    if (variable.hidden && variable.keeping == Keeping::Declared && has_name) {
      variable.hidden = false;
      variable.is_private = true;
      names.push_back(variable.name);
    }
  }
  return names;
}

std::vector<KeyedText> describe_texts(std::vector<TranslatableText> texts, const Sources& sources) {
  std::vector<KeyedText> described;
  described.reserve(texts.size());
  for (TranslatableText& text : texts) {
    described.push_back({std::move(text.key), std::move(text.text),
                         sources.files()[text.span.file].path, sources.position(text.span).line,
                         std::move(text.language), std::move(text.keys), std::move(text.context),
                         text.state, std::move(text.translation)});
  }
  return described;
}

std::map<std::string, std::uint32_t> count_extra_inputs(const System& system) {
  std::map<std::string, std::uint32_t> counts;
  for (const NodeType& type : system.node_types) {
    for (const Port& input : type.own.inputs) {
      std::uint32_t& count = counts[type.own.name];
      count = input.extra && type.kind == NodeTypeKind::Latent ? count + 1 : 0;
    }
  }
  return counts;
}

ir::Program lower_and_describe(CheckedProgram checked, const CompileOptions& options,
                               const Sources& sources, Compilation& result) {
  result.texts = describe_texts(std::move(checked.texts), sources);
  if (options.all_host_nodes) {
    result.extra_inputs = count_extra_inputs(checked.system);
  }
  result.created_files = checked.created_files;
  copy_parallel_steps(checked);
  const TracePoints traced = options.trace ? find_trace_points(checked) : TracePoints{};
  for (const auto& [kind, name, span] : traced.points) {
    result.trace_points.push_back(
        {kind, name, sources.files()[span.file].path, sources.position(span)});
  }
  if (options.trace) {
    std::ranges::transform(checked.variables, std::back_inserter(result.traced_variables),
                           &Variable::name);
  }
  const auto place_of = [&](const auto& written) {
    return SourcePlace{sources.files()[written.span.file].path, sources.position(written.span)};
  };
  if (options.numbers_places) {
    std::ranges::transform(checked.states, std::back_inserter(result.state_places), place_of);
  }
  ir::Program lowered = lower(std::move(checked), options.trace ? &traced : nullptr);
  if (options.numbers_places) {
    std::ranges::transform(lowered.sites, std::back_inserter(result.places), place_of);
  }
  return lowered;
}

void run_stages(const std::string& path, const CompileOptions& options, Job job, Sources& sources,
                Diagnostics& diagnostics, Compilation& result) {
  std::optional<CheckedProgram> checked =
      options.isolation.kind == Isolation::Kind::Nothing
          ? read_and_check(path, options, job, sources, diagnostics)
          : read_and_isolate(path, options.isolation, job, sources, diagnostics, result.wrapper);
  if (!checked || diagnostics.has_errors()) {
    return;
  }
  if (options.shows_inner_variables) {
    result.inner_variables = show_inner_variables(*checked);
  }
  ir::Program lowered = lower_and_describe(std::move(*checked), options, sources, result);
  // Only emitting finds that a program is too large, so checking goes that far too.
  auto bytecode = emit(std::move(lowered), sources,
                       {.strip = options.strip,
                        .numbers_sites = options.numbers_places,
                        .optimised = options.optimise,
                        .all_host_nodes = options.all_host_nodes},
                       diagnostics);
  if (bytecode && job.goal == Goal::Bytecode) {
    result.bytecode = std::move(*bytecode);
  }
}

Compilation attempt_job(const std::string& path, const CompileOptions& options, Job job,
                        Sources& sources) {
  Diagnostics diagnostics(sources);
  Compilation result;
  run_stages(path, options, job, sources, diagnostics, result);
  result.succeeded = !diagnostics.has_errors();
  result.diagnostics = diagnostics.sorted();
  for (const SourceFile& file : sources.files()) {
    if (!file.built_in) {
      result.files_read.push_back(file.path);
    }
  }
  return result;
}

Compilation drive(const std::string& path, const CompileOptions& options, Goal goal) {
  const DefaultFloatEnvironment floats;
  Sources sources(floats.outside(options.reader));
  Compilation result = attempt_job(path, options, {goal}, sources);
  // Only emitting knows how many copies of each value an instance holds. If capacities that the
  // author never asked for have made it too large, the graph must do without them.
  const auto is_too_large = [](const Diagnostic& found) {
    return found.code.number == emitting::instance_too_large.number;
  };
  if (std::ranges::any_of(result.diagnostics, is_too_large)) {
    return attempt_job(path, options, {.goal = goal, .infers_capacities = false}, sources);
  }
  return result;
}

}  // namespace

Compilation compile_file(const std::string& path, const CompileOptions& options) {
  return drive(path, options, Goal::Bytecode);
}

Compilation check_file(const std::string& path, const CompileOptions& options) {
  return drive(path, options, Goal::Diagnostics);
}

}  // namespace gsg::compiler
