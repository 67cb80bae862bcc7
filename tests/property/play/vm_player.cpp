#include "tests/property/play/vm_player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>

namespace gsg::property {
namespace {

/// Far more than a generated graph needs, unless it never ends.
constexpr std::uint32_t trial_budget = 3000;

template <typename T>
T read_as(const gsg_value& value) {
  T result{};
  std::memcpy(&result, value.data, sizeof result);
  return result;
}

Number number_of(const gsg_value& value) {
  if (value.data == nullptr) {
    return std::nullopt;
  }
  if (value.kind == GSG_DOUBLE) {
    return read_as<double>(value);
  }
  return value.kind == GSG_FLOAT ? Number(read_as<float>(value))
                                 : Number(read_as<std::int32_t>(value));
}

NamedNumbers read_ports(const gsg_instance* instance, gsg_ports ports, decltype(gsg_get) get) {
  NamedNumbers numbers;
  for (std::uint32_t i = 0; i < ports.count; ++i) {
    gsg_value value{};
    get(instance, i, &value);
    numbers.emplace_back(ports.at[i].name, number_of(value));
  }
  return numbers;
}

ScriptedHost& host_of(const gsg_instance* instance) {
  return *static_cast<ScriptedHost*>(instance->user);
}

const gsg_program_info& info_of(const gsg_instance* instance) {
  return *gsg_program_describe(instance->program);
}

HostRequest request_of(const gsg_call* call) {
  const gsg_port_set& ports = gsg_call_type(call)->own;
  HostRequest request{ports.name, gsg_call_node(call), gsg_call_phase(call), gsg_call_pin(call)};
  for (std::uint32_t i = 0; i < ports.inputs.count; ++i) {
    gsg_value value{};
    gsg_input(call, i, &value);
    request.inputs.push_back(number_of(value));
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
  if (reply.result) {
    gsg_output_int(call, 0, static_cast<std::int32_t>(*reply.result));
  } else {
    gsg_output(call, 0,
               {.kind = GSG_INT});  // Refused outside dataflow, which keeps the last value.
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
  const gsg_event_info& info = info_of(instance).events[event];
  std::string line = fmt::format("event {}", info.name);
  for (std::uint32_t i = 0; i < info.fields.count; ++i) {
    gsg_value value{};
    gsg_get_event_field(instance, event, i, &value);
    line += " " + to_text(number_of(value));
  }
  host_of(instance).record(line);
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

using Tickets = std::map<std::string, gsg_ticket>;

Tickets tickets_of(const gsg_instance* instance) {
  Tickets tickets;
  gsg_list_waits(
      instance,
      [](const gsg_call* call, void* user) {
        static_cast<Tickets*>(user)->emplace(gsg_call_node(call), gsg_call_ticket(call));
      },
      &tickets);
  return tickets;
}

}  // namespace

compiler::FileReader reader_of(const Trial& trial) {
  return [text = to_text(trial.graph)](const std::string&) { return text; };
}

TrialProgram::TrialProgram(const Trial& trial, bool optimise)
    : compilation_(
          compiler::compile_file(trial_file, {.optimise = optimise, .reader = reader_of(trial)})) {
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
  gsg_program* program = nullptr;
  gsg_program_load(compilation_.bytecode.data(), compilation_.bytecode.size(), &scripted_callbacks,
                   &report, &program);
  program_.reset(program);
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
  const auto amount = static_cast<std::int32_t>(step.number);
  const gsg_value field{.kind = GSG_INT, .data = &amount, .size = sizeof amount};
  switch (step.kind) {
    case HostStep::Kind::Start:
      gsg_start(&instance_, 0);
      break;
    case HostStep::Kind::Stop:
      gsg_stop(&instance_);
      break;
    case HostStep::Kind::Tick:
      gsg_tick(&instance_, step.number);
      break;
    case HostStep::Kind::Set:
      set(step.name, step.number);
      break;
    case HostStep::Kind::Send:
      if (const std::uint32_t event = gsg_find_event(instance_.program, step.name.c_str());
          event != GSG_NONE) {
        gsg_send(&instance_, event, &field, info_of(&instance_).events[event].fields.count);
      }
      break;
    case HostStep::Kind::Evaluate:
      gsg_evaluate(&instance_);
      break;
    default:
      gsg_mark_dirty(&instance_, gsg_find_markable(instance_.program, step.name.c_str()));
  }
  check_waits();
}

void VmPlayer::set(const std::string& name, double number) {
  const std::uint32_t variable = gsg_find_variable(instance_.program, name.c_str());
  if (variable == GSG_NONE) {
    return;
  }
  const gsg_kind kind = info_of(&instance_).variables.at[variable].type->kind;
  if (kind == GSG_BOOL) {
    gsg_set_bool(&instance_, variable, number != 0);
  } else if (kind == GSG_INT) {
    gsg_set_int(&instance_, variable, static_cast<std::int32_t>(number));
  } else if (kind == GSG_FLOAT) {
    gsg_set_float(&instance_, variable, static_cast<float>(number));
  } else {
    gsg_set_double(&instance_, variable, number);
  }
}

void VmPlayer::resume(const std::string& node, const HostReply& reply) {
  const gsg_ticket ticket = tickets_of(&instance_)[node];
  const auto result = static_cast<std::int32_t>(*reply.result);
  const gsg_value output{.kind = GSG_INT, .data = &result, .size = sizeof result};
  const std::uint32_t trigger = reply.trigger == 0 ? GSG_NONE : reply.trigger;
  expect_ok(gsg_resume(&instance_, ticket, reply.item, trigger, &output, reply.has_output ? 1 : 0),
            "gsg_resume");
  if (gsg_resume(&instance_, ticket, GSG_NONE, GSG_NONE, nullptr, 0) == GSG_OK) {
    host().complain("the ticket of " + node + " worked twice");
  }
  check_waits();
}

void VmPlayer::check_waits() {
  const auto name_of = [](const auto& ticket) { return ticket.first; };
  if (gsg_get_status(&instance_) == GSG_INSTANCE_RUNNING &&
      !std::ranges::equal(tickets_of(&instance_), host().latent_nodes(), {}, name_of)) {
    host().complain("gsg_list_waits differs from the latent nodes that have not ended");
  }
}

Observation VmPlayer::observe() const {
  const gsg_program_info& info = info_of(&instance_);
  const gsg_fault_reason fault = gsg_get_fault(&instance_).reason;
  Observation seen{.status = gsg_get_status(&instance_),
                   .variables = read_ports(&instance_, info.variables, gsg_get),
                   .outputs = read_ports(&instance_, info.outputs, gsg_get_output),
                   .ran_away = fault == GSG_FAULT_BUDGET || fault == GSG_FAULT_DEPTH};
  for (std::uint32_t state = 0; state < info.state_count; ++state) {
    if (info.states[state].is_leaf && gsg_in_state(&instance_, state)) {
      seen.active_leaves.emplace_back(info.states[state].path);
    }
  }
  return seen;
}

void VmPlayer::move_by_snapshot() {
  std::vector<char> snapshot(info_of(&instance_).snapshot_bytes);
  expect_ok(gsg_snapshot(&instance_, snapshot.data(), snapshot.size()), "gsg_snapshot");
  make_instance(instance_.program, 0);
  expect_ok(gsg_restore(&instance_, snapshot.data(), snapshot.size()), "gsg_restore");
}

void VmPlayer::move_by_save(const TrialProgram& destination) {
  std::size_t size = 0;
  if (gsg_save(&instance_, nullptr, 0, &size) == GSG_ERROR_FAULT) {
    return;
  }
  std::vector<char> save(size);
  expect_ok(gsg_save(&instance_, save.data(), save.size(), &size), "gsg_save");
  make_instance(destination.get(), 0);
  expect_ok(gsg_load_save(&instance_, save.data(), size, nullptr), "gsg_load_save");
}

}  // namespace gsg::property
