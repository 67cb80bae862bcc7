#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "bench/workload.hpp"
#include "cli/simulator/native_build.hpp"
#include "gsg/gsg.h"
#include "gsg/profile.h"

namespace gsg::bench {

/// Throws unless the status is GSG_OK. Timed loops leave this to the checksum.
void require(gsg_status status);

/// Declares `HostAdd` for a graph's system. Every program here has it bound to `host_add`.
inline const std::string host_add_node =
    "HostAdd: {kind: query, inputs: {X: float, Y: float}, outputs: {Result: float}}";

/// These throw at an error.
std::vector<std::uint8_t> compile_text(std::string yaml);
cli::NativeBuild built_natively(const std::vector<std::uint8_t>& bytecode);

using OwnedProgram = std::unique_ptr<gsg_program, decltype(&gsg_program_free)>;

/// What a graph needs of the game, other than `HostAdd`.
struct Host {
  std::vector<gsg_binding> bindings;
  decltype(gsg_host::on_event) on_event = nullptr;
  void* user = nullptr;
  std::vector<gsg_direct_binding> direct_bindings;
};

template <typename Function>
gsg_direct_binding direct_binding(const char* name, Function* function, const char* signature,
                                  void* user = nullptr) {
  return {name, reinterpret_cast<void (*)()>(function), user, signature};
}

/// Adds, after the interpreter, a contender whose trial is the same but whose graphs are native.
void add_native_contender(Workload& workload);

/// A graph that is compiled from YAML and loaded.
class LoadedGraph {
 public:
  explicit LoadedGraph(const std::string& yaml, Host game = {});

  const gsg_program* program() const { return program_.get(); }
  std::size_t instance_bytes() const { return gsg_program_describe(program())->instance_bytes; }
  std::uint32_t variable(const std::string& name) const;
  /// The same program, with its instructions counted.
  OwnedProgram counting_into(gsg_profile& profile) const;

 private:
  std::vector<std::uint8_t> bytecode_;
  OwnedProgram program_{nullptr, gsg_program_free};
};

/// A trial that runs instances one at a time. They lie side by side in one array. As in
/// a batch, the `user` of each is its index.
class GraphTrial : public Trial {
 public:
  GraphTrial(const std::string& yaml, std::size_t count, const Host& game = {});

  std::size_t instance_bytes() const override { return graph_.instance_bytes(); }
  std::uint64_t count_instructions() override;

 protected:
  const LoadedGraph& graph() const { return graph_; }
  const gsg_instance* instance(std::size_t index) const { return &instances_[index]; }
  void reset_all();
  void start_all();
  void tick_all(double dt) const { gsg_tick_all(instances_.data(), instances_.size(), 0, dt); }
  /// An int or float variable.
  double number(std::size_t index, const std::string& variable) const;
  bool in_state(std::size_t index, const std::string& path) const;
  /// A float output of the first instance.
  float output(std::uint32_t index) const;

 private:
  void run_on(const gsg_program* program);

  LoadedGraph graph_;
  std::size_t words_ = graph_.instance_bytes() / sizeof(std::uint64_t);
  std::vector<std::uint64_t> memory_;
  std::vector<gsg_instance> instances_;
};

}  // namespace gsg::bench
