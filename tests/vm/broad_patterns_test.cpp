// A pattern that matches many events in many transitions is compiled in another way than a list of
// the same events, and must mean the same.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace broad_patterns {
namespace {

enum class Spelling : std::uint8_t { Patterns, Lists };

/// Two families with a family within one, and events that are in none.
Texts event_names() {
  Texts names;
  for (const char* family : {"hit.", "hit.hard.", "key.", "lone"}) {
    for (int member = 0; member < 20; ++member) {
      names.push_back(fmt::format("{}e{}", family, member));
    }
  }
  return names;
}

class MachineWriter {
 public:
  MachineWriter(unsigned seed, Spelling spelling) : random_(seed), spelling_(spelling) {}

  std::string write() {
    std::string text = "system: state_machine\nvariables: {n: 0}\nevents:\n";
    for (const std::string& name : names_) {
      text += fmt::format("  {}: {{{}}}\n", name, below(8) == 0 ? "buffer: 0.25" : "");
    }
    text += "layers:\n";
    for (const std::size_t layers = 1 + below(3); layer_ < layers; ++layer_) {
      text += fmt::format("  l{}:\n    tick: n += 1\n    any: [{}]\n    states:\n", layer_,
                          transition(", to: s0"));
      for (std::size_t state = 0; state < state_count; ++state) {
        text += fmt::format("      s{}:\n        transitions:\n", state);
        for (int i = 0; i < 5; ++i) {
          text += fmt::format("          - {}\n", transition(outcome()));
        }
        text += below(6) == 0 ? fmt::format("        defer: {}\n", any_name()) : "";
      }
    }
    return text;
  }

 private:
  static constexpr std::size_t state_count = 30;

  std::size_t below(std::size_t limit) { return random_() % limit; }
  const std::string& any_name() { return names_[below(names_.size())]; }

  std::string pattern() {
    const Texts patterns{"*", "hit", "hit.hard", "key", any_name(), any_name()};
    // Without "*", some events are outside every broad pattern.
    const std::string& chosen = patterns[has_star_ ? below(6) : 1 + below(5)];
    if (spelling_ == Spelling::Patterns) {
      return "'" + chosen + "'";
    }
    Texts matched = names_;
    std::erase_if(matched, [&](const std::string& name) {
      return chosen != "*" && name != chosen && !name.starts_with(chosen + ".");
    });
    return fmt::to_string(fmt::join(matched, ", "));
  }

  std::string outcome() {
    const std::size_t kind = below(6);
    if (kind < 2) {
      return kind == 0 ? "" : ", consume: true";
    }
    return fmt::format(", to: s{}", below(state_count));
  }

  std::string transition(const std::string& outcome) {
    std::string events = pattern();
    events += below(4) == 0 ? ", " + pattern() : "";
    const std::size_t divisor = 1 + below(3);
    const std::size_t priority = outcome.empty() ? 0 : below(2);
    return fmt::format(
        "{{event: [{}], when: n % {} == 0, priority: {}, do: [n += 1, {{type: Log, Message: "
        "t{}}}]{}}}",
        events, divisor, priority, ++transitions_, outcome);
  }

  std::mt19937 random_;
  Spelling spelling_;
  bool has_star_ = below(2) == 0;
  Texts names_ = event_names();
  std::size_t layer_ = 0;
  int transitions_ = 0;
};

TEST(BroadPatterns, MeanWhatListsOfTheirEventsDo) {
  const Texts names = event_names();
  for (unsigned seed = 0; seed < 4; ++seed) {
    Game broad(MachineWriter(seed, Spelling::Patterns).write());
    // This one is only the reference, and is too large to build as native code in good time.
    Game listed(compile(MachineWriter(seed, Spelling::Lists).write(), false), 1000, false);
    ASSERT_EQ(broad.start(), listed.start());
    std::mt19937 random(seed);
    std::size_t fired = 0;
    for (int step = 0; step < 2000; ++step) {
      const char* name = names[random() % names.size()].c_str();
      ASSERT_EQ(broad.send(name), listed.send(name));
      if (random() % 3 == 0) {
        ASSERT_EQ(broad.tick(0.1), listed.tick(0.1));
      }
      const Texts heard = broad.heard();
      ASSERT_EQ(heard, listed.heard()) << "seed " << seed << ", step " << step;
      fired += heard.size();
    }
    EXPECT_GT(fired, 100U) << "seed " << seed;
  }
}

std::size_t bytecode_size(int count) {
  std::string events;
  std::string states;
  for (int i = 0; i < count; ++i) {
    events += fmt::format("  hit.e{}: {{}}\n", i);
    states += fmt::format(
        "  s{0}: {{transitions: [{{to: s{1}, event: hit.e{0}}}, {{to: s0, event: hit}}, "
        "{{to: s{0}, event: '*'}}]}}\n",
        i, (i + 1) % count);
  }
  return compile("system: state_machine\nevents:\n" + events + "states:\n" + states).size();
}

TEST(BroadPatterns, MakeBytecodeThatGrowsInStepWithTheGraph) {
  EXPECT_LT(bytecode_size(400), 11 * bytecode_size(40));
}

}  // namespace
}  // namespace broad_patterns
}  // namespace gsg::vm_tests
