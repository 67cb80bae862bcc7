#pragma once

// Which of a project's files name which. Only a file that has another's name in its text is parsed,
// and only one that is connected to the question is analysed.

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ide/names/study.hpp"

namespace gsg::compiler::naming {

class Users {
 public:
  Users(Study& study, const std::vector<std::string>& files);

  /// The graphs, systems and scenarios that name the file, directly or through other kinds of file.
  /// A graph that only creates it is among them.
  std::vector<std::uint32_t> of(std::uint32_t file);

  /// The file if it is a graph, system or scenario, and otherwise the first that uses it, if any.
  std::vector<std::uint32_t> context_of(std::uint32_t file);

  /// Every graph, system and scenario in which a name that is written in `file` can mean the same.
  std::vector<std::uint32_t> connected_to(std::uint32_t file, std::string_view name);

  /// Those of our files that seemed to name one that was asked about, and have mistakes of syntax.
  const std::set<std::uint32_t>& unreadable() const { return unreadable_; }

 private:
  void note_if_unreadable(std::uint32_t file);

  Study* study_;
  std::set<std::uint32_t> unreadable_;
  /// The files that have each word, of those words that could be the name of a file.
  std::map<std::string_view, std::vector<std::uint32_t>> mentions_;
};

}  // namespace gsg::compiler::naming
