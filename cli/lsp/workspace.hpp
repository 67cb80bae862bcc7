#pragma once

// The client's folders, and the documents that it has open. A file is known by its absolute path,
// with the links in its folder followed, so that it has one name however it was reached.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/lsp/lines.hpp"
#include "cli/simulator/diagnostic_list.hpp"
#include "gsg/project.hpp"

namespace gsg::cli::lsp {

struct Document {
  /// As the client spells it.
  std::string uri;
  std::string text;
  std::int64_t version = 0;
  /// Once a file has looked like ours, it stays so through whatever is typed into it.
  compiler::FileRole role = compiler::FileRole::Other;
  /// The graphs and systems that name it. They are searched for again after each save.
  std::optional<std::vector<std::string>> users;

  /// The files that its last check read or tried to, and what that found.
  std::set<std::string> files_read;
  DiagnosticList diagnostics;
  bool needs_check = true;
};

class Workspace {
 public:
  Encoding encoding = Encoding::Utf16;
  std::set<std::string> folders;
  std::map<std::string, Document> documents;

  /// Empty unless the URI is that of a file.
  static std::string file_of(const std::string& uri);
  std::string uri_of(const std::string& path) const;

  /// Gives an open document's text in place of the disk's. This must outlive it.
  compiler::FileReader reader() const;
  Lines lines_of(const std::string& path) const;

  /// The YAML, JSON and XLIFF files of the folders, and those beside `path`.
  compiler::Project whole_project(const std::string& path) const;
  /// Only the files that name this one, which is enough for all but a search for references.
  compiler::Project project_around(const std::string& path);

  /// Makes the documents that depend on a file due for a check.
  void note_change(const std::string& path);
  /// Makes them all due, since any file may have changed on disk.
  void note_changes_on_disk();
  /// Finds the document's diagnostics, which may be in the files that it reads.
  void check(const std::string& path);

 private:
  DiagnosticList check_as_used(const std::string& path, const compiler::FileReader& read,
                               DiagnosticList alone);
};

}  // namespace gsg::cli::lsp
