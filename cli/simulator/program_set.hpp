#pragma once

// A graph together with all that it creates, under the names by which a world knows them.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/simulator/program.hpp"
#include "gsg/world.h"

namespace gsg::cli {

struct NamedProgram {
  /// The path from the first graph's folder, without its extension. A reload keeps the name, though
  /// the program may then come from another file.
  std::string name;
  SharedProgram program;
};

/// A graph that needs no world is a set of one. A program keeps its index through reloads.
struct ProgramSet {
  std::vector<NamedProgram> all;

  const SharedProgram& first() const { return all.front().program; }
  /// Whether any of them uses what only a world has, or has shared variables.
  bool needs_world() const;
  /// The shared variables of them all, each once.
  std::vector<gsg_port> shared() const;
  /// What a scenario can set through an instance: its variables, and then the shared ones.
  std::vector<gsg_port> settable(const Program& program) const;

  std::optional<std::uint32_t> find_name(std::string_view name) const;
  std::optional<std::uint32_t> find_file(const std::string& path) const;
  /// Those that a scenario means by `wolf`, or by `enemies/wolf`.
  std::vector<std::uint32_t> with_stem(std::string_view stem) const;
  /// What people call a program: its stem, or its whole name if another has that stem too.
  std::string short_name(std::uint32_t index) const;
  std::vector<std::string> short_names() const;
};

/// The name for the file at `path`, in a world whose first graph is at `first_path`.
std::string program_name(const std::string& path, const std::string& first_path);

/// What becomes of a program that the set has already, when a new one creates it.
enum class Existing : std::uint8_t { Keep, LoadAgain };

/// Puts a program in the set, in place of any of its name, with all that it creates however
/// indirectly. Gives false after an error.
bool load_with_created(ProgramSet& programs, const NamedProgram& added, Existing existing,
                       const LoadOptions& options, DiagnosticList& diagnostics);
/// Gives false after reporting why they can't be in one world.
bool can_run_together(const ProgramSet& programs, DiagnosticList& diagnostics);
/// Both of those.
bool add_program(ProgramSet& programs, const NamedProgram& added, Existing existing,
                 const LoadOptions& options, DiagnosticList& diagnostics);

/// Loads `first` again in place of the first program, with what it creates, and then each other
/// graph of the set. Gives nothing after an error.
std::optional<ProgramSet> load_again(const ProgramSet& running, const Program& first,
                                     LoadOptions options, DiagnosticList& diagnostics);

struct WorldSettings {
  /// By stem. Any other program has room for more instances than a test is likely to make.
  std::map<std::string, std::uint32_t> capacities;
  /// 0 for the VM's default.
  std::uint32_t message_budget = 0;
  /// Whether there is a record of each message, heard or not.
  bool traces_messages = false;
  /// Leaves out what only serves the records, so that a tick costs about what it would in a game.
  bool is_timed = false;
  /// Whether any instance can be looked at after it is removed, as the first always can.
  bool keeps_removed = false;
};

using OwnedWorld = std::unique_ptr<gsg_world, decltype(&gsg_world_free)>;

/// The list for the VM, which points into the set.
std::vector<gsg_world_program> world_programs(const ProgramSet& programs,
                                              const WorldSettings& settings);

/// A world that is only for looking at the programs. Null after reporting why they can't be in one.
OwnedWorld make_trial_world(const ProgramSet& programs, DiagnosticList& diagnostics);

}  // namespace gsg::cli
