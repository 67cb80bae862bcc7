#include "graphs.hpp"

#include <algorithm>
#include <cstdint>
#include <gsg/compiler.hpp>
#include <vector>

#include "names.hpp"
#include "scene.hpp"

namespace arena {
namespace {

namespace fs = std::filesystem;

/// The most instances of each graph.
constexpr std::uint32_t capacity = 1024;

std::string describe_errors(const gsg::compiler::Compilation& compiled, const fs::path& folder) {
  std::string errors;
  for (gsg::compiler::Diagnostic found : compiled.diagnostics) {
    if (found.code.severity == gsg::compiler::Severity::Error) {
      found.file = fs::path(found.file).lexically_proximate(folder).generic_string();
      errors += gsg::compiler::render(found, /*colour=*/false);
    }
  }
  return errors;
}

}  // namespace

gsg::Result<gsg::WorldPrograms> Graphs::compile(const gsg::Host& host) {
  contents_.clear();
  gsg::compiler::CompileOptions options;
  // Each file is read once, so all the graphs agree on it even if it is being saved just now.
  options.reader = [&](const std::string& path) {
    if (!contents_.contains(path)) {
      contents_[path] = gsg::compiler::read_from_disk(path);
    }
    return contents_[path];
  };

  gsg::WorldPrograms programs;
  std::vector<fs::path> files{(folder_ / "game.yaml").lexically_normal()};
  for (std::size_t next = 0; next < files.size(); ++next) {
    const auto compiled = gsg::compiler::compile_file(files[next].string(), options);
    if (!compiled.succeeded) {
      return gsg::Status(GSG_ERROR_FILE, describe_errors(compiled, folder_));
    }
    const std::string name =
        files[next].lexically_proximate(folder_).replace_extension().generic_string();
    const gsg::Result<gsg::Program> program = game_graph::load(compiled.bytecode, host);
    if (!program) {
      return gsg::Status(program.code(), name + ": " + program.message());
    }
    programs.push_back({name, *program, capacity});
    for (const std::string& created : compiled.created_files) {
      const fs::path file = fs::path(created).lexically_normal();
      if (std::ranges::find(files, file) == files.end()) {
        files.push_back(file);
      }
    }
  }
  if (gsg::Status tables = check_tables(programs.front().program); !tables) {
    return tables;
  }
  return programs;
}

bool Graphs::have_changed() const {
  return std::ranges::any_of(contents_, [](const auto& file) {
    return gsg::compiler::read_from_disk(file.first) != file.second;
  });
}

}  // namespace arena
