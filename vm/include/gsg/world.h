#ifndef GSG_WORLD_H
#define GSG_WORLD_H

// Worlds: many instances of many programs, which talk, share variables, sleep and save as one. C99.
//
// The rules at the top of gsg.h hold, with these in addition.
//
// Ownership. A world owns its instances. It allocates when it is created or reloaded, and borrows
//   memory only where gsg_load_save would. Its programs must outlive it, or their replacement.
// Ids. A function of one instance gives GSG_ERROR_GONE if no instance has that id any more.
// Running. A function that runs an instance then serves all that this has sent, created or halted,
//   in order. One instance's problem stops no other: the function goes on to its end, and gives the
//   first of FAULT, MISFIT and STORM that it met. gsg_world_get_problem says more.
// Threads. A world is used by one thread at a time, even to look at it. Worlds may share programs.
// Callbacks. These include host nodes, and the function given to gsg_world_visit. They may call any
//   function here that does not list BUSY. From a callback, a start, stop, send or broadcast is
//   queued as a graph's would be, and gives GSG_ERROR_FULL if there is no room for it.

#include "gsg/gsg.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GSG_DEFAULT_INSTANCES 256
#define GSG_DEFAULT_MESSAGE_BYTES 1048576
#define GSG_DEFAULT_MESSAGE_BUDGET 1000000

typedef struct gsg_world gsg_world;

/// A reference to an instance, and the value of a graph's `instance`, which is a GSG_HANDLE. Ids
/// count up from 1 and are never used again; 0 is `none`. Going back to a snapshot or save also
/// takes back the ids that were given since.
typedef uint64_t gsg_id;

// ---- What a program asks of a world ----

/// The name of each program that it creates, and null past the last. It is the path under
/// `creates`, from the program's own folder, with forward slashes and no extension.
GSG_API const char* gsg_program_creates(const gsg_program* program, uint32_t index);

/// Each shared variable of its system; INDEX past the last.
GSG_API gsg_status gsg_program_shared(const gsg_program* program, uint32_t index, gsg_port* port);

// ---- Making a world ----

typedef struct gsg_world_program {
  /// Saves know the program by this. Use its file's path from some folder of the game's, with
  /// forward slashes and no extension, such as "enemies/wolf". A path under `creates` is followed
  /// from there. If no program has that name, it means the only one whose last part is the same.
  const char* name;
  const gsg_program* program;
  /// The most instances of it. 0 means GSG_DEFAULT_INSTANCES, or in a reload as many as before.
  uint32_t capacity;
  /// Null, or the name that it has in older saves.
  const char* was;
} gsg_world_program;

/// An instance of a world.
typedef struct gsg_member {
  gsg_world* world;
  gsg_id id;
  uint32_t program;  ///< Its index among the world's programs.
  /// The game's own number, such as its entity's. Snapshots and saves keep it; the hash doesn't.
  uint64_t tag;
  /// For the functions of gsg.h that only read. It is good until the world next changes.
  gsg_instance instance;
} gsg_member;

typedef enum GSG_INT_SIZED(gsg_delivery) {
  GSG_DELIVERY_HEARD,
  GSG_DELIVERY_GONE,     ///< There is no such instance.
  GSG_DELIVERY_STOPPED,  ///< It has faulted, or the game has not started it.
  GSG_DELIVERY_UNKNOWN,  ///< It has no such event. For a broadcast, no instance has.
  GSG_DELIVERY_MISFIT,   ///< The value of `field` does not fit its event's field of that name.
} gsg_delivery;

/// A queued message that has reached its turn. It is good until `on_message` returns.
typedef struct gsg_message {
  gsg_delivery delivery;
  gsg_id from;  ///< 0 for the game.
  gsg_id to;    ///< 0 for `none`, and for a broadcast that no instance knows.
  const char* event;
  const char* field;  ///< "" unless it is a misfit.
  /// If it is heard: the receiver and its index for the event, for gsg_get_event_field.
  const gsg_instance* receiver;
  uint32_t receiver_event;
} gsg_message;

