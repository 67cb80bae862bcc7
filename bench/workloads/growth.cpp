// Work whose cost must be linear in the size of a graph. Each is done on a graph of N things and on
// one of ten times as many, and a target compares the times for each thing.

#include <fmt/format.h>

#include <string_view>

#include "bench/graph_trial.hpp"
#include "gsg/world.h"

namespace gsg::bench {
namespace growth {
namespace {

constexpr int small_count = 200;
constexpr int big_count = 10 * small_count;

enum class Version : std::uint8_t { First, Edited };

/// Gives the YAML of a graph with that many things.
using Text = std::string (*)(int count, Version version);

/// A line for each thing, in which {0} is its number and {1} is that of the next, round a ring.
std::string lines(int count, std::string_view line) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += fmt::format(fmt::runtime(line), i, (i + 1) % count);
  }
  return text;
}

/// Every graph here counts in `n`, and most are edited by adding a variable.
std::string head(std::string_view system, Version version) {
  return fmt::format("system: {}\nvariables:\n  n: 0\n{}", system,
                     version == Version::Edited ? "  added: 0\n" : "");
}

std::string patterns(int count, Version version) {
  return head("state_machine", version) + "events:\n" + lines(count, "  hit.by{0}: {{}}\n") +
         "states:\n" +
         lines(count,
               "  s{0}: {{transitions: [{{to: s{1}, event: hit.by{0}, do: n += 1}}, "
               "{{to: s0, event: hit}}, {{to: s{0}, event: '*'}}]}}\n");
}

constexpr std::string_view layer_line =
    "      l{0}: {{states: {{a: {{transitions: [{{to: b, when: true}}]}}, b: {{tick: n += "
    "1}}}}}}\n";

std::string layers(int count, Version version) {
  return head("state_machine", version) + "layers:\n" + lines(count, layer_line);
}

std::string regions(int count, Version version) {
  return head("state_machine", version) + "states:\n  all:\n    layers:\n" +
         lines(count, layer_line);
}

/// The later a wait begins, the sooner it ends.
std::string waits(int count, Version version) {
  return head("flow", version) + "nodes:\n" +
         lines(count,
               "  w{0}: {{type: OnStart, Output: [{{type: Wait, Duration: 2 - {0} / 4000.0}}, "
               "n += 1]}}\n");
}

std::string buffers(int count, Version version) {
  return head("state_machine", version) + "events:\n" + lines(count, "  e{0}: {{buffer: 0.2}}\n") +
         "states:\n" + lines(count, "  s{0}: {{transitions: [{{to: s{1}, event: e{0}}}]}}\n");
}

std::string keys(int count, Version version) {
  return head("flow", version) + lines(count, "  k{0}: {{type: key<items>, default: r{0}}}\n") +
         "tables: {items: {price: int}}\ndata:\n  items:\n" +
         (version == Version::Edited ? "    added_row: {price: 0}\n" : "") +
         lines(count, "    r{0}: {{price: {0}}}\n") + "nodes: {}\n";
}

/// The edit renames every shared variable.
std::string shared(int count, Version version) {
  return "system:\n  extends: flow\n  shared:\n" +
         lines(count, version == Version::Edited ? "    new{0}: {{type: int, was: old{0}}}\n"
                                                 : "    old{0}: 1\n") +
         "nodes: {}\n";
}

std::string many_events(int count, Version version) {
  return head("flow", version) + "events:\n" + lines(count, "  hit.by{0}: {{}}\n") + "nodes: {}\n";
}

/// Fills a list of strings, goes through it, and empties it from its end.
std::string strings(int count, Version version) {
  return head("flow", version) + fmt::format(R"yaml(
  names: {{type: list<string>, capacity: {0}}}
nodes:
  start:
    type: OnStart
    Output:
      - {{type: For, id: add, To: {0}, Body: "names = append(names, 'name ' + string(add.Index))"}}
      - {{type: ForEach, id: each, List: names, Body: "n += int(length(each.Item) > 5)"}}
      - {{type: For, To: {0}, Body: "names = remove_at(names, length(names) - 1)"}}
      - n -= length(names)
)yaml",
                                             count);
}

