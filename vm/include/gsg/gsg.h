#ifndef GSG_GSG_H
#define GSG_GSG_H

// The VM that runs compiled graphs. C99.
//
// These rules hold for every function, and each comment adds only what is particular to it.
//
// Ownership. A program borrows its bytes and is the only thing that allocates. An instance lives in
//   the caller's memory. Names and descriptions belong to the program and last as long as it does.
//   No other pointer passed in is kept after the call, and none may be null unless it says so.
// Threads. A program never changes, so any number of threads may share it. An instance is used by
//   one thread at a time, and callbacks run on the thread that made the call.
// Errors. A function that fails has changed nothing, except with GSG_ERROR_FAULT. An index that is
//   out of range (GSG_NONE included) gives GSG_ERROR_INDEX.
// Re-entry. A callback may read its instance and send it events. Anything else that would change
//   that instance gives GSG_ERROR_BUSY. Callbacks must return: no exception or longjmp may leave
//   one.
// Floating point. Results don't depend on the thread's rounding mode, flush-to-zero or traps, and
//   every function leaves those as it found them. Callbacks run in the caller's mode, and a change
//   that one makes to it is undone.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(GSG_EXPORTS)
#define GSG_API __declspec(dllexport)
#elif defined(GSG_EXPORTS)
#define GSG_API __attribute__((visibility("default")))
#else
#define GSG_API
#endif

// Keeps an enum at 4 bytes under -fshort-enums, so that a game and the VM agree on every struct.
// clang-format off
#if defined(__cplusplus)
#define GSG_INT_SIZED(name) name : int
#elif defined(__GNUC__)
#define GSG_INT_SIZED(name) __attribute__((__mode__(__SI__))) name
#else
#define GSG_INT_SIZED(name) name
#endif
// clang-format on

