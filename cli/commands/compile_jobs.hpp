#pragma once

// Which graphs `gsgc compile` compiles, and where each one's bytecode goes.

#include <filesystem>
#include <string>
#include <vector>

#include "cli/commands/compile.hpp"

namespace gsg::cli {

struct CompileJob {
  std::string source;
  std::filesystem::path output;
  /// It was found in a folder, and not asked for by name.
  bool is_found = false;
  /// It is only here because another graph creates it.
  bool is_created = false;
  compiler::Compilation result;
};

/// A job for each file of the command, and for each graph in its folders.
std::vector<CompileJob> plan_jobs(const CompileCommand& command, DiagnosticList& diagnostics);

/// Compiles them. It adds jobs for what they create if the command asks for that, and takes out
/// those of graphs that are only there to be used by others.
void run_jobs(const CompileCommand& command, std::vector<CompileJob>& jobs);

}  // namespace gsg::cli
