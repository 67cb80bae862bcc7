#include "cli/edit/project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "cli/folders.hpp"
#include "cli/output_file.hpp"
#include "cli/simulator/scenario/scenario.hpp"
#include "gsg/compiler.hpp"
#include "gsg/import.hpp"
#include "gsg/tree.hpp"

namespace gsg::cli::edit {
namespace {

namespace fs = std::filesystem;

bool is_source_format(const fs::path& path) {
  return is_editable_format(path) || compiler::is_importable(path.string());
}

/// Whatever a graph says, no other file is read for it.
bool can_be_referred_to(const fs::path& path) {
  const fs::path extension = path.extension();
  return is_source_format(path) || extension == ".xlf" || extension == ".xliff";
}

/// Most glTF files are only models, and they may be large. None refers to another source.
bool is_model(const std::string& path) {
  return path.ends_with(".gltf") || path.ends_with(".glb");
}

/// It leaves pipes and devices alone, since reading one might never end.
std::optional<std::string> read_regular_file(const std::string& path) {
  std::error_code ignored;
  const bool is_readable =
      fs::is_regular_file(path, ignored) && can_be_referred_to(file_behind(path));
  return is_readable ? compiler::read_from_disk(path) : std::nullopt;
}

std::string normal_name(const std::string& file) {
  return fs::path(file).lexically_normal().generic_string();
}

/// Adds the paths under the keys with which a scenario, or one of its steps, names a file.
void add_files_of_scenario(const compiler::Tree& tree, const compiler::Sources& sources,
                           std::vector<std::string>& files) {
  for (const compiler::Tree& item : tree.items) {
    add_files_of_scenario(item, sources, files);
  }
  for (const auto& [key, key_span, value] : tree.entries) {
    const bool names_file = key == "graph" || key == "strings" || key == "functions" ||
                            key == "use" || key == "reload" || key == "create";
    if (names_file && value.is_scalar()) {
      files.push_back(sources.resolve(key_span, value.text));
    }
    add_files_of_scenario(value, sources, files);
  }
}

std::vector<std::string> files_referred_to(const std::string& path) {
  std::vector<std::string> files;
  if (is_scenario_path(path)) {
    compiler::Sources sources(read_regular_file);
    compiler::Diagnostics unreported(sources);
    const std::optional<std::uint32_t> file = sources.open(path);
    if (const auto tree = file ? read_tree(sources, *file, unreported) : std::nullopt) {
      add_files_of_scenario(*tree, sources, files);
    }
  } else if (kind_of_file(path, read_regular_file) != "other") {
    files = compiler::check_file(path, {.reader = read_regular_file}).files_read;
  }
  return files;
}

}  // namespace

bool is_editable_format(const fs::path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char letter) {
    return static_cast<char>(std::tolower(letter));
  });
  return extension == ".yaml" || extension == ".yml" || extension == ".json";
}

std::string_view kind_of_file(const std::string& path, const compiler::FileReader& reader) {
  if (compiler::is_importable(path)) {
    return "imported";
  }
  if (is_scenario_path(path)) {
    return "scenario";
  }
  const compiler::FileKind kind = compiler::classify_file(path, reader);
  if (kind == compiler::FileKind::Other) {
    return "other";
  }
  return kind == compiler::FileKind::Graph ? "graph" : "system";
}

Project::Project(const fs::path& opened) : folder_(file_behind(opened)) {
  if (!is_folder(folder_.string())) {
    remember(folder_);
    opened_file_ = folder_.filename().string();
    folder_ = folder_.parent_path();
  }
}

fs::path Project::locate(const std::string& file) const {
  // The compiler resolves `..` by the path's text alone, so the same is done here.
  return file_behind((folder_ / file).lexically_normal());
}

bool Project::is_in_folder(const fs::path& path) const {
  const fs::path relative = path.lexically_relative(folder_);
  // This refuses `..` as well as hidden files and folders, where other tools keep their settings.
  const auto is_hidden = [](const fs::path& part) { return part.string().starts_with('.'); };
  return !relative.empty() && std::none_of(relative.begin(), relative.end(), is_hidden);
}