/// So that the small graph and the big one are timed over as many things.
int repeats_for(int count) {
  return big_count / count;
}

class Compiling : public Trial {
 public:
  Compiling(Text text, int count) : yaml_(text(count, Version::First)), count_(count) {}

  void prepare() override { bytecode_.clear(); }

  void run() override {
    for (int repeat = 0; repeat < repeats_for(count_); ++repeat) {
      bytecode_ = compile_text(yaml_);
    }
  }

  /// Each event in turn takes the machine one state further.
  double checksum() override {
    gsg_program* loaded = nullptr;
    require(gsg_program_load(bytecode_.data(), bytecode_.size(), nullptr, nullptr, &loaded));
    const OwnedProgram program(loaded, gsg_program_free);
    const std::size_t bytes = gsg_program_describe(loaded)->instance_bytes;
    std::vector<std::uint64_t> memory(bytes / sizeof(std::uint64_t));
    gsg_instance instance{};
    require(gsg_init(&instance, loaded, memory.data(), bytes, 0));
    require(gsg_start(&instance, 0));
    for (int event = 0; event < count_; ++event) {
      require(gsg_send(&instance, event, nullptr, 0));
    }
    std::int32_t moves = 0;
    require(gsg_get_int(&instance, gsg_find_variable(loaded, "n"), &moves));
    return moves * repeats_for(count_);
  }

 private:
  std::string yaml_;
  int count_;
  std::vector<std::uint8_t> bytecode_;
};

class Starting : public GraphTrial {
 public:
  Starting(Text text, int count)
      : GraphTrial(text(count, Version::First), repeats_for(count)), repeats_(repeats_for(count)) {}

  void prepare() override { reset_all(); }
  void run() override { start_all(); }
  double checksum() override { return number(0, "n") * repeats_; }

 private:
  int repeats_;
};

class FindingEvents : public Trial {
 public:
  FindingEvents(Text text, int count) : graph_(text(count, Version::First)), count_(count) {}

  void prepare() override { found_ = 0; }

  void run() override {
    const gsg_event_info* events = gsg_program_describe(graph_.program())->events;
    for (int i = 0; i < big_count; ++i) {
      const std::uint32_t event = i % count_;
      const char* name = events[event].name;
      found_ += gsg_find_event(graph_.program(), name) == event &&
                gsg_match_event(graph_.program(), name) == event;
    }
  }

  double checksum() override { return found_; }

 private:
  LoadedGraph graph_;
  int count_;
  int found_ = 0;
};

/// One instance, which has been started and has had a tick.
class Running : public GraphTrial {
 public:
  explicit Running(const std::string& yaml) : GraphTrial(yaml, 1) {
    start_all();
    require(gsg_tick(instance(0), 0.1));
  }

  void prepare() override { reset_all(); }
  void run() override {}

  /// Every layer, region or wait counts once in a long tick.
  double checksum() override {
    const double before = number(0, "n");
    require(gsg_tick(instance(0), 3));
    return number(0, "n") - before;
  }

  void save(std::vector<std::uint8_t>& bytes) const {
    std::size_t size = 0;
    gsg_save(instance(0), nullptr, 0, &size);
    bytes.resize(size);
    require(gsg_save(instance(0), bytes.data(), size, &size));
  }

  void load(const std::vector<std::uint8_t>& bytes) const {
    require(gsg_load_save(instance(0), bytes.data(), bytes.size(), nullptr));
  }
};

/// Saves an instance, and loads that into one of the same graph or of an edited one.
class SavingAndLoading : public Trial {
 public:
  SavingAndLoading(Text text, int count, Version version)
      : saver_(text(count, Version::First)), loader_(text(count, version)), count_(count) {}

  void prepare() override { loader_.prepare(); }

