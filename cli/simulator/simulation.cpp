#include "cli/simulator/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <span>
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

CallRecord describe_call(const gsg_call* call, gsg_id instance) {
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
          .ticket = gsg_call_ticket(call),
          .instance = instance};
}

TraceRecord describe_trace(const gsg_trace& trace) {
  return {trace.kind, trace.node, trace.file, trace.line, {trace.message, trace.message_size},
          trace.point};
}

/// A program that numbers its places tells such a number where others tell a line.
template <typename Placed>
Placed with_true_line(Placed record, const Program& program) {
  if (!program.places.empty() && record.line != 0) {
    record.place = record.line - 1;
    record.line = program.places[record.place].position.line;
  }
  return record;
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

bool has_latent_nodes(const Program& program) {
  const std::span nodes(program.info().nodes, program.info().node_count);
  return std::ranges::count(nodes, GSG_NODE_LATENT, &gsg_node_info::kind) > 0;
}

}  // namespace

Simulation::Simulation(ProgramSet programs, std::optional<WorldSettings> world, std::uint64_t seed,
                       HostFactory make_hosts, compiler::Diagnostics& diagnostics)
    : programs_(std::move(programs)),
      seed_(seed),
      stubs_(diagnostics),
      make_hosts_(std::move(make_hosts)) {
  if (world) {
    settings_ = std::move(*world);
    make_world();
  } else {
    alone_ = new_instance(*programs_.first(), memory_);
  }
  census_.add(first_instance, 0, "");
  add_hosts(first_instance);
}

gsg_host Simulation::recording_callbacks() {
  const auto record_and_answer = [](gsg_call* call, void* user) {
    Simulation& simulation = of(gsg_call_instance(call));
    const gsg_id id = simulation.id_of(gsg_call_instance(call));
    simulation.publish(id, describe_call(call, id));
    return answer_unrecorded(call, user);
  };
  const auto record_log = [](const gsg_instance* instance, const char* message, std::size_t size,
                             void*) {
    of(instance).publish(of(instance).id_of(instance), LogRecord{{message, size}});
  };
  return {
      .fallback = record_and_answer,
      .on_log = record_log,
      .on_event = [](const gsg_instance* instance, std::uint32_t event,
                     void*) { publish_event(instance, event); },
      .on_enter = [](const gsg_instance* instance, std::uint32_t state,
                     void*) { publish_transition(instance, state, true); },
      .on_exit = [](const gsg_instance* instance, std::uint32_t state,
                    void*) { publish_transition(instance, state, false); },
      .on_trace = [](const gsg_instance* instance, const gsg_trace* trace,
                     void*) { publish_trace(instance, *trace); },
  };
}

