#include "cli/simulator/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <utility>

namespace gsg::cli {
namespace {

std::vector<Option> offered_options(const gsg_call* call) {
  std::vector<Option> options;
  for (std::uint32_t index = 0; index < gsg_item_count(call); ++index) {
    gsg_item item{};
    gsg_get_item(call, index, &item);
    if (item.offered) {
      const auto get = std::bind_front(gsg_item_input, call, index);
      options.push_back({index, item.id, item.ports, decode_ports(item.ports->inputs, get)});
    }
  }
  return options;
}

CallRecord describe_call(const gsg_call* call) {
  const gsg_node_info* type = gsg_call_type(call);
  const gsg_phase phase = gsg_call_phase(call);
  const bool names_pin =
      type->pins.count > 1 && (phase == GSG_PHASE_CALL || phase == GSG_PHASE_START);
  return {.node = gsg_call_node(call),
          .type = type,
          .phase = phase,
          .pin = names_pin ? type->pins.at[gsg_call_pin(call)] : "",
          .inputs = decode_inputs(call),
          .options = offered_options(call),
          .ticket = gsg_call_ticket(call)};
}

TraceRecord describe_trace(const gsg_trace& trace) {
  return {trace.kind, trace.node, trace.file, trace.line, {trace.message, trace.message_size},
          trace.point};
}

/// Shows the state as that of the part that is being tested, and not of the wrapper around it.
void unwrap_state(const compiler::Wrapper& wrapper, StateRecord& state) {
  for (const compiler::WrappedValue& output : wrapper.outputs) {
    state.outputs.push_back(
        *std::ranges::find(state.variables, output.variable, &NamedValue::name));
    state.outputs.back().name = output.name;
  }
  if (const PlainValue* trigger = find_value(state.variables, wrapper.trigger_variable)) {
    const auto number = static_cast<std::size_t>(std::get<std::int64_t>(trigger->content));
    state.trigger =
        number >= 1 && number <= wrapper.triggers.size() ? wrapper.triggers[number - 1] : "";
  }
  std::erase_if(state.variables, [](const NamedValue& variable) {
    return variable.name.starts_with(compiler::wrapper_prefix);
  });
  std::erase(state.waiting, "");
}

}  // namespace

Simulation::Simulation(SharedProgram program, std::uint64_t seed, HostFactory make_hosts,
                       compiler::Diagnostics& diagnostics)
    : program_(std::move(program)),
      seed_(seed),
      stubs_(diagnostics),
      make_hosts_(std::move(make_hosts)),
      hosts_(make_hosts_(*program_)),
      instance_(new_instance(*program_, memory_)) {}

gsg_host Simulation::recording_callbacks() {
  const auto record_and_answer = [](gsg_call* call, void* user) {
    of(gsg_call_instance(call)).publish(describe_call(call));
    return answer_unrecorded(call, user);
  };
  return {
      .fallback = record_and_answer,
      .on_log = [](const gsg_instance* instance, const char* message, std::size_t size,
                   void*) { of(instance).publish(LogRecord{{message, size}}); },
      .on_event = [](const gsg_instance* instance, std::uint32_t event,
                     void*) { of(instance).publish_event(event); },
      .on_enter = [](const gsg_instance* instance, std::uint32_t state,
                     void*) { of(instance).publish_transition(state, true); },
      .on_exit = [](const gsg_instance* instance, std::uint32_t state,
                    void*) { of(instance).publish_transition(state, false); },
      .on_trace = [](const gsg_instance* instance, const gsg_trace* trace,
                     void*) { of(instance).publish_trace(*trace); },
  };
}

gsg_answer Simulation::answer_unrecorded(gsg_call* call, void* /*user*/) {
  Simulation& simulation = of(gsg_call_instance(call));
  const gsg_phase phase = gsg_call_phase(call);
  const bool is_ending = phase == GSG_PHASE_CANCEL || phase == GSG_PHASE_EXIT;
  if (!simulation.hosts_.empty() && !simulation.stubs_.has(call)) {
    for (const auto& host : simulation.hosts_) {
      if (const std::optional<gsg_answer> answer = host->answer(call)) {
        return is_ending ? GSG_DONE : *answer;
      }
    }
  }
  return is_ending ? GSG_DONE : simulation.stubs_.answer(call);
}

void Simulation::observe(Observer observer) {
  observers_.push_back(std::move(observer));
}

gsg_status Simulation::set(const PortValue& variable) {
  return note_fault(gsg_set(&instance_, variable.index, variable.value.view()));
}

gsg_status Simulation::start(std::uint32_t graph) {
  const std::string& restart = program_->wrapper.start_event;
  if (!restart.empty() && status() == GSG_INSTANCE_RUNNING) {
    return send({.event = gsg_match_event(program_->loaded.get(), restart.c_str())});
  }
  return note_fault(gsg_start(&instance_, graph));
}

gsg_status Simulation::stop() {
  return note_fault(gsg_stop(&instance_));
}

gsg_status Simulation::send(const SentEvent& sent) {
  const auto views = views_of(sent.fields, program_->info().events[sent.event].fields.count);
  return note_fault(gsg_send(&instance_, sent.event, views.data(), views.size()));
}

gsg_status Simulation::tick(double seconds) {
  ++ticks_;
  std::vector<SentEvent> due;
  if (status() == GSG_INSTANCE_RUNNING) {
    time_ += seconds;
    for (const auto& host : hosts_) {
      std::ranges::move(host->advance(seconds), std::back_inserter(due));
    }
  }
  const gsg_status ticked = note_fault(gsg_tick(&instance_, seconds));
  for (const SentEvent& event : due) {
    send(event);
  }
  return ticked;
}

gsg_status Simulation::evaluate() {
  return note_fault(gsg_evaluate(&instance_));
}

gsg_status Simulation::mark_dirty(std::uint32_t markable) {
  return note_fault(gsg_mark_dirty(&instance_, markable));
}

gsg_status Simulation::resume(const CallRecord& wait, const Resumption& resumption) {
  std::vector<PortValue> outputs = stubs_.outputs_for(wait.node, *wait.type, wait.inputs);
  outputs.insert(outputs.end(), resumption.outputs.begin(), resumption.outputs.end());
  const auto views = views_of(outputs, wait.type->own.outputs.count);
  const std::uint32_t item = resumption.option != nullptr ? resumption.option->item : GSG_NONE;
  return note_fault(
      gsg_resume(&instance_, wait.ticket, item, resumption.trigger, views.data(), views.size()));
}

gsg_status Simulation::recover() {
  fault_published_ = false;
  return note_fault(gsg_recover(&instance_));
}

Save Simulation::save() const {
  std::size_t size = 0;
  gsg_save(&instance_, nullptr, 0, &size);
  Save saved{std::vector<std::uint8_t>(size), time_};
  gsg_save(&instance_, saved.bytes.data(), size, &size);
  for (const auto& host : hosts_) {
    saved.hosts.push_back(host->save());
  }
  return saved;
}

gsg_status Simulation::load(const Save& save, SharedProgram program, Notes& notes) {
  std::vector<std::uint64_t> memory;
  const gsg_instance fresh = new_instance(*program, memory);
  const gsg_report report = notes.report();
  const gsg_status status = gsg_load_save(&fresh, save.bytes.data(), save.bytes.size(), &report);
  if (status == GSG_OK) {
    program_ = std::move(program);
    memory_ = std::move(memory);
    instance_ = fresh;
    time_ = save.time;
    stubs_.forget_program();
    hosts_ = make_hosts_(*program_);
    for (std::size_t index = 0; index < std::min(hosts_.size(), save.hosts.size()); ++index) {
      hosts_[index]->restore(save.hosts[index]);
    }
    fault_published_ = false;
  }
  return status;
}

void Simulation::show(const std::vector<std::string>& inner_variables) {
  std::set<std::string_view> left_out(program_->inner_variables.begin(),
                                      program_->inner_variables.end());
  for (const std::string& name : inner_variables) {
    left_out.erase(name);
  }
  StateRecord record = state();
  std::erase_if(record.variables,
                [&](const NamedValue& variable) { return left_out.contains(variable.name); });
  publish(std::move(record));
}

bool Simulation::has_work() const {
  return std::isfinite(gsg_next_deadline(&instance_)) ||
         std::ranges::any_of(hosts_, &Host::has_work);
}

StateRecord Simulation::state() const {
  const gsg_program_info& info = program_->info();
  StateRecord record{
      .time = time_,
      .status = status(),
      .variables = decode_ports(info.variables, std::bind_front(gsg_get, &instance_)),
      .outputs = decode_ports(info.outputs, std::bind_front(gsg_get_output, &instance_)),
      .hash = gsg_hash(&instance_)};
  for (std::uint32_t index = 0; index < info.state_count; ++index) {
    if (info.states[index].is_leaf && gsg_in_state(&instance_, index)) {
      record.states.emplace_back(info.states[index].path);
    }
  }
  std::vector<const char*> running(gsg_list_running(&instance_, nullptr, 0));
  gsg_list_running(&instance_, running.data(), running.size());
  record.waiting.assign(running.begin(), running.end());
  if (program_->is_isolated()) {
    unwrap_state(program_->wrapper, record);
  }
  return record;
}

FaultRecord Simulation::fault() const {
  const gsg_fault found = gsg_get_fault(&instance_);
  return {found.node, found.file, found.line, found.description};
}

std::vector<CallRecord> Simulation::waits() const {
  std::vector<CallRecord> calls;
  const auto collect = [](const gsg_call* call, void* user) {
    static_cast<std::vector<CallRecord>*>(user)->push_back(describe_call(call));
  };
  gsg_list_waits(&instance_, collect, &calls);
  return calls;
}

Simulation& Simulation::of(const gsg_instance* instance) {
  return *static_cast<Simulation*>(instance->user);
}

gsg_instance Simulation::new_instance(const Program& program, std::vector<std::uint64_t>& memory) {
  const std::size_t bytes = program.info().instance_bytes;
  memory.resize(bytes / sizeof(std::uint64_t));
  gsg_instance instance{};
  gsg_init(&instance, program.loaded.get(), memory.data(), bytes, seed_);
  instance.user = this;
  return instance;
}

void Simulation::publish(decltype(Record::what) what) {
  const Record record{ticks_, std::move(what)};
  for (const Observer& observer : observers_) {
    observer(record);
  }
}

gsg_status Simulation::note_fault(gsg_status status) {
  if (status != GSG_ERROR_FAULT) {
    return status;
  }
  if (!std::exchange(fault_published_, true)) {
    publish(fault());
  }
  return GSG_OK;
}

void Simulation::publish_event(std::uint32_t event) {
  const gsg_event_info& info = program_->info().events[event];
  const auto get = std::bind_front(gsg_get_event_field, &instance_, event);
  publish(EventRecord{info.name, decode_ports(info.fields, get)});
}

void Simulation::publish_trace(const gsg_trace& trace) {
  const bool is_of_wrapper = program_->is_isolated() && *trace.node == '\0';
  if (!is_of_wrapper) {
    publish(describe_trace(trace));
  }
}

void Simulation::publish_transition(std::uint32_t state, bool entered) {
  const gsg_state_info& info = program_->info().states[state];
  if (!info.is_layer) {
    publish(TransitionRecord{entered, info.path});
  }
}

}  // namespace gsg::cli
