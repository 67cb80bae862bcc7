#include "compiler/import/yarn/yarn.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "compiler/import/yarn/codes.hpp"
#include "compiler/import/yarn/infer_types.hpp"
#include "compiler/import/yarn/project.hpp"
#include "compiler/import/yarn/read_script.hpp"
#include "compiler/import/yarn/write_container.hpp"
#include "compiler/language/system/load.hpp"

namespace gsg::compiler::import::yarn {
namespace {

/// A path in a graph starts from the graph's file, and one on the command line from the working
/// folder.
Tree reference_to_system(const Sources& sources, std::uint32_t file, const std::string& path) {
  if (path.empty() || std::ranges::count(built_in_system_names(), path) > 0) {
    return plain(path.empty() ? "dialogue" : path, {.file = file});
  }
  const auto whole = [](const std::string& relative) {
    return std::filesystem::absolute(relative).lexically_normal();
  };
  const std::filesystem::path folder = whole(sources.files()[file].path).parent_path();
  return quoted(whole(path).lexically_proximate(folder).generic_string(), {.file = file});
}

std::optional<System> load_dialogue_system(const Tree& reference, Sources& sources,
                                           Diagnostics& diagnostics) {
  std::optional<System> system = load_system(reference, sources, diagnostics);
  const auto is_command = [](const NodeType& type) { return type.own.name == "Command"; };
  if (system &&
      (std::ranges::none_of(system->node_types, is_command) || system->features.fan_out)) {
    diagnostics.report(codes::bad_project, reference.span,
                       fmt::format("the system of a Yarn story must extend 'dialogue', and '{}' "
                                   "doesn't",
                                   reference.text));
    return std::nullopt;
  }
  return system;
}

Story read_scripts_of(const Project& project, Sources& sources, Diagnostics& diagnostics) {
  Story story;
  for (const std::string& path : project.scripts) {
    if (const std::optional<std::uint32_t> script = sources.open(path)) {
      read_script(sources, *script, story, diagnostics);
    } else {
      diagnostics.report(codes::bad_project, project.span, fmt::format("can't read '{}'", path));
    }
  }
  return story;
}

std::optional<Tree> translate_story(const Story& story, Tree reference, const Tree* language,
                                    Sources& sources, Diagnostics& diagnostics) {
  if (story.nodes.empty() && !diagnostics.has_errors()) {
    diagnostics.report(codes::bad_node, {.file = reference.span.file},
                       "this story has no node; write 'title: Start', '---', its lines and '==='");
  }
  const std::optional<System> system = load_dialogue_system(reference, sources, diagnostics);
  if (!system || diagnostics.has_errors()) {
    return std::nullopt;
  }
  const Named<Destination> destinations = find_destinations(story, diagnostics);
  const TaggedLines tagged_lines = find_tagged_lines(story, sources, diagnostics);
  Declarations declared = read_declarations(story, diagnostics);
  infer_types(story, *system, declared, diagnostics);
  if (diagnostics.has_errors()) {
    return std::nullopt;
  }
  Translation translation{story, *system, declared, destinations, tagged_lines, diagnostics};
  return write_container(translation, std::move(reference), language, sources);
}

}  // namespace

std::optional<Tree> import_script(Sources& sources, std::uint32_t file, const std::string& system,
                                  Diagnostics& diagnostics) {
  Story story;
  read_script(sources, file, story, diagnostics);
  return translate_story(story, reference_to_system(sources, file, system), nullptr, sources,
                         diagnostics);
}

std::optional<Tree> import_project(Sources& sources, std::uint32_t file, const std::string& system,
                                   Diagnostics& diagnostics) {
  const std::optional<Project> project = read_project(sources, file, diagnostics);
  if (!project) {
    return std::nullopt;
  }
  const Story story = read_scripts_of(*project, sources, diagnostics);
  Tree reference = system.empty() && project->system ? *project->system
                                                     : reference_to_system(sources, file, system);
  return translate_story(story, std::move(reference),
                         project->language ? &*project->language : nullptr, sources, diagnostics);
}

std::map<std::uint32_t, std::vector<std::uint32_t>> find_untagged_lines(Sources& sources,
                                                                        std::uint32_t file,
                                                                        bool is_project,
                                                                        Diagnostics& diagnostics) {
  Story story;
  if (!is_project) {
    read_script(sources, file, story, diagnostics);
  } else if (const std::optional<Project> project = read_project(sources, file, diagnostics)) {
    story = read_scripts_of(*project, sources, diagnostics);
  }
  std::map<std::uint32_t, std::vector<std::uint32_t>> offsets;
  for_each_statement(story, [&](const Statement& statement) {
    const Line& line = statement.line;
    if (line.end_of_tags != 0 && line.id.text.empty() && line.shadowed.text.empty()) {
      offsets[line.span.file].push_back(line.end_of_tags);
    }
  });
  return offsets;
}

}  // namespace gsg::compiler::import::yarn
