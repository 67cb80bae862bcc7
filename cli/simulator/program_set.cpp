#include "cli/simulator/program_set.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <new>
#include <set>
#include <utility>

#include "cli/simulator/codes.hpp"
#include "gsg/codes.hpp"

namespace gsg::cli {
namespace {

namespace fs = std::filesystem;

// A world only touches the memory of the instances that it has had, so room to spare costs little.
constexpr std::size_t most_default_instances = std::size_t{1} << 17;
constexpr std::size_t most_default_pool_bytes = std::size_t{1} << 28;

fs::path full_path(const std::string& path) {
  std::error_code error;
  const fs::path full = fs::absolute(path, error);
  return (error ? fs::path(path) : full).lexically_normal();
}

std::string_view last_part(std::string_view name) {
  return name.substr(name.find_last_of('/') + 1);
}

std::string path_beside(const std::string& neighbour, std::string_view relative) {
  return (fs::path(neighbour).parent_path() / relative).lexically_normal().generic_string();
}

struct CreatedFile {
  std::string name;
  std::string path;
};

/// Loads all that one program creates into a set.
class CreatedLoader {
 public:
  CreatedLoader(ProgramSet& programs, LoadOptions options, DiagnosticList& diagnostics)
      : programs_(programs), options_(std::move(options)), diagnostics_(diagnostics) {
    // This is about the one file that was asked for.
    options_.compile.isolation = {};
    options_.compile.is_created = true;
  }

  bool run(const NamedProgram& root, Existing existing) {
    for (std::uint32_t index = 0; existing == Existing::Keep && index < programs_.all.size();
         ++index) {
      settled_.insert(index);
    }
    options_.compile.translation = root.program->translation;
    put(root, programs_.find_name(root.name));
    while (!makers_.empty()) {
      const NamedProgram maker = std::move(makers_.front());
      makers_.erase(makers_.begin());
      for (const CreatedFile& file : files_created_by(maker)) {
        load(file);
      }
    }
    return failed_paths_.empty();
  }

 private:
  void put(const NamedProgram& named, std::optional<std::uint32_t> place) {
    if (!place) {
      place = static_cast<std::uint32_t>(programs_.all.size());
      programs_.all.push_back(named);
    }
    programs_.all[*place].program = named.program;
    settled_.insert(*place);
    makers_.push_back(programs_.all[*place]);
  }

  std::vector<CreatedFile> files_created_by(const NamedProgram& maker) {
    const Program& program = *maker.program;
    std::vector<CreatedFile> files;
    files.reserve(program.created_files.size());
    for (const std::string& path : program.created_files) {
      files.push_back({path_beside(maker.name, program_name(path, program.path)), path});
    }
    for (std::uint32_t index = 0; !program.from_source; ++index) {
      const char* created = gsg_program_creates(program.loaded.get(), index);
      if (created == nullptr) {
        break;
      }
      if (const std::optional<std::string> path = find_bytecode(program, created)) {
        files.push_back({path_beside(maker.name, created), *path});
      }
    }
    return files;
  }

  std::optional<std::string> find_bytecode(const Program& maker, const std::string& created) {
    const std::string file = created + ".gsgb";
    const std::set<std::string> places{path_beside(maker.path, file),
                                       path_beside(maker.path, last_part(file))};
    for (const std::string_view relative : {std::string_view(file), last_part(file)}) {
      if (std::string path = path_beside(maker.path, relative); options_.compile.reader(path)) {
        return path;
      }
    }
    failed_paths_.insert(file);
    diagnostics_.push_back(
        file_error(compiler::unreadable_file, maker.path,
                   fmt::format("this creates '{}', but there is no '{}'; compile that graph too",
                               created, fmt::join(places, "' or '"))));
    return std::nullopt;
  }

  /// The world also finds a program by the last part of its name. So a file that is reached by two
  /// ways, as from a patched graph in another folder, stays one program.
  std::optional<std::uint32_t> place_of(const CreatedFile& file) const {
    for (std::uint32_t index = 0; index < programs_.all.size(); ++index) {
      const NamedProgram& known = programs_.all[index];
      if (last_part(known.name) == last_part(file.name) &&
          full_path(known.program->path) == full_path(file.path)) {
        return index;
      }
    }
    return programs_.find_name(file.name);
  }

  void load(const CreatedFile& file) {
    const std::optional<std::uint32_t> place = place_of(file);
    if ((place && settled_.contains(*place)) || failed_paths_.contains(file.path)) {
      return;
    }
    if (SharedProgram program = load_program(file.path, options_, diagnostics_)) {
      if (!program->translation.empty() && !options_.compile.is_partial &&
          program->keeps_own_text) {
        diagnostics_.push_back(file_error(
            codes::left_untranslated, file.path,
            "this keeps its own text, since the translation has none for it; give 'gsgc strings' "
            "both graphs, or their folder"));
      }
      put({file.name, std::move(program)}, place);
    } else {
      failed_paths_.insert(file.path);
    }
  }

