#pragma once

// Plays the test plans of Yarn Spinner's suite, whose README describes them, as a game would.

#include <string>
#include <vector>

namespace gsg::testing {

/// The system with the functions that the suite's scripts take for granted.
extern const char* const yarn_suite_system;

/// Plays a plan, and gives the first thing that went wrong, or "". At every line, command and menu
/// it saves, and goes on in a new instance of the next of the graphs, in turn.
std::string play_yarn_plan(const std::string& plan, const std::vector<std::string>& graphs,
                           const std::string& system);

}  // namespace gsg::testing
