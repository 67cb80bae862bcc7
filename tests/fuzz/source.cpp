// Any text gets diagnostics, or compiles to a program that loads and keeps the VM's promises.

#include <string>

#include "gsg/compiler.hpp"
#include "gsg/diagram.hpp"
#include "gsg/outline.hpp"
#include "gsg/symbols.hpp"
#include "tests/fuzz/libfuzzer.hpp"
#include "tests/fuzz/world_player.hpp"

using namespace gsg;

namespace {

/// The compiler goes by a file's extension, and an input has no name.
std::string name_for(const std::string& text) {
  if (text.starts_with("<")) {
    return "input.scxml";
  }
  if (text.starts_with("glTF")) {
    return "input.glb";
  }
  if (text.starts_with("{")) {
    return text.find("KHR_interactivity") == std::string::npos ? "input.json" : "input.gltf";
  }
  return text.find("\n===") == std::string::npos ? "input.yaml" : "input.yarn";
}

/// Whatever path an input names, it can only reach the seeds, which hold the files that they use.
std::string among_seeds(const std::string& path) {
  return "source/seeds/" + path.substr(path.rfind('/') + 1);
}

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  const std::string name = name_for(text);
  const auto reader = [&](const std::string& path) {
    return path == name ? text : compiler::read_from_disk(among_seeds(path));
  };
  const compiler::Compilation result =
      compiler::compile_file(name, {.optimise = size % 4 != 0, .reader = reader});
  for (const compiler::Diagnostic& diagnostic : result.diagnostics) {
    compiler::render(diagnostic, false);
  }
  compiler::outline_file(name, reader);
  if (!result.succeeded) {
    compiler::draw_file(name, reader);
    compiler::index_file(name, reader);
    fuzz::require(!result.diagnostics.empty(), "a failure has a diagnostic");
    return 0;
  }
  const fuzz::Program program(result.bytecode);
  fuzz::require(program.get() != nullptr, "the VM loads what the compiler made");
  fuzz::require(gsg_check_compatible(program.get(), program.get(), nullptr) == GSG_OK,
                "a program is compatible with itself");
  if (program.is_playable()) {
    fuzz::play_program(program, size, fuzz::Origin::Compiled);
  }
  return 0;
}
