#pragma once

// C libraries disagree in the last bits of these functions, so the VM has its own. They use only
// operations that IEEE 754 defines exactly. Special values follow C's Annex F.

#include "schema/opcodes/scalars.hpp"

namespace gsg::schema::math {

double evaluate(MathFunction function, double x);
double pow(double x, double y);
double atan2(double y, double x);

// The same for floats: those of quick.hpp where they apply, and otherwise the above, rounded.
float evaluate_float(MathFunction function, float x);
float pow_float(float x, float y);
float atan2_float(float y, float x);

}  // namespace gsg::schema::math
