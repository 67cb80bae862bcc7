#pragma once

// Getting from a path, whether of a graph or of bytecode, to a program that the VM has verified.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/simulator/diagnostic_list.hpp"
#include "gsg/compiler.hpp"
#include "gsg/gsg.h"

namespace gsg::cli {

struct LoadOptions {
  compiler::CompileOptions compile;
  /// The passes that one call may spend; 0 for the VM's default.
  std::uint32_t budget = 0;
  /// Builds and runs native code, in place of interpreting.
  bool native = false;
};

using OwnedProgram = std::unique_ptr<gsg_program, decltype(&gsg_program_free)>;

/// A program that is loaded with the callbacks of a Simulation. It never changes, so simulations on
/// any thread may share it.
struct Program {
  std::string path;
  std::vector<std::uint8_t> bytecode;
  bool from_source = false;
  /// It was compiled from source, and has text that no translation replaced.
  bool keeps_own_text = false;
  /// The path of the translation that was applied, if any, and whether that was its creator's.
  std::string translation;
  bool is_created = false;
  /// As in Compilation.
  std::map<std::string, std::uint32_t> extra_inputs;
  /// The paths of the graphs that it creates. Empty for bytecode, which only has their names.
  std::vector<std::string> created_files;
  /// Empty unless it was compiled from source with tracing on.
  std::vector<compiler::TracePoint> trace_points;
  std::vector<std::string> traced_variables;
  /// These two are empty unless it was compiled with `numbers_places`.
  std::vector<compiler::SourcePlace> places;
  std::vector<compiler::SourcePlace> state_places;
  /// The variables of used and contained graphs, which bytecode would hide.
  std::vector<std::string> inner_variables;
  /// How to drive the part of the file that was compiled by itself, if one was.
  compiler::Wrapper wrapper;
  /// Null if it is interpreted.
  const gsg_native* native = nullptr;
  OwnedProgram loaded{nullptr, gsg_program_free};

  const gsg_program_info& info() const { return *gsg_program_describe(loaded.get()); }
  bool is_isolated() const { return wrapper.kind != compiler::Isolation::Kind::Nothing; }
  /// A wrapper may be in a container, but then it is the only graph that a scenario starts.
  bool is_container() const { return *info().graphs.at[0] != '\0' && !is_isolated(); }

  std::uint32_t variable_of(const compiler::WrappedValue& value) const;
  /// The variables that hold the wrapper's inputs or outputs, under the author's names for those.
  std::vector<gsg_port> ports_of(const std::vector<compiler::WrappedValue>& values) const;
};

inline gsg_ports view_of(const std::vector<gsg_port>& ports) {
  return {.at = ports.data(), .count = static_cast<std::uint32_t>(ports.size())};
}

using SharedProgram = std::shared_ptr<const Program>;

/// Compiles the file unless it is bytecode already. Null after an error.
SharedProgram load_program(const std::string& path, const LoadOptions& options,
                           DiagnosticList& diagnostics);

/// Loads the same bytecode again, for ticks that must cost about what they would in a game. Its
/// instances need a Simulation as their `user`, which answers their host nodes but makes no
/// records. An instance's memory means the same to both programs.
OwnedProgram load_unrecorded(const Program& program, const LoadOptions& options);

/// The same program as `loaded` runs it, which must have the same memory. It has no bytecode of its
/// own, so `program` must outlive it.
SharedProgram stand_in_for(const Program& program, OwnedProgram loaded);

/// Throws std::bad_alloc unless the status is GSG_OK. It is for calls on bytecode that the VM has
/// accepted once, which can only fail for lack of memory.
void require_memory(gsg_status status);

/// Collects what the VM says about a load.
class Notes {
 public:
  struct Note {
    gsg_note_kind kind;
    std::string name;
    std::string detail;
  };

  gsg_report report();
  /// Each note of that kind as "name: detail".
  std::vector<std::string> describe(gsg_note_kind kind) const;
  /// Why a call gave this error: the notes that tell of something wrong, or else the error's text.
  std::string explain(gsg_status error) const;

 private:
  std::vector<Note> notes_;
};

}  // namespace gsg::cli
