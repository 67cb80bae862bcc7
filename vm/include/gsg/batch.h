#ifndef GSG_BATCH_H
#define GSG_BATCH_H

// Batches: many instances of one program, run together with SIMD. C99.
//
// Each instance ends exactly as it would alone; only the order of callbacks between instances is
// not defined. The rules at the top of gsg.h hold, with these in addition.
//
// Ownership. A batch owns its instances, and allocates only when it is created. Its program must
//   outlive it.
// Indices. An instance keeps its index until it is removed. A function of one instance gives
//   GSG_ERROR_INDEX if none has that index. A function of a range passes over unused indices, and
//   gives GSG_ERROR_INDEX only if the range goes past the capacity.
// Faults. A function that runs many instances passes over those that are not in a state to run. It
//   gives GSG_ERROR_FAULT if any faulted during that call, and the others still ran.
// Threads. A batch is used by one thread at a time, except through the functions that say
//   otherwise.
// Callbacks. The gsg_instance that a callback is given works as usual, but is good only until the
//   callback returns. A callback must not call the functions here on its own batch. Those that
//   return a status give GSG_ERROR_BUSY, except that one of a range only looks at its own blocks
//   and worker.

#include "gsg/gsg.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Instances are held in blocks of this many, and threads must not share a block.
#define GSG_BATCH_BLOCK 256

typedef struct gsg_batch gsg_batch;

typedef enum GSG_INT_SIZED(gsg_simd) {
  GSG_SIMD_BEST,      ///< AVX2 if the processor has it, and otherwise the baseline.
  GSG_SIMD_BASELINE,  ///< What the VM was compiled for: SSE2, NEON or WebAssembly's.
  GSG_SIMD_NONE,      ///< Run one instance at a time.
} gsg_simd;

/// Zero is a good value for every member but `capacity`.
typedef struct gsg_batch_options {
  uint32_t capacity;  ///< The most instances that it can hold.
  uint32_t workers;   ///< How many threads may run ranges at once. 0 means 1.
  gsg_simd simd;      ///< Results are the same with each; this is for tests and benchmarks.
  /// Callbacks see instance i with a `user` of `users + i * user_stride` bytes: an element of the
  /// game's own array or, with a null `users` and a stride of 1, the index itself.
  void* users;
  size_t user_stride;
} gsg_batch_options;

typedef struct gsg_batch_info {
  const gsg_program* program;
  uint32_t capacity;
  uint32_t workers;
  uint32_t count;         ///< How many instances it holds.
  uint32_t end;           ///< Every index in use is below this.
  size_t instance_bytes;  ///< The memory that each index of the capacity takes.
  size_t total_bytes;     ///< All that the batch holds, with its plan and its workers' memory.
  /// "avx2", "sse2", "neon" or "generic"; or "none" if it runs one instance at a time, which it
  /// also does for a program that would gain nothing from SIMD.
  const char* simd;
} gsg_batch_info;

// ---- Making a batch ----

/// Makes an empty batch, with the program's allocator. Errors: MEMORY; RANGE for a capacity of 0 or
/// over 2^30, more than 1,024 workers, or a `simd` that is not one of the above.
GSG_API gsg_status gsg_batch_create(const gsg_program* program, const gsg_batch_options* options,
                                    gsg_batch** batch);

/// Nothing runs. Null is allowed.
GSG_API void gsg_batch_free(gsg_batch* batch);

GSG_API gsg_batch_info gsg_batch_describe(const gsg_batch* batch);

/// Adds a new instance at the lowest unused index. `index` may be null. Errors: CAPACITY.
GSG_API gsg_status gsg_batch_add(gsg_batch* batch, uint64_t seed, uint32_t* index);

/// Nothing runs, so call gsg_batch_stop first if host nodes need to be cancelled. The instance's
/// tickets stay refused by the next one to have its index.
GSG_API gsg_status gsg_batch_remove(gsg_batch* batch, uint32_t index);

GSG_API bool gsg_batch_contains(const gsg_batch* batch, uint32_t index);

// ---- Columns ----

// A column is an array of `count` values for the instances from `first`, each as gsg_kind describes
// it: a bool is an int32_t. `stride` is the bytes from one value to the next, so a column can be a
// member of an array of structs; 0 means that they are packed, which is fastest. Strings, lists,
// maps and structs give TYPE: reach them with gsg_batch_visit. Threads may use these
// functions, and run ranges, at the same time on different blocks.