/// Zero is a good value for every member but the first two.
typedef struct gsg_world_options {
  const gsg_world_program* programs;  ///< They are copied, with their names.
  uint32_t program_count;
  uint64_t seed;  ///< The first instance's. Each other one's follows from this and its id.
  /// The room for messages that wait for their turn; 0 for GSG_DEFAULT_MESSAGE_BYTES.
  size_t message_bytes;
  /// How many deliveries one call may make; 0 for GSG_DEFAULT_MESSAGE_BUDGET. What is left after
  /// that waits for the next call, and this one gives GSG_ERROR_STORM.
  uint32_t message_budget;
  /// Ticks the sleepers too. Results are the same; this is for tests and benchmarks.
  bool never_sleeps;
  /// Callbacks see an instance with a `user` of `users + tag * user_stride` bytes: an element of
  /// the game's own array or, with a stride of 0, `users` itself.
  void* users;
  size_t user_stride;

  // A restore, load or reload calls none of these. Use gsg_world_next to see what it has left.

  /// A graph has created an instance, which has its inputs and has not started.
  void (*on_create)(const gsg_member* member, gsg_id maker, void* user);
  /// An instance has finished, and is about to be removed.
  void (*on_remove)(const gsg_member* member, void* user);
  /// It stays in the world, and counts as not running, until it is recovered or stopped.
  void (*on_fault)(const gsg_member* member, void* user);
  /// Called before the receiver runs.
  void (*on_message)(const gsg_message* message, void* user);
  void* user;               ///< Passed to the four above.
  gsg_allocator allocator;  ///< Both functions, or neither for malloc and free.
} gsg_world_options;

/// Makes an empty world. `report` hears of all that is wrong. Errors: MEMORY; RANGE for a name that
/// is null or given twice; UNBOUND if a program creates one that is not there; SIGNATURE if two
/// programs give a shared variable different types.
GSG_API gsg_status gsg_world_create(const gsg_world_options* options, const gsg_report* report,
                                    gsg_world** world);

/// Nothing runs, so stop the instances first if host nodes need to be cancelled. Null is allowed.
GSG_API void gsg_world_free(gsg_world* world);

/// Hot reload. Each program replaces the one of its name, whose instances go on in it as they would
/// after a save and load, or is added if the name is new. Ids and the indices of programs stay. It
/// is all or nothing, so programs that must change together can. `report` hears each different note
/// once. Errors: those of gsg_world_create and gsg_world_load.
GSG_API gsg_status gsg_world_reload(gsg_world* world, const gsg_world_program* programs,
                                    uint32_t count, const gsg_report* report);

// ---- Looking at a world ----

/// What it points to is good until a reload.
typedef struct gsg_world_info {
  const gsg_world_program* programs;
  uint32_t program_count;
  gsg_ports shared;  ///< Wherever a function takes a shared variable, it takes its index here.
  double time;
  uint32_t count;          ///< How many instances it holds.
  uint32_t ticked;         ///< How many of them the last tick ran.
  size_t waiting_bytes;    ///< Of the messages that a storm has left over.
  size_t allocated_bytes;  ///< All that the world holds.
} gsg_world_info;

GSG_API gsg_world_info gsg_world_describe(const gsg_world* world);

/// The index of the program of that name, or GSG_NONE.
GSG_API uint32_t gsg_world_find_program(const gsg_world* world, const char* name);

/// How many instances of a program it holds; 0 if there is no such program.
GSG_API uint32_t gsg_world_count(const gsg_world* world, uint32_t program);

GSG_API gsg_status gsg_world_get_member(const gsg_world* world, gsg_id id, gsg_member* member);

/// Gives the oldest instance that is younger than `after`, or false. Begin with 0.
GSG_API bool gsg_world_next(const gsg_world* world, gsg_id after, gsg_member* member);

/// The member that a callback's instance is. It must be an instance of a world.
GSG_API gsg_member gsg_member_of(const gsg_instance* instance);

/// As gsg_next_deadline, on the world's clock. It looks at every instance. From a callback it gives
/// the present.
GSG_API double gsg_world_next_deadline(const gsg_world* world);

