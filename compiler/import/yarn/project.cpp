#include "compiler/import/yarn/project.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <string_view>
#include <system_error>

#include "compiler/import/yarn/codes.hpp"
#include "compiler/syntax/scalars.hpp"

namespace gsg::compiler::import::yarn {
namespace {

namespace fs = std::filesystem;

using Paths = std::set<std::string>;

/// `*` stands for any run of characters and `?` for one. Projects are mostly written where the case
/// of a file's name doesn't matter, so it doesn't here.
bool matches_name(std::string_view pattern, std::string_view name) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  std::size_t star = std::string_view::npos;
  std::size_t taken_by_star = 0;
  std::size_t at = 0;
  for (std::size_t next = 0; next < name.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = at++;
      taken_by_star = next;
    } else if (at < pattern.size() &&
               (pattern[at] == '?' || lower(pattern[at]) == lower(name[next]))) {
      ++at;
      ++next;
    } else if (star != std::string_view::npos) {
      at = star + 1;
      next = ++taken_by_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

/// A folder that can't be read has none.
std::vector<fs::directory_entry> entries_of(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator next(folder.empty() ? "." : folder, error);
       !error && next != fs::directory_iterator(); next.increment(error)) {
    entries.push_back(*next);
  }
  return entries;
}

std::string normal(const fs::path& path) {
  return path.lexically_normal().generic_string();
}

/// The folders themselves and all within them, but for links, which could lead round in a circle.
Paths with_inner_folders(Paths folders) {
  std::error_code ignored;
  for (std::vector<std::string> open(folders.begin(), folders.end()); !open.empty();) {
    const fs::path folder = std::move(open.back());
    open.pop_back();
    for (const fs::directory_entry& entry : entries_of(folder)) {
      if (entry.is_directory(ignored) && !entry.is_symlink(ignored) &&
          folders.insert(normal(entry.path())).second) {
        open.push_back(normal(entry.path()));
      }
    }
  }
  return folders;
}

Paths follow_part(const Paths& folders, const std::string& part) {
  if (part == "**") {
    return with_inner_folders(folders);
  }
  Paths found;
  for (const std::string& folder : folders) {
    if (part == "." || part == ".." || fs::path(part).has_root_path()) {
      found.insert(normal(fs::path(folder) / part));
      continue;
    }
    for (const fs::directory_entry& entry : entries_of(folder)) {
      const std::string name = entry.path().filename().string();
      // macOS leaves a file that begins with "._" beside each one that it copies to another disk.
      if (matches_name(part, name) && !name.starts_with("._")) {
        found.insert(normal(entry.path()));
      }
    }
  }
  return found;
}

Paths find_matches(const fs::path& folder, std::string pattern) {
  std::ranges::replace(pattern, '\\', '/');
  pattern += pattern.ends_with('/') ? "**/*" : pattern.ends_with("**") ? "/*" : "";
  Paths found{folder.generic_string()};
  for (const fs::path& part : fs::path(pattern)) {
    found = follow_part(found, part.string());
  }
  return found;
}

Paths find_all_matches(const fs::path& folder, const Tree* patterns, std::string_view key,
                       Diagnostics& diagnostics) {
  Paths found;
  if (patterns != nullptr && expect_list(*patterns, key, diagnostics)) {
    for (const Tree& pattern : patterns->items) {
      if (expect_scalar(pattern, "a pattern of files", diagnostics)) {
        found.merge(find_matches(folder, pattern.text));
      }
    }
  }
  return found;
}

bool is_excluded(const fs::path& script, const Paths& excluded) {
  for (fs::path path = script; path.has_relative_path(); path = path.parent_path()) {
    if (excluded.contains(path.generic_string())) {
      return true;
    }
  }
  return false;
}

std::optional<Tree> scalar_under(const Tree* mapping, std::string_view key,
                                 Diagnostics& diagnostics) {
  const Tree* value = mapping != nullptr ? mapping->find(key) : nullptr;
  const bool is_given = value != nullptr && !value->is_null();
  return is_given && expect_scalar(*value, key, diagnostics) ? std::optional(*value) : std::nullopt;
}

}  // namespace

std::optional<Project> read_project(const Sources& sources, std::uint32_t file,
                                    Diagnostics& diagnostics) {
  const std::optional<Tree> tree = read_tree(sources, file, diagnostics);
  if (!tree || !expect_mapping(*tree, "a Yarn project", diagnostics)) {
    return std::nullopt;
  }
  const fs::path folder = fs::path(sources.files()[file].path).parent_path();
  const Tree* patterns = tree->find("sourceFiles");
  Project project{.span = patterns != nullptr ? patterns->span : tree->span,
                  .language = scalar_under(&*tree, "baseLanguage", diagnostics),
                  .system = scalar_under(tree->find("compilerOptions"), "system", diagnostics)};
  const Paths included = patterns != nullptr
                             ? find_all_matches(folder, patterns, "'sourceFiles'", diagnostics)
                             : find_matches(folder, "**/*.yarn");
  const Paths excluded =
      find_all_matches(folder, tree->find("excludeFiles"), "'excludeFiles'", diagnostics);
  for (const std::string& path : included) {
    if (read::is_word(fs::path(path).extension().string(), ".yarn") &&
        !is_excluded(path, excluded)) {
      project.scripts.push_back(path);
    }
  }
  if (project.scripts.empty() && !diagnostics.has_errors()) {
    diagnostics.report(codes::bad_project, project.span,
                       "no .yarn file matches 'sourceFiles'; its patterns start from the project's "
                       "folder");
  }
  return diagnostics.has_errors() ? std::nullopt : std::optional(std::move(project));
}

std::string find_project_of(const std::string& script, const FileReader& reader) {
  std::error_code ignored;
  const fs::path whole = fs::absolute(script, ignored).lexically_normal();
  const auto includes_script = [&](const std::string& path) {
    Sources sources(reader);
    Diagnostics unreported(sources);
    const std::optional<std::uint32_t> file = sources.open(path);
    const auto project = file ? read_project(sources, *file, unreported) : std::nullopt;
    return project && std::ranges::binary_search(project->scripts, whole.generic_string());
  };
  for (fs::path inner = whole; inner.has_relative_path(); inner = inner.parent_path()) {
    for (const std::string& path : find_matches(inner.parent_path(), "*.yarnproject")) {
      if (includes_script(path)) {
        return fs::path(script).is_absolute() ? path : normal(fs::proximate(path, ignored));
      }
    }
  }
  return "";
}

}  // namespace gsg::compiler::import::yarn
