#include "cli/crowd/group.hpp"

#include <cstring>
#include <numeric>
#include <vector>

namespace gsg::cli {

Group::Group(const CrowdPlan& plan, std::uint32_t first, std::uint32_t count,
             compiler::Diagnostics& diagnostics)
    : plan_(plan),
      first_(first),
      count_(count),
      player_(plan.scenario, diagnostics),
      host_(player_.simulation().stubs()) {
  const gsg_batch_options options{.capacity = count, .users = &host_};
  gsg_batch* batch = nullptr;
  require_memory(gsg_batch_create(plan.quiet_program.get(), &options, &batch));
  batch_.reset(batch);
  for (std::uint32_t index = 0; index < count; ++index) {
    gsg_batch_add(batch, plan.scenario.seed + first + index, nullptr);
  }
}

bool Group::play_all(ProgressBar& progress) {
  if (!begin()) {
    return false;
  }
  for (const Step& step : plan_.scenario.steps) {
    if (!play(step, progress)) {
      return false;
    }
  }
  player_.simulation().stubs().warn_of_unused(node_type_names(plan_.scenario.program->info()));
  return true;
}

Summary Group::summarise() {
  Summary summary(plan_.scenario.program->info());
  visit_all([&](const gsg_instance& instance) {
    add_instance(summary, instance);
    return true;
  });
  return summary;
}

bool Group::begin() {
  const Scenario& scenario = plan_.scenario;
  player_.play({nowhere, StubsStep{scenario.stubs}});
  if (!play_on_each({nowhere, SetStep{scenario.variables}})) {
    return false;
  }
  if (plan_.index_variable) {
    std::vector<std::int32_t> numbers(count_);
    std::iota(numbers.begin(), numbers.end(), static_cast<std::int32_t>(first_));
    gsg_batch_set(batch_.get(), *plan_.index_variable, 0, count_, GSG_INT, numbers.data(), 0);
  }
  return !scenario.first_graph || play_on_each({nowhere, StartStep{*scenario.first_graph}});
}

bool Group::play(const Step& step, ProgressBar& progress) {
  if (std::holds_alternative<StubsStep>(step.action)) {
    host_.forget();
    return player_.play(step);
  }
  const auto* ticks = std::get_if<TickStep>(&step.action);
  // A batch would pass over a container that has not started, where the player says what is wrong.
  if (ticks == nullptr || !has_started()) {
    return play_on_each(step);
  }
  for (std::uint64_t done = 0; done < ticks->count; ++done) {
    gsg_batch_tick(batch_.get(), ticks->seconds.value_or(plan_.scenario.dt));
    progress.advance(count_);
  }
  player_.simulation().count_ticks(ticks->count);
  return true;
}

bool Group::play_on_each(const Step& step) {
  const std::size_t bytes = plan_.scenario.program->info().instance_bytes;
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
