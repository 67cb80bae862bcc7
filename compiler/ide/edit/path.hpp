#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace gsg::compiler::ide {

/// The keys and indexes that lead from the top of a file's tree to one thing in it.
using PathStep = std::variant<std::string, std::size_t>;
using Path = std::vector<PathStep>;

inline Path operator/(Path path, PathStep step) {
  path.push_back(std::move(step));
  return path;
}

/// The key at that position of the path; empty for an index, and past the end.
inline std::string_view key_at(const Path& path, std::size_t position) {
  const auto* key = position < path.size() ? std::get_if<std::string>(&path[position]) : nullptr;
  return key != nullptr ? std::string_view(*key) : std::string_view();
}

}  // namespace gsg::compiler::ide
