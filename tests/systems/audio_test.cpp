// These measure what the engine example renders.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "examples/engine/binding.hpp"
#include "examples/engine/event_pool.hpp"
#include "examples/engine/mixer/clips.hpp"
#include "tests/harness/workspace.hpp"
#include "tests/systems/programs.hpp"

namespace gsg::testing {
namespace {

using audio::Samples;

constexpr Variable<float> rpm("rpm");
constexpr Variable<bool> indoors("indoors");
constexpr const char* engine_graph = "examples/engine/engine.yaml";

/// The amplitude of one frequency, under a window that keeps its neighbours out.
double level_at(const Samples& samples, double hertz) {
  const auto size = static_cast<double>(samples.size());
  std::complex<double> sum;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const double turn = 2 * std::numbers::pi * static_cast<double>(index);
    sum += std::polar(1 - std::cos(turn / size), turn * hertz / audio::sample_rate) *
           static_cast<double>(samples[index]);
  }
  return 2 * std::abs(sum) / size;
}

int strongest_hertz(const Samples& samples) {
  int strongest = 0;
  double best = 0;
  for (int hertz = 20; hertz <= 500; hertz += 10) {
    if (const double level = level_at(samples, hertz); level > best) {
      best = level;
      strongest = hertz;
    }
  }
  return strongest;
}

bool is_silent(const Samples& samples) {
  return std::ranges::all_of(samples, [](float sample) { return sample == 0; });
}

audio::Clips clips_with_click() {
  static const audio::Clips synthesised = audio::synthesise_clips();
  audio::Clips clips = synthesised;
  clips["click"] = {1};
  return clips;
}

Host host_for(audio::Mixer& mixer) {
  Host host;
  audio::bind_mixer(host, mixer);
  return host;
}

/// A pool of one instance, which has been acquired.
struct Studio {
  explicit Studio(const std::filesystem::path& graph)
      : pool(load_graph(graph, host_for(mixer)), mixer, 1), event(*pool.acquire()) {}

  Samples record(double seconds) {
    Samples recording;
    for (long block = 0; block < std::lround(seconds * 100); ++block) {
      pool.update(0.01).check();
      mixer.render(audio::sample_rate / 100, recording);
    }
    return recording;
  }

  void reach_the_loop(float revolutions) {
    pool.set(event, rpm, revolutions).check();
    pool.fire(event).check();
    record(1.1);
  }