gsg_answer Simulation::answer_unrecorded(gsg_call* call, void* /*user*/) {
  Simulation& simulation = of(gsg_call_instance(call));
  const gsg_phase phase = gsg_call_phase(call);
  const bool is_ending = phase == GSG_PHASE_CANCEL || phase == GSG_PHASE_EXIT;
  if (!simulation.hosts_.empty() && !simulation.stubs_.has(call)) {
    for (const auto& host : simulation.hosts_[simulation.id_of(gsg_call_instance(call))]) {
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

gsg_status Simulation::set(const PortValue& variable, gsg_id id) {
  const gsg_value value = variable.value.view();
  if (!world_) {
    return note_errors(gsg_set(&alone_, variable.index, value));
  }
  const std::uint32_t own_count = program(id)->info().variables.count;
  if (variable.index < own_count) {
    return gsg_world_set(world(), id, variable.index, value);
  }
  const char* name = programs_.shared().at(variable.index - own_count).name;
  const std::uint32_t shared = gsg_find_port(gsg_world_describe(world()).shared, name);
  return gsg_world_set_shared(world(), shared, value);
}

gsg_status Simulation::start(std::uint32_t graph, gsg_id id) {
  const std::string& restart = program(id)->wrapper.start_event;
  if (!restart.empty() && status(id) == GSG_INSTANCE_RUNNING) {
    return send({.event = gsg_match_event(program(id)->loaded.get(), restart.c_str())}, id);
  }
  return run(id, [&](const gsg_instance* instance) { return gsg_start(instance, graph); });
}

gsg_status Simulation::stop(gsg_id id) {
  const gsg_status status = note_errors(world_ ? gsg_world_stop(world(), id) : gsg_stop(&alone_));
  return status == GSG_ERROR_GONE ? GSG_OK : status;
}

gsg_status Simulation::send(const SentEvent& sent, gsg_id id) {
  const gsg_event_info& event = program(id)->info().events[sent.event];
  const auto views = views_of(sent.fields, event.fields.count);
  const gsg_status status = run(id, [&](const gsg_instance* instance) {
    return gsg_send(instance, sent.event, views.data(), views.size());
  });
  if (status != GSG_ERROR_GONE) {
    return status;
  }
  note_message({.delivery = GSG_DELIVERY_GONE, .to = id, .event = event.name});
  return GSG_OK;
}

gsg_status Simulation::tick(double seconds) {
  ++ticks_;
  if (world_ || status() == GSG_INSTANCE_RUNNING) {
    time_ += seconds;
  }
  std::vector<std::pair<gsg_id, SentEvent>> due;
  for (const auto& [id, hosts] : hosts_) {
    for (std::size_t index = 0; index < hosts.size() && status(id) == GSG_INSTANCE_RUNNING;
         ++index) {
      for (SentEvent& event : hosts[index]->advance(seconds)) {
        due.emplace_back(id, std::move(event));
      }
    }
  }
  const gsg_status ticked =
      note_errors(world_ ? gsg_world_tick(world(), seconds) : gsg_tick(&alone_, seconds));
  for (const auto& [id, event] : due) {
    send(event, id);
  }
  return ticked;
}

gsg_status Simulation::evaluate(gsg_id id) {
  return run(id, gsg_evaluate);
}

gsg_status Simulation::mark_dirty(std::uint32_t markable, gsg_id id) {
  return run(id, [&](const gsg_instance* instance) { return gsg_mark_dirty(instance, markable); });
}

gsg_status Simulation::resume(const CallRecord& wait, const Resumption& resumption) {
  std::vector<PortValue> outputs = stubs_.outputs_for(wait.node, *wait.type, wait.inputs);
  outputs.insert(outputs.end(), resumption.outputs.begin(), resumption.outputs.end());
  const auto views = views_of(outputs, wait.type->own.outputs.count);
  const std::uint32_t item = resumption.option != nullptr ? resumption.option->item : GSG_NONE;
  return run(wait.instance, [&](const gsg_instance* instance) {
    return gsg_resume(instance, wait.ticket, item, resumption.trigger, views.data(), views.size());
  });
}

gsg_status Simulation::recover(gsg_id id) {
  fault_published_ = false;
  return run(id, [&](const gsg_instance* instance) {
    const gsg_status status = gsg_recover(instance);
    // A world only tells of an instance that was not faulted before the call.
    if (world_ && status == GSG_ERROR_FAULT) {
      publish(id, fault(id));
    }
    return status;
  });
}

Save Simulation::save() const {
  Save saved = save_own_part();
  const auto write = [&] {
    std::size_t size = 0;
    if (world_) {
      gsg_world_save(world(), saved.bytes.data(), saved.bytes.size(), &size);
    } else {
      gsg_save(&alone_, saved.bytes.data(), saved.bytes.size(), &size);
    }
    return size;
  };
  saved.bytes.resize(write());
  write();
  return saved;
}

gsg_status Simulation::load(const Save& save, Notes& notes) {
  if (!world_) {
    return load_alone(save, programs_, notes);
  }
  const gsg_report report = notes.report();
  const gsg_status status = gsg_world_load(world(), save.bytes.data(), save.bytes.size(), &report);
  if (status == GSG_OK) {
    restore_own_part(save);
  }
  return status;
}

gsg_status Simulation::reload(const ProgramSet& programs, Notes& notes) {
  if (!world_) {
    return load_alone(save(), programs, notes);
  }
  const Save own_part = save_own_part();
  const std::vector<gsg_world_program> listed = world_programs(programs, settings_);
  const gsg_report report = notes.report();
  const gsg_status status =
      gsg_world_reload(world(), listed.data(), static_cast<std::uint32_t>(listed.size()), &report);
  if (status == GSG_OK) {
    programs_ = programs;
    restore_own_part(own_part);
  }
  return status;
}

gsg_status Simulation::load_alone(const Save& save, const ProgramSet& programs, Notes& notes) {
  std::vector<std::uint64_t> memory;
  const gsg_instance fresh = new_instance(*programs.first(), memory);
  const gsg_report report = notes.report();
  const gsg_status status = gsg_load_save(&fresh, save.bytes.data(), save.bytes.size(), &report);
  if (status == GSG_OK) {
    programs_ = programs;
    memory_ = std::move(memory);
    alone_ = fresh;
    restore_own_part(save);
  }
  return status;
}

/// All of a save but the VM's bytes.
Save Simulation::save_own_part() const {
  Save saved{.time = time_, .census = census_, .is_storming = is_storming_};
  for (const auto& [id, hosts] : hosts_) {
    for (const auto& host : hosts) {
      saved.hosts[id].push_back(host->save());
    }
  }
  return saved;
}

void Simulation::restore_own_part(const Save& save) {
  time_ = save.time;
  census_ = save.census;
  is_storming_ = save.is_storming;
  fault_published_ = false;
  stubs_.forget_program();
  hosts_.clear();
  for (const gsg_id id : instance_ids()) {
    add_hosts(id);
  }
  for (const auto& [id, saved] : save.hosts) {
    const HostList& hosts = hosts_[id];
    for (std::size_t index = 0; index < std::min(hosts.size(), saved.size()); ++index) {
      hosts[index]->restore(saved[index]);
    }
  }
}

void Simulation::show(const std::vector<std::string>& inner_variables, gsg_id id) {
  const std::vector<std::string>& hidden = program(id)->inner_variables;
  std::set<std::string_view> left_out(hidden.begin(), hidden.end());
  for (const std::string& name : inner_variables) {
    left_out.erase(name);
  }
  StateRecord record = state(id);
  std::erase_if(record.variables,
                [&](const NamedValue& variable) { return left_out.contains(variable.name); });
  publish(id, std::move(record));
}

const SharedProgram& Simulation::program(gsg_id id) const {
  return programs_.all[census_.program_of(id)].program;
}

const Program& Simulation::program_that_ran(gsg_id id) const {
  const Remains* remains = census_.remains_of(id);
  return remains != nullptr ? *remains->program : *program(id);
}

std::string Simulation::label(gsg_id id) const {
  return world_ ? census_.label(id, programs_) : "";
}

gsg_instance Simulation::instance(gsg_id id) const {
  if (!world_) {
    return alone_;
  }
  gsg_member member{};
  if (gsg_world_get_member(world(), id, &member) == GSG_OK) {
    return member.instance;
  }
  Remains* remains = census_.remains_of(id);
  return remains == nullptr ? gsg_instance{}
                            : gsg_instance{remains->program->loaded.get(), remains->memory.data()};
}

gsg_instance_status Simulation::status(gsg_id id) const {
  const gsg_instance found = instance(id);
  return found.memory == nullptr ? GSG_INSTANCE_FINISHED : gsg_get_status(&found);
}

std::vector<gsg_id> Simulation::instance_ids() const {
  if (!world_) {
    return {first_instance};
  }
  std::vector<gsg_id> ids;
  for (gsg_member member{}; gsg_world_next(world(), member.id, &member);) {
    ids.push_back(member.id);
  }
  return ids;
}

std::vector<gsg_id> Simulation::instances_that_are(gsg_instance_status wanted) const {
  std::vector<gsg_id> ids = instance_ids();
  std::erase_if(ids, [&](gsg_id id) { return status(id) != wanted; });
  return ids;
}

bool Simulation::is_any_running() const {
  return status() == GSG_INSTANCE_RUNNING || !instances_that_are(GSG_INSTANCE_RUNNING).empty();
}

double Simulation::next_deadline() const {
  return world_ ? gsg_world_next_deadline(world()) : gsg_next_deadline(&alone_);
}

bool Simulation::has_work() const {
  return std::isfinite(next_deadline()) || std::ranges::any_of(hosts_, [](const auto& entry) {
           return std::ranges::any_of(entry.second, &Host::has_work);
         });
}

std::uint64_t Simulation::hash() const {
  return world_ ? gsg_world_hash(world()) : gsg_hash(&alone_);
}

StateRecord Simulation::state(gsg_id id) const {
  const gsg_instance shown = instance(id);
  const gsg_program_info& info = *gsg_program_describe(shown.program);
  StateRecord record{.time = time_,
                     .status = gsg_get_status(&shown),
                     .variables = decode_ports(info.variables, std::bind_front(gsg_get, &shown)),
                     .outputs = decode_ports(info.outputs, std::bind_front(gsg_get_output, &shown)),
                     .hash = hash()};
  for (std::uint32_t index = 0; index < info.state_count; ++index) {
    if (info.states[index].is_leaf && gsg_in_state(&shown, index)) {
      record.states.emplace_back(info.states[index].path);
    }
  }
  std::vector<const char*> running(gsg_list_running(&shown, nullptr, 0));
  gsg_list_running(&shown, running.data(), running.size());
  record.waiting.assign(running.begin(), running.end());
  if (const Program& own = program_that_ran(id); own.is_isolated()) {
    unwrap_state(own.wrapper, record);
  }
  if (world_) {
    add_world_state(record);
  }
  return record;
}

FaultRecord Simulation::fault(gsg_id id) const {
  const gsg_instance faulted = instance(id);
  const gsg_fault found = gsg_get_fault(&faulted);
  return with_true_line(FaultRecord{found.node, found.file, found.line, found.description},
                        program_that_ran(id));
}

std::vector<CallRecord> Simulation::waits(gsg_id id) {
  std::vector<CallRecord> calls;
  const auto collect = [](const gsg_call* call, void* user) {
    const gsg_instance* instance = gsg_call_instance(call);
    static_cast<std::vector<CallRecord>*>(user)->push_back(
        describe_call(call, of(instance).id_of(instance)));
  };
  run(id, [&](const gsg_instance* instance) { return gsg_list_waits(instance, collect, &calls); });
  return calls;
}

std::vector<CallRecord> Simulation::all_waits() {
  std::vector<CallRecord> calls;
  for (const gsg_id id : instances_that_are(GSG_INSTANCE_RUNNING)) {
    // Asking would wake an instance of a world, and most can't have any.
    if (!world_ || has_latent_nodes(*program(id))) {
      std::ranges::move(waits(id), std::back_inserter(calls));
    }
  }
  return calls;
}

Simulation& Simulation::of(const gsg_instance* instance) {
  return *static_cast<Simulation*>(instance->user);
}

gsg_id Simulation::id_of(const gsg_instance* instance) const {
  return world_ ? gsg_member_of(instance).id : first_instance;
}

gsg_instance Simulation::new_instance(const Program& program, std::vector<std::uint64_t>& memory) {
  const std::size_t bytes = program.info().instance_bytes;
  memory.resize(bytes / sizeof(std::uint64_t));
  gsg_instance instance{};
  gsg_init(&instance, program.loaded.get(), memory.data(), bytes, seed_);
  instance.user = this;
  return instance;
}

void Simulation::add_hosts(gsg_id id) {
  if (HostList hosts = make_hosts_(*program(id)); !hosts.empty()) {
    hosts_[id] = std::move(hosts);
  }
}

/// Calls a function of the VM that may run the instance.
gsg_status Simulation::run(gsg_id id, Visitor visit) {
  const auto call = [](const gsg_instance* instance, void* user) {
    return (*static_cast<Visitor*>(user))(instance);
  };
  return note_errors(world_ ? gsg_world_visit(world(), id, call, &visit) : visit(&alone_));
}

/// Gives GSG_OK in place of an error that a record tells of.
gsg_status Simulation::note_errors(gsg_status status) {
  if (world_ && status != GSG_ERROR_GONE) {
    note_storm(status);
  } else if (status == GSG_ERROR_FAULT && !std::exchange(fault_published_, true)) {
    publish(first_instance, fault());
  }
  const bool is_recorded =
      status == GSG_ERROR_FAULT || status == GSG_ERROR_MISFIT || status == GSG_ERROR_STORM;
  return is_recorded ? GSG_OK : status;
}

void Simulation::publish(gsg_id id, decltype(Record::what) what) {
  if (settings_.is_timed) {
    return;
  }
  const Record record{ticks_, std::move(what), id, id == 0 ? "world" : label(id)};
  for (const Observer& observer : observers_) {
    observer(record);
  }
}

void Simulation::publish_event(const gsg_instance* instance, std::uint32_t event) {
  const gsg_event_info& info = gsg_program_describe(instance->program)->events[event];
  const auto get = std::bind_front(gsg_get_event_field, instance, event);
  Simulation& simulation = of(instance);
  simulation.publish(simulation.id_of(instance),
                     EventRecord{info.name, decode_ports(info.fields, get)});
}

void Simulation::publish_trace(const gsg_instance* instance, const gsg_trace& trace) {
  Simulation& simulation = of(instance);
  const gsg_id id = simulation.id_of(instance);
  const bool is_of_wrapper = simulation.program(id)->is_isolated() && *trace.node == '\0';
  if (!is_of_wrapper) {
    simulation.publish(id, with_true_line(describe_trace(trace), *simulation.program(id)));
  }
}

void Simulation::publish_transition(const gsg_instance* instance, std::uint32_t state,
                                    bool entered) {
  const gsg_state_info& info = gsg_program_describe(instance->program)->states[state];
  if (!info.is_layer) {
    of(instance).publish(of(instance).id_of(instance), TransitionRecord{entered, info.path});
  }
}

}  // namespace gsg::cli
