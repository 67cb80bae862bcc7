#pragma once

// A line's key has its node's id in it, or a digest of its wording, and its holes name variables.
// So a rename must be repeated in the translations, or they would stop applying.

#include <map>
#include <string>
#include <string_view>

#include "compiler/ide/names/study.hpp"

namespace gsg::compiler::naming {

/// What a rename does to the texts of one graph.
class TextRenaming {
 public:
  /// `is_global` says that any of the graph's lines could read the name, and so any translation
  /// may.
  TextRenaming(const Reading& before, const Reading& after, std::string old_name,
               std::string new_name, bool is_global);

  /// Whether that text of some file could need a change.
  bool may_concern(std::string_view text) const;
  /// Gives the text of a file, which is changed only if it is a translation of this graph.
  std::string apply(const std::string& path, const std::string& text) const;

 private:
  struct Line {
    std::string new_key;
    /// The name in its holes is the one that is renamed.
    bool reads_name = false;
  };

  std::string with_new_name(std::string text) const;

  std::string graph_file_;
  std::string old_name_;
  std::string new_name_;
  /// By the old key.
  std::map<std::string, Line, std::less<>> lines_;
};

}  // namespace gsg::compiler::naming