bool Project::is_known(const fs::path& path) const {
  const std::scoped_lock lock(known_mutex_);
  return known_.contains(path);
}

void Project::remember(const fs::path& path) const {
  const std::scoped_lock lock(known_mutex_);
  known_.insert(path);
}

std::vector<std::string> Project::candidates(bool (*has_format)(const fs::path&)) const {
  const auto is_candidate = [&](const std::string& path) {
    std::error_code ignored;
    return has_format(path) && fs::is_regular_file(path, ignored) &&
           is_in_folder(file_behind(path));
  };
  DiagnosticList unreported;
  return find_files(folder_.string(), is_candidate, "graph", unreported);
}

void Project::follow_references() const {
  const std::scoped_lock lock(followed_mutex_);
  const auto write_time = [](const fs::path& path) {
    std::error_code ignored;
    return fs::last_write_time(path, ignored);
  };
  std::vector<std::string> pending = candidates(is_source_format);
  const auto is_followed = [&](const std::string& path) { return followed_.contains(path); };
  const auto is_unchanged = [&](const auto& file) { return write_time(file.first) == file.second; };
  if (std::ranges::all_of(pending, is_followed) && std::ranges::all_of(followed_, is_unchanged)) {
    return;
  }
  followed_.clear();
  while (!pending.empty()) {
    const std::string path = std::move(pending.back());
    pending.pop_back();
    if (!followed_.emplace(path, write_time(path)).second || is_model(path)) {
      continue;
    }
    for (const std::string& referred : files_referred_to(path)) {
      remember(file_behind(referred));
      pending.push_back(referred);
    }
  }
}

std::vector<std::string> Project::source_files() const {
  std::vector<std::string> files = candidates(can_be_referred_to);
  for (std::string& file : files) {
    file = fs::path(file).lexically_relative(folder_).generic_string();
  }
  return files;
}

std::vector<ProjectFile> Project::files() const {
  std::vector<ProjectFile> files;
  for (const std::string& path : candidates(is_source_format)) {
    const std::string_view kind = kind_of_file(path, read_regular_file);
    const std::string file = fs::path(path).lexically_relative(folder_).generic_string();
    if ((kind != "other" && !is_model(path)) || file == opened_file_) {
      files.push_back({file, kind});
    }
  }
  return files;
}

bool Project::allows(const std::string& file) const {
  const fs::path path = locate(file);
  if (file.find('\0') != std::string::npos || !can_be_referred_to(path)) {
    return false;
  }
  if (is_known(path)) {
    return true;
  }
  if (is_in_folder(path) && is_source_format(path)) {
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(path, ignored))) {
      return true;
    }
    if (fs::is_regular_file(path, ignored) &&
        kind_of_file(path.string(), read_regular_file) != "other") {
      remember(path);
      return true;
    }
  }
  follow_references();
  return is_known(path);
}

fs::path Project::admit(const std::string& file) const {
  if (!allows(file)) {
    throw Refusal(Refusal::Status::Forbidden,
                  fmt::format("The editor only touches the graphs, systems and scenarios in {}, "
                              "and the files that those refer to. '{}' is not one of them.",
                              folder_.string(), compiler::printable(file)));
  }
  return locate(file);
}

compiler::FileReader Project::reader(const UnsavedTexts& unsaved) const {
  UnsavedTexts texts;
  for (const auto& [file, text] : unsaved) {
    texts[normal_name(file)] = text;
  }
  return [this, texts = std::move(texts)](const std::string& file) -> std::optional<std::string> {
    if (const auto found = texts.find(normal_name(file)); found != texts.end()) {
      return found->second;
    }
    const fs::path path = locate(file);
    if (is_in_folder(path) && can_be_referred_to(path)) {
      // A graph refers to it, so the page may open it too. It may hold the rows of a table.
      remember(path);
    } else if (!allows(file)) {
      return std::nullopt;
    }
    return read_regular_file(path.string());
  };
}

}  // namespace gsg::cli::edit