#ifdef __cplusplus
extern "C" {
#endif

// ---- Versions ----

#define GSG_VERSION_MAJOR 0
#define GSG_VERSION_MINOR 2
#define GSG_VERSION_PATCH 0

/// This header's version as one number, in which 1.2.3 is 1002003.
#define GSG_VERSION_NUMBER \
  (GSG_VERSION_MAJOR * 1000000 + GSG_VERSION_MINOR * 1000 + GSG_VERSION_PATCH)

/// The GSG_VERSION_NUMBER of the library that is linked.
GSG_API uint32_t gsg_version(void);

/// Whether the library works with the header of that version, which is so when their major and
/// minor versions are equal. Pass GSG_VERSION_NUMBER, before any other call. The C++ wrapper does.
GSG_API bool gsg_supports_version(uint32_t header_version);

// ---- Constants ----

/// An index that refers to nothing.
#define GSG_NONE UINT32_MAX

/// What the addresses of a program's bytes and of an instance's memory must be multiples of.
#define GSG_ALIGNMENT 8

#define GSG_DEFAULT_BUDGET 10000000

// ---- Errors ----

typedef enum GSG_INT_SIZED(gsg_status) {
  GSG_OK,
  GSG_ERROR_FAULT,         ///< The instance faulted, now or earlier. See gsg_get_fault.
  GSG_ERROR_BUSY,          ///< Called from a callback of the same instance.
  GSG_ERROR_INDEX,         ///< There is no such variable, event, port, trigger or the like.
  GSG_ERROR_TYPE,          ///< The value is of another kind or size.
  GSG_ERROR_RANGE,         ///< A value that its type can't have, or a negative or infinite `dt`.
  GSG_ERROR_CAPACITY,      ///< The string or list is too long, or the buffer is too small.
  GSG_ERROR_EMPTY,         ///< The value is empty, or may not be.
  GSG_ERROR_NOT_STARTED,   ///< The instance is new.
  GSG_ERROR_STARTED,       ///< The instance is already running.
  GSG_ERROR_TICKET,        ///< The ticket was used, or its wait has ended.
  GSG_ERROR_NOT_OFFERED,   ///< The item's `when` or `once` holds it back.
  GSG_ERROR_ALIGNMENT,     ///< The address is not a multiple of GSG_ALIGNMENT.
  GSG_ERROR_MEMORY,        ///< The allocator returned null.
  GSG_ERROR_FORMAT,        ///< The bytes are some other kind of file.
  GSG_ERROR_VERSION,       ///< The bytes are in a version of the format that this VM can't read.
  GSG_ERROR_DAMAGED,       ///< The bytes were changed or cut off, or make no sense.
  GSG_ERROR_UNBOUND,       ///< The program uses a host node that has no binding.
  GSG_ERROR_SIGNATURE,     ///< A binding's signature is not the host node's.
  GSG_ERROR_INCOMPATIBLE,  ///< The snapshot or save does not fit this program.
  GSG_ERROR_HEADER,        ///< Only in C++: the program does not fit the generated header.
  GSG_ERROR_FILE,          ///< Only in C++: the file can't be read.
  GSG_ERROR_NEEDS_WORLD,   ///< The program only runs in a world. The rest are world.h's too.
  GSG_ERROR_FULL,          ///< The world has no room for another instance, or another message.
  GSG_ERROR_GONE,          ///< No instance has that id any more.
  GSG_ERROR_MISFIT,        ///< A message was not heard, since a field of it didn't fit.
  GSG_ERROR_STORM,         ///< The budget of messages ran out, and the rest wait for the next call.
} gsg_status;

/// Fails to compile if the compiler makes enums some other size.
typedef char gsg_enums_must_take_4_bytes[sizeof(gsg_status) == 4 ? 1 : -1];

/// A short phrase for people, in static memory.
GSG_API const char* gsg_status_text(gsg_status status);

typedef enum GSG_INT_SIZED(gsg_note_kind) {
  GSG_NOTE_DAMAGED,     ///< `name` is the part of the program that is wrong.
  GSG_NOTE_UNBOUND,     ///< `name` is a host node type, and `detail` its signature.
  GSG_NOTE_MISMATCHED,  ///< Likewise.
  GSG_NOTE_KEPT,        ///< The saved value, state or wait carries over.
  GSG_NOTE_DEFAULTED,   ///< It is not in the save, so it starts as it would in a new instance.
  GSG_NOTE_DROPPED,     ///< It is in the save, and the program no longer has it.
  GSG_NOTE_REFUSED,     ///< It stops the save from loading, and `detail` says why.
} gsg_note_kind;

/// Receives the details of a load, one note for each thing. The texts are never null, and last
/// until `note` returns. Wherever a function takes a report, it may be null.
typedef struct gsg_report {
  void (*note)(void* user, gsg_note_kind kind, const char* name, const char* detail);
  void* user;
} gsg_report;

// ---- Values ----

/// Each comment says what a value's `data` points to. Under `precision: double`, a graph's floats
/// are GSG_DOUBLE, and its vectors and matrices hold doubles.
typedef enum GSG_INT_SIZED(gsg_kind) {
  GSG_BOOL,    ///< An int32_t, 0 or 1.
  GSG_INT,     ///< An int32_t.
  GSG_FLOAT,   ///< A float.
  GSG_DOUBLE,  ///< A double.
  GSG_STRING,  ///< UTF-8. When the VM gives one, a zero byte follows, which `size` leaves out.
  GSG_TEXT,    ///< A translated string. Either kind may be given for the other.
  GSG_VEC2,    ///< This and the kinds up to GSG_MAT4 are packed floats; matrices are column-major.
  GSG_VEC3,
  GSG_VEC4,
  GSG_QUAT,
  GSG_COLOR,
  GSG_MAT2,
  GSG_MAT3,
  GSG_MAT4,
  GSG_ENUM,    ///< An int32_t, the index of one of the type's `values`.
  GSG_HANDLE,  ///< A uint64_t.
  GSG_KEY,     ///< An int32_t, the index of a row of the table that the type names.
  GSG_LIST,    ///< Packed items. Each string is followed by a zero byte, which `size` counts.
  GSG_BYTES,   ///< A host node's state.
  GSG_STRUCT,  ///< The fields at their offsets. See gsg_field.
  GSG_MAP,     ///< Packed entries, oldest first. Each is a struct of a key and a value.
} gsg_kind;

/// A view of a value. One that the VM gives points into the instance or the program, and is good
/// until the instance next changes or the callback returns.
typedef struct gsg_value {
  gsg_kind kind;
  gsg_kind item_kind;  ///< Of a list, or GSG_STRUCT for a map; otherwise ignored.
  const void* data;    ///< Null if the value is empty, which "" and [] are not.
  size_t size;         ///< In bytes.
} gsg_value;

// ---- What a program contains ----

typedef struct gsg_names {
  const char* const* at;
  uint32_t count;
} gsg_names;

/// A field of a struct. Fields are laid out in order, as a C compiler would with doubles and
/// handles aligned to 8 bytes. Within a struct or a list, a string or list has all of its room. A
/// string is then a uint32_t length and that many bytes, which no zero need follow. A list or map
/// is a uint32_t count, a uint32_t that for a list of strings is their size, and the packed items.
typedef struct gsg_field {
  const char* name;
  const struct gsg_type* type;
  uint32_t offset;
  gsg_names earlier_names;  ///< What it has under `was`.
} gsg_field;

typedef struct gsg_type {
  gsg_kind kind;
  bool wide;                    ///< Whether a vector or matrix holds doubles.
  uint32_t size;                ///< The bytes of a value; for a string, list or map, with its room.
  uint32_t capacity;            ///< A string's bytes, or the items of a list or map.
  const struct gsg_type* item;  ///< Of a list, or a map's entry; otherwise null.
  const char* name;             ///< Of an enum, handle or struct, or a key's table; otherwise "".
  gsg_names values;             ///< An enum's values, or a key's rows.
  const gsg_field* fields;      ///< Of a struct; otherwise null.
  uint32_t field_count;
  const void* defaults;  ///< A struct in which each field has its default; otherwise null.
} gsg_type;

/// How many fields a struct has, or items a list or map; 0 for any other value.
GSG_API uint32_t gsg_part_count(const gsg_type* type, gsg_value value);

/// Gives a view of one of those, which points into the whole value. A string that is a part of
/// another value may have no zero byte after it.
GSG_API gsg_status gsg_get_part(const gsg_type* type, gsg_value value, uint32_t index,
                                gsg_value* part);

/// A variable, an output, an event's field, a table's column or a host node's port.
typedef struct gsg_port {
  const char* name;
  const gsg_type* type;
  bool optional;  ///< Whether it can be empty.
} gsg_port;

typedef struct gsg_ports {
  const gsg_port* at;
  uint32_t count;
} gsg_ports;

typedef struct gsg_event_info {
  const char* name;
  gsg_ports fields;
} gsg_event_info;

/// States are in document order, parents first. Layers are among them.
typedef struct gsg_state_info {
  const char* path;
  uint32_t parent;  ///< GSG_NONE for a top-level layer.
  bool is_layer;
  bool is_leaf;
} gsg_state_info;

typedef struct gsg_table_info {
  const char* name;
  gsg_names rows;
  gsg_ports columns;
} gsg_table_info;

/// The ports of a host node, or of each item of a multiport.
typedef struct gsg_port_set {
  const char* name;
  gsg_ports inputs;
  gsg_ports outputs;
  gsg_names triggers;
} gsg_port_set;

typedef enum GSG_INT_SIZED(gsg_node_kind) {
  GSG_NODE_PURE,
  GSG_NODE_QUERY,
  GSG_NODE_ACTION,
  GSG_NODE_LATENT,
  GSG_NODE_PROCESS,
  GSG_NODE_STATE,
} gsg_node_kind;

/// A type of host node.
typedef struct gsg_node_info {
  gsg_port_set own;  ///< Its `name` is the node type's.
  gsg_node_kind kind;
  const gsg_port_set* multiports;
  uint32_t multiport_count;
  gsg_names pins;
  uint32_t state_bytes;
} gsg_node_info;

typedef enum GSG_INT_SIZED(gsg_topology) { GSG_FLOW, GSG_DATAFLOW, GSG_STATE_MACHINE } gsg_topology;

/// Wherever a function takes a variable, an event or the like, it takes its index here.
typedef struct gsg_program_info {
  const char* system;
  gsg_topology topology;
  size_t instance_bytes;  ///< A multiple of GSG_ALIGNMENT, so instances can share an array.
  size_t snapshot_bytes;
  gsg_ports variables;
  gsg_ports outputs;
  gsg_names graphs;     ///< A program that is no container has one, named "".
  gsg_names markables;  ///< The variables and nodes that gsg_mark_dirty takes.
  const gsg_event_info* events;
  const gsg_state_info* states;
  const gsg_table_info* tables;
  const gsg_node_info* nodes;
  uint32_t event_count;
  uint32_t state_count;
  uint32_t table_count;
  uint32_t node_count;
  uint32_t private_variable_count;  ///< These come last among `variables`, and are for tools.
  bool needs_world;                 ///< It uses what only a world has; see world.h.
  bool is_native;                   ///< It runs as native code, and not in the interpreter.
  size_t most_snapshot_bytes;       ///< With the events that a fault may leave queued.
} gsg_program_info;

// ---- Programs ----

typedef struct gsg_program gsg_program;

/// One call of a host node. It is good until the function that was given it returns.
typedef struct gsg_call gsg_call;

/// A view of an instance, which gsg_init fills in. All of the instance is in `memory`, which holds
/// no pointers: between calls it may be moved, and views may be copied or made when needed.
typedef struct gsg_instance {
  const gsg_program* program;
  void* memory;
  void* user;  ///< The caller's own, such as the entity that the instance belongs to.
} gsg_instance;

/// What a host node answers: one of the constants below, GSG_TRIGGER, or gsg_call_choose's result.
/// Only an action's call and a latent node's start and update are listened to. There, an answer
/// that the node can't give faults the instance.
typedef int32_t gsg_answer;

enum {
  GSG_DONE = 0,             ///< Fire the default trigger: `Output`, or `Done` for a latent node.
  GSG_RUNNING = -2,         ///< Latent: update me on the next tick.
  GSG_RUNNING_OUTPUT = -3,  ///< The same, and fire `Output` now.
  GSG_WAITING = -4,         ///< Latent: nothing more until gsg_resume.
  GSG_STOP = -5,            ///< Stop the graph.
};

/// Done, and fire the trigger with this index among the node's own.
#define GSG_TRIGGER(index) ((gsg_answer)(index) + 1)

typedef gsg_answer (*gsg_node_function)(gsg_call* call, void* user);

typedef struct gsg_binding {
  const char* name;
  gsg_node_function function;
  void* user;
  /// Null, or what the function expects, to be checked at load. In full it is like
  /// "latent(Target: vec3, Who: Entity) -> (Steps: list<int>) [Done, Blocked]". The kind, the
  /// ports' names, the outputs if there are none, and the triggers may be left out: "(vec3,
  /// handle)". `enum`, `handle` and `key` match any type of that kind, and `string` matches `text`.
  const char* signature;
} gsg_binding;

/// A second way to call a host node that has a binding, which native code takes where it can. It is
/// for a pure, query or action node that has no multiport, state or optional input, one pin at
/// most, and one output at most. Any other is never called this way, nor is any in a dataflow
/// graph.
typedef struct gsg_direct_binding {
  const char* name;
  /// Cast from `Output function(const gsg_instance* instance, void* user, Inputs... inputs)`. An
  /// input is a bool, int32_t (an enum or key too), float, double or uint64_t handle, or a pointer
  /// to the numbers of a vector or matrix. The output is a bool, int, float, double or handle, or
  /// void. An action answers GSG_DONE. The function must leave the floating-point mode alone.
  void (*function)(void);
  void* user;
  const char* signature;  ///< As in gsg_binding, but it may not be null.
} gsg_direct_binding;

/// What `gsgc compile --native` defines. Its members are for the VM alone.
typedef struct gsg_native gsg_native;

/// `allocate` returns memory that is aligned for any type, or null.
typedef struct gsg_allocator {
  void* (*allocate)(void* user, size_t size);
  void (*release)(void* user, void* memory);
  void* user;
} gsg_allocator;

typedef enum GSG_INT_SIZED(gsg_trace_kind) {
  GSG_TRACE_TRIGGER,     ///< A node starts, hears a pin or fires a trigger.
  GSG_TRACE_TRANSITION,  ///< A transition or a reaction fires.
  GSG_TRACE_WRITE,       ///< A variable or an output is given a value.
  GSG_TRACE_GUARD,       ///< A condition held something back.
  GSG_TRACE_IGNORED,     ///< A start was ignored, since the node is busy.
  GSG_TRACE_UNHEARD,     ///< Nothing took an event.
} gsg_trace_kind;

/// One thing that happened, or did not. It is good until `on_trace` returns.
typedef struct gsg_trace {
  gsg_trace_kind kind;
  const char* message;  ///< For people; its wording may change.
  size_t message_size;
  const char* node;  ///< The node, state or event. These three are as in gsg_fault.
  const char* file;
  uint32_t line;
  uint32_t point;  ///< Which of the compiler's trace points was reached, or GSG_NONE.
} gsg_trace;

/// What the game gives a program. Zero is a good value for every member.
typedef struct gsg_host {
  /// Those that the program does not use are ignored, so one list can serve every program.
  const gsg_binding* bindings;
  size_t binding_count;
  /// Called for every host node without a binding. With it, a tool can load and stub any program.
  gsg_node_function fallback;
  void (*on_log)(const gsg_instance* instance, const char* message, size_t size, void* user);
  /// Hears each event that the graph sends, as it is delivered. See gsg_get_event_field.
  void (*on_event)(const gsg_instance* instance, uint32_t event, void* user);
  void (*on_enter)(const gsg_instance* instance, uint32_t state, void* user);
  void (*on_exit)(const gsg_instance* instance, uint32_t state, void* user);
  void* user;               ///< Passed to `fallback` and to the four above.
  uint32_t budget;          ///< The passes that one call may spend; 0 for GSG_DEFAULT_BUDGET.
  gsg_allocator allocator;  ///< Both functions, or neither for malloc and free.
  /// Only bytecode from `gsgc compile --trace` calls this; any other has no code for it. It is
  /// passed `user` too.
  void (*on_trace)(const gsg_instance* instance, const gsg_trace* trace, void* user);
  /// Null, or native code. It is used only for the very bytecode that it was made from, and any
  /// other is interpreted. It must outlive the program.
  const gsg_native* native;
  const gsg_direct_binding* direct_bindings;
  size_t direct_binding_count;
} gsg_host;

struct gsg_native {
  uint32_t version;
  uint32_t size;
  uint64_t checksum;
  void (*code)(void);
  gsg_status (*attach)(gsg_program* program, const gsg_native* native, const gsg_host* host,
                       const gsg_report* report);
  const gsg_native* next;  ///< The code of another program, or null.
};

/// The `attach` of all native code. A game never calls it.
GSG_API gsg_status gsg_native_attach(gsg_program* program, const gsg_native* native,
                                     const gsg_host* host, const gsg_report* report);

/// Verifies the contents of a .gsgb file and binds its host nodes, making one allocation. `bytes`
/// is borrowed: it must outlive the program and not change. `host` may be null. It is copied, and
/// of what it points to, only the `user` pointers must stay good. On failure `*program` is null.
/// Errors: ALIGNMENT, FORMAT, VERSION, DAMAGED, MEMORY, and UNBOUND or SIGNATURE, for which
/// `report` hears of every such node.
GSG_API gsg_status gsg_program_load(const void* bytes, size_t size, const gsg_host* host,
                                    const gsg_report* report, gsg_program** program);

/// Its instances can't be used afterwards. Null is allowed.
GSG_API void gsg_program_free(gsg_program* program);

/// The variables, events, states and the rest, with their types.
GSG_API const gsg_program_info* gsg_program_describe(const gsg_program* program);

/// The event to send for a name that the graph may not declare. For `a.b.c` it is the first that
/// exists of `a.b.c`, `a.b`, `a` and `*`. With GSG_NONE nothing could hear it, so send nothing.
GSG_API uint32_t gsg_match_event(const gsg_program* program, const char* name);

/// Each gives the index for a name, or GSG_NONE. Those that take a program use a hash table, and
/// the last two search their list. Either way it is faster to call them once and keep the index.
GSG_API uint32_t gsg_find_variable(const gsg_program* program, const char* name);
GSG_API uint32_t gsg_find_output(const gsg_program* program, const char* name);
GSG_API uint32_t gsg_find_event(const gsg_program* program, const char* name);
GSG_API uint32_t gsg_find_state(const gsg_program* program, const char* path);
GSG_API uint32_t gsg_find_graph(const gsg_program* program, const char* name);
GSG_API uint32_t gsg_find_table(const gsg_program* program, const char* name);
GSG_API uint32_t gsg_find_markable(const gsg_program* program, const char* name);
GSG_API uint32_t gsg_find_port(gsg_ports ports, const char* name);
GSG_API uint32_t gsg_find_name(gsg_names names, const char* name);

/// Reads a cell of a `data:` table. The value lasts as long as the program.
GSG_API gsg_status gsg_get_cell(const gsg_program* program, uint32_t table, uint32_t row,
                                uint32_t column, gsg_value* value);

// ---- Running an instance ----

/// Makes a new instance in `memory`, whatever that held, and a view of it with a null `user`. There
/// is nothing to free. Errors: ALIGNMENT; CAPACITY if `size` is under `instance_bytes`;
/// NEEDS_WORLD.
GSG_API gsg_status gsg_init(gsg_instance* instance, const gsg_program* program, void* memory,
                            size_t size, uint64_t seed);

/// Makes the instance new again, for pooling, and its old tickets stay refused. Nothing runs, so
/// call gsg_stop first if host nodes need to be cancelled. Errors: BUSY.
GSG_API gsg_status gsg_reset(const gsg_instance* instance, uint64_t seed);

// The functions from here to gsg_resume run the graph to completion. Each gives FAULT if the
// instance faults or had faulted. All but gsg_start give NOT_STARTED for a new instance, and do
// nothing to a finished one.

/// Starts a new or finished instance; `graph` is 0 unless the program is a container. A running
/// container leaves its graph for this one. Any other running instance gives STARTED.
GSG_API gsg_status gsg_start(const gsg_instance* instance, uint32_t graph);

/// Cancels all that waits, exits all states, fires `OnStop` and leaves the instance finished.
GSG_API gsg_status gsg_stop(const gsg_instance* instance);

/// Advances the clock by `dt` seconds and runs one tick. RANGE unless `dt` is finite and at least
/// 0.
GSG_API gsg_status gsg_tick(const gsg_instance* instance, double dt);

/// `gsg_tick` for each of `count` instances in turn, which is quicker than a call for each. They
/// may be of any programs, and lie `stride` bytes apart, or side by side if that is 0. It goes on
/// past an error, and gives the first. A callback must not move or free those that are yet to come.
GSG_API gsg_status gsg_tick_all(const gsg_instance* first, size_t count, size_t stride, double dt);

/// Brings a dataflow graph's outputs up to date. Does nothing to other graphs.
GSG_API gsg_status gsg_evaluate(const gsg_instance* instance);

/// Counts a dataflow variable or node as changed at the next evaluation.
GSG_API gsg_status gsg_mark_dirty(const gsg_instance* instance, uint32_t markable);

/// Delivers an event. `fields` are in the event's order; those that are empty or past `count` have
/// their defaults. From a callback the event is queued, and delivered before the outer call
/// returns. Errors: TYPE, RANGE and CAPACITY for a field; INDEX for too many; FAULT if the queue is
/// full.
GSG_API gsg_status gsg_send(const gsg_instance* instance, uint32_t event, const gsg_value* fields,
                            size_t count);

/// Names one wait of a latent host node in one instance. It is never 0.
typedef uint32_t gsg_ticket;

/// Ends a latent node's wait and fires a trigger: one of the node's own if `item` is GSG_NONE, and
/// otherwise one of that item's. A `trigger` of GSG_NONE is the default one, or an item's first.
/// `outputs` are the node's in order, then the item's; those that are empty or past `count` keep
/// their values. Errors: TICKET (also when finished), NOT_OFFERED, TYPE, RANGE, CAPACITY.
GSG_API gsg_status gsg_resume(const gsg_instance* instance, gsg_ticket ticket, uint32_t item,
                              uint32_t trigger, const gsg_value* outputs, size_t count);

/// The type that gsg_resume wants for `outputs[output]`, or null if there is no such wait, item or
/// output.
GSG_API const gsg_type* gsg_resume_type(const gsg_instance* instance, gsg_ticket ticket,
                                        uint32_t item, uint32_t output);

// ---- Looking at an instance ----

typedef enum GSG_INT_SIZED(gsg_instance_status) {
  GSG_INSTANCE_NEW,
  GSG_INSTANCE_RUNNING,
  GSG_INSTANCE_FINISHED,
  GSG_INSTANCE_FAULTED,  ///< Until it is recovered, reset, restored or loaded.
} gsg_instance_status;

/// This and the other functions that return no gsg_status can't fail, and work inside callbacks.
GSG_API gsg_instance_status gsg_get_status(const gsg_instance* instance);

typedef enum GSG_INT_SIZED(gsg_fault_reason) {
  GSG_FAULT_NONE,
  GSG_FAULT_BUDGET,
  GSG_FAULT_DEPTH,
  GSG_FAULT_QUEUE_FULL,
  GSG_FAULT_DELAYED_FULL,
  GSG_FAULT_CAPACITY,
  GSG_FAULT_INDEX,
  GSG_FAULT_DIVISION_BY_ZERO,
  GSG_FAULT_HOST_ANSWER,
  GSG_FAULT_COPIES_FULL,
  GSG_FAULT_WORLD_FULL,
  GSG_FAULT_MESSAGES_FULL,
  GSG_FAULT_MISFIT,
} gsg_fault_reason;

/// The texts are never null. After --strip, `node` and `file` are "" and `line` is 0.
typedef struct gsg_fault {
  gsg_fault_reason reason;
  const char* message;  ///< The reason in a few fixed words. Show `description` to people.
  const char* node;
  const char* file;
  uint32_t line;
  /// If a string, list or queue was too small: the bytes, items or events that it has room for, and
  /// how many it needed at least. Otherwise both are 0.
  uint32_t capacity;
  uint32_t wanted;
  /// The reason in full, such as "variable 'route' has a capacity of 16 items, and needs 17; ...".
  char description[256];
} gsg_fault;

/// The reason is GSG_FAULT_NONE unless the instance is faulted.
GSG_API gsg_fault gsg_get_fault(const gsg_instance* instance);

/// The instance's clock in seconds. A graph that never uses time has no clock, and gives 0.
GSG_API double gsg_get_time(const gsg_instance* instance);

/// The time on the instance's clock before which a tick would do nothing, so the host may save up
/// its `dt` until then: the present if it has work on every tick, and infinity if only the host can
/// wake it. Give it the saved-up tick before any other change, and ask again afterwards.
GSG_API double gsg_next_deadline(const gsg_instance* instance);

/// False too if there is no such state.
GSG_API bool gsg_in_state(const gsg_instance* instance, uint32_t state);

/// Returns how many nodes are running or waiting, and writes the names of the first `capacity`.
GSG_API size_t gsg_list_running(const gsg_instance* instance, const char** names, size_t capacity);

/// Calls `visit` for each latent host node that is running or waiting, with its ticket and inputs
/// and the phase GSG_PHASE_DESCRIBE. After a load, this is how a game shows a line of dialogue
/// again. `visit` may only read the instance. Errors: BUSY, FAULT.
GSG_API gsg_status gsg_list_waits(const gsg_instance* instance,
                                  void (*visit)(const gsg_call* call, void* user), void* user);

// ---- Variables and outputs ----

/// Setting copies the value, and runs nothing. Errors: TYPE, RANGE, CAPACITY, EMPTY.
GSG_API gsg_status gsg_set(const gsg_instance* instance, uint32_t variable, gsg_value value);

/// Works in every status, and inside callbacks. Copy the value to keep it past the next change.
GSG_API gsg_status gsg_get(const gsg_instance* instance, uint32_t variable, gsg_value* value);

/// The same for scalars, and faster. Nothing is converted, but the int functions also take enums
/// and keys. Errors: TYPE; RANGE when setting an enum or key.
GSG_API gsg_status gsg_set_bool(const gsg_instance* instance, uint32_t variable, bool value);
GSG_API gsg_status gsg_set_int(const gsg_instance* instance, uint32_t variable, int32_t value);
GSG_API gsg_status gsg_set_float(const gsg_instance* instance, uint32_t variable, float value);
GSG_API gsg_status gsg_set_double(const gsg_instance* instance, uint32_t variable, double value);
GSG_API gsg_status gsg_set_handle(const gsg_instance* instance, uint32_t variable, uint64_t value);
GSG_API gsg_status gsg_get_bool(const gsg_instance* instance, uint32_t variable, bool* value);
GSG_API gsg_status gsg_get_int(const gsg_instance* instance, uint32_t variable, int32_t* value);
GSG_API gsg_status gsg_get_float(const gsg_instance* instance, uint32_t variable, float* value);
GSG_API gsg_status gsg_get_double(const gsg_instance* instance, uint32_t variable, double* value);
GSG_API gsg_status gsg_get_handle(const gsg_instance* instance, uint32_t variable, uint64_t* value);

/// A dataflow output as of the last evaluation. An empty one is GSG_OK with null `data`.
GSG_API gsg_status gsg_get_output(const gsg_instance* instance, uint32_t output, gsg_value* value);

/// A field of the event that `on_event` is hearing. At any other time the value means nothing.
GSG_API gsg_status gsg_get_event_field(const gsg_instance* instance, uint32_t event, uint32_t field,
                                       gsg_value* value);

// ---- Inside a host node ----

typedef enum GSG_INT_SIZED(gsg_phase) {
  GSG_PHASE_CALL,    ///< Pure, query, action and process nodes.
  GSG_PHASE_START,   ///< A pin of a latent node fired.
  GSG_PHASE_UPDATE,  ///< A latent node is running.
  GSG_PHASE_CANCEL,  ///< A latent or process node is ended early.
  GSG_PHASE_ENTER,   ///< This and the next two are for state nodes.
  GSG_PHASE_TICK,
  GSG_PHASE_EXIT,
  GSG_PHASE_DESCRIBE,  ///< Only in gsg_list_waits.
} gsg_phase;

/// The view through which the host made the outer call, with its `user`.
GSG_API const gsg_instance* gsg_call_instance(const gsg_call* call);
/// The node's type, whose ports give the indices that the functions below take.
GSG_API const gsg_node_info* gsg_call_type(const gsg_call* call);
/// The node's id in the graph.
GSG_API const char* gsg_call_node(const gsg_call* call);
/// Why the node is called. A latent node must check it: it is called to cancel, too.
GSG_API gsg_phase gsg_call_phase(const gsg_call* call);
/// The index of the pin that fired.
GSG_API uint32_t gsg_call_pin(const gsg_call* call);
/// The length of the current tick; 0 outside one.
GSG_API double gsg_call_dt(const gsg_call* call);
/// What gsg_resume needs to end this wait; 0 unless the node is latent.
GSG_API gsg_ticket gsg_call_ticket(const gsg_call* call);
/// The node's `state_bytes`, or null. They are saved and hashed as they are, so keep no pointers.
GSG_API void* gsg_call_state(const gsg_call* call);

/// Faults the instance with GSG_FAULT_HOST_ANSWER once the node's function returns, whatever it
/// answers. It is how a node of any kind reports that it can't go on.
GSG_API void gsg_call_fail(gsg_call* call);

/// An empty input is GSG_OK with null `data`.
GSG_API gsg_status gsg_input(const gsg_call* call, uint32_t input, gsg_value* value);

/// The same for scalars, and faster. Errors: TYPE, EMPTY.
GSG_API gsg_status gsg_input_bool(const gsg_call* call, uint32_t input, bool* value);
GSG_API gsg_status gsg_input_int(const gsg_call* call, uint32_t input, int32_t* value);
GSG_API gsg_status gsg_input_float(const gsg_call* call, uint32_t input, float* value);
GSG_API gsg_status gsg_input_double(const gsg_call* call, uint32_t input, double* value);
GSG_API gsg_status gsg_input_handle(const gsg_call* call, uint32_t input, uint64_t* value);

/// Copies a value to an output. One that is not written is zero for a pure or query node, and
/// otherwise keeps its last value. Errors: TYPE, RANGE, CAPACITY; EMPTY outside a dataflow graph.
/// After CAPACITY the instance faults when the node's function returns, unless that has then given
/// the output a value that fits.
GSG_API gsg_status gsg_output(gsg_call* call, uint32_t output, gsg_value value);
GSG_API gsg_status gsg_output_bool(gsg_call* call, uint32_t output, bool value);
GSG_API gsg_status gsg_output_int(gsg_call* call, uint32_t output, int32_t value);
GSG_API gsg_status gsg_output_float(gsg_call* call, uint32_t output, float value);
GSG_API gsg_status gsg_output_double(gsg_call* call, uint32_t output, double value);
GSG_API gsg_status gsg_output_handle(gsg_call* call, uint32_t output, uint64_t value);

/// One entry of a multiport's list, such as an option of a dialogue.
typedef struct gsg_item {
  const char* id;  ///< "" if it has none.
  const gsg_port_set* ports;
  bool offered;
} gsg_item;

/// Items are numbered as written, across all of the node's multiports, offered or not.
GSG_API uint32_t gsg_item_count(const gsg_call* call);
GSG_API gsg_status gsg_get_item(const gsg_call* call, uint32_t item, gsg_item* description);
/// Like gsg_input and gsg_output, for an item's ports.
GSG_API gsg_status gsg_item_input(const gsg_call* call, uint32_t item, uint32_t input,
                                  gsg_value* value);
GSG_API gsg_status gsg_item_output(gsg_call* call, uint32_t item, uint32_t output, gsg_value value);
/// The answer that fires an item's trigger. It faults if that does not exist or is not offered.
GSG_API gsg_answer gsg_call_choose(const gsg_call* call, uint32_t item, uint32_t trigger);

// ---- Snapshots: exact, fast, and for one program ----

/// Copies `snapshot_bytes` bytes out, or `most_snapshot_bytes` while a fault has left events in the
/// queue. Errors: BUSY; CAPACITY, though if only those events don't fit the rest is still written.
GSG_API gsg_status gsg_snapshot(const gsg_instance* instance, void* buffer, size_t size);

/// Puts any instance of the program, or of a translation of it, back to a snapshot. Nothing runs.
/// Errors: BUSY; INCOMPATIBLE if its program's memory is laid out differently; DAMAGED.
GSG_API gsg_status gsg_restore(const gsg_instance* instance, const void* snapshot, size_t size);

/// A hash of all that decides what the instance does next, to detect a desync. It is the same on
/// every platform, at every optimisation level, and after a save and load.
GSG_API uint64_t gsg_hash(const gsg_instance* instance);

// ---- Durable saves: keyed by name, so they load into an edited graph ----

/// Writes a save, and its length to `*size`. If `capacity` is too small it still sets `*size`, and
/// gives CAPACITY; so ask first with a null `buffer`. A faulted instance is saved as running,
/// without the steps that faulted. With over 64 timers it borrows memory from the program's
/// allocator, but can do without. Errors: BUSY.
GSG_API gsg_status gsg_save(const gsg_instance* instance, void* buffer, size_t capacity,
                            size_t* size);

/// Replaces all of the instance with a save, or on failure none of it. Nothing runs: `OnLoad`, and
/// the `enter` of states that the load makes active, come first in the next call that runs the
/// graph. To hot-reload, save, make an instance of the new program, and load. `report` hears what
/// was kept, defaulted and dropped; or, with INCOMPATIBLE, everything that was refused. A save of
/// another program, or of a faulted instance, borrows memory from the program's allocator until the
/// function returns. Errors: BUSY, FORMAT, VERSION, DAMAGED, MEMORY.
GSG_API gsg_status gsg_load_save(const gsg_instance* instance, const void* save, size_t size,
                                 const gsg_report* report);

/// Lets a faulted instance go on as running, without the steps that faulted and with all else kept.
/// It finishes a transition that was cut short and delivers the events that were queued, so it can
/// give FAULT again. It does nothing to any other instance. Errors: BUSY, MEMORY.
GSG_API gsg_status gsg_recover(const gsg_instance* instance);

/// GSG_OK if every save that `older` can make loads in `newer`, and otherwise INCOMPATIBLE.
/// `report` hears what could be refused, and what would be dropped. Errors: MEMORY, from the
/// allocator of `newer`.
GSG_API gsg_status gsg_check_compatible(const gsg_program* older, const gsg_program* newer,
                                        const gsg_report* report);

#ifdef __cplusplus
}
#endif

#endif
