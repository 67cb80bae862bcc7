// The only file that includes RapidCheck, whose templates are slow to compile.

#include "tests/property/for_all.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdint>
#include <cstdlib>
#include <ostream>
#include <sstream>
#include <string>

#include "tests/property/generate/dice.hpp"

namespace gsg::property {
namespace {

struct ShrinkingTrial {
  Trial trial;
  /// Shrinking goes on from the last place that worked, rather than trying the others again first.
  std::size_t place = 0;
};

std::ostream& operator<<(std::ostream& out, const ShrinkingTrial& shrinking) {
  return out << to_text(shrinking.trial);
}

rc::Seq<ShrinkingTrial> simpler_trials(const ShrinkingTrial& from) {
  const std::size_t count = simplification_count(from.trial);
  return rc::seq::map(rc::seq::range<std::size_t>(0, count), [from, count](std::size_t offset) {
    const std::size_t place = (from.place + offset) % count;
    return ShrinkingTrial{simplified(from.trial, place), place};
  });
}

rc::Gen<ShrinkingTrial> trials_of(Family family) {
  return [family](rc::Random random, int /*size*/) {
    return rc::shrinkable::shrinkRecur(ShrinkingTrial{generate_trial(family, random.next())},
                                       &simpler_trials);
  };
}

int setting(const char* name, int usual) {
  const char* asked = std::getenv(name);
  return asked != nullptr ? std::stoi(asked) : usual;
}

}  // namespace

void for_all_trials(Family family, const std::function<Verdict(const Trial&)>& property, int trials,
                    int least_percent) {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  Dice dice(setting("GSG_SEED", 0));
  dice.mix(test.name());
  rc::detail::TestParams parameters;
  parameters.seed = dice.roll();
  parameters.maxSuccess = setting("GSG_TRIALS", trials);

  int exercised = 0;
  const auto check = [&] {
    const Verdict verdict = property((*trials_of(family)).trial);
    exercised += verdict.exercised ? 1 : 0;
    if (!verdict.failure.empty()) {
      RC_FAIL(verdict.failure);
    }
  };
  const auto result = rc::detail::checkTestable(check, rc::detail::TestMetadata(), parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  ASSERT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
  testing::Test::RecordProperty("exercised", exercised);
  EXPECT_GT(exercised, parameters.maxSuccess * least_percent / 100)
      << "Too few graphs compile and do something.";
}

}  // namespace gsg::property
