#include "tests/vm/game.hpp"

#include <array>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "gsg/compiler.hpp"
#include "schema/format/format.hpp"
#include "tests/harness/natively.hpp"

namespace gsg::vm_tests {
namespace {

void require_ok(gsg_status status, const Texts& notes = {}) {
  if (status != GSG_OK) {
    throw std::runtime_error(gsg_status_text(status) + (notes.empty() ? "" : ": " + notes.front()));
  }
}

}  // namespace

Bytes compile(const std::string& graph, bool optimise,
              const std::map<std::string, std::string>& other_files) {
  const auto read = [&](const std::string& path) {
    const auto other = other_files.find(path.substr(path.rfind('/') + 1));
    return other != other_files.end() ? other->second : graph;
  };
  const compiler::Compilation result =
      compiler::compile_file("graph.yaml", {.optimise = optimise, .reader = read});
  if (!result.succeeded) {
    std::string messages;
    for (const compiler::Diagnostic& diagnostic : result.diagnostics) {
      messages += compiler::render(diagnostic, false);
    }
    throw std::runtime_error(messages);
  }
  return result.bytecode;
}

void repair_checksum(Bytes& bytes) {
  const std::size_t body = bytes.size() - schema::checksum_bytes;
  const std::uint64_t sum = schema::checksum(bytes.data(), body);
  std::memcpy(&bytes[body], &sum, sizeof sum);
}

gsg_report Notes::report() {
  const auto note = [](void* user, gsg_note_kind kind, const char* name, const char* detail) {
    static constexpr std::array words = {"damaged",   "unbound", "mismatched", "kept",
                                         "defaulted", "dropped", "refused"};
    auto& notes = *static_cast<Notes*>(user);
    notes.texts.push_back(std::string(words.at(kind)) + " " + name);
    notes.details.emplace_back(detail);
  };
  return {note, this};
}

gsg_value string_value(const char* text) {
  return {.kind = GSG_STRING, .data = text, .size = std::strlen(text)};
}

std::string text_of(const gsg_value& value) {
  return {static_cast<const char*>(value.data), value.size};
}

Game::Game(Bytes bytecode, std::uint32_t budget, bool may_be_native)
    : bytecode_(std::move(bytecode)) {
  gsg_host recorder = host(budget);
  recorder.native = may_be_native ? natively::code_if_asked(bytecode_) : nullptr;
  Notes notes;
  const gsg_report report = notes.report();
  const gsg_status status =
      gsg_program_load(bytecode_.data(), bytecode_.size(), &recorder, &report, &program_);
  require_ok(status, notes.texts);
  memory_.resize(info().instance_bytes / sizeof(std::uint64_t));
  require_ok(gsg_init(&instance_, program_, memory_.data(), info().instance_bytes, 7));
}

gsg_host Game::host(std::uint32_t budget) {
  gsg_host host{.user = this, .budget = budget};
  host.fallback = [](gsg_call* call, void* user) -> gsg_answer {
    static constexpr std::array phases = {"call",  "start", "update", "cancel",
                                          "enter", "tick",  "exit"};
    Game& game = *static_cast<Game*>(user);
    game.heard_.push_back(std::string(phases.at(gsg_call_phase(call))) + " " + gsg_call_node(call));
    game.ticket = gsg_call_ticket(call);
    if (game.on_call) {
      return game.on_call(call);
    }
    return gsg_call_type(call)->kind == GSG_NODE_LATENT ? GSG_WAITING : GSG_DONE;
  };
  host.on_log = [](const gsg_instance*, const char* message, std::size_t, void* user) {
    static_cast<Game*>(user)->heard_.emplace_back(message);
  };
  host.on_event = [](const gsg_instance*, std::uint32_t sent, void* user) {
    Game& game = *static_cast<Game*>(user);
    game.heard_.push_back(std::string("event ") + game.info().events[sent].name);
  };
  return host;
}

std::int32_t Game::get_int(const char* name) const {
  std::int32_t value = 0;
  require_ok(gsg_get_int(&instance_, variable(name), &value));
  return value;
}

Texts Game::running() const {
  std::vector<const char*> names(gsg_list_running(&instance_, nullptr, 0));
  gsg_list_running(&instance_, names.data(), names.size());
  return {names.begin(), names.end()};
}

Bytes Game::snapshot() const {
  Bytes bytes(info().snapshot_bytes);
  require_ok(gsg_snapshot(&instance_, bytes.data(), bytes.size()));
  return bytes;
}

Bytes Game::save() const {
  std::size_t size = 0;
  gsg_save(&instance_, nullptr, 0, &size);
  Bytes bytes(size);
  require_ok(gsg_save(&instance_, bytes.data(), bytes.size(), &size));
  return bytes;
}

gsg_status Game::load(const Bytes& save, Notes* notes) const {
  const gsg_report report = notes != nullptr ? notes->report() : gsg_report{};
  return gsg_load_save(&instance_, save.data(), save.size(), &report);
}

Texts Game::heard() {
  return std::exchange(heard_, {});
}

}  // namespace gsg::vm_tests
