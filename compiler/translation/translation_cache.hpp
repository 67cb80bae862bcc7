#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "compiler/translation/translation.hpp"

namespace gsg::compiler {

/// One translation has the texts of a whole project, so reading it for each graph would take time
/// that grows with the square of the project. This keeps the last one that was read.
class TranslationCache {
 public:
  /// Like `read_translation`, but null after a report. Any thread may call it.
  std::shared_ptr<const translating::Translation> read(Sources& sources, std::uint32_t file,
                                                       Diagnostics& diagnostics);

 private:
  std::mutex mutex_;
  std::string path_;
  /// The file as it was read, and its copy in UTF-8 if it needed one.
  std::string text_;
  std::string converted_;
  /// By the index of the file among the sources, which its spans hold.
  std::map<std::uint32_t, std::shared_ptr<const translating::Translation>> translations_;
};

}  // namespace gsg::compiler
