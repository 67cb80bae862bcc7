#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "gsg/project.hpp"

namespace gsg::testing {

using Texts = std::map<std::string, std::string>;

/// Files that exist only in memory. A `@` in one of them is the cursor, and is taken out.
struct TypedFiles {
  explicit TypedFiles(Texts typed) : texts(std::move(typed)) {
    for (auto& [path, text] : texts) {
      project.files.push_back(path);
      if (const std::size_t at = text.find('@'); at != std::string::npos) {
        text.erase(at, 1);
        const std::size_t mark = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
        cursor = {path, static_cast<std::uint32_t>(at - mark)};
      }
    }
    project.reader = [files = texts](const std::string& path) {
      return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
    };
  }

  Texts texts;
  compiler::Project project;
  compiler::Cursor cursor;
};

}  // namespace gsg::testing
