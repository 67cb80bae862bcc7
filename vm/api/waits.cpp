#include "vm/run/host_call.hpp"
#include "vm/value/walker.hpp"

using namespace gsg;
using namespace gsg::vm;

namespace {

const fb::Mark* find_wait(const gsg_instance& instance, gsg_ticket ticket) {
  for (const fb::Cursor& cursor : instance.program->file.cursors) {
    const fb::Mark* mark = selected_mark(instance, cursor);
    const CallSite* site = waiting_site(*instance.program, mark);
    if (site != nullptr && ticket != 0 &&
        load_or_zero<gsg_ticket>(instance, site->ticket) == ticket) {
      return mark;
    }
  }
  return nullptr;
}

/// A node whose only triggers are its items' must end through one, if any is on offer.
bool needs_choice(const gsg_call& call) {
  if (call.site->type->own.triggers.count > 0) {
    return false;
  }
  for (std::uint32_t index = 0; index < gsg_item_count(&call); ++index) {
    gsg_item item{};
    gsg_get_item(&call, index, &item);
    if (item.offered && item.ports->triggers.count > 0) {
      return true;
    }
  }
  return false;
}

gsg_status number_trigger(const gsg_call& call, std::uint32_t item, std::uint32_t trigger,
                          std::int32_t& number) {
  if (item != GSG_NONE) {
    return number_item_trigger(call, item, trigger == GSG_NONE ? 0 : trigger, number);
  }
  if (trigger == GSG_NONE) {
    number = call.site->default_trigger;
    return needs_choice(call) ? GSG_ERROR_NOT_OFFERED : GSG_OK;
  }
  number = static_cast<std::int32_t>(trigger);
  return trigger < call.site->type->own.triggers.count ? GSG_OK : GSG_ERROR_INDEX;
}

/// Writes all of the values, to the node's outputs and then the item's, or none of them.
gsg_status write_resumed_outputs(const gsg_call& call, std::uint32_t item,
                                 std::span<const gsg_value> values) {
  const std::span<const Argument> own = call.site->arguments.outputs;
  std::span<const Argument> of_item;
  if (item != GSG_NONE) {
    of_item = item_of(*call.instance->program, *call.site, item).arguments.outputs;
  }
  if (values.size() > own.size() + of_item.size()) {
    return GSG_ERROR_INDEX;
  }
  const auto output = [&](std::size_t i) -> const Argument& {
    return i < own.size() ? own[i] : of_item[i - own.size()];
  };
  for (std::size_t i = 0; i < values.size(); ++i) {
    const gsg_status status =
        values[i].data == nullptr ? GSG_OK : check_value(*output(i).type, values[i]);
    if (status != GSG_OK) {
      return status;
    }
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i].data != nullptr) {
      std::uint8_t* address = memory_of(*call.instance) + output(i).value;
      set_contents(*output(i).type, address, values[i].data, values[i].size);
    }
  }
  return GSG_OK;
}

}  // namespace

gsg_status gsg_resume(const gsg_instance* instance, gsg_ticket ticket, uint32_t item,
                      uint32_t trigger, const gsg_value* outputs, size_t count) {
  if (!get_ready(*instance)) {
    const gsg_status status = why_not_run(*instance);
    return status == GSG_OK ? GSG_ERROR_TICKET : status;
  }
  const fb::Mark* mark = find_wait(*instance, ticket);
  if (mark == nullptr) {
    return GSG_ERROR_TICKET;
  }
  gsg_call call{};
  call.instance = instance;
  call.site = waiting_site(*instance->program, mark);
  std::int32_t number = 0;
  gsg_status status = number_trigger(call, item, trigger, number);
  if (status == GSG_OK) {
    status = write_resumed_outputs(call, item, {outputs, count});
  }
  if (status != GSG_OK) {
    return status;
  }
  const fb::HostWait& wait = instance->program->file.host_waits[mark->host_wait()];
  return run_entry(*instance, wait.resume(), static_cast<std::uint32_t>(number));
}

const gsg_type* gsg_resume_type(const gsg_instance* instance, gsg_ticket ticket, uint32_t item,
                                uint32_t output) {
  const CallSite* site = waiting_site(*instance->program, find_wait(*instance, ticket));
  if (site == nullptr) {
    return nullptr;
  }
  const std::span<const Argument> own = site->arguments.outputs;
  if (output < own.size()) {
    return own[output].type;
  }
  if (item >= item_count(*site)) {
    return nullptr;
  }
  const std::span<const Argument> of_item =
      item_of(*instance->program, *site, item).arguments.outputs;
  return output - own.size() < of_item.size() ? of_item[output - own.size()].type : nullptr;
}

const char* gsg::vm::name_of_node(const gsg_instance& instance, std::uint32_t node) {
  const std::span<const std::uint32_t> names = instance.program->file.names;
  if (node >= schema::shared_by_lines) {
    const auto line = load<std::uint32_t>(memory_of(instance) + (node - schema::shared_by_lines));
    node = line < names.size() ? names[line] : 0;
  }
  return instance.program->text(node);
}

size_t gsg_list_running(const gsg_instance* instance, const char** names, size_t capacity) {
  const gsg_program& program = *instance->program;
  std::size_t count = 0;
  for (const fb::Cursor& cursor : program.file.cursors) {
    const fb::Mark* mark = selected_mark(*instance, cursor);
    const char* name = mark != nullptr ? name_of_node(*instance, mark->node()) : "";
    if (*name != 0) {
      if (count < capacity) {
        names[count] = name;
      }
      ++count;
    }
  }
  return count;
}

gsg_status gsg_list_waits(const gsg_instance* instance,
                          void (*visit)(const gsg_call* call, void* user), void* user) {
  if (!get_ready(*instance)) {
    const gsg_status status = why_not_run(*instance);
    return status == GSG_ERROR_NOT_STARTED ? GSG_OK : status;
  }
  const File& file = instance->program->file;
  const WaitVisitor visitor{visit, user};
  constexpr std::uint32_t request = schema::request(schema::Phase::Describe);
  for (const fb::Cursor& cursor : file.cursors) {
    const fb::Mark* mark = selected_mark(*instance, cursor);
    const CallSite* site = waiting_site(*instance->program, mark);
    if (site != nullptr && !is_world_call(*instance->program, *site)) {
      const std::uint32_t entry = file.host_waits[mark->host_wait()].invoke();
      if (run_entry(*instance, entry, request, &visitor) != GSG_OK) {
        return GSG_ERROR_FAULT;
      }
    }
  }
  return GSG_OK;
}
