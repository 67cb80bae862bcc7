#pragma once

// A trial is a random graph and what a game does with it. Nothing here needs RapidCheck.

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tests/property/generate/value.hpp"
#include "tests/property/generate/yaml.hpp"

namespace gsg::property {

/// One call that the game makes. A step that names something which the graph lacks does nothing,
/// except that Start then starts the first graph.
struct HostStep {
  /// The last three are only for a world.
  enum class Kind {
    Start,
    Stop,
    Tick,
    Set,
    Send,
    Resume,
    Evaluate,
    MarkDirty,
    Add,
    Broadcast,
    Recover
  };

  Kind kind = Kind::Tick;
  /// The variable, event, node or graph.
  std::string name;
  /// The seconds of a tick, or which waiting node to resume.
  double number = 0;
  /// A variable's value, or an event's field if it has one.
  Value value;
  /// In a world, which instance it is for, counting round from the oldest; or which program to add.
  int target = 0;
};

/// Another value for a constant, or another default for a variable.
struct Override {
  /// `constants` or `variables`.
  std::string section;
  std::string name;
  std::string type;
  Yaml value;
};

/// A file that extends one of a trial's graphs, or an earlier variant of it, and takes its name.
struct Variant {
  std::string file;
  std::vector<Override> overrides;
};

struct Trial {
  Yaml graph = Yaml::mapping();
  /// The graphs that it uses, or the other programs of a world, by their files' names.
  Yaml used_files = Yaml::mapping();
  std::vector<Variant> variants;
  std::vector<HostStep> steps;
  /// For the instance's generator and the host nodes' answers.
  std::uint64_t seed = 0;
};

enum class Family {
  Flow,
  Dataflow,
  /// No Previous or Random, so the outputs depend on the present alone.
  MemorylessDataflow,
  StateMachine,
  /// Programs of any topology that share variables, and create, tell and wait for one another.
  World,
  /// Programs of any topology that are put in a world, and need none.
  SilentWorld,
};

/// The same arguments give the same trial. Most trials compile, though not all.
Trial generate_trial(Family family, std::uint64_t seed);

/// The number of places at which `simplified` can cut a trial down.
std::size_t simplification_count(const Trial& trial);
/// The trial with one step or one part of its graph removed or made simpler. It may not compile.
Trial simplified(Trial trial, std::size_t place);

inline constexpr const char* trial_file = "trial.yaml";

/// The same graphs with no `extends`: each variant's values are written where they are declared.
Trial without_variants(Trial trial);

/// The text of each file, by its name.
std::map<std::string, std::string> files_of(const Trial& trial);

/// The graph as YAML, and the steps in the words of a scenario.
std::string to_text(const Trial& trial);
std::string to_text(const HostStep& step);

}  // namespace gsg::property
