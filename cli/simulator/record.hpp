#pragma once

// What a simulation tells its observers.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cli/simulator/plain_value.hpp"
#include "gsg/world.h"

namespace gsg::cli {

/// The instance that a simulation begins with, which is the only one unless there is a world.
inline constexpr gsg_id first_instance = 1;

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
  gsg_id instance = first_instance;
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
  /// Its index among the program's `places`, if that has any.
  std::uint32_t place = GSG_NONE;
};

struct RunningCount {
  std::string program;
  std::int64_t count = 0;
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
  /// These two are empty unless there is a world. The counts are in the order of its programs.
  NamedValues shared;
  std::vector<RunningCount> running;
};

struct TraceRecord {
  gsg_trace_kind kind = GSG_TRACE_TRIGGER;
  std::string node;
  std::string file;
  std::uint32_t line = 0;
  std::string message;
  std::uint32_t point = GSG_NONE;
  /// As in a FaultRecord.
  std::uint32_t place = GSG_NONE;
};

struct CreateRecord {
  std::string program;
  /// 0, with no label, if the scenario made it.
  gsg_id maker = 0;
  std::string maker_label;
};

struct RemoveRecord {};

/// A message between instances that has reached its turn. It is a part of the trace.
struct MessageRecord {
  gsg_delivery delivery = GSG_DELIVERY_HEARD;
  std::string event;
  /// Empty unless it was heard.
  NamedValues values;
  gsg_id from = 0;
  gsg_id to = 0;
  /// What people call those two.
  std::string sender;
  std::string receiver;
};

/// A misfit or a storm.
struct ErrorRecord {
  gsg_status error = GSG_ERROR_MISFIT;
  std::string message;
};

struct Record {
  /// The ticks begun so far.
  std::uint64_t tick = 0;
  std::variant<LogRecord, CallRecord, EventRecord, TransitionRecord, FaultRecord, StateRecord,
               TraceRecord, CreateRecord, RemoveRecord, MessageRecord, ErrorRecord>
      what;
  /// 0 if it is of a world as a whole.
  gsg_id instance = first_instance;
  /// What people call the instance, such as "wolf#2". It is empty unless there is a world.
  std::string label;
};

/// It is called from inside the VM, so it must not throw or change the simulation.
using Observer = std::function<void(const Record& record)>;

std::string_view status_name(gsg_instance_status status);

/// "fault", "misfit" or "storm", or "" for a record that tells of nothing wrong.
std::string_view error_name(const Record& record);
/// What went wrong, for a record that has an `error_name`.
std::string error_text(const Record& record);

/// Whether this is a `pure` or `query` node. The compiler may share or drop such a call, so
/// expectations and transcripts leave it out.
bool is_data_call(const CallRecord& call);

/// The fields that `--json` prints.
NamedValues fields_of(const Record& record);
NamedValues fields_of(const Option& option);

/// The text that `gsgc run` prints, without a final newline.
std::string to_text(const Record& record);
/// The part of that text which follows the tick, the kind and the instance.
std::string details_of(const Record& record);
/// The `kind` that `--json` prints, or for a part of the trace, its `what`.
std::string exact_kind(const Record& record);
std::string to_text(const FaultRecord& fault);

}  // namespace gsg::cli
