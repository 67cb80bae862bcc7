#include <algorithm>

#include "vm/instance.hpp"
#include "vm/run/source.hpp"

using namespace gsg;
using namespace gsg::vm;

namespace {

const char* fault_message(gsg_fault_reason reason) {
  switch (reason) {
    case GSG_FAULT_NONE:
      break;
    case GSG_FAULT_BUDGET:
      return "the call used up its budget of passes; a loop may never end";
    case GSG_FAULT_DEPTH:
      return "a cycle of triggers is nested too deep";
    case GSG_FAULT_QUEUE_FULL:
      return "the event queue is full; raise `events` under `limits`";
    case GSG_FAULT_DELAYED_FULL:
      return "the queue of delayed events is full; raise `delayed` under `limits`";
    case GSG_FAULT_CAPACITY:
      return "a string or list would exceed its capacity";
    case GSG_FAULT_INDEX:
      return "an index is out of range";
    case GSG_FAULT_DIVISION_BY_ZERO:
      return "division of an int by zero";
    case GSG_FAULT_HOST_ANSWER:
      return "the host failed, or gave an answer that this node can't take";
  }
  return "";
}

}  // namespace

gsg_instance_status gsg_get_status(const gsg_instance* instance) {
  return static_cast<gsg_instance_status>(memory_of(*instance)[header::status]);
}

gsg_fault gsg_get_fault(const gsg_instance* instance) {
  gsg_fault fault{GSG_FAULT_NONE, "", "", "", 0};
  if (gsg_get_status(instance) != GSG_INSTANCE_FAULTED) {
    return fault;
  }
  const gsg_program& program = *instance->program;
  fault.reason = static_cast<gsg_fault_reason>(pending_fault(memory_of(*instance)));
  fault.message = fault_message(fault.reason);
  const auto site = load<std::uint32_t>(memory_of(*instance) + header::fault_site);
  const Origin origin = origin_of(program, site);
  fault.node = origin.node;
  fault.file = origin.file;
  fault.line = origin.line;
  return fault;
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
