#include "vm/run/host_call.hpp"
#include "vm/run/shortfall.hpp"
#include "vm/value/walker.hpp"

using namespace gsg;
using namespace gsg::vm;

namespace {

GSG_INLINE bool is_empty_input(const gsg_instance& instance, const Argument& input) {
  return input.present != 0 && !load_scalar<bool>(locate(instance, input.present));
}

gsg_status read_input(const gsg_call& call, std::span<const Argument> inputs, std::uint32_t index,
                      gsg_value* value) {
  if (index >= inputs.size()) {
    return GSG_ERROR_INDEX;
  }
  *value = view_value(*call.instance, *inputs[index].type, inputs[index].value);
  if (is_empty_input(*call.instance, inputs[index])) {
    value->data = nullptr;
    value->size = 0;
  }
  return GSG_OK;
}

/// A value that is too long for an output leaves a fault pending, since a host that ignored the
/// error would lose the value. A host may also answer the error with a shorter value, which takes
/// the fault back. `item` is GSG_NONE for the node's own outputs.
GSG_RARE void track_overflow(const gsg_call& call, std::uint32_t item, std::uint32_t index,
                             const gsg_value* too_long) {
  const gsg_instance& instance = *call.instance;
  const gsg_program& program = *instance.program;
  const std::uint32_t number =
      index + (item == GSG_NONE ? 0 : count_outputs(program, *call.site, item));
  const std::uint32_t count = count_outputs(program, *call.site, item_count(*call.site));
  const Fault pending = pending_fault(call.memory);
  const bool is_retry =
      pending == Fault::Capacity && noted_shortfall(instance, count).output == number;
  if (pending != Fault::None && !is_retry) {
    return;
  }
  Fault fault = Fault::None;
  if (too_long != nullptr) {
    const gsg_type& type = *output_of(program, *call.site, number).argument->type;
    const Bytes bytes(static_cast<const std::uint8_t*>(too_long->data), too_long->size);
    Shortfall shortfall = shortfall_of(type, {&type, bytes});
    shortfall.output = number;
    fault = note_shortfall(instance, shortfall, count);
  }
  call.memory[header::fault] = static_cast<std::uint8_t>(fault);
}

gsg_status write_output(const gsg_call& call, std::span<const Argument> outputs, std::uint32_t item,
                        std::uint32_t index, const gsg_value& value) {
  if (index >= outputs.size()) {
    return GSG_ERROR_INDEX;
  }
  const Argument& output = outputs[index];
  gsg_status status = GSG_OK;
  if (value.data == nullptr) {
    store_if_present(*call.instance, output.present, std::int32_t{0});
    status = output.present != 0 ? GSG_OK : GSG_ERROR_EMPTY;
  } else if (status = check_value(*output.type, value); status == GSG_OK) {
    set_contents(*output.type, memory_of(*call.instance) + output.value, value.data, value.size);
    store_if_present(*call.instance, output.present, std::int32_t{1});
  }
  if (status == GSG_ERROR_CAPACITY) [[unlikely]] {
    track_overflow(call, item, index, &value);
  } else if (status == GSG_OK && pending_fault(call.memory) == Fault::Capacity) [[unlikely]] {
    track_overflow(call, item, index, nullptr);
  }
  return status;
}

GSG_NOINLINE gsg_status write_scalar_slowly(const gsg_call& call, std::uint32_t index,
                                            gsg_kind kind, std::uint64_t bits) {
  const std::span<const Argument> outputs = call.site->arguments.outputs;
  if (index >= outputs.size()) {
    return GSG_ERROR_INDEX;
  }
  return write_output(call, outputs, GSG_NONE, index,
                      view_scalar(*outputs[index].type, kind, bits));
}

/// Reads an input that is a constant, may be empty, or is of another kind.
template <typename T>
GSG_NOINLINE gsg_status read_input_slowly(const gsg_call& call, std::uint32_t index, T* value) {
  if (index >= call.site->arguments.inputs.size()) {
    return GSG_ERROR_INDEX;
  }
  const Argument& input = call.site->arguments.inputs[index];
  if (!can_read_as(input.type->kind, Scalar<T>::kind)) {
    return GSG_ERROR_TYPE;
  }
  if (is_empty_input(*call.instance, input)) {
    return GSG_ERROR_EMPTY;
  }
  *value = load_scalar<T>(locate(*call.instance, input.value));
  return GSG_OK;
}

template <typename T>
GSG_INLINE gsg_status read_scalar_input(const gsg_call& call, std::uint32_t index, T* value) {
  const std::span<const Argument> inputs = call.site->arguments.inputs;
  if (index >= inputs.size() || inputs[index].plain_kind != Scalar<T>::kind) [[unlikely]] {
    return read_input_slowly(call, index, value);
  }
  *value = load_scalar<T>(call.memory + inputs[index].value);
  return GSG_OK;
}

template <typename T>
GSG_INLINE gsg_status write_scalar_output(const gsg_call& call, std::uint32_t index, T value) {
  const std::span<const Argument> outputs = call.site->arguments.outputs;
  const typename Scalar<T>::Stored stored = value;
  if (index >= outputs.size() || outputs[index].plain_kind != Scalar<T>::kind) [[unlikely]] {
    return write_scalar_slowly(call, index, Scalar<T>::kind, bits_of(stored));
  }
  store(call.memory + outputs[index].value, stored);
  return GSG_OK;
}

std::uint32_t request_of(const gsg_call& call) {
  return load_or_zero<std::uint32_t>(*call.instance, call.site->request);
}

Item nth_item(const gsg_call& call, std::uint32_t item) {
  return item_of(*call.instance->program, *call.site, item);
}

}  // namespace

