#include "tests/world/stage.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include "gsg/compiler.hpp"
#include "tests/harness/natively.hpp"

namespace gsg::world_tests {
namespace {

void require_ok(gsg_status status) {
  if (status != GSG_OK) {
    throw std::runtime_error(gsg_status_text(status));
  }
}

Stage& stage_of(void* user) {
  return *static_cast<Stage*>(user);
}

std::string id_of(const gsg_instance* instance) {
  return std::to_string(gsg_member_of(instance).id);
}

Bytes written_by(const gsg_world* world, decltype(gsg_world_save) write) {
  std::size_t size = 0;
  write(world, nullptr, 0, &size);
  Bytes bytes(size);
  require_ok(write(world, bytes.data(), bytes.size(), &size));
  return bytes;
}

}  // namespace

Bytes compile(const Files& files, const std::string& path) {
  const auto read = [&](const std::string& wanted) -> std::optional<std::string> {
    const auto found =
        files.find(std::filesystem::path(wanted).lexically_normal().generic_string());
    return found != files.end() ? std::optional(found->second) : std::nullopt;
  };
  const compiler::Compilation result = compiler::compile_file(path, {.reader = read});
  if (!result.succeeded) {
    std::string messages;
    for (const compiler::Diagnostic& diagnostic : result.diagnostics) {
      messages += compiler::render(diagnostic, false);
    }
    throw std::runtime_error(messages);
  }
  return result.bytecode;
}

Stage::Stage(const Files& files, gsg_world_options options, std::uint32_t capacity) {
  const std::vector<gsg_world_program> programs = load_programs(files, {}, capacity);
  options.programs = programs.data();
  options.program_count = static_cast<std::uint32_t>(programs.size());
  listen(options);
  const gsg_report report = notes.report();
  status = gsg_world_create(&options, &report, &world);
}

std::vector<gsg_world_program> Stage::load_programs(const Files& files, const Texts& names,
                                                    std::uint32_t capacity) {
  std::vector<gsg_world_program> programs;
  gsg_host callbacks = host();
  for (const auto& [path, text] : files) {
    const std::string name = path.substr(0, path.rfind('.'));
    if (name.ends_with(".system") || (!names.empty() && std::ranges::count(names, name) == 0)) {
      continue;
    }
    Loaded& loaded = loaded_.emplace_back(Loaded{
        name, path.ends_with(".gsgb") ? Bytes(text.begin(), text.end()) : compile(files, path)});
    callbacks.native = natively::code_if_asked(loaded.bytecode);
    gsg_program* program = nullptr;
    require_ok(gsg_program_load(loaded.bytecode.data(), loaded.bytecode.size(), &callbacks, nullptr,
                                &program));
    loaded.program.reset(program);
    programs.push_back({loaded.name.c_str(), program, capacity});
  }
  return programs;
}

gsg_host Stage::host() {
  return {.fallback = [](gsg_call* call, void* user) -> gsg_answer {
            Stage& stage = stage_of(user);
            const gsg_node_info& type = *gsg_call_type(call);
            const bool is_cancelled = gsg_call_phase(call) == GSG_PHASE_CANCEL;
            stage.heard_.push_back(id_of(gsg_call_instance(call)) +
                                   (is_cancelled ? " cancel " : " ") + type.own.name);
            if (stage.on_call) {
              return stage.on_call(call);
            }
            return type.kind == GSG_NODE_LATENT ? GSG_WAITING : GSG_DONE;
          },
          .on_log =
              [](const gsg_instance* instance, const char* message, size_t size, void* user) {
                stage_of(user).heard_.push_back(id_of(instance) + " " + std::string(message, size));
              },
          .user = this};
}

void Stage::listen(gsg_world_options& options) {
  options.user = this;
  options.on_create = [](const gsg_member* member, gsg_id maker, void* user) {
    stage_of(user).notices_.push_back(std::to_string(maker) + " creates " +
                                      std::to_string(member->id));
  };
  options.on_remove = [](const gsg_member* member, void* user) {
    stage_of(user).notices_.push_back("removed " + std::to_string(member->id));
  };
  options.on_fault = [](const gsg_member* member, void* user) {
    stage_of(user).notices_.push_back("faulted " + std::to_string(member->id));
  };
  options.on_message = [](const gsg_message* message, void* user) {
    static constexpr std::array outcomes = {"heard", "gone", "stopped", "unknown", "misfit"};
    stage_of(user).notices_.push_back(
        std::string(message->event) + " " + std::to_string(message->from) + ">" +
        std::to_string(message->to) + " " + outcomes.at(message->delivery));
  };
}

std::uint32_t Stage::count(const char* program) const {
  return gsg_world_count(world, gsg_world_find_program(world, program));
}

gsg_member Stage::member(gsg_id id) const {
  gsg_member found{};
  require_ok(gsg_world_get_member(world, id, &found));
  return found;
}

gsg_id Stage::add(const char* program) const {
  require_ok(status);
  gsg_id id = 0;
  require_ok(gsg_world_add(world, gsg_world_find_program(world, program), 0, &id));
  return id;
}

gsg_id Stage::start(const char* program) const {
  const gsg_id id = add(program);
  if (gsg_world_start(world, id, 0) != GSG_OK) {
    throw std::runtime_error(problem());
  }
  return id;
}

gsg_status Stage::send(gsg_id id, const char* event, const std::vector<gsg_value>& fields) const {
  const std::uint32_t index = gsg_find_event(member(id).instance.program, event);
  return gsg_world_send(world, id, index, fields.data(), fields.size());
}

gsg_status Stage::recover(gsg_id id) const {
  const auto go_on = [](const gsg_instance* instance, void*) { return gsg_recover(instance); };
  return gsg_world_visit(world, id, go_on, nullptr);
}

std::int32_t Stage::get_int(gsg_id id, const char* variable) const {
  const gsg_instance instance = member(id).instance;
  std::int32_t value = 0;
  require_ok(gsg_get_int(&instance, gsg_find_variable(instance.program, variable), &value));
  return value;
}

gsg_status Stage::set_shared(const char* name, gsg_value value) const {
  return gsg_world_set_shared(world, gsg_find_port(info().shared, name), value);
}

gsg_value Stage::get_shared(const char* name) const {
  gsg_value value{};
  require_ok(gsg_world_get_shared(world, gsg_find_port(info().shared, name), &value));
  return value;
}

std::int32_t Stage::shared_int(const char* name) const {
  std::int32_t value = 0;
  std::memcpy(&value, get_shared(name).data, sizeof value);
  return value;
}

Bytes Stage::snapshot() const {
  return written_by(world, gsg_world_snapshot);
}

gsg_status Stage::restore(const Bytes& snapshot) const {
  return gsg_world_restore(world, snapshot.data(), snapshot.size());
}

Bytes Stage::save() const {
  return written_by(world, gsg_world_save);
}

gsg_status Stage::load(const Bytes& save) {
  notes = {};
  const gsg_report report = notes.report();
  return gsg_world_load(world, save.data(), save.size(), &report);
}

gsg_status Stage::reload(const Files& files, const Texts& names) {
  const std::vector<gsg_world_program> programs = load_programs(files, names, 0);
  notes = {};
  const gsg_report report = notes.report();
  return gsg_world_reload(world, programs.data(), static_cast<std::uint32_t>(programs.size()),
                          &report);
}

Texts Stage::heard() {
  return std::exchange(heard_, {});
}

Texts Stage::notices() {
  return std::exchange(notices_, {});
}

}  // namespace gsg::world_tests
