#pragma once

#include <string>

namespace gsg::testing {

/// Plays a scenario three times: plainly, through a snapshot after every step and tick, and through
/// a durable save and load there. Fails the test unless all print the same records and hashes.
/// With no `graph`, the scenario names it.
void expect_interruptions_change_nothing(const std::string& scenario, const std::string& graph);

}  // namespace gsg::testing