typedef struct gsg_problem {
  gsg_status status;
  gsg_id id;  ///< The instance that faulted, or that a message was for.
  char description[512];
} gsg_problem;

/// The first problem of the last call that ran instances. Its status is GSG_OK if there was none.
GSG_API gsg_problem gsg_world_get_problem(const gsg_world* world);

// ---- Instances ----

/// Makes a new instance of a program, to be given its variables and started. Errors: FULL.
GSG_API gsg_status gsg_world_add(gsg_world* world, uint32_t program, uint64_t tag, gsg_id* id);

GSG_API gsg_status gsg_world_set_tag(gsg_world* world, gsg_id id, uint64_t tag);

/// Each of these is the function of that name in gsg.h.
GSG_API gsg_status gsg_world_set(gsg_world* world, gsg_id id, uint32_t variable, gsg_value value);
GSG_API gsg_status gsg_world_start(gsg_world* world, gsg_id id, uint32_t graph);
GSG_API gsg_status gsg_world_send(gsg_world* world, gsg_id id, uint32_t event,
                                  const gsg_value* fields, size_t count);

/// Stops an instance and removes it. One that is new or has faulted is only removed.
GSG_API gsg_status gsg_world_stop(gsg_world* world, gsg_id id);

/// Lends an instance to `visit`, which may call any function of gsg.h on it, such as gsg_resume or
/// gsg_recover, but for those that tick, reset, restore or load it. Gives what `visit` returns,
/// unless that is GSG_OK. Errors: BUSY.
GSG_API gsg_status gsg_world_visit(gsg_world* world, gsg_id id,
                                   gsg_status (*visit)(const gsg_instance* instance, void* user),
                                   void* user);

// ---- All instances ----

/// Advances the clock, and ticks each instance that is not asleep, oldest first. Errors: BUSY,
/// RANGE.
GSG_API gsg_status gsg_world_tick(gsg_world* world, double dt);

/// Sends an event, as that program declares it, to every instance that has one of its name. Errors:
/// those of gsg_send for the fields; FULL.
GSG_API gsg_status gsg_world_broadcast(gsg_world* world, uint32_t program, uint32_t event,
                                       const gsg_value* fields, size_t count);

/// As gsg_set and gsg_get. Errors of setting: BUSY too.
GSG_API gsg_status gsg_world_set_shared(gsg_world* world, uint32_t variable, gsg_value value);
GSG_API gsg_status gsg_world_get_shared(const gsg_world* world, uint32_t variable,
                                        gsg_value* value);

// ---- Snapshots, the hash and saves ----

/// Writes a snapshot, and its length to `*size`. If `capacity` is too small it still sets `*size`,
/// and gives CAPACITY. Errors: BUSY.
GSG_API gsg_status gsg_world_snapshot(const gsg_world* world, void* buffer, size_t capacity,
                                      size_t* size);

/// Puts back a snapshot of any world that has the same programs in the same order. Nothing runs.
/// Errors: BUSY, INCOMPATIBLE, DAMAGED; FULL if a capacity is too small for it.
GSG_API gsg_status gsg_world_restore(gsg_world* world, const void* snapshot, size_t size);

/// As gsg_hash. It covers the clock, the shared variables, the instances and waiting messages.
GSG_API uint64_t gsg_world_hash(const gsg_world* world);

/// As gsg_save.
GSG_API gsg_status gsg_world_save(const gsg_world* world, void* buffer, size_t capacity,
                                  size_t* size);

/// As gsg_load_save: it replaces all that is in the world, or on failure none of it. `report` hears
/// each different note once, with a name such as "enemies/wolf: hp". Errors: FULL too.
GSG_API gsg_status gsg_world_load(gsg_world* world, const void* save, size_t size,
                                  const gsg_report* report);

/// As gsg_check_compatible, for every program and the shared variables. Capacities are left out.
GSG_API gsg_status gsg_world_check_compatible(const gsg_world* older, const gsg_world* newer,
                                              const gsg_report* report);

#ifdef __cplusplus
}
#endif

#endif
