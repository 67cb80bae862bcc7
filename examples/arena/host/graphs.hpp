#pragma once

#include <filesystem>
#include <gsg/world.hpp>
#include <map>
#include <optional>
#include <string>
#include <utility>

namespace arena {

/// The game's source files, which are compiled as it runs.
class Graphs {
 public:
  explicit Graphs(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Compiles game.yaml, which comes first, and all that it creates.
  gsg::Result<gsg::WorldPrograms> compile(const gsg::Host& host);
  /// Whether any file differs from what the last compilation read, even if that failed.
  bool have_changed() const;

 private:
  std::filesystem::path folder_;
  /// A file that was missing has no contents.
  std::map<std::string, std::optional<std::string>> contents_;
};

}  // namespace arena
