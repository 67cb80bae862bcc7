#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "gsg/sources.hpp"

namespace gsg::cli {

/// Remembers what the compiler read. Comparing contents sees an editor that swaps files, and two
/// saves within one step of the file system's clock.
class WatchedFiles {
 public:
  /// By path. A file that could not be read has none.
  using Contents = std::map<std::string, std::optional<std::string>>;

  explicit WatchedFiles(compiler::FileReader reader) : reader_(std::move(reader)) {}

  compiler::FileReader recording_reader() {
    return [this](const std::string& path) { return contents_[path] = reader_(path); };
  }

  bool look_for_changes() {
    bool changed = false;
    for (auto& [path, contents] : contents_) {
      std::optional<std::string> current = reader_(path);
      changed = changed || current != contents;
      contents = std::move(current);
    }
    return changed;
  }

  const Contents& contents() const { return contents_; }

 private:
  compiler::FileReader reader_;
  Contents contents_;
};

}  // namespace gsg::cli