  ProgramSet& programs_;
  LoadOptions options_;
  DiagnosticList& diagnostics_;
  /// The programs that are not to be loaded again.
  std::set<std::uint32_t> settled_;
  /// Those whose own creations are still to be loaded.
  std::vector<NamedProgram> makers_;
  std::set<std::string> failed_paths_;
};

}  // namespace

bool ProgramSet::needs_world() const {
  return !shared().empty() || std::ranges::any_of(all, [](const NamedProgram& named) {
    return named.program->info().needs_world;
  });
}

std::vector<gsg_port> ProgramSet::shared() const {
  std::vector<gsg_port> ports;
  std::set<std::string_view> names;
  for (const NamedProgram& named : all) {
    const gsg_program* program = named.program->loaded.get();
    gsg_port port{};
    for (std::uint32_t index = 0; gsg_program_shared(program, index, &port) == GSG_OK; ++index) {
      if (names.insert(port.name).second) {
        ports.push_back(port);
      }
    }
  }
  return ports;
}

std::vector<gsg_port> ProgramSet::settable(const Program& program) const {
  const gsg_ports own = program.info().variables;
  std::vector<gsg_port> ports = shared();
  ports.insert(ports.begin(), own.at, own.at + own.count);
  return ports;
}

std::optional<std::uint32_t> ProgramSet::find_name(std::string_view name) const {
  const auto found = std::ranges::find(all, name, &NamedProgram::name);
  return found == all.end() ? std::nullopt : std::optional<std::uint32_t>(found - all.begin());
}

std::optional<std::uint32_t> ProgramSet::find_file(const std::string& path) const {
  const auto found = std::ranges::find_if(all, [&](const NamedProgram& named) {
    return !named.program->is_isolated() && full_path(named.program->path) == full_path(path);
  });
  return found == all.end() ? std::nullopt : std::optional<std::uint32_t>(found - all.begin());
}

std::vector<std::uint32_t> ProgramSet::with_stem(std::string_view stem) const {
  std::vector<std::uint32_t> found;
  for (std::uint32_t index = 0; index < all.size(); ++index) {
    const auto& [name, program] = all[index];
    if (name == stem || last_part(name) == stem ||
        (!program->is_isolated() && fs::path(program->path).stem() == stem)) {
      found.push_back(index);
    }
  }
  return found;
}

std::string ProgramSet::short_name(std::uint32_t index) const {
  const std::string_view stem = last_part(all[index].name);
  const auto has_stem = [&](const NamedProgram& named) { return last_part(named.name) == stem; };
  return std::ranges::count_if(all, has_stem) == 1 ? std::string(stem) : all[index].name;
}

std::vector<std::string> ProgramSet::short_names() const {
  std::vector<std::string> names(all.size());
  for (std::uint32_t index = 0; index < all.size(); ++index) {
    names[index] = short_name(index);
  }
  return names;
}

std::string program_name(const std::string& path, const std::string& first_path) {
  return full_path(path)
      .lexically_relative(full_path(first_path).parent_path())
      .replace_extension()
      .generic_string();
}

bool load_with_created(ProgramSet& programs, const NamedProgram& added, Existing existing,
                       const LoadOptions& options, DiagnosticList& diagnostics) {
  return CreatedLoader(programs, options, diagnostics).run(added, existing);
}

bool can_run_together(const ProgramSet& programs, DiagnosticList& diagnostics) {
  return !programs.needs_world() || make_trial_world(programs, diagnostics) != nullptr;
}

bool add_program(ProgramSet& programs, const NamedProgram& added, Existing existing,
                 const LoadOptions& options, DiagnosticList& diagnostics) {
  return load_with_created(programs, added, existing, options, diagnostics) &&
         can_run_together(programs, diagnostics);
}

std::optional<ProgramSet> load_again(const ProgramSet& running, const Program& first,
                                     LoadOptions options, DiagnosticList& diagnostics) {
  ProgramSet programs = running;
  const auto load = [&](const std::string& name, const Program& old) {
    options.compile.translation = old.translation;
    options.compile.is_created = old.is_created;
    const SharedProgram program = load_program(old.path, options, diagnostics);
    return program &&
           load_with_created(programs, {name, program}, Existing::LoadAgain, options, diagnostics);
  };
  if (!load(running.all.front().name, first)) {
    return std::nullopt;
  }
  options.compile.isolation = {};
  for (std::size_t index = 1; index < running.all.size(); ++index) {
    // A graph that is no longer created may have been deleted, and its instances go on as before.
    const auto& [name, old] = running.all[index];
    const bool is_left = programs.all[index].program == old && options.compile.reader(old->path);
    if (is_left && !load(name, *old)) {
      return std::nullopt;
    }
  }
  return can_run_together(programs, diagnostics) ? std::optional(programs) : std::nullopt;
}

std::vector<gsg_world_program> world_programs(const ProgramSet& programs,
                                              const WorldSettings& settings) {
  std::vector<gsg_world_program> listed;
  for (const auto& [name, program] : programs.all) {
    const std::size_t fitting = most_default_pool_bytes / program->info().instance_bytes;
    const std::size_t capacity = std::clamp<std::size_t>(fitting, 1, most_default_instances);
    listed.push_back({name.c_str(), program->loaded.get(), static_cast<std::uint32_t>(capacity)});
  }
  for (const auto& [stem, capacity] : settings.capacities) {
    for (const std::uint32_t index : programs.with_stem(stem)) {
      listed[index].capacity = capacity;
    }
  }
  return listed;
}

OwnedWorld make_trial_world(const ProgramSet& programs, DiagnosticList& diagnostics) {
  std::vector<gsg_world_program> listed = world_programs(programs, {});
  for (gsg_world_program& program : listed) {
    program.capacity = 1;
  }
  const gsg_world_options options{.programs = listed.data(),
                                  .program_count = static_cast<std::uint32_t>(listed.size())};
  Notes notes;
  const gsg_report report = notes.report();
  gsg_world* world = nullptr;
  const gsg_status status = gsg_world_create(&options, &report, &world);
  if (status == GSG_ERROR_MEMORY) {
    throw std::bad_alloc();
  }
  if (status != GSG_OK) {
    diagnostics.push_back(file_error(
        codes::world_refused, programs.first()->path,
        "this and the graphs that run with it can't be in one world: " + notes.explain(status)));
  }
  return {world, gsg_world_free};
}

}  // namespace gsg::cli
