#include "vm/run/host_call.hpp"

#include "vm/value/value.hpp"

namespace gsg::vm {
namespace {

static_assert(int{GSG_RUNNING} == schema::answer_running && int{GSG_STOP} == schema::answer_stop &&
              int{GSG_RUNNING_OUTPUT} == schema::answer_running_output &&
              int{GSG_WAITING} == schema::answer_waiting);
static_assert(GSG_PHASE_DESCRIBE == static_cast<int>(schema::Phase::Describe));

void prepare_outputs(const gsg_call& call, std::span<const Argument> outputs) {
  for (const Argument& output : outputs) {
    if (call.site->type->kind <= GSG_NODE_QUERY) {
      clear_value(*output.type, call.memory + output.value);
    }
    store_if_present(*call.instance, output.present, std::int32_t{1});
  }
}

bool can_fire(const gsg_call& call, std::uint32_t number) {
  std::uint64_t end = call.site->type->own.triggers.count;
  if (number < end) {
    return true;
  }
  for (std::uint32_t i = 0; i < item_count(*call.site); ++i) {
    const Item item = item_of(*call.instance->program, *call.site, i);
    end += item.ports->triggers.count;
    if (number < end) {
      return is_offered(*call.instance, item);
    }
  }
  return false;
}

/// Turns the host's answer into the bytecode's.
std::int32_t translate_answer(const gsg_call& call, gsg_answer answer) {
  const gsg_node_kind kind = call.site->type->kind;
  const bool is_latent = kind == GSG_NODE_LATENT;
  if (is_latent ? gsg_call_phase(&call) >= GSG_PHASE_CANCEL : kind != GSG_NODE_ACTION) {
    return schema::answer_ended;
  }
  if (answer == GSG_DONE) {
    return call.site->default_trigger;
  }
  if (answer > 0) {
    return can_fire(call, static_cast<std::uint32_t>(answer - 1)) ? answer - 1 : answer_refused;
  }
  const bool goes_on = answer <= GSG_RUNNING && answer >= GSG_WAITING;
  return answer == GSG_STOP || (is_latent && goes_on) ? answer : answer_refused;
}

}  // namespace

Item item_of(const gsg_program& program, const CallSite& site, std::uint32_t item) {
  const fb::CallItem& described = program.file.call_items[site.described->items().first() + item];
  const gsg_port_set& ports = site.type->multiports[described.multiport()];
  return {&described, &ports, arguments_of(program, described.arguments(), ports),
          described.offered() == none ? 0 : program.file.places[described.offered()].offset()};
}

NumberedOutput output_of(const gsg_program& program, const CallSite& site, std::uint32_t number) {
  std::span<const Argument> outputs = site.arguments.outputs;
  const gsg_port_set* ports = &site.type->own;
  for (std::uint32_t i = 0; number >= outputs.size(); ++i) {
    if (i == item_count(site)) {
      return {};
    }
    number -= static_cast<std::uint32_t>(outputs.size());
    const Item item = item_of(program, site, i);
    outputs = item.arguments.outputs;
    ports = item.ports;
  }
  return {&outputs[number], ports->outputs.at[number].name};
}

std::uint32_t count_outputs(const gsg_program& program, const CallSite& site, std::uint32_t items) {
  std::uint32_t count = site.type->own.outputs.count;
  for (std::uint32_t i = 0; i < items; ++i) {
    count += item_of(program, site, i).ports->outputs.count;
  }
  return count;
}

gsg_status number_item_trigger(const gsg_call& call, std::uint32_t item, std::uint32_t trigger,
                               std::int32_t& number) {
  if (item >= item_count(*call.site)) {
    return GSG_ERROR_INDEX;
  }
  const gsg_program& program = *call.instance->program;
  const Item chosen = item_of(program, *call.site, item);
  if (trigger >= chosen.ports->triggers.count) {
    return GSG_ERROR_INDEX;
  }
  std::uint32_t sum = call.site->type->own.triggers.count + trigger;
  for (std::uint32_t i = 0; i < item; ++i) {
    sum += item_of(program, *call.site, i).ports->triggers.count;
  }
  number = static_cast<std::int32_t>(sum);
  return is_offered(*call.instance, chosen) ? GSG_OK : GSG_ERROR_NOT_OFFERED;
}

void record_answer(const gsg_call& call, gsg_answer answer) {
  const std::int32_t translated = translate_answer(call, answer);
  store_if_present(*call.instance, call.site->answer, translated);
  if (translated == answer_refused) {
    memory_of(*call.instance)[header::fault] = static_cast<std::uint8_t>(Fault::HostAnswer);
  }
}

void call_host(gsg_call& call) {
  const CallSite& site = *call.site;
  if (call.visitor != nullptr && gsg_call_phase(&call) == GSG_PHASE_DESCRIBE) {
    store_if_present<std::int32_t>(*call.instance, site.answer, schema::answer_waiting);
    const GameFloatScope floats(call.game_mode);
    call.visitor->visit(&call, call.visitor->user);
    return;
  }
  prepare_outputs(call, site.arguments.outputs);
  for (std::uint32_t i = 0; i < item_count(site); ++i) {
    prepare_outputs(call, item_of(*call.instance->program, site, i).arguments.outputs);
  }
  record_answer(call, ask_host(call, site));
}

void log_text(const gsg_instance& instance, std::uint32_t place, FloatMode game_mode) {
  const gsg_program& program = *instance.program;
  if (program.host.on_log != nullptr) {
    const Place& text = program.places[place];
    const gsg_value message = view_any_value(instance, *text.type, text.offset);
    const GameFloatScope floats(game_mode);
    program.host.on_log(&instance, static_cast<const char*>(message.data), message.size,
                        program.host.user);
  }
}

}  // namespace gsg::vm
