#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "gsg/gsg.h"

namespace gsg::vm_tests {

using Bytes = std::vector<std::uint8_t>;
using Texts = std::vector<std::string>;

/// Throws with the diagnostics if the graph has errors. It may name the other files.
Bytes compile(const std::string& graph, bool optimise = true,
              const std::map<std::string, std::string>& other_files = {});

/// Makes a changed program or save pass its checksum again.
void repair_checksum(Bytes& bytes);

/// Collects a report as texts like "dropped hp".
struct Notes {
  Texts texts;
  Texts details;

  gsg_report report();
};

template <typename T>
gsg_value value_of(gsg_kind kind, const T& data) {
  return {.kind = kind, .data = &data, .size = sizeof data};
}

gsg_value string_value(const char* text);
std::string text_of(const gsg_value& value);

/// A program with one instance, whose host writes down all that it hears.
class Game {
 public:
  explicit Game(const std::string& graph, bool optimise = true) : Game(compile(graph, optimise)) {}
  explicit Game(Bytes bytecode, std::uint32_t budget = 1000, bool may_be_native = true);
  ~Game() { gsg_program_free(program_); }
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  const gsg_program* program() const { return program_; }
  const gsg_program_info& info() const { return *gsg_program_describe(program_); }
  const gsg_instance* instance() const { return &instance_; }
  std::uint32_t variable(const char* name) const { return gsg_find_variable(program_, name); }
  std::uint32_t event(const char* name) const { return gsg_find_event(program_, name); }

  gsg_status start() const { return gsg_start(&instance_, 0); }
  gsg_status tick(double dt) const { return gsg_tick(&instance_, dt); }
  gsg_status send(const char* name) const { return gsg_send(&instance_, event(name), nullptr, 0); }
  gsg_status resume(gsg_ticket wait, std::uint32_t item = GSG_NONE,
                    std::uint32_t trigger = GSG_NONE) const {
    return gsg_resume(&instance_, wait, item, trigger, nullptr, 0);
  }

  std::int32_t get_int(const char* name) const;
  std::uint64_t hash() const { return gsg_hash(&instance_); }
  Texts running() const;
  Bytes snapshot() const;
  Bytes save() const;
  gsg_status load(const Bytes& save, Notes* notes = nullptr) const;

  /// The logs, events and host calls since this was last called.
  Texts heard();

  /// Answers host calls. Without it, latent nodes wait and others are done.
  std::function<gsg_answer(gsg_call*)> on_call;
  /// That of the latest host call.
  gsg_ticket ticket = 0;

 private:
  gsg_host host(std::uint32_t budget);

  Bytes bytecode_;
  gsg_program* program_ = nullptr;
  std::vector<std::uint64_t> memory_;
  gsg_instance instance_{};
  Texts heard_;
};

}  // namespace gsg::vm_tests
