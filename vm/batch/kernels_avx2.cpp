#include "vm/batch/operands.hpp"

#ifdef GSG_HAS_AVX2_KERNELS

#include <immintrin.h>

namespace gsg::vm::batch {
namespace {
namespace avx2 {

#define GSG_TARGET [[gnu::target("avx2,bmi,popcnt")]]

constexpr const char* set_name = "avx2";
constexpr std::uint32_t most_listed = 16;
constexpr std::size_t group_lanes = 32;

GSG_TARGET std::uint32_t count_lanes(const Mask& mask) {
  return std::popcount(mask.words[0]) + std::popcount(mask.words[1]) +
         std::popcount(mask.words[2]) + std::popcount(mask.words[3]);
}

GSG_TARGET GSG_INLINE __m256i vector_at(const void* address) {
  return _mm256_load_si256(static_cast<const __m256i*>(address));
}

/// Packing works within each half of a vector, so the result has to be put back in order.
GSG_TARGET GSG_INLINE __m256i pack_to_bytes(__m256i a, __m256i b, __m256i c, __m256i d) {
  const __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
  return _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

GSG_TARGET GSG_INLINE std::uint32_t true_lanes(const I32* flags) {
  return _mm256_movemask_epi8(pack_to_bytes(vector_at(flags), vector_at(flags + 8),
                                            vector_at(flags + 16), vector_at(flags + 24)));
}

GSG_TARGET GSG_INLINE std::uint32_t true_lanes(const F64* flags) {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < group_lanes; i += 4) {
    const std::uint32_t four = _mm256_movemask_pd(_mm256_castsi256_pd(vector_at(flags + i)));
    bits |= four << i;
  }
  return bits;
}

GSG_TARGET GSG_INLINE std::uint32_t lanes_equal_to(const std::uint8_t* bytes, std::uint8_t value) {
  const __m256i values = _mm256_set1_epi8(static_cast<char>(value));
  return _mm256_movemask_epi8(_mm256_cmpeq_epi8(vector_at(bytes), values));
}

/// Each element's bit is shifted into its sign, which is all that a blend looks at.
template <typename T>
GSG_TARGET GSG_INLINE void blend(std::uint8_t* out, const T* values, std::uint32_t bits) {
  constexpr int per_vector = 32 / sizeof(T);
  const __m256i first_shifts = sizeof(T) == 4 ? _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24)
                                              : _mm256_setr_epi32(31, 31, 30, 30, 29, 29, 28, 28);
  const __m256i all_bits = _mm256_set1_epi32(static_cast<int>(bits));
  for (int i = 0; i < int{group_lanes}; i += per_vector) {
    const __m256i signs =
        _mm256_sllv_epi32(all_bits, _mm256_sub_epi32(first_shifts, _mm256_set1_epi32(i)));
    auto* address = reinterpret_cast<float*>(out + i * sizeof(T));
    _mm256_store_ps(address, _mm256_blendv_ps(_mm256_load_ps(address),
                                              _mm256_castsi256_ps(vector_at(values + i)),
                                              _mm256_castsi256_ps(signs)));
  }
}

#include "vm/batch/kernel_set.inc"

}  // namespace avx2
}  // namespace

const KernelSet* avx2_kernels() {
  // A batch may be made by a static constructor that runs before the C runtime's.
  __builtin_cpu_init();
  const bool is_usable = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
  return is_usable ? &avx2::kernel_set : nullptr;
}

}  // namespace gsg::vm::batch

#else

const gsg::vm::batch::KernelSet* gsg::vm::batch::avx2_kernels() {
  return nullptr;
}

#endif
