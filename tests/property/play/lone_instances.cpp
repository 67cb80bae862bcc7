#include "tests/property/play/lone_instances.hpp"

#include <utility>

#include "tests/property/play/vm_values.hpp"

namespace gsg::property {

void LoneInstances::adopt(const gsg_member& member) {
  const gsg_program* program = member.instance.program;
  const gsg_program_info& info = *gsg_program_describe(program);
  Lone& lone = instances_[member.id];
  lone.memory.resize(info.instance_bytes / sizeof(std::uint64_t));
  gsg_init(&lone.view, program, lone.memory.data(), info.instance_bytes, 0);
  lone.view.user = &hosts_.add(member.id, program);
  std::vector<char> snapshot(info.most_snapshot_bytes);
  gsg_snapshot(&member.instance, snapshot.data(), snapshot.size());
  gsg_restore(&lone.view, snapshot.data(), snapshot.size());
}

std::vector<gsg_id> LoneInstances::ids() const {
  std::vector<gsg_id> all;
  all.reserve(instances_.size());
  for (const auto& [id, lone] : instances_) {
    all.push_back(id);
  }
  return all;
}

void LoneInstances::play(const HostStep& step) {
  using enum HostStep::Kind;
  const gsg_id target = target_among(ids(), step);
  for (const gsg_id id : ids()) {
    if (id == target || step.kind == Tick || step.kind == Recover) {
      perform(id, step);
    }
  }
  std::erase_if(instances_, [&](const auto& entry) {
    return gsg_get_status(&entry.second.view) == GSG_INSTANCE_FINISHED ||
           (step.kind == Stop && entry.first == target);
  });
}

void LoneInstances::perform(gsg_id id, const HostStep& step) {
  const gsg_instance* instance = at(id);
  switch (step.kind) {
    case HostStep::Kind::Start:
      start_graph(instance, step.name);
      break;
    case HostStep::Kind::Stop:
      gsg_stop(instance);
      break;
    case HostStep::Kind::Tick:
      gsg_tick(instance, step.number);
      break;
    case HostStep::Kind::Set:
      set_variable(instance, step.name, step.value);
      break;
    case HostStep::Kind::Send:
      send_event(instance, step.name, step.value);
      break;
    default:
      perform_on_lent(instance, step);
  }
}

}  // namespace gsg::property
