#include "cli/simulator/scenario/player.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "cli/simulator/codes.hpp"
#include "cli/simulator/numbers.hpp"
#include "cli/simulator/scene/scene.hpp"

namespace gsg::cli {
namespace {

/// Finds an option by its id, or else by its number.
const Option* find_option(const std::vector<Option>& options, const std::string& written) {
  const auto named = std::ranges::find(options, written, &Option::id);
  if (named != options.end()) {
    return &*named;
  }
  const std::uint64_t number = parse_count(written).value_or(0);
  return number >= 1 && number <= options.size() ? &options[number - 1] : nullptr;
}

std::string describe_options(const std::vector<Option>& options) {
  std::vector<std::string> labels;
  labels.reserve(options.size());
  for (const Option& option : options) {
    labels.push_back(fmt::format(
        "{} {}", labels.size() + 1,
        option.id.empty() ? to_text(PlainValue{option.inputs}) : "'" + option.id + "'"));
  }
  return labels.empty() ? "nothing" : fmt::format("{}", fmt::join(labels, ", "));
}

std::string describe_unmade(const InstanceName& name, const Simulation& simulation) {
  const std::string label =
      name.given.empty()
          ? fmt::format("{}#{}", simulation.programs().short_name(name.program), name.ordinal)
          : name.given;
  return fmt::format("'{}' has not been made by tick {}", label, simulation.ticks());
}

std::string describe_error(const Record& record) {
  const std::string who = record.label.empty() ? "the graph" : record.label;
  const std::string what =
      error_name(record) == "fault"
          ? who + " faulted"
          : fmt::format("{} met a {}", record.instance == 0 ? "the world" : who,
                        error_name(record));
  return fmt::format("{} at tick {}: {}", what, record.tick, error_text(record));
}

}  // namespace

HostList built_in_hosts(const Program& program) {
  const std::shared_ptr<Host> scene = scene::Scene::of(program.loaded.get());
  return scene ? HostList{scene} : HostList{};
}

Player::Player(const Scenario& scenario, compiler::Diagnostics& diagnostics, HostFactory make_hosts)
    : scenario_(scenario),
      diagnostics_(diagnostics),
      simulation_(scenario.programs, scenario.world, scenario.seed, std::move(make_hosts),
                  diagnostics),
      remembers_(std::ranges::any_of(scenario.steps, [](const ScenarioStep& step) {
        return std::holds_alternative<Expectation>(step.action);
      })) {
  simulation_.observe([this](const Record& record) { remember(record); });
  if (scenario.world) {
    simulation_.stubs().find_instances_with(std::bind_front(&Player::find_for_stub, this));
  }
}

void Player::begin() {
  target_ = first_instance;
  perform(SetStep{scenario_.variables});
  perform(StubsStep{scenario_.stubs});
  if (scenario_.first_graph) {
    perform(StartStep{*scenario_.first_graph});
  }
}

bool Player::play(const ScenarioStep& step) {
  span_ = step.span;
  const std::optional<gsg_id> target = simulation_.census().find(step.at);
  if (!target) {
    return refuse(describe_unmade(step.at, simulation_));
  }
  target_ = *target;
  return std::visit([this](const auto& action) { return perform(action); }, step.action);
}

void Player::play_all() {
  begin();
  if (std::ranges::all_of(scenario_.steps,
                          [this](const ScenarioStep& step) { return play(step); })) {
    warn_of_unused_stubs();
  }
}

void Player::warn_of_unused_stubs() {
  simulation_.stubs().warn_of_unused(names_in_all(scenario_.programs, node_type_names));
}

void Player::forbid_errors() {
  for (const auto& [key, error] : unexpected_) {
    const bool is_fault = key.second == "fault";
    diagnostics_.report(is_fault ? codes::unexpected_fault : codes::unexpected_world_error,
                        error.step, describe_error(error.record));
  }
}

const Record* Player::unexpected_error() const {
  return unexpected_.empty() ? nullptr : &unexpected_.begin()->second.record;
}

void Player::remember(const Record& record) {
  const auto expectable_fields = [&] {
    NamedValues fields = fields_of(record);
    std::erase_if(fields, [](const NamedValue& field) { return field.name.ends_with("kind"); });
    return fields;
  };
  if (const std::string_view error = error_name(record); !error.empty()) {
    unexpected_[{record.instance, error}] = {span_, record};
  } else if (!remembers_) {
    return;
  } else if (const auto* log = std::get_if<LogRecord>(&record.what)) {
    log_.push_back(log->message);
  } else if (const auto* call = std::get_if<CallRecord>(&record.what);
             call != nullptr && !is_data_call(*call)) {
    deeds_[record.instance].calls.push_back(expectable_fields());
  } else if (std::holds_alternative<EventRecord>(record.what)) {
    deeds_[record.instance].events.push_back(expectable_fields());
  }
}

bool Player::accept(gsg_status status) {
  if (status == GSG_ERROR_NOT_STARTED) {
    return refuse(fmt::format("no graph of this container has started; first add 'start: {}'",
                              simulation_.program(target_)->info().graphs.at[0]));
  }
  if (status == GSG_ERROR_GONE) {
    return refuse(fmt::format("{} has left the world by tick {}; 'create' makes another instance",
                              simulation_.label(target_), simulation_.ticks()));
  }
  return status == GSG_OK ||
         refuse(fmt::format("the VM refuses this: {}", gsg_status_text(status)));
}

bool Player::refuse(const std::string& reason) {
  diagnostics_.report(codes::step_refused, span_, reason);
  return false;
}

std::optional<CallRecord> Player::find_wait(const compiler::Tree& node) {
  const std::vector<CallRecord> waits = simulation_.waits(target_);
  NameList names;
  for (const CallRecord& wait : waits) {
    if (node.is_null() ? waits.size() == 1 : wait.node == node.text) {
      return wait;
    }
    names.emplace_back(wait.node);
  }
  if (waits.empty()) {
    refuse(fmt::format("no host node is waiting at tick {}, and the instance is {}",
                       simulation_.ticks(), status_name(simulation_.status(target_))));
  } else if (node.is_null()) {
    refuse(fmt::format("several host nodes are waiting: '{}'; name one under 'node'",
                       fmt::join(names, "', '")));
  } else {
    refuse(fmt::format("'{}' is not waiting for the host at tick {}; choose from '{}'", node.text,
                       simulation_.ticks(), fmt::join(names, "', '")));
  }
  return std::nullopt;
}

bool Player::accept_load(gsg_status status, const Notes& notes, const ProgramSet& programs) {
  if (status != GSG_OK) {
    const std::string problem =
        scenario_.world ? "the world can't go on"
                        : fmt::format("the instance can't go on in '{}'", programs.first()->path);
    diagnostics_.report(codes::save_refused, span_, problem + ": " + notes.explain(status));
  }
  return status == GSG_OK;
}

/// Gives 0 after reporting that there has been no such instance.
gsg_id Player::find_made(const compiler::Tree& name) {
  const std::optional<InstanceName> read =
      read_instance_name(name, simulation_.programs(), scenario_.given_names, diagnostics_);
  const std::optional<gsg_id> id = read ? simulation_.census().find(*read) : std::nullopt;
  if (read && !id) {
    diagnostics_.report(codes::step_refused, name.span, describe_unmade(*read, simulation_));
  }
  return id.value_or(0);
}

/// A stub may name an instance that is still to be made. Until then it stands for one that is gone.
gsg_id Player::find_for_stub(const compiler::Tree& name) {
  const std::optional<InstanceName> read =
      read_instance_name(name, simulation_.programs(), scenario_.given_names, diagnostics_);
  return (read ? simulation_.census().find(*read) : std::nullopt).value_or(INT64_MAX);
}

FindInstance Player::finder() {
  return std::bind_front(&Player::find_made, this);
}

/// Gives nothing if one of the values names an instance that there has not been.
std::optional<std::vector<PortValue>> Player::resolve(const std::vector<PortValue>& values) {
  bool has_all = true;
  std::vector<PortValue> resolved = with_instance_ids(values, [&](const compiler::Tree& name) {
    const gsg_id id = find_made(name);
    has_all = has_all && id != 0;
    return id;
  });
  return has_all ? std::optional(std::move(resolved)) : std::nullopt;
}

bool Player::perform(const SetStep& step) {
  const auto variables = resolve(step.variables);
  return variables && std::ranges::all_of(*variables, [this](const PortValue& variable) {
           return accept(simulation_.set(variable, target_));
         });
}

bool Player::perform(const SendStep& step) {
  const auto fields = resolve(step.fields);
  return fields && accept(simulation_.send({step.event, *fields}, target_));
}

bool Player::perform(const BroadcastStep& step) {
  const auto fields = resolve(step.event.fields);
  return fields && accept(simulation_.broadcast(step.program, {step.event.event, *fields}));
}

bool Player::perform(const CreateStep& step) {
  if (simulation_.create(step.program, step.name, target_) != GSG_OK) {
    return refuse(fmt::format("the world is full: it has room for {} of '{}'; see 'capacities'",
                              gsg_world_count(simulation_.world(), step.program),
                              simulation_.programs().short_name(step.program)));
  }
  return perform(step.values) && perform(StartStep{step.graph});
}

bool Player::perform(const TickStep& step) {
  for (std::uint64_t done = 0; done < step.count; ++done) {
    if (!accept(simulation_.tick(step.seconds.value_or(scenario_.dt)))) {
      return false;
    }
  }
  return true;
}

bool Player::perform(const EvaluateStep& /*step*/) {
  return accept(simulation_.evaluate(target_));
}

bool Player::perform(const MarkDirtyStep& step) {
  return accept(simulation_.mark_dirty(step.markable, target_));
}

bool Player::perform(const ResumeStep& step) {
  const std::optional<CallRecord> wait = find_wait(step.node);
  if (!wait) {
    return false;
  }
  const gsg_port_set& ports = wait->type->own;
  const std::size_t earlier_errors = diagnostics_.error_count();
  Resumption resumption{.outputs = encode_entries(step.outputs, ports.outputs,
                                                  fmt::format("{} output", ports.name),
                                                  diagnostics_, finder())};
  if (!step.trigger.is_null()) {
    resumption.trigger = look_up(step.trigger.text, step.trigger.span, names_of(ports.triggers),
                                 fmt::format("{} trigger", ports.name), diagnostics_)
                             .value_or(GSG_NONE);
  }
  return diagnostics_.error_count() == earlier_errors &&
         accept(simulation_.resume(*wait, resumption));
}

bool Player::perform(const ChooseStep& step) {
  std::vector<CallRecord> offering = simulation_.waits(target_);
  std::erase_if(offering, [](const CallRecord& wait) { return wait.options.empty(); });
  // A node with no options that waits in the background doesn't make the choice ambiguous.
  const std::optional<CallRecord> wait =
      offering.size() == 1 && step.node.is_null() ? offering.front() : find_wait(step.node);
  if (!wait) {
    return false;
  }
  const Option* option = find_option(wait->options, step.option.text);
  if (option == nullptr) {
    return refuse(fmt::format("'{}' is not on offer; '{}' offers {}", step.option.text, wait->node,
                              describe_options(wait->options)));
  }
  return accept(simulation_.resume(*wait, {.option = option}));
}

bool Player::perform(const StubsStep& step) {
  for (const compiler::Entry& stub : step.stubs) {
    simulation_.stubs().set(stub);
  }
  return true;
}

bool Player::perform(const StartStep& step) {
  return accept(simulation_.start(step.graph, target_));
}

bool Player::perform(const StopStep& /*step*/) {
  return accept(simulation_.stop(target_));
}

bool Player::perform(const RecoverStep& /*step*/) {
  return accept(simulation_.recover(target_));
}

bool Player::perform(const SaveStep& step) {
  saves_[step.slot] = simulation_.save();
  return true;
}

bool Player::perform(const LoadStep& step) {
  Notes notes;
  return accept_load(simulation_.load(saves_.at(step.slot), notes), notes, simulation_.programs());
}

bool Player::perform(const ReloadStep& step) {
  Notes notes;
  return accept_load(simulation_.reload(step.programs, notes), notes, step.programs);
}

bool Player::perform(const ShowStep& step) {
  simulation_.show(step.inner_variables, target_);
  return true;
}

/// Takes up all that has happened since the last `expect`.
Observed Player::observe(const Expectation& expectation) {
  Observed observed{.tick = simulation_.ticks(),
                    .state = simulation_.state(target_),
                    .programs = &simulation_.programs(),
                    .find_instance = finder()};
  // Asking for the waits would let a storm go on.
  if (!simulation_.is_storming() || expectation.written.find("options") != nullptr) {
    for (const CallRecord& wait : simulation_.waits(target_)) {
      observed.options.insert(observed.options.end(), wait.options.begin(), wait.options.end());
    }
  }
  observed.log = std::exchange(log_, {});
  observed.calls = std::exchange(deeds_[target_].calls, {});
  observed.events = std::exchange(deeds_[target_].events, {});
  for (const auto& [key, error] : unexpected_) {
    if (std::ranges::count(observed.errors, key.second) == 0) {
      observed.errors.emplace_back(key.second);
    }
  }
  return observed;
}

bool Player::perform(const Expectation& expectation) {
  compare(expectation, observe(expectation), diagnostics_);
  const compiler::Tree* status = expectation.written.find("status");
  if (status != nullptr && status->text == "faulted") {
    unexpected_.erase({target_, "fault"});
  }
  std::erase_if(unexpected_,
                [&](const auto& error) { return expects_error(expectation, error.first.second); });
  return true;
}

}  // namespace gsg::cli
