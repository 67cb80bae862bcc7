#include "bench/world_trial.hpp"

namespace gsg::bench {

WorldTrial::WorldTrial(const std::string& yaml, std::uint32_t capacity)
    : graph_(yaml), capacity_(capacity) {}

std::uint64_t WorldTrial::count_instructions() {
  counting_ = graph_.counting_into(profile_);
  running_ = counting_.get();
  prepare();
  profile_.total = 0;
  run();
  running_ = graph_.program();
  return profile_.total;
}

void WorldTrial::start_afresh() {
  const gsg_world_program program{"workload", running_, capacity_};
  const gsg_world_options options{.programs = &program, .program_count = 1};
  gsg_world* made = nullptr;
  require(gsg_world_create(&options, nullptr, &made));
  world_.reset(made);
}

gsg_id WorldTrial::add() {
  gsg_id id = 0;
  require(gsg_world_add(world(), 0, 0, &id));
  return id;
}

double WorldTrial::sum(const std::string& variable) const {
  const std::uint32_t index = graph_.variable(variable);
  double total = 0;
  for (gsg_member member{}; gsg_world_next(world(), member.id, &member);) {
    std::int32_t value = 0;
    require(gsg_get_int(&member.instance, index, &value));
    total += value;
  }
  return total;
}

}  // namespace gsg::bench
