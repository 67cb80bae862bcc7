#pragma once

// The files that the editor may touch. These are the graphs, systems and scenarios under the folder
// that it was opened on, and whatever those refer to, such as translations and the rows of tables.

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/sources.hpp"

namespace gsg::cli::edit {

/// Ends a request. The page shows its message to the author.
struct Refusal : std::runtime_error {
  enum class Status : std::uint16_t {
    BadRequest = 400,
    Forbidden = 403,
    NotFound = 404,
    Failed = 500,
  };

  Refusal(Status why, const std::string& message) : std::runtime_error(message), status(why) {}

  Status status;
};

struct ProjectFile {
  std::string file;
  /// One of the kinds in the page's protocol/files.ts.
  std::string_view kind;
};

/// The texts that the page has in place of the disk's, by file.
using UnsavedTexts = std::map<std::string, std::string>;

/// A file is named by its path from the folder. Any thread may call any member.
class Project {
 public:
  /// `opened` is a folder, or a file whose folder is meant. It must exist.
  explicit Project(const std::filesystem::path& opened);

  /// Absolute, with links followed.
  const std::filesystem::path& folder() const { return folder_; }
  /// Empty if it was opened on a folder.
  const std::string& opened_file() const { return opened_file_; }
  /// In alphabetical order.
  std::vector<ProjectFile> files() const;
  /// Every file in the folder whose format is one of ours, whatever it holds.
  std::vector<std::string> source_files() const;

  /// Whether the page may read or replace a file. One that doesn't exist yet must be in the folder,
  /// and be named as YAML or JSON is.
  bool allows(const std::string& file) const;
  /// Gives the file's absolute path, or throws a Refusal unless `allows` it.
  std::filesystem::path admit(const std::string& file) const;
  /// Reads for the compiler, and gives nothing for a file that it may not touch. Text that is not
  /// saved can only refer to files in the folder, or to those that a saved file refers to as well.
  compiler::FileReader reader(const UnsavedTexts& unsaved = {}) const;

 private:
  using Paths = std::set<std::filesystem::path>;
  using WriteTimes = std::map<std::filesystem::path, std::filesystem::file_time_type>;

  std::filesystem::path locate(const std::string& file) const;
  bool is_in_folder(const std::filesystem::path& path) const;
  bool is_known(const std::filesystem::path& path) const;
  void remember(const std::filesystem::path& path) const;
  std::vector<std::string> candidates(bool (*has_format)(const std::filesystem::path&)) const;
  /// Remembers all that the saved files refer to. It does nothing if no file has changed.
  void follow_references() const;

  std::filesystem::path folder_;
  std::string opened_file_;

  /// A file that was once allowed stays so, even if a save leaves nothing of a graph in it.
  mutable Paths known_;
  mutable std::mutex known_mutex_;
  mutable WriteTimes followed_;
  mutable std::mutex followed_mutex_;
};

/// What the text of a file is meant as: "graph", "imported", "system", "scenario" or "other".
std::string_view kind_of_file(const std::string& path, const compiler::FileReader& reader);

/// Whether it is named as YAML or JSON is. The editor writes no other files.
bool is_editable_format(const std::filesystem::path& path);

}  // namespace gsg::cli::edit
