#pragma once

// The compiler as a library. Calls share no state, so any number may run at once.

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/isolation.hpp"
#include "gsg/localisation.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler {

struct CompileOptions {
  /// The program behaves the same either way.
  bool optimise = true;
  /// Leaves out the source map, so a fault names no node or line.
  bool strip = false;
  /// Adds code that tells the host's `on_trace` what happens and why. Saves and hashes are the
  /// same.
  bool trace = false;
  /// A line is too coarse for an editor, since many steps can share one. With this, the `line` of a
  /// trace or a fault is instead a number in `Compilation::places`, counted from 1.
  bool numbers_places = false;
  /// Describes all of the system's host nodes, used or not, for a tool that generates bindings.
  bool all_host_nodes = false;
  /// Lets a tool get and set the variables of used and contained graphs, as private variables with
  /// names like `use/name` and `graph:name`. Saves and hashes are the same.
  bool shows_inner_variables = false;
  /// Compiles only a part of the file, for a test. Such a part is never translated.
  Isolation isolation;
  /// The path of an XLIFF file, or of one that maps each text's key to its translation; empty for
  /// none.
  std::string translation;
  /// It may be null.
  std::shared_ptr<TranslationCache> translation_cache;
  /// A text whose translation is missing or stale keeps its own wording, and is no error.
  bool is_partial = false;
  /// The translation was given for a graph that creates this one. So of a JSON file, only the keys
  /// that name their files apply, and a file that none names keeps its own wording.
  bool is_created = false;
  /// The path of the system of a Yarn story, which extends `dialogue`; empty for that itself.
  std::string system;
  /// Every file is read through this, so an editor can compile text that is not saved.
  FileReader reader = read_from_disk;
};

/// Something that a run of a traced program can reach. `gsg_trace::point` is its index.
struct TracePoint {
  enum class Kind : std::uint8_t { Node, Option, Transition, Function };

  Kind kind = Kind::Node;
  std::string name;
  std::string file;
  Position position;
};

struct SourcePlace {
  std::string file;
  Position position;
};

struct Compilation {
  /// There was no error, though there may be warnings.
  bool succeeded = false;
  /// The contents of a .gsgb file. They depend on no clock, machine or working folder.
  std::vector<std::uint8_t> bytecode;
  /// By file, then by position.
  std::vector<Diagnostic> diagnostics;
  /// The graph, then each other file that the result depends on.
  std::vector<std::string> files_read;
  /// The path of each file under `creates`, which a world needs compiled too.
  std::vector<std::string> created_files;
  /// In the order that they are written.
  std::vector<KeyedText> texts;
  /// By latent node type, how many of its last inputs are `extra`. Empty without `all_host_nodes`.
  std::map<std::string, std::uint32_t> extra_inputs;
  /// Empty without `trace`.
  std::vector<TracePoint> trace_points;
  /// Every name that a trace can say was written to, with lets and locals. Likewise.
  std::vector<std::string> traced_variables;
  /// These two are empty without `numbers_places`. The second has where each state is written.
  std::vector<SourcePlace> places;
  std::vector<SourcePlace> state_places;
  /// Those that only `shows_inner_variables` reveals. In a whole graph they come last.
  std::vector<std::string> inner_variables;
  /// Empty without `isolation`.
  Wrapper wrapper;
};

Compilation compile_file(const std::string& path, const CompileOptions& options = {});

/// Finds the mistakes that `compile_file` would, and leaves `bytecode` empty. It also takes a file
/// that describes a system.
Compilation check_file(const std::string& path, const CompileOptions& options = {});

enum class FileKind : std::uint8_t { Graph, System, Other };

/// What a file that was found in a folder is meant as, even if it has mistakes. A glTF file counts
/// as something else, since most are only models, and so does a Yarn script that is in a project.
FileKind classify_file(const std::string& path, const FileReader& reader = read_from_disk);

}  // namespace gsg::compiler
