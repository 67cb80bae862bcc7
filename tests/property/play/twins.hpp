#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gsg/batch.h"
#include "tests/property/generate/dice.hpp"
#include "tests/property/generate/trial.hpp"

namespace gsg::property {

struct TwinsOptions {
  gsg_simd simd = GSG_SIMD_BEST;
  std::uint32_t count = 70;
  /// Whether the host has callbacks for states and logs, which a batch can't run as columns.
  bool listens = false;
  std::uint32_t budget = 300;
};

/// The same instances twice: in a batch, and each by itself. Every instance has its own seed and
/// its own answers from host nodes, so they go different ways.
class Twins {
 public:
  Twins(std::vector<std::uint8_t> bytecode, const TwinsOptions& options);

  /// Gives the step to both. A variable gets another value in each instance, and steps that are not
  /// ticks may go to only some of them.
  void play(const HostStep& step);
  /// Gives a variable one of the numbers in each instance.
  void set(const std::string& name, const std::vector<double>& numbers);
  /// Ticks the batch from a thread for each block.
  void tick_in_threads(double dt);
  /// Carries on in a new batch, by way of snapshots.
  void move_to_new_batch();

  /// Empty if each pair has the same hash, fault, states and values, and told the host the same.
  std::string difference() const;
  std::uint32_t count_with(gsg_instance_status status) const;
  gsg_batch_info info() const { return gsg_batch_describe(batch_.get()); }

 private:
  using Batch = std::unique_ptr<gsg_batch, void (*)(gsg_batch*)>;
  using Action = std::function<void(const gsg_instance*)>;

  Batch make_batch();
  /// Each acts on the instances that are alone; the second on their twins too.
  void for_all_alone(const Action& action);
  void for_some(int percent, Action action);
  void set(const HostStep& step);
  void send(const HostStep& step);
  const char* difference_of(std::uint32_t index) const;
  bool have_same_values(std::uint32_t index) const;

  std::vector<std::uint8_t> bytecode_;
  TwinsOptions options_;
  Dice dice_{1};
  std::unique_ptr<gsg_program, void (*)(gsg_program*)> program_{nullptr, gsg_program_free};
  /// For each instance, a hash of all that its host has heard.
  std::vector<std::uint64_t> heard_alone_;
  std::vector<std::uint64_t> heard_in_batch_;
  std::vector<std::uint64_t> memory_;
  std::vector<gsg_instance> alone_;
  Batch batch_{nullptr, gsg_batch_free};
};

}  // namespace gsg::property
