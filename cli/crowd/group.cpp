#include "cli/crowd/group.hpp"

#include <cstring>
#include <numeric>
#include <vector>

namespace gsg::cli {

Group::Group(const CrowdSetup& setup, std::uint32_t first, std::uint32_t count,
             compiler::Diagnostics& diagnostics)
    : setup_(setup), first_(first), count_(count), player_(setup.scenario, diagnostics) {
  const gsg_batch_options options{.capacity = count, .users = &player_.simulation()};
  gsg_batch* batch = nullptr;
  require_memory(gsg_batch_create(setup.unrecorded.get(), &options, &batch));
  batch_.reset(batch);
  for (std::uint32_t index = 0; index < count; ++index) {
    gsg_batch_add(batch, setup.scenario.seed + first + index, nullptr);
  }
}

bool Group::play_all(ProgressBar& progress) {
  if (!begin()) {
    return false;
  }
  for (const ScenarioStep& step : setup_.scenario.steps) {
    if (!play(step, progress)) {
      return false;
    }
  }
  player_.warn_of_unused_stubs();
  return true;
}

Summary Group::summarise() {
  Summary summary(setup_.scenario.program()->info());
  visit_all([&](const gsg_instance& instance) {
    add_instance(summary, instance);
    return true;
  });
  return summary;
}

bool Group::begin() {
  const Scenario& scenario = setup_.scenario;
  player_.play({nowhere, StubsStep{scenario.stubs}});
  if (!play_on_each({nowhere, SetStep{scenario.variables}})) {
    return false;
  }
  if (setup_.index_variable) {
    std::vector<std::int32_t> numbers(count_);
    std::iota(numbers.begin(), numbers.end(), static_cast<std::int32_t>(first_));
    gsg_batch_set(batch_.get(), *setup_.index_variable, 0, count_, GSG_INT, numbers.data(), 0);
  }
  return !scenario.first_graph || play_on_each({nowhere, StartStep{*scenario.first_graph}});
}

bool Group::play(const ScenarioStep& step, ProgressBar& progress) {
  if (std::holds_alternative<StubsStep>(step.action)) {
    return player_.play(step);
  }
  const auto* ticks = std::get_if<TickStep>(&step.action);
  // Ticking a container that has not started is a mistake. A batch would skip such instances in
  // silence, so the player gets the step, and reports it.
  if (ticks == nullptr || !has_started()) {
    return play_on_each(step);
  }
  for (std::uint64_t done = 0; done < ticks->count; ++done) {
    gsg_batch_tick(batch_.get(), ticks->seconds.value_or(setup_.scenario.dt));
    progress.advance(count_);
  }
  player_.simulation().count_ticks(ticks->count);
  return true;
}

bool Group::play_on_each(const ScenarioStep& step) {
  const std::size_t bytes = setup_.scenario.program()->info().instance_bytes;
  void* played = player_.simulation().instance().memory;
  return visit_all([&](const gsg_instance& instance) {
    if (gsg_get_status(&instance) == GSG_INSTANCE_FAULTED) {
      return true;
    }
    std::memcpy(played, instance.memory, bytes);
    const bool was_done = player_.play(step);
    std::memcpy(instance.memory, played, bytes);
    return was_done;
  });
}

bool Group::has_started() const {
  gsg_instance_status status = GSG_INSTANCE_NEW;
  gsg_batch_get_status(batch_.get(), 0, &status);
  return status != GSG_INSTANCE_NEW;
}

bool Group::visit_all(Visitor visit) {
  const auto call = [](const gsg_instance* instance, void* user) {
    return (*static_cast<Visitor*>(user))(*instance) ? GSG_OK : GSG_ERROR_FAULT;
  };
  for (std::uint32_t index = 0; index < count_; ++index) {
    if (gsg_batch_visit(batch_.get(), index, call, &visit) != GSG_OK) {
      stopped_at_ = first_ + index;
      return false;
    }
  }
  return true;
}

}  // namespace gsg::cli
