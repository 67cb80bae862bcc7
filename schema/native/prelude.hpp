#pragma once

// What every file of native code begins with. The compiler copies this in, with the headers of ours
// that it includes, so the file needs no others, and its arithmetic is the interpreter's own.

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "schema/native/run.hpp"
#include "schema/opcodes/arithmetic.hpp"
#include "schema/opcodes/deadlines.hpp"
#include "schema/opcodes/random.hpp"
#include "schema/opcodes/short_text.hpp"
#include "schema/opcodes/times.hpp"

// A chunk is long, and a compiler would otherwise stop inlining part of the way through it.
#ifdef __GNUC__
#define GSG_NATIVE_CHUNK [[gnu::flatten, gnu::noinline]]
#define GSG_NATIVE_RARE [[gnu::cold, gnu::noinline]] inline
#else
#define GSG_NATIVE_CHUNK
#define GSG_NATIVE_RARE inline
#endif

namespace gsg::schema::native {

using U32 = std::uint32_t;
using U64 = std::uint64_t;
using Byte = std::uint8_t;

template <typename To, typename From>
inline To as(From value) {
  return __builtin_bit_cast(To, value);
}

/// A compiler that may fuse a multiplication with an addition would round once where the
/// interpreter rounds twice. No option or pragma stops them all, but none can see through this.
template <typename T>
inline T rounded(T value) {
#if defined(__GNUC__) && (defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__))
  asm("" : "+x"(value));
#elif defined(__GNUC__) && defined(__aarch64__)
  asm("" : "+w"(value));
#elif defined(__GNUC__) && !defined(__x86_64__) && !defined(__i386__) && !defined(__wasm__)
  asm("" : "+m"(value));
#endif
  return value;
}

/// Ends the call for a fault that is pending.
GSG_NATIVE_RARE U32 stop(Run& run, U32 site) {
  run.fault_site = site;
  return ended;
}

GSG_NATIVE_RARE U32 fail(Run& run, U32 site, U32 fault) {
  run.memory[fault_offset] = static_cast<Byte>(fault);
  return stop(run, site);
}

/// A negative index is past every end.
inline U64 wide(I32 index) {
  return static_cast<U32>(index);
}

inline bool is_under(I32 index, U32 count) {
  return static_cast<U32>(index) < count;
}

inline U32 length_within(I32 length, U32 capacity) {
  return lesser(static_cast<U32>(length), capacity);
}

/// The index of the first of some words that is `wanted`, or -1.
inline I32 find_word(const Byte* first, U32 stride, U32 count, I32 wanted) {
  for (U32 index = 0; index < count; ++index) {
    if (load<I32>(first + std::size_t{index} * stride) == wanted) {
      return static_cast<I32>(index);
    }
  }
  return -1;
}

inline void begin_tick(const Run& run, Deadlines deadlines) {
  if (deadlines.has_waits_for_tick()) {
    run.linked->services->begin_tick(run);
  }
}

/// SetTimer, if the instance waits for nothing else. Otherwise false.
GSG_NOINLINE inline bool set_timer(Deadlines deadlines, U32 timer, const Byte* now, F64 duration) {
  return deadlines.set_lone_timer(timer, deadline_after(load<F64>(now), duration));
}

/// NextDeadline, unless a delayed event is due. Then it is false.
inline bool next_timer(Deadlines deadlines, U32 timer_count, F64 clock, Byte* now, I32& timer) {
  const U32 first = deadlines.first(schedule_header::timed);
  if (!deadlines.is_due(first, clock)) {
    store(now, clock);
    timer = -1;
    return true;
  }
  if (first >= timer_count) {
    return false;
  }
  store(now, deadlines.take_due(first, clock));
  timer = static_cast<I32>(first);
  return true;
}

inline const Direct* direct_for(const Run& run, U32 node) {
  const Direct* directs = run.linked->directs;
  return directs != nullptr && directs[node].function != nullptr ? &directs[node] : nullptr;
}

/// The function's own type has other pointers in it, which are all passed alike.
template <typename Output, typename... Inputs>
#ifdef __clang__
[[clang::no_sanitize("function", "cfi-icall")]]
#endif
inline Output call_direct(const Run& run, const Direct& direct, Inputs... inputs) {
  using Function = Output (*)(const void*, void*, Inputs...);
  return reinterpret_cast<Function>(direct.function)(run.instance, direct.user, inputs...);
}

}  // namespace gsg::schema::native
