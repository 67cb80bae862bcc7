#pragma once

// A thread has a floating-point mode: how it rounds, whether it flushes subnormal numbers to zero,
// and which exceptions trap. Engines and drivers change it, and linking with -ffast-math does too.
// Our results are defined in IEEE 754's default mode, so code that computes with floats switches to
// that mode, and back to the game's for a callback or when it returns.
//
// Changing the mode is slow and most games never leave the default, so it is only changed when it
// differs.

#include <cfenv>
#include <cstdint>

#include "schema/math/float_rules.hpp"
#include "schema/opcodes/scalars.hpp"

#ifdef _MSC_VER
#include <float.h>
#endif

namespace gsg::schema {

/// The processor's control register.
struct FloatMode {
  std::uint64_t bits;

  static FloatMode of_thread();
  bool is_standard() const;
  /// The default mode, with the register's other bits as they are here.
  FloatMode made_standard() const;
  /// Loads and stores stay on their own side of this.
  void apply() const;
  /// Goes back to `made_standard()` after a callback, which most likely has changed nothing.
  void return_to_standard() const;
};

#if (defined(__x86_64__) || defined(__i386__)) && defined(__GNUC__)

// MXCSR, and above it the x87 control word. Our own arithmetic uses SSE2, but fesetround sets both,
// and in 32-bit code the C library and conversions of 64-bit ints use the x87. Only there does the
// x87's precision matter.
inline constexpr std::uint64_t x87_precision = sizeof(void*) == 4 ? 0x0300'0000'0000 : 0;
inline constexpr std::uint64_t float_control_bits = 0x0C3F'0000'FFC0 | x87_precision;
inline constexpr std::uint64_t standard_float_bits = 0x003F'0000'1F80 | x87_precision;

inline FloatMode FloatMode::of_thread() {
  std::uint32_t sse;
  std::uint16_t x87;
  asm volatile("stmxcsr %0; fnstcw %1" : "=m"(sse), "=m"(x87));
  return {std::uint64_t{x87} << 32 | sse};
}

inline void FloatMode::apply() const {
  const auto sse = static_cast<std::uint32_t>(bits);
  const auto x87 = static_cast<std::uint16_t>(bits >> 32);
  std::uint16_t x87_now;
  asm volatile("ldmxcsr %1; fnstcw %0" : "=m"(x87_now) : "m"(sse) : "memory");
  if (x87 != x87_now) [[unlikely]] {
    // Without fnclex, the x87 would trap on an exception of ours once the game's mode unmasked it.
    asm volatile("fnclex; fldcw %0" : : "m"(x87) : "memory");
  }
}

#elif defined(__aarch64__) && defined(__GNUC__)

// FPCR, in which every bit is a control and the default is zero.
inline constexpr std::uint64_t float_control_bits = ~std::uint64_t{0};
inline constexpr std::uint64_t standard_float_bits = 0;

inline FloatMode FloatMode::of_thread() {
  std::uint64_t fpcr;
  asm volatile("mrs %0, fpcr" : "=r"(fpcr));
  return {fpcr};
}

inline void FloatMode::apply() const {
  asm volatile("msr fpcr, %0" : : "r"(bits) : "memory");
}

#elif defined(__arm__) && defined(__ARM_FP) && defined(__GNUC__)

// FPSCR, whose other bits record comparisons and exceptions.
inline constexpr std::uint64_t float_control_bits = 0x07F7'9F00;
inline constexpr std::uint64_t standard_float_bits = 0;

inline FloatMode FloatMode::of_thread() {
  std::uint32_t fpscr;
  asm volatile("vmrs %0, fpscr" : "=r"(fpscr));
  return {fpscr};
}

inline void FloatMode::apply() const {
  asm volatile("vmsr fpscr, %0" : : "r"(static_cast<std::uint32_t>(bits)) : "memory");
}

#elif defined(__wasm__)

// WebAssembly has only the default mode.
inline constexpr std::uint64_t float_control_bits = 0;
inline constexpr std::uint64_t standard_float_bits = 0;

inline FloatMode FloatMode::of_thread() {
  return {0};
}

inline void FloatMode::apply() const {}

#elif defined(_MSC_VER)

// The C runtime's view of the register, on any processor.
inline constexpr std::uint64_t float_control_bits = _MCW_DN | _MCW_RC | _MCW_EM;
inline constexpr std::uint64_t standard_float_bits = _DN_SAVE | _RC_NEAR | _MCW_EM;

inline FloatMode FloatMode::of_thread() {
  return {_control87(0, 0)};
}

inline void FloatMode::apply() const {
  _control87(static_cast<unsigned>(bits), static_cast<unsigned>(float_control_bits));
}

#elif defined(__riscv) || defined(__loongarch__) || defined(__powerpc64__)

// These don't flush subnormals, which leaves the rounding mode.
inline constexpr std::uint64_t float_control_bits = ~std::uint64_t{0};
inline constexpr std::uint64_t standard_float_bits = FE_TONEAREST;

inline FloatMode FloatMode::of_thread() {
  return {static_cast<std::uint64_t>(std::fegetround())};
}

inline void FloatMode::apply() const {
  std::fesetround(static_cast<int>(bits));
}

#else
#error "gsg can't set this processor's floating-point mode. Add it to schema/math/float_mode.hpp."
#endif

inline bool FloatMode::is_standard() const {
  return (bits & float_control_bits) == standard_float_bits;
}

inline FloatMode FloatMode::made_standard() const {
  return {(bits & ~float_control_bits) | standard_float_bits};
}

inline void FloatMode::return_to_standard() const {
#if defined(__x86_64__) && defined(__GNUC__)
  // Here reading the mode takes ten times as long as writing what is already there. The flag for
  // an inexact result is written as set, since some processors are slow to set it again.
  constexpr std::uint64_t inexact_flag = 0x20;
  FloatMode{made_standard().bits | inexact_flag}.apply();
#else
  if (!of_thread().is_standard()) [[unlikely]] {
    made_standard().apply();
  }
#endif
}

/// This is out of line, since few games have any mode but the default.
GSG_RARE inline void switch_mode(FloatMode mode) {
  mode.apply();
}

/// Puts the thread in the default mode until the end of the scope. Begin every function of the API
/// that computes with floats, or compares them, with one of these.
class StandardFloatScope {
 public:
  StandardFloatScope() : game_mode_(FloatMode::of_thread()) {
    if (!game_mode_.is_standard()) [[unlikely]] {
      switch_mode(game_mode_.made_standard());
    }
  }
  ~StandardFloatScope() {
    if (!game_mode_.is_standard()) [[unlikely]] {
      switch_mode(game_mode_);
    }
  }
  StandardFloatScope(const StandardFloatScope&) = delete;
  StandardFloatScope& operator=(const StandardFloatScope&) = delete;

  FloatMode game_mode() const { return game_mode_; }

  /// A compiler may move arithmetic out of the scope when neither its operands nor its result are
  /// in memory. Pass a parameter or a return value through this to keep its arithmetic inside.
  static double pin(double value) {
    const volatile double pinned = value;
    return pinned;
  }

 private:
  FloatMode game_mode_;
};

/// Goes around a callback, within a StandardFloatScope. The callback runs in the game's mode, and
/// the default one is back afterwards, whatever the callback did to it.
class GameFloatScope {
 public:
  explicit GameFloatScope(FloatMode game_mode) : game_mode_(game_mode) {
    if (!game_mode.is_standard()) [[unlikely]] {
      switch_mode(game_mode);
    }
  }
  ~GameFloatScope() { game_mode_.return_to_standard(); }
  GameFloatScope(const GameFloatScope&) = delete;
  GameFloatScope& operator=(const GameFloatScope&) = delete;

 private:
  FloatMode game_mode_;
};

}  // namespace gsg::schema
