#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <string>

#include "tests/property/generate/trial.hpp"

namespace gsg::property {

/// What a property makes of one trial.
struct Verdict {
  /// Empty if the property holds.
  std::string failure;
  /// The graph compiled, and did enough for the property to have been put to the test.
  bool exercised = true;
};

inline constexpr int usual_trials = 100;

/// Tests a property on seeded trials, and shrinks the first that fails. The test also fails unless
/// over `least_percent` of the trials exercised the property. GSG_TRIALS and GSG_SEED ask for a
/// longer or a different run.
void for_all_trials(Family family, const std::function<Verdict(const Trial&)>& property,
                    int trials = usual_trials, int least_percent = 50);

inline std::string family_name(const testing::TestParamInfo<Family>& family) {
  return std::array{"Flow", "Dataflow", "StateMachine"}.at(family.index);
}

}  // namespace gsg::property
