#pragma once

// Stops the build under compiler options that would change our results. Our CMake files turn these
// off whatever a parent project asks for, so this is for other ways of building the sources.

#include <cfloat>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) || \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) ||                   \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "gsg needs exact floating point. Compile it with -fno-fast-math, or /fp:strict."
#endif

// 16 means the same as 0 for float and double.
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "gsg can't use the x87's extra precision. Compile it with -msse2 -mfpmath=sse."
#endif

static_assert(sizeof(0.1) == sizeof(double), "compile gsg without -fsingle-precision-constant");

#ifdef __clang__
// Clang has no macro for the parts of -ffast-math, but it can turn them off for the rest of a file.
#pragma clang fp contract(off) reassociate(off)
#endif
