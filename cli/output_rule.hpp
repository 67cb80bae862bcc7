#pragma once

// The one rule for every file that gsgc writes: an output replaces nothing but an earlier output of
// its own kind.
//
// Comparing outputs with the run's inputs would not be enough. In `gsgc test --junit *.test.yaml`
// the shell hands the first scenario to --junit, so that file is no input at all.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gsg::cli {

enum class OutputKind {
  Bytecode,
  Depfile,
  Header,
  Native,
  JUnit,
  Lcov,
  Picture,
  Schema,
  ImportedGraph
};

struct Output {
  OutputKind kind = OutputKind::Bytecode;
  /// Empty if the user did not ask for this output.
  std::filesystem::path path;
  /// What a message calls it, such as "the header".
  std::string role;
};

/// Says why these outputs must not be written, if one of them would replace one of `inputs`,
/// another of the outputs, or a file that gsgc did not write. A command asks before it writes any.
std::optional<std::string> find_output_clash(const std::vector<Output>& outputs,
                                             const std::vector<std::string>& inputs = {});

/// An imported graph becomes a source as soon as somebody edits it. This puts a comment with a
/// checksum above the YAML, by which a later import can tell whether anybody has.
std::string with_import_stamp(std::string_view yaml);

}  // namespace gsg::cli
