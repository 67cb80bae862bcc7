#pragma once

#include <optional>

#include "compiler/analysis/check/analysis.hpp"
#include "compiler/translation/translation.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {

struct CheckOptions {
  const translating::Translation* translation = nullptr;
  /// As in CompileOptions.
  bool is_partial = false;
  bool is_created = false;
  /// If false, a capacity that the author didn't write is only raised to fit a constant.
  bool infers_capacities = true;
  /// Fills in `Analysis::name_uses`.
  bool indexes_names = false;
  /// These also read those of the system's functions, and formulas, that the graph never uses.
  bool reads_all_functions = false;
  bool reads_all_formulas = false;
};

/// Resolves every name and type in a graph file, reading the system and the graphs that it uses
/// through `sources`. Reports every mistake that it finds, and goes on past each. It only gives
/// nothing if the graph's system can't be loaded, since then no node has a meaning.
std::optional<checking::Analysis> analyse(const Tree& graph, Sources& sources,
                                          const CheckOptions& options, Diagnostics& diagnostics);

/// The program of that analysis, or nothing if a mistake was an error.
std::optional<CheckedProgram> check(const Tree& graph, Sources& sources,
                                    const CheckOptions& options, Diagnostics& diagnostics);

/// A graph only reads those of its system's functions that it calls. This reads them all.
void check_system_functions(System system, Sources& sources, Diagnostics& diagnostics);

}  // namespace gsg::compiler
