// Puts a file of native code together: the prelude, each program's functions, and what the VM is
// given.

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <sstream>

#include "compiler/base/embedded_files.hpp"
#include "compiler/native/chunk.hpp"
#include "gsg/native.hpp"
#include "schema/native/run.hpp"

namespace gsg::compiler {
namespace native {
namespace {

using Bytes = std::span<const std::uint8_t>;

/// The code is not for people, and a game's own warnings must not stop its build.
constexpr std::string_view warnings_off = R"(#ifdef _MSC_VER
#pragma warning(push, 0)
#else
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wcast-function-type"
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wdouble-promotion"
#pragma GCC diagnostic ignored "-Wfloat-equal"
#pragma GCC diagnostic ignored "-Wmisleading-indentation"
#pragma GCC diagnostic ignored "-Wself-assign"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wunreachable-code"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-label"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wuseless-cast"
#endif

)";

constexpr std::string_view warnings_back = R"(#ifdef _MSC_VER
#pragma warning(pop)
#else
#pragma GCC diagnostic pop
#endif
)";

/// schema/native/prelude.hpp, with each header of ours in place of the line that includes it.
class Prelude {
 public:
  Prelude() { paste("schema/native/prelude.hpp"); }

  /// Files from two versions of the compiler may be in one game, and even in one unit of it.
  std::string space() const {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(body_.data());
    return fmt::format("gsg_native_{:016x}", schema::checksum(bytes, body_.size()));
  }

  std::string text() const {
    return fmt::format(
        "{0}\n\n{1}#ifndef {2}_is_defined\n#define {2}_is_defined\nnamespace {2} "
        "{{\n{3}}}\n#endif\n\n",
        fmt::join(standard_includes_, "\n"), warnings_off, space(), body_);
  }

 private:
  void paste(const std::string& path) {
    if (!pasted_.insert(path).second) {
      return;
    }
    constexpr std::string_view own_include = "#include \"";
    std::istringstream lines{std::string(embedded_text("../" + path))};
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(own_include)) {
        paste(line.substr(own_include.size(), line.rfind('"') - own_include.size()));
      } else if (line.starts_with("#include <")) {
        standard_includes_.insert(line);
      } else if (!line.starts_with("#pragma once")) {
        body_ += line + "\n";
      }
    }
  }

  std::set<std::string> pasted_;
  std::set<std::string> standard_includes_;
  std::string body_;
};

/// The function that goes from chunk to chunk until the call ends.
std::string go_on_function(const std::vector<Chunk>& chunks) {
  const std::string head = "U32 go_on(Run& run, U32 site) {\n";
  if (chunks.size() <= 1) {
    return head + (chunks.empty() ? "  return site | not_an_entry;\n}\n"
                                  : "  return chunk_0(run, site);\n}\n");
  }
  std::string functions;
  std::string owners;
  for (std::size_t index = 0; index < chunks.size(); ++index) {
    functions += fmt::format("    chunk_{},\n", chunks[index].first);
    const std::vector<std::size_t> same(chunks[index].end - chunks[index].first, index);
    owners += fmt::format("    {},\n", fmt::join(same, ","));
  }
  return fmt::format(
      "{}  static const Code chunks[] = {{\n{}  }};\n"
      "  static const std::uint{}_t chunk_of[] = {{\n{}  }};\n"
      "  while (site < {}) site = chunks[chunk_of[site]](run, site);\n"
      "  return site;\n}}\n",
      head, functions, chunks.size() <= 0xFFFF ? 16 : 32, owners, chunks.back().end);
}

