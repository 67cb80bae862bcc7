#include "vm/batch/operands.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#define GSG_BASELINE_IS_SSE2
#include <emmintrin.h>
#endif

namespace gsg::vm::batch {
namespace {
namespace baseline {

#define GSG_TARGET

constexpr std::uint32_t most_listed = 40;
constexpr std::size_t group_lanes = 16;

std::uint32_t count_lanes(const Mask& mask) {
  return mask.count();
}

/// For each pattern of four bits, four elements that are -1 or 0.
template <typename T>
alignas(16) constexpr auto flags_of_bits = [] {
  std::array<std::array<T, 4>, 16> flags{};
  for (std::size_t bits = 0; bits < flags.size(); ++bits) {
    for (std::size_t i = 0; i < 4; ++i) {
      flags[bits][i] = (bits >> i & 1) != 0 ? -1 : 0;
    }
  }
  return flags;
}();

#ifdef GSG_BASELINE_IS_SSE2

constexpr const char* set_name = "sse2";

GSG_INLINE __m128i vector_at(const void* address) {
  return _mm_load_si128(static_cast<const __m128i*>(address));
}

GSG_INLINE __m128i four_flags(const I32* flags) {
  return vector_at(flags);
}

/// Packing keeps the sign of each double's upper half, which is all that counts.
GSG_INLINE __m128i four_flags(const F64* flags) {
  return _mm_packs_epi32(vector_at(flags), vector_at(flags + 2));
}

template <typename T>
GSG_INLINE std::uint32_t true_lanes(const T* flags) {
  const __m128i low = _mm_packs_epi32(four_flags(flags), four_flags(flags + 4));
  const __m128i high = _mm_packs_epi32(four_flags(flags + 8), four_flags(flags + 12));
  return _mm_movemask_epi8(_mm_packs_epi16(low, high));
}

GSG_INLINE std::uint32_t lanes_equal_to(const std::uint8_t* bytes, std::uint8_t value) {
  const __m128i values = _mm_set1_epi8(static_cast<char>(value));
  return _mm_movemask_epi8(_mm_cmpeq_epi8(vector_at(bytes), values));
}

template <typename T>
GSG_INLINE void blend(std::uint8_t* out, const T* values, std::uint32_t bits) {
  for (std::size_t i = 0; i < group_lanes; i += 16 / sizeof(T)) {
    const __m128i flags = vector_at(&flags_of_bits<T>[bits >> (i - i % 4) & 15][i % 4]);
    auto* address = reinterpret_cast<__m128i*>(out + i * sizeof(T));
    _mm_store_si128(address, _mm_or_si128(_mm_and_si128(flags, vector_at(values + i)),
                                          _mm_andnot_si128(flags, vector_at(address))));
  }
}

#else

#ifdef __ARM_NEON
constexpr const char* set_name = "neon";
#else
constexpr const char* set_name = "generic";
#endif

// These are shaped so that compilers vectorise them: a table in place of a shift for each lane.

constexpr std::array<std::uint16_t, group_lanes> bit_of_lane = {
    0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
    0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};

template <typename T>
GSG_INLINE std::uint32_t true_lanes(const T* flags) {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < group_lanes; ++i) {
    bits += static_cast<std::uint32_t>(static_cast<I32>(flags[i])) & bit_of_lane[i];
  }
  return bits;
}

GSG_INLINE std::uint32_t lanes_equal_to(const std::uint8_t* bytes, std::uint8_t value) {
  I32 flags[group_lanes];
  for (std::size_t i = 0; i < group_lanes; ++i) {
    flags[i] = bytes[i] == value ? -1 : 0;
  }
  return true_lanes(flags);
}

template <typename T>
GSG_INLINE void blend(std::uint8_t* out, const T* values, std::uint32_t bits) {
  for (std::size_t first = 0; first < group_lanes; first += 4) {
    const std::array<T, 4>& flags = flags_of_bits<T>[bits >> first & 15];
    auto four = load<std::array<T, 4> >(out + first * sizeof(T));
    for (std::size_t i = 0; i < 4; ++i) {
      four[i] = (values[first + i] & flags[i]) | (four[i] & ~flags[i]);
    }
    store(out + first * sizeof(T), four);
  }
}

#endif

#include "vm/batch/kernel_set.inc"

}  // namespace baseline
}  // namespace

const KernelSet& baseline_kernels() {
  return baseline::kernel_set;
}

}  // namespace gsg::vm::batch