const gsg_instance* gsg_call_instance(const gsg_call* call) {
  return call->instance;
}

const gsg_node_info* gsg_call_type(const gsg_call* call) {
  return call->site->type;
}

const char* gsg_call_node(const gsg_call* call) {
  return name_of_node(*call->instance, call->site->described->node());
}

gsg_phase gsg_call_phase(const gsg_call* call) {
  static_assert(GSG_PHASE_DESCRIBE == 7, "the mask leaves only valid phases");
  return static_cast<gsg_phase>(request_of(*call) & 7);
}

uint32_t gsg_call_pin(const gsg_call* call) {
  const std::uint32_t pin = request_of(*call) >> schema::request_pin_shift;
  return pin < call->site->type->pins.count ? pin : 0;
}

double gsg_call_dt(const gsg_call* call) {
  return call->dt;
}

gsg_ticket gsg_call_ticket(const gsg_call* call) {
  return load_or_zero<gsg_ticket>(*call->instance, call->site->ticket);
}

void* gsg_call_state(const gsg_call* call) {
  return call->site->state == 0 ? nullptr : memory_of(*call->instance) + call->site->state;
}

void gsg_call_fail(gsg_call* call) {
  // An output that was too long is the likely cause, and says more.
  std::uint8_t* memory = memory_of(*call->instance);
  if (pending_fault(memory) != Fault::Capacity) {
    memory[header::fault] = static_cast<std::uint8_t>(Fault::HostAnswer);
  }
}

gsg_status gsg_input(const gsg_call* call, uint32_t input, gsg_value* value) {
  return read_input(*call, call->site->arguments.inputs, input, value);
}

gsg_status gsg_output(gsg_call* call, uint32_t output, gsg_value value) {
  return write_output(*call, call->site->arguments.outputs, GSG_NONE, output, value);
}

uint32_t gsg_item_count(const gsg_call* call) {
  return item_count(*call->site);
}

gsg_status gsg_get_item(const gsg_call* call, uint32_t item, gsg_item* description) {
  if (item >= item_count(*call->site)) {
    return GSG_ERROR_INDEX;
  }
  const Item found = nth_item(*call, item);
  *description = {call->instance->program->text(found.described->id()), found.ports,
                  is_offered(*call->instance, found)};
  return GSG_OK;
}

gsg_status gsg_item_input(const gsg_call* call, uint32_t item, uint32_t input, gsg_value* value) {
  if (item >= item_count(*call->site)) {
    return GSG_ERROR_INDEX;
  }
  return read_input(*call, nth_item(*call, item).arguments.inputs, input, value);
}

gsg_status gsg_item_output(gsg_call* call, uint32_t item, uint32_t output, gsg_value value) {
  if (item >= item_count(*call->site)) {
    return GSG_ERROR_INDEX;
  }
  return write_output(*call, nth_item(*call, item).arguments.outputs, item, output, value);
}

gsg_answer gsg_call_choose(const gsg_call* call, uint32_t item, uint32_t trigger) {
  std::int32_t number = 0;
  const bool exists = number_item_trigger(*call, item, trigger, number) == GSG_OK;
  return exists ? GSG_TRIGGER(number) : answer_refused;
}

gsg_status gsg_input_bool(const gsg_call* call, uint32_t input, bool* value) {
  return read_scalar_input(*call, input, value);
}

gsg_status gsg_input_int(const gsg_call* call, uint32_t input, int32_t* value) {
  return read_scalar_input(*call, input, value);
}

gsg_status gsg_input_float(const gsg_call* call, uint32_t input, float* value) {
  return read_scalar_input(*call, input, value);
}

gsg_status gsg_input_double(const gsg_call* call, uint32_t input, double* value) {
  return read_scalar_input(*call, input, value);
}

gsg_status gsg_input_handle(const gsg_call* call, uint32_t input, uint64_t* value) {
  return read_scalar_input(*call, input, value);
}

gsg_status gsg_output_bool(gsg_call* call, uint32_t output, bool value) {
  return write_scalar_output(*call, output, value);
}

gsg_status gsg_output_int(gsg_call* call, uint32_t output, int32_t value) {
  return write_scalar_output(*call, output, value);
}

gsg_status gsg_output_float(gsg_call* call, uint32_t output, float value) {
  return write_scalar_output(*call, output, value);
}

gsg_status gsg_output_double(gsg_call* call, uint32_t output, double value) {
  return write_scalar_output(*call, output, value);
}

gsg_status gsg_output_handle(gsg_call* call, uint32_t output, uint64_t value) {
  return write_scalar_output(*call, output, value);
}
