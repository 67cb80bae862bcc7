#pragma once

// The arithmetic of the stand-in scene.

#include <vector>

namespace gsg::cli::scene {

/// The components of a value, with a matrix column by column.
using Numbers = std::vector<double>;

Numbers compose_matrix(const Numbers& translation, const Numbers& rotation, const Numbers& scale);
Numbers multiply_matrices(const Numbers& left, const Numbers& right);

/// The cubic Bézier easing with these two control points, at a progress from 0 to 1.
double eased(const Numbers& first, const Numbers& second, double progress);
Numbers blend(const Numbers& from, const Numbers& to, double progress, bool is_quaternion);

/// Where a time on the endless timeline falls in an animation of that length, which repeats.
double wrap_playhead(double time, double length);

}  // namespace gsg::cli::scene
