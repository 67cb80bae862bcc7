#pragma once

// The floating-point modes that a game may leave a thread in. They are set as a game would set
// them, and not through the VM's own code.

#include <array>
#include <cfenv>
#include <cstdint>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace gsg::platforms {

#if defined(__x86_64__) || (defined(__i386__) && defined(__SSE2__))
inline std::uint64_t control_register() {
  return _mm_getcsr() & 0xFFC0;
}
inline void flush_subnormals() {
  _mm_setcsr(_mm_getcsr() | 0x8040);
}
#elif defined(__aarch64__)
inline std::uint64_t control_register() {
  std::uint64_t fpcr = 0;
  asm volatile("mrs %0, fpcr" : "=r"(fpcr));
  return fpcr;
}
inline void flush_subnormals() {
  asm volatile("msr fpcr, %0" : : "r"(control_register() | 1 << 24));
}
#elif defined(__arm__)
inline std::uint64_t control_register() {
  return __builtin_arm_get_fpscr() & 0x07F79F00;
}
inline void flush_subnormals() {
  __builtin_arm_set_fpscr(__builtin_arm_get_fpscr() | 1 << 24);
}
#else
inline std::uint64_t control_register() {
  return 0;
}
inline void flush_subnormals() {}
#endif

/// Equal for equal modes. On x86, fegetround reads the x87's mode and not SSE's.
inline std::uint64_t current_mode() {
  return static_cast<std::uint64_t>(std::fegetround()) << 32 | control_register();
}

struct OddMode {
  const char* name;
  void (*enter)();
};

inline constexpr std::array odd_modes{
    OddMode{"flush to zero", flush_subnormals},
#ifdef FE_UPWARD
    OddMode{"round upward", [] { std::fesetround(FE_UPWARD); }},
    OddMode{"round downward", [] { std::fesetround(FE_DOWNWARD); }},
    OddMode{"round toward zero", [] { std::fesetround(FE_TOWARDZERO); }},
#endif
#ifdef __GLIBC__
    OddMode{"trap",
            [] {
              std::feclearexcept(FE_ALL_EXCEPT);
              feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
            }},
#endif
};

class InOddMode {
 public:
  explicit InOddMode(const OddMode& mode) {
    std::fegetenv(&before_);
    mode.enter();
  }
  ~InOddMode() { std::fesetenv(&before_); }
  InOddMode(const InOddMode&) = delete;
  InOddMode& operator=(const InOddMode&) = delete;

 private:
  std::fenv_t before_{};
};

}  // namespace gsg::platforms
