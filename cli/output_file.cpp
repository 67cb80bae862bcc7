#include "cli/output_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "cli/codes.hpp"

namespace gsg::cli {
namespace {

namespace fs = std::filesystem;

std::error_code write_in_place(const fs::path& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  file << contents;
  file.close();
  return file ? std::error_code() : std::error_code(errno, std::generic_category());
}

std::error_code write_and_rename(const fs::path& path, std::string_view contents) {
  std::error_code error;
  // Renaming onto a link would replace the link and not its file.
  const fs::path target = file_behind(path);
  fs::create_directories(target.parent_path(), error);
  if (error) {
    return error;
  }
  const fs::path draft = target.parent_path() / fmt::format(".gsgc-{:08x}", std::random_device()());
  error = write_in_place(draft, contents);
  std::error_code ignored;
  if (!error) {
    if (const fs::file_status replaced = fs::status(target, ignored); fs::exists(replaced)) {
      fs::permissions(draft, replaced.permissions(), ignored);
    }
    fs::rename(draft, target, error);
  }
  fs::remove(draft, ignored);
  return error;
}

}  // namespace

fs::path file_behind(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  const fs::path resolved = fs::weakly_canonical(absolute, error);
  return error ? absolute : resolved;
}

bool is_device_or_pipe(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

bool write_file(const fs::path& path, std::string_view contents, DiagnosticList& diagnostics) {
  const std::error_code error =
      is_device_or_pipe(path) ? write_in_place(path, contents) : write_and_rename(path, contents);
  if (error) {
    diagnostics.push_back(
        file_error(codes::cannot_write, path.string(), "can't write it: " + error.message()));
  }
  return !error;
}

bool update_file(const std::filesystem::path& path, std::string_view contents,
                 DiagnosticList& diagnostics) {
  std::error_code ignored;
  const bool is_current = std::filesystem::is_regular_file(path, ignored) &&
                          compiler::read_from_disk(path.string()) == contents;
  return is_current || write_file(path, contents, diagnostics);
}

}  // namespace gsg::cli