  audio::Mixer mixer{clips_with_click()};
  audio::EventPool pool;
  audio::Event event;
};

/// Which of the engine's clips are in it, at 4500 rpm.
std::string clips_heard(const Samples& samples) {
  return std::string(level_at(samples, audio::starter_hertz) > 0.005 ? "start" : "") +
         (level_at(samples, 300) > 0.05 ? "loop" : "") +
         (level_at(samples, audio::belt_hertz) > 0.005 ? "stop" : "");
}

TEST(Engine, SoundsEachPhaseOnlyInItsOwnTime) {
  Studio studio(in_repository(engine_graph));
  studio.pool.set(studio.event, rpm, 4500.0F).check();
  EXPECT_TRUE(is_silent(studio.record(0.1)));
  studio.pool.fire(studio.event).check();
  for (const char* clip : {"start", "start", "loop", "loop", "loop"}) {
    EXPECT_EQ(clips_heard(studio.record(0.5)), clip);
  }
  studio.pool.finish(studio.event).check();
  for (const char* clip : {"stop", "stop"}) {
    EXPECT_EQ(clips_heard(studio.record(0.5)), clip);
  }
  EXPECT_TRUE(is_silent(studio.record(0.1)));
  EXPECT_FALSE(studio.pool.is_playing(studio.event));
  EXPECT_EQ(studio.mixer.unit_count(), 0U);
}

TEST(Engine, PitchFollowsRpm) {
  Studio studio(in_repository(engine_graph));
  studio.reach_the_loop(900);
  for (const int revolutions : {900, 3000, 6000, 1500}) {
    studio.pool.set(studio.event, rpm, static_cast<float>(revolutions)).check();
    EXPECT_EQ(strongest_hertz(studio.record(0.2)), revolutions / 15);
  }
}

TEST(Engine, LosesItsHighsIndoors) {
  Studio studio(in_repository(engine_graph));
  studio.reach_the_loop(1500);
  const Samples outside = studio.record(0.2);
  studio.pool.set(studio.event, indoors, true).check();
  studio.record(0.2);
  const Samples inside = studio.record(0.2);
  EXPECT_GT(level_at(inside, 100), 0.5 * level_at(outside, 100));
  EXPECT_GT(level_at(outside, 4000), 0.001);
  EXPECT_LT(level_at(inside, 4000), 0.02 * level_at(outside, 4000));
}

TEST(Engine, KeepsItsPlaceInTheClipWhenVariablesChange) {
  Studio steady(in_repository(engine_graph));
  Studio changed(in_repository(engine_graph));
  steady.reach_the_loop(1500);
  changed.reach_the_loop(1500);
  steady.record(0.06);
  // On average these play as fast as 1500 rpm does.
  changed.pool.set(changed.event, indoors, true).check();
  for (const float revolutions : {750.0F, 1875.0F, 1875.0F}) {
    changed.pool.set(changed.event, rpm, revolutions).check();
    changed.record(0.02);
  }
  changed.pool.set(changed.event, indoors, false).check();
  changed.pool.set(changed.event, rpm, 1500.0F).check();
  steady.record(0.2);
  changed.record(0.2);
  const Samples expected = steady.record(0.02);
  const Samples heard = changed.record(0.02);
  for (std::size_t index = 0; index < heard.size(); ++index) {
    ASSERT_NEAR(heard[index], expected[index], 1e-4) << index;
  }
}

TEST(Engine, CarriesNothingOverInAPooledInstance) {
  Studio fresh(in_repository(engine_graph));
  Studio used(in_repository(engine_graph));
  used.pool.set(used.event, indoors, true).check();
  used.reach_the_loop(6000);
  EXPECT_FALSE(used.pool.acquire());
  used.pool.release(used.event).check();
  EXPECT_TRUE(is_silent(used.record(0.05)));

  const audio::Event again = *used.pool.acquire();
  EXPECT_EQ(used.pool.set(used.event, rpm, 6000.0F).code(), GSG_ERROR_INDEX);
  used.pool.fire(again).check();
  fresh.pool.fire(fresh.event).check();
  EXPECT_TRUE(used.record(1.2) == fresh.record(1.2));
}

TEST(Backfire, PicksAmongItsClipsAndReleasesItselfAfterItsEcho) {
  Studio studio(in_repository("examples/engine/backfire.yaml"));
  std::set<Samples> bangs;
  for (int use = 0; use < 10; ++use) {
    studio.pool.fire_and_forget(studio.event).check();
    bangs.insert(studio.record(0.5));
    EXPECT_FALSE(is_silent(studio.record(0.3)));
    ASSERT_FALSE(studio.pool.acquire());
    studio.record(0.8);
    const std::optional<audio::Event> next = studio.pool.acquire();
    ASSERT_TRUE(next);
    studio.event = *next;
  }
  EXPECT_EQ(bangs.size(), 3U);
}

/// What becomes of a click, a tenth of a second in, when it goes through that node.
Samples response_of(const std::string& node, double seconds) {
  const Workspace workspace;
  write_text("click.yaml",
             "system: audio\nnodes:\n  click: {type: Sound, Clip: 'click', Delay: 0.1}\n"
             "  effect: {Route: click, type: " +
                 node + "}\n  out: {type: AudioOutput, Route: effect}\n");
  Studio studio("click.yaml");
  studio.pool.fire(studio.event).check();
  return studio.record(seconds);
}

TEST(Filters, HaveTheirGainsBelowAtAndAboveTheCutoff) {
  const std::vector<std::pair<std::string, std::vector<double>>> filters{
      {"LowPass", {1, 0.707, 0}},
      {"HighPass", {0, 0.707, 1}},
      {"BandPass", {0, 1, 0}},
      {"Notch", {1, 0, 1}},
      {"PeakingEQ, Gain: 12", {1, 3.98, 1}},
      {"LowShelf, Gain: 12", {3.98, 2, 1}},
      {"HighShelf, Gain: -12", {1, 0.5, 0.25}}};
  for (const auto& [filter, gains] : filters) {
    const Samples response = response_of(filter + ", Cutoff: 1000", 0.2);
    const double unfiltered = 4.0 / static_cast<double>(response.size());
    EXPECT_NEAR(level_at(response, 20) / unfiltered, gains[0], 0.05) << filter;
    EXPECT_NEAR(level_at(response, 1000) / unfiltered, gains[1], 0.05) << filter;
    EXPECT_NEAR(level_at(response, 11500) / unfiltered, gains[2], 0.05) << filter;
  }
}

TEST(Effects, EchoRepeatsAndReverbDiesAway) {
  Samples echo = response_of("Echo, Delay: 0.1, Feedback: 0.5, Mix: 0.25", 0.35);
  std::erase(echo, 0);
  EXPECT_EQ(echo, Samples({0.75, 0.25, 0.125}));

  const Samples room = response_of("Reverb, Decay: 0.4, Damping: 0, Mix: 1", 0.6);
  const float early = *std::max_element(room.begin(), room.end());
  const float late = *std::max_element(room.end() - audio::sample_rate / 20, room.end());
  EXPECT_GT(late, early / 5000);
  EXPECT_LT(late, early / 500);
}

}  // namespace
}  // namespace gsg::testing
