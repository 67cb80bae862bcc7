#pragma once

// What the random tests need to know of a file's text, found without the splicer's help.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "gsg/tree.hpp"

namespace gsg::testing {

struct GraphText {
  /// Absolute, so that the files that it uses are found.
  std::string file;
  std::string text;
};

/// Every graph under these folders of the repository that can be read as YAML or JSON.
std::vector<GraphText> graphs_under(const std::vector<std::string>& folders);

/// Throws if it can't be read.
compiler::Tree tree_of(const std::string& file, const std::string& text);
/// A tree on one line, for comparing.
std::string canonical(const compiler::Tree& tree);

std::string with_crlf(const std::string& text);
/// Puts a numbered comment above or beside most lines of a YAML file.
std::string with_many_comments(const std::string& file, const std::string& text);
/// Each comment by the line that it is on, counted from 0.
std::map<std::size_t, std::string> comments_in(const std::string& file, const std::string& text);

/// It follows from GSG_SEED and the graph's text, so a new graph changes the edits of no other.
std::uint32_t seed_for(const GraphText& graph);

/// The number in an environment variable, or else `usual`.
std::uint32_t setting_or(const char* name, std::uint32_t usual);

}  // namespace gsg::testing
