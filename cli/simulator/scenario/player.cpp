#include "cli/simulator/scenario/player.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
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

}  // namespace

HostList built_in_hosts(const Program& program) {
  const std::shared_ptr<Host> scene = scene::Scene::of(program.loaded.get());
  return scene ? HostList{scene} : HostList{};
}

Player::Player(const Scenario& scenario, compiler::Diagnostics& diagnostics, HostFactory make_hosts)
    : scenario_(scenario),
      diagnostics_(diagnostics),
      simulation_(scenario.program, scenario.seed, std::move(make_hosts), diagnostics),
      remembers_(std::ranges::any_of(scenario.steps, [](const ScenarioStep& step) {
        return std::holds_alternative<Expectation>(step.action);
      })) {
  simulation_.observe([this](const Record& record) { remember(record); });
}

void Player::begin() {
  perform(SetStep{scenario_.variables});
  perform(StubsStep{scenario_.stubs});
  if (scenario_.first_graph) {
    perform(StartStep{*scenario_.first_graph});
  }
}

bool Player::play(const ScenarioStep& step) {
  span_ = step.span;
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
  simulation_.stubs().warn_of_unused(node_type_names(scenario_.program->info()));
}

void Player::forbid_fault() {
  if (unexpected_fault_) {
    diagnostics_.report(codes::unexpected_fault, unexpected_fault_->step,
                        unexpected_fault_->description);
  }
}

void Player::remember(const Record& record) {
  const auto expectable_fields = [&] {
    NamedValues fields = fields_of(record);
    std::erase_if(fields, [](const NamedValue& field) { return field.name.ends_with("kind"); });
    return fields;
  };
  if (const auto* fault = std::get_if<FaultRecord>(&record.what)) {
    unexpected_fault_ = {
        span_, fmt::format("the graph faulted at tick {}: {}", record.tick, to_text(*fault))};
  } else if (!remembers_) {
    return;
  } else if (const auto* log = std::get_if<LogRecord>(&record.what)) {
    observed_.log.push_back(log->message);
  } else if (const auto* call = std::get_if<CallRecord>(&record.what);
             call != nullptr && !is_data_call(*call)) {
    observed_.calls.push_back(expectable_fields());
  } else if (std::holds_alternative<EventRecord>(record.what)) {
    observed_.events.push_back(expectable_fields());
  }
}

bool Player::accept(gsg_status status) {
  if (status == GSG_ERROR_NOT_STARTED) {
    return refuse(fmt::format("no graph of this container has started; first add 'start: {}'",
                              simulation_.program()->info().graphs.at[0]));
  }
  return status == GSG_OK ||
         refuse(fmt::format("the VM refuses this: {}", gsg_status_text(status)));
}

bool Player::refuse(const std::string& reason) {
  diagnostics_.report(codes::step_refused, span_, reason);
  return false;
}

std::optional<CallRecord> Player::find_wait(const compiler::Tree& node) {
  const std::vector<CallRecord> waits = simulation_.waits();
  NameList names;
  for (const CallRecord& wait : waits) {
    if (node.is_null() ? waits.size() == 1 : wait.node == node.text) {
      return wait;
    }
    names.emplace_back(wait.node);
  }
  if (waits.empty()) {
    refuse(fmt::format("no host node is waiting at tick {}, and the instance is {}",
                       simulation_.ticks(), status_name(simulation_.status())));
  } else if (node.is_null()) {
    refuse(fmt::format("several host nodes are waiting: '{}'; name one under 'node'",
                       fmt::join(names, "', '")));
  } else {
    refuse(fmt::format("'{}' is not waiting for the host at tick {}; choose from '{}'", node.text,
                       simulation_.ticks(), fmt::join(names, "', '")));
  }
  return std::nullopt;
}

bool Player::load(const Save& save, const SharedProgram& program) {
  Notes notes;
  const gsg_status status = simulation_.load(save, program, notes);
  if (status != GSG_OK) {
    std::vector<std::string> reasons = notes.describe(GSG_NOTE_REFUSED);
    if (reasons.empty()) {
      reasons.emplace_back(gsg_status_text(status));
    }
    diagnostics_.report(codes::save_refused, span_,
                        fmt::format("the instance can't go on in '{}': {}", program->path,
                                    fmt::join(reasons, "; ")));
  }
  return status == GSG_OK;
}

bool Player::perform(const SetStep& step) {
  return std::ranges::all_of(step.variables, [this](const PortValue& variable) {
    return accept(simulation_.set(variable));
  });
}

bool Player::perform(const SendStep& step) {
  return accept(simulation_.send(step));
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
  return accept(simulation_.evaluate());
}

bool Player::perform(const MarkDirtyStep& step) {
  return accept(simulation_.mark_dirty(step.markable));
}

bool Player::perform(const ResumeStep& step) {
  const std::optional<CallRecord> wait = find_wait(step.node);
  if (!wait) {
    return false;
  }
  const gsg_port_set& ports = wait->type->own;
  const std::size_t earlier_errors = diagnostics_.error_count();
  Resumption resumption{.outputs =
                            encode_entries(step.outputs, ports.outputs,
                                           fmt::format("{} output", ports.name), diagnostics_)};
  if (!step.trigger.is_null()) {
    resumption.trigger = look_up(step.trigger.text, step.trigger.span, names_of(ports.triggers),
                                 fmt::format("{} trigger", ports.name), diagnostics_)
                             .value_or(GSG_NONE);
  }
  return diagnostics_.error_count() == earlier_errors &&
         accept(simulation_.resume(*wait, resumption));
}

bool Player::perform(const ChooseStep& step) {
  std::vector<CallRecord> offering = simulation_.waits();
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
  return accept(simulation_.start(step.graph));
}

bool Player::perform(const StopStep& /*step*/) {
  return accept(simulation_.stop());
}

bool Player::perform(const RecoverStep& /*step*/) {
  return accept(simulation_.recover());
}

bool Player::perform(const SaveStep& step) {
  saves_[step.slot] = simulation_.save();
  return true;
}

bool Player::perform(const LoadStep& step) {
  return load(saves_.at(step.slot), simulation_.program());
}

bool Player::perform(const ReloadStep& step) {
  return load(simulation_.save(), step.program);
}

bool Player::perform(const ShowStep& step) {
  simulation_.show(step.inner_variables);
  return true;
}

bool Player::perform(const Expectation& expectation) {
  observed_.tick = simulation_.ticks();
  observed_.state = simulation_.state();
  for (const CallRecord& wait : simulation_.waits()) {
    observed_.options.insert(observed_.options.end(), wait.options.begin(), wait.options.end());
  }
  compare(expectation, std::exchange(observed_, {}), diagnostics_);
  const compiler::Tree* status = expectation.written.find("status");
  if (status != nullptr && status->text == "faulted") {
    unexpected_fault_.reset();
  }
  return true;
}

}  // namespace gsg::cli
