#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "gsg/compiler.hpp"
#include "gsg/gsg.h"
#include "tests/harness/natively.hpp"
#include "tests/property/play/player.hpp"

namespace gsg::property {

compiler::FileReader reader_of(const Trial& trial);

/// A trial's graph, compiled and loaded. Its host nodes and listeners call the ScriptedHost that
/// an instance's `user` points to.
class TrialProgram {
 public:
  TrialProgram(const Trial& trial, bool optimise, const std::string& file = trial_file,
               bool is_native = natively::is_asked_for());

  /// The graph has no error. It can still fail to load, if the compiler is at fault.
  bool compiled() const { return compilation_.succeeded; }
  /// Null if it did not compile or load.
  const gsg_program* get() const { return program_.get(); }
  const std::string& errors() const { return errors_; }

 private:
  compiler::Compilation compilation_;
  std::string errors_;
  std::unique_ptr<gsg_program, void (*)(gsg_program*)> program_{nullptr, gsg_program_free};
};

Observation observe_instance(const gsg_instance* instance);
/// Ends the wait of the latent node that an instance's ScriptedHost knows by that name.
gsg_status resume_node(const gsg_instance* instance, const std::string& node,
                       const HostReply& reply);

class VmPlayer : public Player {
 public:
  VmPlayer(const TrialProgram& program, std::uint64_t seed);

  Observation observe() const override;
  const gsg_instance* instance() const { return &instance_; }

  /// Each carries the game on in a new instance, which had another seed.
  void move_by_snapshot();
  void move_by_save(const TrialProgram& destination);

 private:
  void perform(const HostStep& step) override;
  void resume(const std::string& node, const HostReply& reply) override;
  void make_instance(const gsg_program* program, std::uint64_t seed);
  void expect_ok(gsg_status status, const char* call);
  void check_waits();

  std::vector<std::uint64_t> memory_;
  gsg_instance instance_{};
};

}  // namespace gsg::property
