#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gsg/world.h"
#include "tests/vm/game.hpp"

namespace gsg::world_tests {

using vm_tests::Bytes;
using vm_tests::Notes;
using vm_tests::Texts;

/// The text of each file by its path. Each is a program, unless its name has ".system." in it.
/// One that ends in ".gsgb" is compiled already.
using Files = std::map<std::string, std::string>;

/// Throws with the diagnostics if the graph has errors.
Bytes compile(const Files& files, const std::string& path);

/// A world of some files' programs, whose host writes down all that it hears.
class Stage {
 public:
  /// Each program has that capacity, and is named by its path without the extension.
  explicit Stage(const Files& files, gsg_world_options options = {}, std::uint32_t capacity = 0);
  ~Stage() { gsg_world_free(world); }
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  gsg_world_info info() const { return gsg_world_describe(world); }
  std::uint32_t count(const char* program) const;
  gsg_member member(gsg_id id) const;
  std::string problem() const { return gsg_world_get_problem(world).description; }

  gsg_id add(const char* program) const;
  /// Adds an instance and starts it, which must go well.
  gsg_id start(const char* program) const;
  gsg_status tick(double dt) const { return gsg_world_tick(world, dt); }
  gsg_status send(gsg_id id, const char* event, const std::vector<gsg_value>& fields = {}) const;
  gsg_status recover(gsg_id id) const;

  std::int32_t get_int(gsg_id id, const char* variable) const;
  gsg_status set_shared(const char* name, gsg_value value) const;
  gsg_value get_shared(const char* name) const;
  std::int32_t shared_int(const char* name) const;

  std::uint64_t hash() const { return gsg_world_hash(world); }
  Bytes snapshot() const;
  gsg_status restore(const Bytes& snapshot) const;
  Bytes save() const;
  gsg_status load(const Bytes& save);
  /// Replaces the programs of those names, or all, with the ones in `files`.
  gsg_status reload(const Files& files, const Texts& names = {});

  /// The logs and host calls, each after its instance's id, since this was last called.
  Texts heard();
  /// Likewise, what the world's own callbacks have heard.
  Texts notices();

  /// Null if it could not be made, and then `status` and `notes` say why.
  gsg_world* world = nullptr;
  gsg_status status = GSG_OK;
  /// Of the last function that takes a report.
  Notes notes;
  /// Answers host calls. Without it, latent nodes wait and others are done.
  std::function<gsg_answer(gsg_call*)> on_call;

 private:
  struct Loaded {
    std::string name;
    Bytes bytecode;
    std::unique_ptr<gsg_program, decltype(&gsg_program_free)> program{nullptr, gsg_program_free};
  };

  std::vector<gsg_world_program> load_programs(const Files& files, const Texts& names,
                                               std::uint32_t capacity);
  gsg_host host();
  void listen(gsg_world_options& options);

  std::deque<Loaded> loaded_;
  Texts heard_;
  Texts notices_;
};

}  // namespace gsg::world_tests