/// The rest of a Runner, with the program's layout as constants, and `code`, which gives that.
std::string runner_functions(const Bytecode& bytecode) {
  const fb::Layout& layout = bytecode.layout();
  const std::uint32_t tick = bytecode.program().entries()->tick();
  return fmt::format(
      "\nconstexpr TimeSlots time_slots{{{}, {}, {}, {}}};\n\n"
      "U32 tick(Run& run) {{\n"
      "  Byte* const m = run.memory;\n"
      "  set_times(m, time_slots, run.dt);\n{}"
      "  return {};\n}}\n\n"
      "U32 call(Run& run, U32 entry) {{\n"
      "  set_times(run.memory, time_slots, 0);\n"
      "  return go_on(run, entry);\n}}\n\n"
      "Runner code() {{\n  return {{tick, call, go_on}};\n}}\n",
      layout.clock(), layout.now(), layout.delta(), layout.wide() != 0,
      layout.schedule() == 0 ? "" : fmt::format("  begin_tick(run, {});\n", deadlines_of(layout)),
      tick == schema::none ? "ended" : fmt::format("go_on(run, {})", tick));
}

/// A namespace that has the function `code`.
std::string program_text(std::string_view name, Bytes bytes, const Prelude& prelude) {
  const Bytecode bytecode(bytes);
  std::vector<Chunk> chunks = cut_into_chunks(bytecode);
  std::set<Op> formulas;
  for (Chunk& chunk : chunks) {
    translate(bytecode, chunk, formulas);
    place_loads(bytecode, chunk);
  }
  place_stores(bytecode, chunks);

  std::string text = fmt::format(
      "namespace {{\nnamespace {0} {{\n\nusing namespace {1}::gsg::schema;\n"
      "using namespace {1}::gsg::schema::native;\n\n",
      name, prelude.space());
  for (const Op op : formulas) {
    text += formula_function(op);
  }
  text += '\n';
  text += chunks.size() > 1 ? skip_functions(bytecode) : "";
  for (const Chunk& chunk : chunks) {
    text += chunk_function(bytecode, chunk);
  }
  return text + go_on_function(chunks) + runner_functions(bytecode) + "\n}\n}\n\n";
}

/// The members that gsg_native and NativePlugin both begin with.
std::string identity_of(std::string_view name, Bytes bytes) {
  std::uint64_t checksum = 0;
  std::memcpy(&checksum, bytes.last(schema::checksum_bytes).data(), sizeof checksum);
  return fmt::format("{}, {}, {:#x}U, reinterpret_cast<void (*)()>({}::code)",
                     schema::native::version, bytes.size(), checksum, name);
}

}  // namespace
}  // namespace native

std::string native_source(std::string_view symbol,
                          std::span<const std::span<const std::uint8_t>> programs) {
  const native::Prelude prelude;
  std::string text =
      "// Written by gsgc compile --native. Edit the graph, not this file.\n// NOLINTBEGIN\n\n"
      "#include <gsg/gsg.h>\n\n" +
      prelude.text();
  std::string next = "nullptr";
  for (std::size_t index = programs.size(); index-- > 0;) {
    const std::string name = fmt::format("{}_program_{}", symbol, index);
    const std::string object = index == 0 ? std::string(symbol) : name + "_link";
    text += native::program_text(name, programs[index], prelude);
    if (index == 0) {
      text += fmt::format("extern \"C\" const gsg_native {};\n", symbol);
    }
    text += fmt::format("const gsg_native {} = {{{}, gsg_native_attach, {}}};\n\n", object,
                        native::identity_of(name, programs[index]), next);
    next = "&" + object;
  }
  return text + std::string(native::warnings_back) + "// NOLINTEND\n";
}

std::string native_plugin_source(std::span<const std::uint8_t> bytecode) {
  const native::Prelude prelude;
  return prelude.text() + native::program_text("program", bytecode, prelude) +
         fmt::format(
             "struct Plugin {{ std::uint32_t version, size; std::uint64_t checksum; "
             "void (*code)(); }};\n"
             "extern \"C\" const Plugin {} = {{{}}};\n",
             native_plugin_symbol, native::identity_of("program", bytecode));
}

}  // namespace gsg::compiler
