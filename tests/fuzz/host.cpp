#include "tests/fuzz/host.hpp"

#include <algorithm>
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

bool is_text(const gsg_type& type) {
  return type.kind == GSG_STRING || type.kind == GSG_TEXT;
}

const char* choose_text(Dice& dice) {
  static constexpr std::array texts = {"", "a", "gold", "\xC3\xA9t\xC3\xA9"};
  return texts[dice.below(texts.size())];
}

/// Forged bytecode can claim any size for a type of which it has no value.
constexpr std::size_t most_invented_bytes = 1 << 16;
constexpr std::uint32_t most_items = 2;
constexpr std::size_t longest_text = 8;

std::size_t invent(const gsg_type& type, std::uint8_t* bytes, Dice& dice);

/// The most bytes that `invent` writes.
std::size_t room_for(const gsg_type& type) {
  if (type.item != nullptr) {
    return std::size_t{most_items} * (is_text(*type.item) ? longest_text : type.item->size);
  }
  return is_text(type) ? longest_text : type.size;
}

/// Within another value a string, list or map has its length before it, and only its own room. So
/// one that is too long keeps its length but loses its contents, which the VM must refuse.
void invent_part(const gsg_type& type, std::uint8_t* bytes, Dice& dice) {
  if (type.item == nullptr && !is_text(type)) {
    invent(type, bytes, dice);
    return;
  }
  if (room_for(type) > most_invented_bytes) {
    return;
  }
  std::vector<std::uint8_t> contents(room_for(type));
  const auto size = static_cast<std::uint32_t>(invent(type, contents.data(), dice));
  const gsg_value view{type.kind, type.kind, contents.data(), size};
  const std::array header{is_text(type) ? size : gsg_part_count(&type, view), size};
  const std::size_t header_size = is_text(type) ? sizeof header[0] : sizeof header;
  std::memcpy(bytes, header.data(), header_size);
  if (header_size + size <= type.size) {
    std::copy_n(contents.begin(), size, bytes + header_size);
  }
}

/// Two entries of a map sometimes have the same key.
std::size_t invent_items(const gsg_type& item, std::uint8_t* bytes, Dice& dice) {
  std::size_t size = 0;
  for (std::uint32_t left = dice.below(most_items + 1); left > 0; --left) {
    if (is_text(item)) {
      size += invent(item, bytes + size, dice) + 1;
    } else {
      invent_part(item, bytes + size, dice);
      size += item.size;
    }
  }
  return size;
}

/// Fills zeroed storage with a value that is usually valid, and gives its size.
std::size_t invent(const gsg_type& type, std::uint8_t* bytes, Dice& dice) {
  if (is_text(type)) {
    const char* text = choose_text(dice);
    std::memcpy(bytes, text, std::strlen(text) + 1);
    return std::strlen(text);
  }
  if (type.item != nullptr) {
    return invent_items(*type.item, bytes, dice);
  }
  if (type.kind == GSG_STRUCT) {
    // Most fields keep their defaults, or a large struct would never be valid.
    std::memcpy(bytes, type.defaults, type.size);
    const gsg_field& field = type.fields[dice.below(type.field_count)];
    invent_part(*field.type, bytes + field.offset, dice);
    return type.size;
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

void read_parts(const gsg_type& type, const gsg_value& value) {
  gsg_value part;
  for (std::uint32_t index = 0; gsg_get_part(&type, value, index, &part) == GSG_OK; ++index) {
    read_bytes(part.data, part.size);
    read_parts(type.kind == GSG_STRUCT ? *type.fields[index].type : *type.item, part);
  }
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
  const gsg_event_info& heard = gsg_program_describe(instance->program)->events[event];
  read_text(heard.name);
  gsg_value value;
  for (std::uint32_t field = 0; gsg_get_event_field(instance, event, field, &value) == GSG_OK;
       ++field) {
    read_value(heard.fields.at[field], value);
  }
}

void hear_state(const gsg_instance* instance, std::uint32_t state, void* /*user*/) {
  read_text(gsg_program_describe(instance->program)->states[state].path);
}

}  // namespace

Values::Values(gsg_ports ports, Dice& dice) : storage_(ports.count) {
  for (std::uint32_t port = 0; port < ports.count; ++port) {
    const gsg_type& type = *ports.at[port].type;
    if (room_for(type) > most_invented_bytes) {
      values_.push_back({.kind = type.kind});
      continue;
    }
    storage_[port].resize(room_for(type) + 1);
    values_.push_back({.kind = type.kind,
                       .item_kind = type.item != nullptr ? type.item->kind : type.kind,
                       .data = storage_[port].data(),
                       .size = invent(type, storage_[port].data(), dice)});
  }
}

std::uint64_t read_text(const char* text) {
  return read_bytes(text, std::strlen(text));
}

void read_value(const gsg_port& port, const gsg_value& value) {
  const bool is_terminated = value.kind == GSG_STRING || value.kind == GSG_TEXT;
  if (value.data != nullptr) {
    read_bytes(value.data, value.size + (is_terminated ? 1 : 0));
    read_parts(*port.type, value);
  }
}

void read_call(const gsg_call* call) {
  last_read = read_text(gsg_call_node(call)) + gsg_call_pin(call) + gsg_call_ticket(call);
  gsg_value value;
  for (std::uint32_t input = 0; gsg_input(call, input, &value) == GSG_OK; ++input) {
    double number = 0;
    gsg_input_double(call, input, &number);
    read_value(gsg_call_type(call)->own.inputs.at[input], value);
  }
  gsg_item item;
  for (std::uint32_t index = 0; gsg_get_item(call, index, &item) == GSG_OK; ++index) {
    read_text(item.id);
    for (std::uint32_t input = 0; gsg_item_input(call, index, input, &value) == GSG_OK; ++input) {
      read_value(item.ports->inputs.at[input], value);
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
