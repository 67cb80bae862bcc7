#include "vm/run/events.hpp"
#include "vm/run/interpreter.hpp"
#include "vm/value/value.hpp"

using namespace gsg;
using namespace gsg::vm;

namespace {

gsg_status send_from_callback(const gsg_instance& instance, std::uint32_t event,
                              std::span<const gsg_value> given) {
  const File& file = instance.program->file;
  std::uint8_t* memory = memory_of(instance);
  if (memory[header::status] != GSG_INSTANCE_RUNNING || file.layout.queue() == 0 ||
      file.events[event].entry() == none) {
    return GSG_OK;
  }
  std::uint8_t* payload = enqueue(instance, event, Sender::Host);
  if (payload == nullptr) {
    memory[header::fault] = static_cast<std::uint8_t>(Fault::QueueFull);
    return GSG_ERROR_FAULT;
  }
  write_payload(instance, file.events[event], given, payload);
  return GSG_OK;
}

GSG_NOINLINE gsg_status send_anything(const gsg_instance& instance, std::uint32_t event,
                                      std::span<const gsg_value> given) {
  const gsg_program& program = *instance.program;
  const gsg_status status = check_event_fields(program.info.events[event].fields, given);
  if (status != GSG_OK) {
    return status;
  }
  if (memory_of(instance)[header::busy] == busy_running) {
    return send_from_callback(instance, event, given);
  }
  if (!get_ready(instance)) {
    return why_not_run(instance);
  }
  const fb::Event& sent = program.file.events[event];
  write_payload(instance, sent, given, memory_of(instance) + program.file.layout.inbox());
  return run_entry(instance, sent.entry());
}

}  // namespace

gsg_status gsg_send(const gsg_instance* instance, uint32_t event, const gsg_value* fields,
                    size_t count) {
  const File& file = instance->program->file;
  if (event >= file.events.size()) {
    return GSG_ERROR_INDEX;
  }
  const fb::Event& sent = file.events[event];
  const std::uint32_t entry = sent.entry();
  if (!can_run(*instance) || !fill_inbox_quickly(*instance, sent, {fields, count})) [[unlikely]] {
    return send_anything(*instance, event, {fields, count});
  }
  return run_entry(*instance, entry);
}

gsg_status gsg_get_event_field(const gsg_instance* instance, uint32_t event, uint32_t field,
                               gsg_value* value) {
  const gsg_program& program = *instance->program;
  const File& file = program.file;
  if (event >= file.events.size() || field >= file.events[event].fields().count()) {
    return GSG_ERROR_INDEX;
  }
  const fb::Field& found = slice(file.event_fields, file.events[event].fields())[field];
  *value = view_value(*instance, program.types[found.type()], file.layout.inbox() + found.offset());
  return GSG_OK;
}
