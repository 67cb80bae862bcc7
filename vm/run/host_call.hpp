#pragma once

#include <cstdint>

#include "schema/format/host_protocol.hpp"
#include "vm/run/interpreter.hpp"

namespace gsg::vm {

/// Stands for an answer that the node can't give.
inline constexpr std::int32_t answer_refused = INT32_MIN;

/// One item of a call.
struct Item {
  const fb::CallItem* described;
  const gsg_port_set* ports;
  Arguments arguments;
  /// A place's offset; 0 if it is always offered.
  std::uint32_t offered;
};

inline std::uint32_t item_count(const CallSite& site) {
  return site.described->items().count();
}

Item item_of(const gsg_program& program, const CallSite& site, std::uint32_t item);

inline bool is_offered(const gsg_instance& instance, const Item& item) {
  return item.offered == 0 || load<std::int32_t>(locate(instance, item.offered)) != 0;
}

/// One of a call's outputs, which are numbered from 0: the node's own, and then each item's.
struct NumberedOutput {
  /// Null if there is no output of that number.
  const Argument* argument;
  const char* name;
};

NumberedOutput output_of(const gsg_program& program, const CallSite& site, std::uint32_t number);
/// How many outputs the node and the first `items` of its items have.
std::uint32_t count_outputs(const gsg_program& program, const CallSite& site, std::uint32_t items);

/// The number by which the bytecode knows an item's trigger.
gsg_status number_item_trigger(const gsg_call& call, std::uint32_t item, std::uint32_t trigger,
                               std::int32_t& number);

/// The call that a mark waits on, or null.
inline const CallSite* waiting_site(const gsg_program& program, const fb::Mark* mark) {
  if (mark == nullptr || mark->host_wait() == none) {
    return nullptr;
  }
  return &program.calls[program.file.host_waits[mark->host_wait()].call()];
}

/// Calls the function that is bound to the call's node.
GSG_INLINE gsg_answer ask_host(gsg_call& call, const CallSite& site) {
  const GameFloatScope floats(call.game_mode);
  return site.function(&call, site.user);
}

/// Gives the bytecode the host's answer, or leaves a fault pending.
void record_answer(const gsg_call& call, gsg_answer answer);

/// The opcodes CallHost, in its general form, and Log.
void call_host(gsg_call& call);
void log_text(const gsg_instance& instance, std::uint32_t place, FloatMode game_mode);

}  // namespace gsg::vm
