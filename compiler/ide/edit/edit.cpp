#include "gsg/edit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <utility>

#include "compiler/driver/float_environment.hpp"
#include "compiler/driver/open.hpp"
#include "compiler/ide/edit/operations.hpp"
#include "compiler/ide/edit/splice/splice.hpp"
#include "compiler/ide/edit/starting_values.hpp"
#include "compiler/ide/names/mend.hpp"
#include "compiler/import/importers.hpp"
#include "compiler/syntax/json.hpp"
#include "compiler/syntax/quoting.hpp"
#include "gsg/catalogue.hpp"
#include "gsg/compiler.hpp"
#include "gsg/rename.hpp"

namespace gsg::compiler {
namespace ide::edit {
namespace {

struct Operation {
  std::string_view op;
  void (*perform)(Editing&, const Request&);
  /// It should only change how the graph is written, so it is refused if it would add an error.
  bool keeps_meaning = false;
};

constexpr auto operations = std::to_array<Operation>({
    {"set", set_value},
    {"remove", remove_value},
    {"insert", insert_value},
    {"renameKey", rename_key},
    {"addNode", add_node},
    {"addStep", add_step},
    {"addItem", add_item},
    {"addState", add_state},
    {"addLayer", add_layer},
    {"addTransition", add_transition},
    {"declare", declare},
    {"addRow", add_row},
    {"addGraph", add_graph},
    {"wire", wire},
    {"rewire", rewire},
    {"wireData", wire_data},
    {"unwireData", unwire_data},
    {"setTarget", set_target},
    {"setInitial", set_initial},
    {"move", move_things},
    {"extract", extract_steps, true},
    {"inline", inline_node},
    {"delete", delete_things},
    {"paste", paste},
    {"redeclare", redeclare},
    {"place", place_cards},
    {"fold", fold_things},
});

std::string text_to_edit(const std::string& file, const FileReader& reader) {
  std::optional<std::string> text = reader(file);
  if (!text) {
    throw Refusal{fmt::format("'{}' can't be read.", file)};
  }
  if (import::find_importer(file) != nullptr) {
    throw Refusal{"Only YAML and JSON graphs can be edited. Convert this one with 'gsgc import'."};
  }
  return std::move(*text);
}

std::string path_as_json(const Path& path) {
  std::vector<std::string> steps;
  for (const PathStep& step : path) {
    const auto* key = std::get_if<std::string>(&step);
    steps.push_back(key != nullptr ? read::in_double_quotes(*key)
                                   : std::to_string(std::get<std::size_t>(step)));
  }
  return fmt::format("[{}]", fmt::join(steps, ","));
}

std::vector<Diagnostic> errors_in(const std::string& file, const std::string& text,
                                  const FileReader& reader) {
  std::vector<Diagnostic> errors =
      check_file(file, {.reader = naming::reading_as(file, text, reader)}).diagnostics;
  std::erase_if(errors,
                [](const Diagnostic& found) { return found.code.severity != Severity::Error; });
  return errors;
}

void refuse_new_errors(const std::string& file, const std::string& before, const std::string& after,
                       const FileReader& reader) {
  const std::vector<Diagnostic> errors = errors_in(file, after, reader);
  if (!errors.empty() && errors_in(file, before, reader).empty()) {
    throw Refusal{fmt::format("That would break the graph: {}.", errors.front().message)};
  }
}

/// Gives the paths of what the edit made.
std::vector<Path> apply_one(const std::string& file, std::string& text, const Request& edit,
                            const FileReader& reader) {
  const std::string op = edit.text("op");
  const auto* operation = std::ranges::find(operations, op, &Operation::op);
  if (operation == operations.end()) {
    throw Refusal{fmt::format("There is no edit '{}'.", op)};
  }
  std::vector<Path> made;
  Spliced result = splice(file, text, [&](Piece& root) {
    Editing editing(file, naming::reading_as(file, text, reader), root);
    operation->perform(editing, edit);
    editing.tidy();
    made = editing.made();
  });
  if (!result.refusal.empty()) {
    throw Refusal{std::move(result.refusal)};
  }
  if (operation->keeps_meaning) {
    refuse_new_errors(file, text, result.text, reader);
  }
  text = std::move(result.text);
  return made;
}

/// Makes the edit `rename`, which alone can change other files too. Gives the thing's new path.
Path rename_thing(const std::string& file, const Request& edit, const Project& project,
                  std::map<std::string, std::string>& texts) {
  Path path = edit.path("thing");
  Document document = read_document(file, texts.at(file));
  const Spot thing = Editing(file, project.reader, document.root).find(path);
  const bool is_named_by_key = !thing.key().empty();
  const Piece* id = thing.piece->find("id");
  if (!is_named_by_key && id == nullptr) {
    throw Refusal{"This has no name to change."};
  }
  // The next byte is in the name or at its end, whether or not that has quotes.
  const std::size_t offset = (is_named_by_key ? thing.piece->lead.offset : id->spelling.offset) + 1;
  Renaming renaming = rename(project, {file, static_cast<std::uint32_t>(offset)},
                             {edit.text("name"), edit.flag("withoutWas")});
  if (!renaming.refusal.empty()) {
    throw Refusal{std::move(renaming.refusal)};
  }
  for (ChangedFile& changed : renaming.files) {
    texts[changed.file] = std::move(changed.text);
  }
  path.back() = is_named_by_key ? edit.text("name") : path.back();
  return path;
}

/// `members` gives what is between the braces of the reply.
std::string reply_or_refusal(const FileReader& reader,
                             const std::function<std::string(const FileReader&)>& members) {
  const DefaultFloatEnvironment floats;
  try {
    return "{" + members(floats.outside(reader)) + "}";
  } catch (const Refusal& refusal) {
    return fmt::format(R"({{"refused":{}}})", read::in_double_quotes(printable(refusal.reason)));
  }
}

std::string text_member(const std::string& text) {
  return R"("text":)" + read::in_double_quotes(text);
}

Topology topology_of_system(const std::string& file, const std::string& system,
                            const FileReader& reader) {
  const bool is_built_in = std::ranges::count(built_in_systems(), system) > 0;
  const std::string name = is_built_in ? system
                                       : (std::filesystem::path(file).parent_path() / system)
                                             .lexically_normal()
                                             .generic_string();
  Sources sources(reader);
  Diagnostics diagnostics(sources);
  const std::optional<System> found = find_named_system(name, sources, diagnostics);
  if (!found) {
    const std::vector<Diagnostic> problems = diagnostics.sorted();
    throw Refusal{fmt::format("The system '{}' can't be loaded: {}.", system,
                              problems.empty() ? "it has a mistake" : problems.front().message)};
  }
  return found->topology;
}

}  // namespace
}  // namespace ide::edit

std::string apply_edits(const std::string& file, std::string_view request, const FileReader& reader,
                        const std::vector<std::string>& project_files) {
  using namespace ide::edit;
  return reply_or_refusal(reader, [&](const FileReader& read_file) {
    const Tree asked = read_or_refuse("request.json", request);
    std::map<std::string, std::string> texts{{file, text_to_edit(file, read_file)}};
    const FileReader read_edited = [&](const std::string& path) {
      return texts.contains(path) ? texts.at(path) : read_file(path);
    };
    std::vector<std::string> made;
    for (const Request& edit : Request(asked).parts("edits")) {
      const std::vector<ide::Path> paths =
          edit.text("op") == "rename" ? std::vector<ide::Path>{rename_thing(
                                            file, edit, {project_files, read_edited}, texts)}
                                      : apply_one(file, texts.at(file), edit, read_edited);
      std::ranges::transform(paths, std::back_inserter(made), path_as_json);
    }
    std::vector<std::string> others;
    for (const auto& [other, text] : texts) {
      if (other != file) {
        others.push_back(
            fmt::format(R"({{"file":{},{}}})", read::in_double_quotes(other), text_member(text)));
      }
    }
    return fmt::format(R"({},"made":[{}],"others":[{}])", text_member(texts.at(file)),
                       fmt::join(made, ","), fmt::join(others, ","));
  });
}

std::string copy_things(const std::string& file, std::string_view request,
                        const FileReader& reader) {
  using namespace ide::edit;
  return reply_or_refusal(reader, [&](const FileReader& read_file) {
    const Tree asked = read_or_refuse("request.json", request);
    Document document = read_document(file, text_to_edit(file, read_file));
    Editing editing(file, read_file, document.root);
    return text_member(copy_as_yaml(editing, Request(asked).paths("things")));
  });
}

std::string starter_graph(const std::string& file, const std::string& system,
                          const FileReader& reader) {
  using namespace ide::edit;
  return reply_or_refusal(reader, [&](const FileReader& read_file) {
    Document document{.root = starting_graph(topology_of_system(file, system, read_file))};
    document.habits.is_json = read::names_json(file);
    set_entry(document.root, "system", plain(system), 0);
    return text_member(write_checked(file, document));
  });
}

}  // namespace gsg::compiler