  void run() override {
    for (int repeat = 0; repeat < repeats_for(count_); ++repeat) {
      saver_.save(bytes_);
      loader_.load(bytes_);
    }
  }

  double checksum() override { return loader_.checksum() * repeats_for(count_); }

 private:
  Running saver_;
  Running loader_;
  int count_;
  std::vector<std::uint8_t> bytes_;
};

/// What `gsgc compat` does with a graph and its edit.
class Comparing : public Trial {
 public:
  Comparing(Text text, int count)
      : older_(text(count, Version::First)), newer_(text(count, Version::Edited)), count_(count) {}

  void prepare() override { compatible_things_ = 0; }

  void run() override {
    for (int repeat = 0; repeat < repeats_for(count_); ++repeat) {
      compatible_things_ += are_compatible() ? count_ : 0;
    }
  }

  double checksum() override { return compatible_things_; }

 protected:
  virtual bool are_compatible() const {
    return gsg_check_compatible(older_.program(), newer_.program(), nullptr) == GSG_OK;
  }

  const LoadedGraph& older() const { return older_; }
  const LoadedGraph& newer() const { return newer_; }

 private:
  LoadedGraph older_;
  LoadedGraph newer_;
  int count_;
  int compatible_things_ = 0;
};

/// The same for two worlds, and then a save of the older is loaded into the newer.
class ComparingWorlds : public Comparing {
 public:
  ComparingWorlds(Text text, int count) : Comparing(text, count) {
    std::size_t size = 0;
    gsg_world_save(older_world_.get(), nullptr, 0, &size);
    bytes_.resize(size);
    require(gsg_world_save(older_world_.get(), bytes_.data(), size, &size));
  }

 private:
  using OwnedWorld = std::unique_ptr<gsg_world, decltype(&gsg_world_free)>;

  static OwnedWorld world_of(const LoadedGraph& graph) {
    const gsg_world_program program{"workload", graph.program(), 1};
    const gsg_world_options options{.programs = &program, .program_count = 1};
    gsg_world* made = nullptr;
    require(gsg_world_create(&options, nullptr, &made));
    return {made, gsg_world_free};
  }

  bool are_compatible() const override {
    return gsg_world_check_compatible(older_world_.get(), newer_world_.get(), nullptr) == GSG_OK &&
           gsg_world_load(newer_world_.get(), bytes_.data(), bytes_.size(), nullptr) == GSG_OK;
  }

  OwnedWorld older_world_ = world_of(older());
  OwnedWorld newer_world_ = world_of(newer());
  std::vector<std::uint8_t> bytes_;
};

template <typename T, typename... More>
void add_both_sizes(std::vector<Workload>& workloads, const std::string& name,
                    const std::string& unit, Text text, const More&... more) {
  for (const int count : {small_count, big_count}) {
    workloads.push_back({"grow_" + name + (count == big_count ? "_big" : ""),
                         unit,
                         big_count,
                         big_count,
                         {contender<T>(vm_name, text, count, more...)}});
  }
}

}  // namespace
}  // namespace growth

std::vector<Workload> growth_workloads() {
  using namespace growth;
  std::vector<Workload> all;
  add_both_sizes<Compiling>(all, "patterns", "state", patterns);
  for (const Version version : {Version::First, Version::Edited}) {
    const std::string ending = version == Version::Edited ? "_edited" : "";
    add_both_sizes<SavingAndLoading>(all, "regions" + ending, "region", regions, version);
    add_both_sizes<SavingAndLoading>(all, "layers" + ending, "layer", layers, version);
    add_both_sizes<SavingAndLoading>(all, "waits" + ending, "wait", waits, version);
  }
  add_both_sizes<Comparing>(all, "buffers", "event", buffers);
  add_both_sizes<Comparing>(all, "keys", "variable", keys);
  add_both_sizes<ComparingWorlds>(all, "shared", "variable", shared);
  add_both_sizes<Starting>(all, "strings", "string", strings);
  add_both_sizes<FindingEvents>(all, "names", "event", many_events);
  return all;
}

}  // namespace gsg::bench
