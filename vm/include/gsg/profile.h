#ifndef GSG_PROFILE_H
#define GSG_PROFILE_H

// Counting the instructions that a program runs. The counts are the same on every machine. C99.
//
// Counting is done by a second program, whose bytecode is the first one's with a counter before
// each instruction. So the interpreter knows nothing of it, and a game that calls none of these
// functions links none of their code. The rules at the top of gsg.h hold.

#include "gsg/gsg.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The caller's own, and zero to begin with. It may be read or cleared between calls of the VM.
typedef struct gsg_profile {
  uint64_t total;
  /// How often each instruction has run: an array of gsg_instruction_count, or null if unwanted.
  uint64_t* counts;
} gsg_profile;

/// The texts are never null. They are "" and the line is 0 for what belongs to no node or line, and
/// for everything after --strip.
typedef struct gsg_origin {
  const char* node;
  const char* file;
  uint32_t line;
} gsg_origin;

/// Makes a program that does what `program` does, several times more slowly, and adds each
/// instruction that it runs to `profile`. Both must outlive it; free it with gsg_program_free.
/// An instance that is not faulted can change between the two by changing its view's `program`.
/// Only one thread at a time may run it.
/// Errors: MEMORY; CAPACITY for a program of over a billion instructions.
GSG_API gsg_status gsg_program_profile(const gsg_program* program, gsg_profile* profile,
                                       gsg_program** counting);

GSG_API uint32_t gsg_instruction_count(const gsg_program* program);

/// Where an instruction, which must be below gsg_instruction_count, is in the graph.
GSG_API gsg_origin gsg_instruction_origin(const gsg_program* program, uint32_t instruction);

#ifdef __cplusplus
}
#endif

#endif