/// Runs nothing. Errors: TYPE; RANGE for a bool, enum or key.
GSG_API gsg_status gsg_batch_set(gsg_batch* batch, uint32_t variable, uint32_t first,
                                 uint32_t count, gsg_kind kind, const void* values, size_t stride);

/// What it gives for an unused index means nothing. Errors: TYPE.
GSG_API gsg_status gsg_batch_get(const gsg_batch* batch, uint32_t variable, uint32_t first,
                                 uint32_t count, gsg_kind kind, void* values, size_t stride);

/// The same for a dataflow output. `present` is null, or `count` flags that are set to false where
/// the output is empty and its value means nothing.
GSG_API gsg_status gsg_batch_get_output(const gsg_batch* batch, uint32_t output, uint32_t first,
                                        uint32_t count, gsg_kind kind, void* values, size_t stride,
                                        bool* present);

// ---- Running all of the instances ----

/// Starts those that are new.
GSG_API gsg_status gsg_batch_start_all(gsg_batch* batch, uint32_t graph);

/// Each of these is the function of gsg.h, for every running instance.
GSG_API gsg_status gsg_batch_tick(gsg_batch* batch, double dt);
GSG_API gsg_status gsg_batch_evaluate(gsg_batch* batch);
GSG_API gsg_status gsg_batch_send_all(gsg_batch* batch, uint32_t event, const gsg_value* fields,
                                      size_t count);

/// An index, and the arguments of gsg_send.
typedef struct gsg_batch_message {
  uint32_t index;
  uint32_t event;
  const gsg_value* fields;
  size_t field_count;
} gsg_batch_message;

/// Sends each in turn, which is quicker than a call for each. It goes on past an error, and gives
/// the first.
GSG_API gsg_status gsg_batch_send_each(gsg_batch* batch, const gsg_batch_message* messages,
                                       size_t count);

/// Tick and evaluate, for the `count` indices from `first`. Threads may call these at the same
/// time, each with its own `worker`, from 0, and with no block in common: so split the batch at
/// multiples of GSG_BATCH_BLOCK.
GSG_API gsg_status gsg_batch_tick_range(gsg_batch* batch, uint32_t worker, uint32_t first,
                                        uint32_t count, double dt);
GSG_API gsg_status gsg_batch_evaluate_range(gsg_batch* batch, uint32_t worker, uint32_t first,
                                            uint32_t count);

/// How many running instances are in blocks that ticks now pass over, since all of them only wait.
GSG_API uint32_t gsg_batch_count_asleep(const gsg_batch* batch);

// ---- One instance ----

/// Lends out an instance, and returns what `visit` does. Until then every function of gsg.h works
/// on it, and what they change is kept. The rest of this section are shorthands for this.
GSG_API gsg_status gsg_batch_visit(gsg_batch* batch, uint32_t index,
                                   gsg_status (*visit)(const gsg_instance* instance, void* user),
                                   void* user);

GSG_API gsg_status gsg_batch_start(gsg_batch* batch, uint32_t index, uint32_t graph);
GSG_API gsg_status gsg_batch_stop(gsg_batch* batch, uint32_t index);
GSG_API gsg_status gsg_batch_send(gsg_batch* batch, uint32_t index, uint32_t event,
                                  const gsg_value* fields, size_t count);
GSG_API gsg_status gsg_batch_resume(gsg_batch* batch, uint32_t index, gsg_ticket ticket,
                                    uint32_t item, uint32_t trigger, const gsg_value* outputs,
                                    size_t count);

/// To move an instance out, take its snapshot and remove it. To move one in, add and restore.
GSG_API gsg_status gsg_batch_snapshot(gsg_batch* batch, uint32_t index, void* buffer, size_t size);
GSG_API gsg_status gsg_batch_restore(gsg_batch* batch, uint32_t index, const void* snapshot,
                                     size_t size);

GSG_API gsg_status gsg_batch_get_status(const gsg_batch* batch, uint32_t index,
                                        gsg_instance_status* status);
GSG_API gsg_status gsg_batch_get_fault(gsg_batch* batch, uint32_t index, gsg_fault* fault);
GSG_API gsg_status gsg_batch_in_state(gsg_batch* batch, uint32_t index, uint32_t state,
                                      bool* is_active);
GSG_API gsg_status gsg_batch_hash(gsg_batch* batch, uint32_t index, uint64_t* hash);

#ifdef __cplusplus
}
#endif

#endif
