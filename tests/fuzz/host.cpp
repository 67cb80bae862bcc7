#include "tests/fuzz/host.hpp"

#include <cmath>
#include <cstring>

#include "schema/format/format.hpp"

namespace gsg::fuzz {
namespace {

/// Keeps the optimiser from removing reads whose results are not needed.
volatile std::uint64_t last_read;

std::uint64_t read_bytes(const void* bytes, std::size_t size) {
  const std::uint64_t sum = schema::checksum(static_cast<const std::uint8_t*>(bytes), size);
  last_read = sum;
  return sum;
}

template <typename T>
void fill_with_reals(std::uint8_t* bytes, std::size_t size, Dice& dice) {
  static constexpr std::array<T, 8> choices = {0, 1, -1, 0.25, 3, 100, 0x1p100, INFINITY};
  for (std::size_t at = 0; at + sizeof(T) <= size; at += sizeof(T)) {
    std::memcpy(bytes + at, &choices[dice.below(choices.size())], sizeof(T));
  }
}

/// Fills zeroed storage with a value that is usually valid, and gives its size.
std::size_t invent(const gsg_type& type, std::uint8_t* bytes, Dice& dice) {
  if (type.kind == GSG_STRING || type.kind == GSG_TEXT) {
    static constexpr std::array texts = {"", "a", "gold", "\xC3\xA9t\xC3\xA9"};
    const char* text = texts[dice.below(texts.size())];
    std::memcpy(bytes, text, std::strlen(text) + 1);
    return std::strlen(text);
  }
  if (type.kind == GSG_LIST) {
    const bool holds_text = type.item->kind == GSG_STRING || type.item->kind == GSG_TEXT;
    return dice.below(4) == 0 ? 0 : invent(*type.item, bytes, dice) + (holds_text ? 1 : 0);
  }
  if (type.kind == GSG_BYTES) {
    return 0;
  }
  const bool has_components = type.kind >= GSG_VEC2 && type.kind <= GSG_MAT4;
  if (type.kind == GSG_DOUBLE || (has_components && type.wide)) {
    fill_with_reals<double>(bytes, type.size, dice);
  } else if (type.kind == GSG_FLOAT || has_components) {
    fill_with_reals<float>(bytes, type.size, dice);
  } else {
    static constexpr std::array<std::int32_t, 8> ints = {0, 1, 0, 1, 2, -1, INT32_MAX, INT32_MIN};
    std::memcpy(bytes, &ints[dice.below(ints.size())], sizeof(std::int32_t));
  }
  return type.size;
}

void write_outputs(gsg_call* call, Dice& dice) {
  const Values outputs(gsg_call_type(call)->own.outputs, dice);
  for (std::uint32_t output = 0; output < outputs.size(); ++output) {
    gsg_output(call, output, outputs.data()[output]);
  }
  gsg_item item;
  for (std::uint32_t index = 0; gsg_get_item(call, index, &item) == GSG_OK; ++index) {
    const Values item_outputs(item.ports->outputs, dice);
    for (std::uint32_t output = 0; output < item_outputs.size(); ++output) {
      gsg_item_output(call, index, output, item_outputs.data()[output]);
    }
  }
}

gsg_answer answer_call(gsg_call* call, void* /*user*/) {
  const gsg_node_info& node = *gsg_call_type(call);
  const gsg_instance* instance = gsg_call_instance(call);
  read_call(call);
  const auto moment = node.kind == GSG_NODE_PURE ? 0 : std::ilogb(gsg_get_time(instance) + 0.01);
  Dice dice(read_text(node.own.name) + moment + gsg_call_phase(call));
  write_outputs(call, dice);
  if (void* state = gsg_call_state(call)) {
    std::memset(state, 1, node.state_bytes);
  }
  if (node.kind == GSG_NODE_ACTION && dice.below(8) == 0) {
    gsg_send(instance, 0, nullptr, 0);
  }
  if (dice.below(8) == 0) {
    return gsg_call_choose(call, dice.below(2), 0);
  }
  static constexpr std::array<gsg_answer, 8> latent_answers = {
      GSG_WAITING,        GSG_WAITING, GSG_WAITING,    GSG_RUNNING,
      GSG_RUNNING_OUTPUT, GSG_DONE,    GSG_TRIGGER(1), GSG_STOP};
  return node.kind == GSG_NODE_LATENT ? latent_answers[dice.below(8)] : GSG_DONE;
}

void hear_event(const gsg_instance* instance, std::uint32_t event, void* /*user*/) {
  read_text(gsg_program_describe(instance->program)->events[event].name);
  gsg_value value;
  for (std::uint32_t field = 0; gsg_get_event_field(instance, event, field, &value) == GSG_OK;
       ++field) {
    read_value(value);
  }
}

void hear_state(const gsg_instance* instance, std::uint32_t state, void* /*user*/) {
  read_text(gsg_program_describe(instance->program)->states[state].path);
}

}  // namespace

Values::Values(gsg_ports ports, Dice& dice) : storage_(ports.count) {
  for (std::uint32_t port = 0; port < ports.count; ++port) {
    const gsg_type& type = *ports.at[port].type;
    values_.push_back({.kind = type.kind,
                       .item_kind = type.kind == GSG_LIST ? type.item->kind : type.kind,
                       .data = storage_[port].data(),
                       .size = invent(type, storage_[port].data(), dice)});
  }
}

std::uint64_t read_text(const char* text) {
  return read_bytes(text, std::strlen(text));
}

void read_value(const gsg_value& value) {
  const bool is_terminated = value.kind == GSG_STRING || value.kind == GSG_TEXT;
  if (value.data != nullptr) {
    read_bytes(value.data, value.size + (is_terminated ? 1 : 0));
  }
}

void read_call(const gsg_call* call) {
  last_read = read_text(gsg_call_node(call)) + gsg_call_pin(call) + gsg_call_ticket(call);
  gsg_value value;
  for (std::uint32_t input = 0; gsg_input(call, input, &value) == GSG_OK; ++input) {
    double number = 0;
    gsg_input_double(call, input, &number);
    read_value(value);
  }
  gsg_item item;
  for (std::uint32_t index = 0; gsg_get_item(call, index, &item) == GSG_OK; ++index) {
    read_text(item.id);
    for (std::uint32_t input = 0; gsg_item_input(call, index, input, &value) == GSG_OK; ++input) {
      read_value(value);
    }
  }
}

gsg_host make_host() {
  return {.fallback = answer_call,
          .on_log = [](const gsg_instance*, const char* message, std::size_t size,
                       void*) { read_bytes(message, size + 1); },
          .on_event = hear_event,
          .on_enter = hear_state,
          .on_exit = hear_state,
          .budget = 200};
}

gsg_report make_report() {
  return {.note = [](void*, gsg_note_kind, const char* name, const char* detail) {
    read_text(name);
    read_text(detail);
  }};
}

}  // namespace gsg::fuzz
