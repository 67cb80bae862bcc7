#include "tests/property/play/vm_player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "tests/property/play/vm_values.hpp"

namespace gsg::property {
namespace {

/// Far more than a generated graph needs, unless it never ends.
constexpr std::uint32_t trial_budget = 3000;

NamedValues read_ports(const gsg_instance* instance, gsg_ports ports, decltype(gsg_get) get) {
  NamedValues values;
  for (std::uint32_t i = 0; i < ports.count; ++i) {
    gsg_value value{};
    get(instance, i, &value);
    values.emplace_back(ports.at[i].name, unpack(value, *ports.at[i].type));
  }
  return values;
}

ScriptedHost& host_of(const gsg_instance* instance) {
  return *static_cast<ScriptedHost*>(instance->user);
}

const gsg_program_info& info_of(const gsg_instance* instance) {
  return *gsg_program_describe(instance->program);
}

std::string name_of(const gsg_call* call) {
  std::uint32_t stamp = 0;
  if (void* state = gsg_call_state(call)) {
    std::memcpy(&stamp, state, sizeof stamp);
    host_of(gsg_call_instance(call)).stamp(gsg_call_node(call), stamp);
    std::memcpy(state, &stamp, sizeof stamp);
  }
  return stamped_name(gsg_call_node(call), stamp);
}

HostRequest request_of(const gsg_call* call) {
  const gsg_port_set& ports = gsg_call_type(call)->own;
  HostRequest request{ports.name, name_of(call), gsg_call_phase(call), gsg_call_pin(call)};
  for (std::uint32_t i = 0; i < ports.inputs.count; ++i) {
    gsg_value value{};
    gsg_input(call, i, &value);
    request.inputs.push_back(unpack(value, *ports.inputs.at[i].type));
  }
  for (std::uint32_t i = 0; i < gsg_item_count(call); ++i) {
    gsg_item item{};
    gsg_get_item(call, i, &item);
    request.offered.push_back(item.offered);
  }
  return request;
}

gsg_answer call_scripted_host(gsg_call* call, void* /*user*/) {
  const gsg_instance* instance = gsg_call_instance(call);
  const HostReply reply = host_of(instance).call(request_of(call));
  if (const gsg_ports outputs = gsg_call_type(call)->own.outputs; outputs.count > 0) {
    // An empty value is refused outside dataflow, which keeps the last one.
    gsg_output(call, 0, PackedValue(reply.result, *outputs.at[0].type).view());
  }
  if (reply.pings) {
    gsg_send(instance, gsg_find_event(instance->program, "ping"), nullptr, 0);
  }
  if (reply.answer != GSG_DONE) {
    return reply.answer;
  }
  if (reply.item != GSG_NONE) {
    return gsg_call_choose(call, reply.item, 0);
  }
  return reply.trigger == 0 ? GSG_DONE : GSG_TRIGGER(reply.trigger);
}

void record_event(const gsg_instance* instance, std::uint32_t event, void* /*user*/) {
  host_of(instance).record("event " + event_text(instance, event));
}

constexpr gsg_host scripted_callbacks{
    .fallback = call_scripted_host,
    .on_log = [](const gsg_instance* instance, const char* message, std::size_t size,
                 void*) { host_of(instance).record("log " + std::string(message, size)); },
    .on_event = record_event,
    .on_enter = [](const gsg_instance* instance, std::uint32_t state,
                   void*) { host_of(instance).enter(info_of(instance).states[state].path); },
    .on_exit = [](const gsg_instance* instance, std::uint32_t state,
                  void*) { host_of(instance).exit(info_of(instance).states[state].path); },
    .budget = trial_budget};

struct HostWait {
  gsg_ticket ticket = 0;
  gsg_ports outputs{};
};

using WaitsByNode = std::map<std::string, HostWait>;

WaitsByNode waits_of(const gsg_instance* instance) {
  WaitsByNode waits;
  gsg_list_waits(
      instance,
      [](const gsg_call* call, void* user) {
        const HostWait wait{gsg_call_ticket(call), gsg_call_type(call)->own.outputs};
        static_cast<WaitsByNode*>(user)->emplace(name_of(call), wait);
      },
      &waits);
  return waits;
}

}  // namespace

compiler::FileReader reader_of(const Trial& trial) {
  return [files = files_of(trial)](const std::string& path) {
    return files.at(path.substr(path.rfind('/') + 1));
  };
}

TrialProgram::TrialProgram(const Trial& trial, bool optimise, const std::string& file,
                           bool is_native)
    : compilation_(
          compiler::compile_file(file, {.optimise = optimise, .reader = reader_of(trial)})) {
  for (const compiler::Diagnostic& diagnostic : compilation_.diagnostics) {
    if (diagnostic.code.severity == compiler::Severity::Error) {
      errors_ += compiler::render(diagnostic, false);
    }
  }
  if (!compilation_.succeeded) {
    return;
  }
  const gsg_report report{[](void* user, gsg_note_kind, const char* name, const char* detail) {
                            *static_cast<std::string*>(user) +=
                                fmt::format("{} {}\n", name, detail);
                          },
                          &errors_};
  gsg_host host = scripted_callbacks;
  host.native = is_native ? natively::code_of(compilation_.bytecode) : nullptr;
  gsg_program* program = nullptr;
  gsg_program_load(compilation_.bytecode.data(), compilation_.bytecode.size(), &host, &report,
                   &program);
  program_.reset(program);
}

Observation observe_instance(const gsg_instance* instance) {
  const gsg_program_info& info = info_of(instance);
  const gsg_fault_reason fault = gsg_get_fault(instance).reason;
  Observation seen{.status = gsg_get_status(instance),
                   .variables = read_ports(instance, info.variables, gsg_get),
                   .outputs = read_ports(instance, info.outputs, gsg_get_output),
                   .ran_away = fault == GSG_FAULT_BUDGET || fault == GSG_FAULT_DEPTH};
  for (std::uint32_t state = 0; state < info.state_count; ++state) {
    if (info.states[state].is_leaf && gsg_in_state(instance, state)) {
      seen.active_leaves.emplace_back(info.states[state].path);
    }
  }
  return seen;
}

gsg_status resume_node(const gsg_instance* instance, const std::string& node,
                       const HostReply& reply) {
  const auto [ticket, outputs] = waits_of(instance)[node];
  const PackedValue result = reply.has_output && outputs.count > 0
                                 ? PackedValue(reply.result, *outputs.at[0].type)
                                 : PackedValue();
  const gsg_value output = result.view();
  const std::uint32_t trigger = reply.trigger == 0 ? GSG_NONE : reply.trigger;
  const gsg_status status =
      gsg_resume(instance, ticket, reply.item, trigger, &output, reply.has_output ? 1 : 0);
  if (gsg_resume(instance, ticket, GSG_NONE, GSG_NONE, nullptr, 0) == GSG_OK) {
    host_of(instance).complain("the ticket of " + node + " worked twice");
  }
  return status;
}

VmPlayer::VmPlayer(const TrialProgram& program, std::uint64_t seed)
    : Player(ScriptedHost(seed, gsg_program_describe(program.get())->topology == GSG_DATAFLOW)) {
  make_instance(program.get(), seed);
}

void VmPlayer::make_instance(const gsg_program* program, std::uint64_t seed) {
  const std::size_t size = gsg_program_describe(program)->instance_bytes;
  memory_.assign(size / sizeof(std::uint64_t), 0xA5A5A5A5A5A5A5A5);  // Nothing may rely on zeros.
  expect_ok(gsg_init(&instance_, program, memory_.data(), size, seed), "gsg_init");
  instance_.user = &host();
}

void VmPlayer::expect_ok(gsg_status status, const char* call) {
  if (status != GSG_OK && status != GSG_ERROR_FAULT) {
    host().complain(fmt::format("{} gave: {}", call, gsg_status_text(status)));
  }
}

void VmPlayer::perform(const HostStep& step) {
  switch (step.kind) {
    case HostStep::Kind::Start:
      start_graph(&instance_, step.name);
      break;
    case HostStep::Kind::Stop:
      gsg_stop(&instance_);
      break;
    case HostStep::Kind::Tick:
      gsg_tick(&instance_, step.number);
      break;
    case HostStep::Kind::Set:
      expect_ok(set_variable(&instance_, step.name, step.value), "gsg_set");
      break;
    case HostStep::Kind::Send:
      send_event(&instance_, step.name, step.value);
      break;
    case HostStep::Kind::Evaluate:
      gsg_evaluate(&instance_);
      break;
    default:
      gsg_mark_dirty(&instance_, gsg_find_markable(instance_.program, step.name.c_str()));
  }
  check_waits();
}

void VmPlayer::resume(const std::string& node, const HostReply& reply) {
  expect_ok(resume_node(&instance_, node, reply), "gsg_resume");
  check_waits();
}

void VmPlayer::check_waits() {
  const auto key_of = [](const auto& wait) { return wait.first; };
  if (gsg_get_status(&instance_) == GSG_INSTANCE_RUNNING &&
      !std::ranges::equal(waits_of(&instance_), host().latent_nodes(), {}, key_of)) {
    host().complain("gsg_list_waits differs from the latent nodes that have not ended");
  }
}

Observation VmPlayer::observe() const {
  return observe_instance(&instance_);
}

void VmPlayer::move_by_snapshot() {
  std::vector<char> snapshot(info_of(&instance_).most_snapshot_bytes);
  expect_ok(gsg_snapshot(&instance_, snapshot.data(), snapshot.size()), "gsg_snapshot");
  make_instance(instance_.program, 0);
  expect_ok(gsg_restore(&instance_, snapshot.data(), snapshot.size()), "gsg_restore");
}

void VmPlayer::move_by_save(const TrialProgram& destination) {
  // A faulted instance loads as a running one, so it would not be the same.
  if (gsg_get_status(&instance_) == GSG_INSTANCE_FAULTED) {
    return;
  }
  std::size_t size = 0;
  gsg_save(&instance_, nullptr, 0, &size);
  std::vector<char> save(size);
  expect_ok(gsg_save(&instance_, save.data(), save.size(), &size), "gsg_save");
  make_instance(destination.get(), 0);
  expect_ok(gsg_load_save(&instance_, save.data(), size, nullptr), "gsg_load_save");
}

}  // namespace gsg::property
