#include "cli/lsp/workspace.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "cli/lsp/uri.hpp"
#include "cli/simulator/scenario/scenario.hpp"
#include "gsg/compiler.hpp"
#include "gsg/import.hpp"

namespace gsg::cli::lsp {
namespace {

namespace fs = std::filesystem;
using compiler::FileRole;

std::string known_path(const std::string& path) {
  std::error_code error;
  const fs::path normal = fs::path(path).lexically_normal();
  const fs::path folder = fs::weakly_canonical(normal.parent_path(), error);
  return (error ? normal : folder / normal.filename()).generic_string();
}

compiler::Compilation check_through(const std::string& path, const compiler::FileReader& read) {
  compiler::CompileOptions options;
  options.reader = read;
  return compiler::check_file(path, options);
}

/// A build folder has copies of graphs, which a rename should leave alone.
bool is_passed_over(const fs::path& path) {
  std::error_code ignored;
  const std::string name = path.filename().string();
  return name.starts_with('.') || name == "node_modules" ||
         fs::exists(path / "CMakeCache.txt", ignored);
}

void add_files(const fs::path& folder, bool goes_deeper, std::set<std::string>& files) {
  constexpr std::array<std::string_view, 5> extensions{".yaml", ".yml", ".json", ".xlf", ".xliff"};
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied, error),
       end;
       entry != end; entry.increment(error)) {
    const std::string extension = entry->path().extension().string();
    if (entry->is_directory(error) && (!goes_deeper || is_passed_over(entry->path()))) {
      entry.disable_recursion_pending();
    } else if (std::ranges::count(extensions, extension) > 0 && entry->is_regular_file(error)) {
      files.insert(entry->path().generic_string());
    }
  }
}

}  // namespace

std::string Workspace::file_of(const std::string& uri) {
  const std::string path = path_of_uri(uri);
  return path.empty() ? path : known_path(path);
}

std::string Workspace::uri_of(const std::string& path) const {
  const auto open = documents.find(known_path(path));
  return open != documents.end() ? open->second.uri : uri_of_path(path);
}

compiler::FileReader Workspace::reader() const {
  return [this](const std::string& path) -> std::optional<std::string> {
    if (const auto open = documents.find(known_path(path)); open != documents.end()) {
      return open->second.text;
    }
    // A half-typed path may name a pipe or a terminal, and reading that would never end.
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) ? compiler::read_from_disk(path) : std::nullopt;
  };
}

Lines Workspace::lines_of(const std::string& path) const {
  const std::string text = reader()(path).value_or("");
  return {text.substr(documents.contains(known_path(path)) ? 0 : mark_length(text)), encoding};
}

compiler::Project Workspace::whole_project(const std::string& path) const {
  std::set<std::string> files;
  for (const std::string& folder : folders) {
    std::error_code ignored;
    add_files(fs::weakly_canonical(folder, ignored), true, files);
  }
  add_files(fs::path(path).parent_path(), false, files);
  for (const auto& [open, document] : documents) {
    files.insert(open);
  }
  return {{files.begin(), files.end()}, reader()};
}

compiler::Project Workspace::project_around(const std::string& path) {
  const auto open = documents.find(path);
  if (open != documents.end() && open->second.users) {
    return {*open->second.users, reader()};
  }
  std::vector<std::string> users = compiler::users_of(whole_project(path), path);
  if (open != documents.end()) {
    open->second.users = users;
  }
  return {std::move(users), reader()};
}

void Workspace::note_change(const std::string& path) {
  for (auto& [open, document] : documents) {
    document.needs_check |= open == path || document.files_read.contains(path);
  }
}

void Workspace::note_changes_on_disk() {
  for (auto& [open, document] : documents) {
    document.needs_check = true;
    document.users.reset();
  }
}

void Workspace::check(const std::string& path) {
  Document& document = documents.at(path);
  document.needs_check = false;
  document.files_read.clear();
  const compiler::FileReader read = [&, from = reader()](const std::string& file) {
    document.files_read.insert(known_path(file));
    return from(file);
  };
  const FileRole role = compiler::role_of_file(path, read);
  document.role = role != FileRole::Other ? role : document.role;
  DiagnosticList found;
  if (document.role == FileRole::Scenario) {
    LoadOptions options;
    options.compile.reader = read;
    ScenarioReader scenario(std::move(options));
    scenario.read(path, "");
    found = scenario.reports();
  } else if (document.role != FileRole::Other) {
    // A Yarn script is checked with the rest of its project, and shows only its own mistakes.
    const std::string whole = compiler::project_of(path, read);
    found = check_through(whole, read).diagnostics;
    std::erase_if(found, [&](const compiler::Diagnostic& each) {
      return whole != path && known_path(each.file) != path;
    });
  }
  const bool needs_user =
      document.role == FileRole::Other || (document.role == FileRole::Graph && has_errors(found));
  document.diagnostics = needs_user ? check_as_used(path, read, std::move(found)) : found;
  for (compiler::Diagnostic& diagnostic : document.diagnostics) {
    diagnostic.file = diagnostic.file.empty() ? path : known_path(diagnostic.file);
  }
}

/// A used graph is checked against its user's system, so it need not be right by itself. A file of
/// rows, or one that a system includes, has no meaning by itself at all.
DiagnosticList Workspace::check_as_used(const std::string& path, const compiler::FileReader& read,
                                        DiagnosticList alone) {
  const auto is_this_file = [&](const std::string& file) { return known_path(file) == path; };
  const std::vector<std::string> users = project_around(path).files;
  for (const std::string& user : users) {
    compiler::Compilation checked = check_through(user, read);
    if (std::ranges::any_of(checked.files_read, is_this_file)) {
      std::erase_if(checked.diagnostics,
                    [&](const auto& each) { return !is_this_file(each.file); });
      return checked.diagnostics;
    }
  }
  return alone;
}

}  // namespace gsg::cli::lsp
