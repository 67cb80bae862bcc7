#pragma once

// A folder on the command line stands for the files in it.

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cli/simulator/diagnostic_list.hpp"
#include "gsg/compiler.hpp"

namespace gsg::cli {

bool is_folder(const std::string& path);

/// The relative path that leads from the folder to the file.
std::filesystem::path path_from(const std::filesystem::path& folder,
                                const std::filesystem::path& file);

/// The wanted files at any depth, in order, without hidden ones. It is an error if there are none,
/// and `sort` says what they would have been.
std::vector<std::string> find_files(const std::string& folder,
                                    const std::function<bool(const std::string&)>& is_wanted,
                                    std::string_view sort, DiagnosticList& diagnostics);

/// A graph that others use is checked against their systems, so it need not compile by itself. This
/// finds the files that are known to be right in that way.
class UsedFiles {
 public:
  void note(const compiler::Compilation& result);
  bool is_right_as_used(const std::string& path) const;

 private:
  std::set<std::string> read_;
  std::set<std::string> created_;
};

}  // namespace gsg::cli
