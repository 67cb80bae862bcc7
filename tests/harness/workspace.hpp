#pragma once

// Running gsgc inside a test's own process. Link `gsg_test_harness`.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gsg::testing {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// With `typed`, gsgc takes itself to be on a terminal, and reads that.
Outcome gsgc(const std::vector<std::string>& arguments,
             const std::optional<std::string>& typed = std::nullopt);

/// An empty folder, which is the working folder for as long as this lives.
class Workspace {
 public:
  Workspace();
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

 private:
  std::filesystem::path previous_;
  std::filesystem::path folder_;
};

/// Makes any missing folders.
void write_text(const std::filesystem::path& path, std::string_view text);
/// Throws if the file can't be read.
std::string read_text(const std::filesystem::path& path);
std::vector<std::string> lines_of(const std::string& text);

std::filesystem::path in_repository(const std::filesystem::path& relative);
/// The files under a folder of the repository whose names end so. They are sorted, and relative to
/// the repository.
std::vector<std::string> repository_files(const std::string& folder, std::string_view ending);

/// A path as the name of a parameterised test, which may only hold letters, digits and underscores.
std::string as_test_name(std::string path);

}  // namespace gsg::testing
