#include "cli/folders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "cli/output_file.hpp"
#include "gsg/codes.hpp"

namespace gsg::cli {

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

std::filesystem::path path_from(const std::filesystem::path& folder,
                                const std::filesystem::path& file) {
  return std::filesystem::absolute(file).lexically_normal().lexically_relative(
      std::filesystem::absolute(folder / ".").lexically_normal());
}

std::vector<std::string> find_files(const std::string& folder,
                                    const std::function<bool(const std::string&)>& is_wanted,
                                    std::string_view sort, DiagnosticList& diagnostics) {
  std::vector<std::string> found;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    const std::string path = entry->path().lexically_normal().generic_string();
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (!is_folder(path) && is_wanted(path)) {
      found.push_back(path);
    }
  }
  if (error || found.empty()) {
    diagnostics.push_back(file_error(compiler::unreadable_file, folder,
                                     error ? "can't search this folder: " + error.message()
                                           : fmt::format("this folder holds no {}", sort)));
  }
  std::ranges::sort(found);
  return found;
}

void UsedFiles::note(const compiler::Compilation& result) {
  if (!result.succeeded || result.files_read.empty()) {
    return;
  }
  for (const std::string& path : std::span(result.files_read).subspan(1)) {
    read_.insert(file_behind(path).string());
  }
  for (const std::string& path : result.created_files) {
    created_.insert(file_behind(path).string());
  }
}

bool UsedFiles::is_right_as_used(const std::string& path) const {
  const std::string file = file_behind(path).string();
  return read_.contains(file) && !created_.contains(file);
}

}  // namespace gsg::cli
