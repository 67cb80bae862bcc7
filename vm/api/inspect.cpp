#include "vm/instance.hpp"

using namespace gsg;
using namespace gsg::vm;

gsg_instance_status gsg_get_status(const gsg_instance* instance) {
  return static_cast<gsg_instance_status>(memory_of(*instance)[header::status]);
}

double gsg_get_time(const gsg_instance* instance) {
  return clock_of(*instance);
}

bool gsg_in_state(const gsg_instance* instance, uint32_t state) {
  const File& file = instance->program->file;
  if (state >= file.states.size()) {
    return false;
  }
  const fb::State& found = file.states[state];
  if (found.cursor() == none) {
    const gsg_instance_status status = gsg_get_status(instance);
    return status == GSG_INSTANCE_RUNNING || status == GSG_INSTANCE_FAULTED;
  }
  const std::uint32_t offset = file.cursors[found.cursor()].offset();
  return load<std::uint32_t>(memory_of(*instance) + offset) == found.value();
}
