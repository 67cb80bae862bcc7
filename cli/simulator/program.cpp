#include "cli/simulator/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <new>
#include <set>
#include <string_view>
#include <utility>

#include "cli/simulator/codes.hpp"
#include "cli/simulator/native_build.hpp"
#include "cli/simulator/simulation.hpp"

namespace gsg::cli {
namespace {

bool is_bytecode(std::string_view path, std::string_view contents) {
  return path.ends_with(".gsgb") || compiler::looks_like_bytecode(contents);
}

std::shared_ptr<Program> read_program(const std::string& path,
                                      const compiler::CompileOptions& options,
                                      DiagnosticList& diagnostics) {
  auto program = std::make_shared<Program>();
  program->path = path;
  const std::optional<std::string> contents = options.reader(path);
  if (contents && is_bytecode(path, *contents)) {
    if (!options.translation.empty() && !options.is_created) {
      diagnostics.push_back(file_error(
          codes::needs_source, path,
          "bytecode can't be translated; give its graph, or compile that with --strings"));
      return nullptr;
    }
    if (options.isolation.kind != compiler::Isolation::Kind::Nothing) {
      diagnostics.push_back(file_error(codes::needs_source, path,
                                       "bytecode can only be tested as a whole; give its graph"));
      return nullptr;
    }
    program->bytecode.assign(contents->begin(), contents->end());
    return program;
  }
  // The file may be a pipe, which can't be read twice.
  compiler::CompileOptions reusing = options;
  reusing.reader = [&](const std::string& wanted) {
    return wanted == path ? contents : options.reader(wanted);
  };
  compiler::Compilation compilation = compiler::compile_file(path, reusing);
  append(diagnostics, compilation.diagnostics);
  program->bytecode = std::move(compilation.bytecode);
  program->from_source = true;
  program->keeps_own_text = std::ranges::any_of(compilation.texts, [](const auto& text) {
    return text.state != compiler::TextState::Translated;
  });
  program->is_created = options.is_created;
  program->extra_inputs = std::move(compilation.extra_inputs);
  program->translation = options.translation;
  program->created_files = std::move(compilation.created_files);
  program->trace_points = std::move(compilation.trace_points);
  program->traced_variables = std::move(compilation.traced_variables);
  program->places = std::move(compilation.places);
  program->state_places = std::move(compilation.state_places);
  program->inner_variables = std::move(compilation.inner_variables);
  program->wrapper = std::move(compilation.wrapper);
  return compilation.succeeded ? program : nullptr;
}

/// Loads a program again with its native code, which can only be made from verified bytecode.
bool make_native(Program& program, gsg_host host, DiagnosticList& diagnostics) {
  const NativeBuild build = build_native(program.bytecode);
  if (build.code == nullptr) {
    diagnostics.push_back(file_error(codes::no_native_code, program.path, build.problem));
    return false;
  }
  program.native = host.native = build.code;
  gsg_program* loaded = nullptr;
  require_memory(
      gsg_program_load(program.bytecode.data(), program.bytecode.size(), &host, nullptr, &loaded));
  program.loaded.reset(loaded);
  return true;
}

}  // namespace

std::uint32_t Program::variable_of(const compiler::WrappedValue& value) const {
  return gsg_find_port(info().variables, value.variable.c_str());
}

std::vector<gsg_port> Program::ports_of(const std::vector<compiler::WrappedValue>& values) const {
  std::vector<gsg_port> ports;
  for (const compiler::WrappedValue& value : values) {
    ports.push_back(info().variables.at[variable_of(value)]);
    ports.back().name = value.name.c_str();
  }
  return ports;
}

SharedProgram load_program(const std::string& path, const LoadOptions& options,
                           DiagnosticList& diagnostics) {
  const std::shared_ptr<Program> program = read_program(path, options.compile, diagnostics);
  if (!program) {
    return nullptr;
  }
  gsg_host host = Simulation::recording_callbacks();
  host.budget = options.budget;
  Notes notes;
  const gsg_report report = notes.report();
  gsg_program* loaded = nullptr;
  const gsg_status status =
      gsg_program_load(program->bytecode.data(), program->bytecode.size(), &host, &report, &loaded);
  program->loaded.reset(loaded);
  if (status == GSG_OK) {
    return !options.native || make_native(*program, host, diagnostics) ? program : nullptr;
  }
  if (status == GSG_ERROR_MEMORY) {
    throw std::bad_alloc();
  }
  std::string reason = gsg_status_text(status);
  for (const std::string& part : notes.describe(GSG_NOTE_DAMAGED)) {
    reason += fmt::format(" ({})", part);
  }
  diagnostics.push_back(file_error(
      codes::bad_bytecode, path,
      fmt::format("the VM refuses this bytecode: {}; compile it again from its graph", reason)));
  return nullptr;
}

OwnedProgram load_unrecorded(const Program& program, const LoadOptions& options) {
  const gsg_host host{.fallback = Simulation::answer_unrecorded,
                      .budget = options.budget,
                      .native = program.native};
  gsg_program* loaded = nullptr;
  require_memory(
      gsg_program_load(program.bytecode.data(), program.bytecode.size(), &host, nullptr, &loaded));
  return {loaded, gsg_program_free};
}

SharedProgram stand_in_for(const Program& program, OwnedProgram loaded) {
  auto stand_in = std::make_shared<Program>();
  stand_in->path = program.path;
  stand_in->wrapper = program.wrapper;
  stand_in->loaded = std::move(loaded);
  return stand_in;
}

void require_memory(gsg_status status) {
  if (status != GSG_OK) {
    throw std::bad_alloc();
  }
}

gsg_report Notes::report() {
  const auto collect = [](void* user, gsg_note_kind kind, const char* name, const char* detail) {
    static_cast<Notes*>(user)->notes_.push_back({kind, name, detail});
  };
  return {collect, this};
}

std::vector<std::string> Notes::describe(gsg_note_kind kind) const {
  std::vector<std::string> lines;
  // Each copy of parallel steps has the same to say.
  std::set<std::string> said;
  for (const Note& note : notes_) {
    std::string line = note.detail.empty() ? note.name : note.name + ": " + note.detail;
    if (note.kind == kind && said.insert(line).second) {
      lines.push_back(std::move(line));
    }
  }
  return lines;
}

std::string Notes::explain(gsg_status error) const {
  std::vector<std::string> reasons;
  for (const gsg_note_kind kind :
       {GSG_NOTE_REFUSED, GSG_NOTE_MISMATCHED, GSG_NOTE_UNBOUND, GSG_NOTE_DAMAGED}) {
    const std::vector<std::string> lines = describe(kind);
    reasons.insert(reasons.end(), lines.begin(), lines.end());
  }
  return reasons.empty() ? gsg_status_text(error) : fmt::to_string(fmt::join(reasons, "; "));
}

}  // namespace gsg::cli
