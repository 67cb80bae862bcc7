#pragma once

// What a simulation tells its observers.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cli/simulator/plain_value.hpp"
#include "gsg/gsg.h"

namespace gsg::cli {

struct LogRecord {
  std::string message;
};

/// An item of a multiport that is on offer.
struct Option {
  /// Its index among all the node's items, including those that are not on offer.
  std::uint32_t item = 0;
  std::string id;
  const gsg_port_set* ports = nullptr;
  NamedValues inputs;
};

struct CallRecord {
  std::string node;
  const gsg_node_info* type = nullptr;
  gsg_phase phase = GSG_PHASE_CALL;
  /// The pin that fired, if the node has several.
  std::string pin;
  NamedValues inputs;
  std::vector<Option> options;
  gsg_ticket ticket = 0;
};

struct EventRecord {
  std::string name;
  NamedValues values;
};

struct TransitionRecord {
  bool entered = false;
  std::string state;
};

struct FaultRecord {
  std::string node;
  std::string file;
  std::uint32_t line = 0;
  std::string message;
};

struct StateRecord {
  double time = 0;
  gsg_instance_status status = GSG_INSTANCE_NEW;
  NamedValues variables;
  NamedValues outputs;
  std::vector<std::string> states;
  std::vector<std::string> waiting;
  std::uint64_t hash = 0;
  /// The trigger by which a graph that is tested as a node has left, if it has.
  std::string trigger;
};

struct TraceRecord {
  gsg_trace_kind kind = GSG_TRACE_TRIGGER;
  std::string node;
  std::string file;
  std::uint32_t line = 0;
  std::string message;
  std::uint32_t point = GSG_NONE;
};

struct Record {
  /// The ticks begun so far.
  std::uint64_t tick = 0;
  std::variant<LogRecord, CallRecord, EventRecord, TransitionRecord, FaultRecord, StateRecord,
               TraceRecord>
      what;
};

/// It is called from inside the VM, so it must not throw or change the simulation.
using Observer = std::function<void(const Record& record)>;

std::string_view status_name(gsg_instance_status status);

/// Whether this is a `pure` or `query` node. The compiler may share or drop such a call, so
/// expectations and transcripts leave it out.
bool is_data_call(const CallRecord& call);

/// The fields that `--json` prints.
NamedValues fields_of(const Record& record);
NamedValues fields_of(const Option& option);

/// The text that `gsgc run` prints, without a final newline.
std::string to_text(const Record& record);
std::string to_text(const FaultRecord& fault);

}  // namespace gsg::cli
