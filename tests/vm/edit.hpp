#pragma once

#include <regex>
#include <string>

#include "tests/vm/game.hpp"

namespace gsg::vm_tests {

/// Starts one graph, ticks it for a second, and carries it into another.
struct Edit {
  Game older;
  Game newer;
  Notes notes;
  gsg_status loaded;
  gsg_status compatible;

  Edit(const std::string& before, const std::string& after) : older(before), newer(after) {
    older.start();
    older.tick(1);
    loaded = newer.load(older.save(), &notes);
    compatible = gsg_check_compatible(older.program(), newer.program(), nullptr);
  }

  Texts after_ticking(double seconds) {
    newer.tick(seconds);
    return newer.heard();
  }

  /// The name that the first refusal gives for `was`, as it is to be written.
  std::string advised_name() const {
    std::smatch found;
    std::regex_search(notes.details.front(), found, std::regex("`was: ([^`]+)`"));
    return found[1];
  }

  std::string advised_removal() const {
    std::smatch found;
    std::regex_search(notes.details.front(), found, std::regex("`removed: .([^`]+).`"));
    return found[1];
  }
};

}  // namespace gsg::vm_tests
