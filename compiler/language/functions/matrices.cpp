// Matrices are stored column by column, and transform column vectors.

#include <bit>
#include <map>
#include <utility>

#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

/// The determinants of a matrix's square parts, each worked out once.
class Minors {
 public:
  explicit Minors(Parts matrix) : matrix_(std::move(matrix)), order_(order_of(matrix_.size())) {}

  std::size_t order() const { return order_; }
  Number determinant() { return of(all(), all()); }
  Number without(std::size_t row, std::size_t column) {
    return of(all() & ~(1U << row), all() & ~(1U << column));
  }

 private:
  unsigned all() const { return (1U << order_) - 1; }

  /// Both are sets of bits, of one size.
  Number of(unsigned rows, unsigned columns) {
    const auto known = known_.find({rows, columns});
    if (known != known_.end()) {
      return known->second;
    }
    return known_.emplace(std::pair(rows, columns), expand(rows, columns)).first->second;
  }

  Number expand(unsigned rows, unsigned columns) {
    const int row = std::countr_zero(rows);
    const unsigned other_rows = rows & (rows - 1);
    Parts terms;
    for (std::size_t column = 0; column < order_; ++column) {
      const unsigned bit = 1U << column;
      if ((columns & bit) != 0) {
        const Number& entry = matrix_[column * order_ + row];
        terms.push_back(other_rows == 0 ? entry : entry * of(other_rows, columns & ~bit));
      }
    }
    Number total = terms[0];
    for (std::size_t i = 1; i < terms.size(); ++i) {
      total = i % 2 == 0 ? total + terms[i] : total - terms[i];
    }
    return total;
  }

  Parts matrix_;
  std::size_t order_;
  std::map<std::pair<unsigned, unsigned>, Number> known_;
};

std::optional<Signature> match_matrix(const Arguments& arguments) {
  return is_matrix(arguments.types[0]) ? match_reals(arguments) : std::nullopt;
}

std::optional<Signature> match_determinant(const Arguments& arguments) {
  if (!is_matrix(arguments.types[0])) {
    return std::nullopt;
  }
  return Signature{arguments.types, arguments.system.real()};
}

std::optional<Signature> match_invertible(const Arguments& arguments) {
  return arguments.types[0].kind == TypeKind::Quat ? match_reals(arguments)
                                                   : match_matrix(arguments);
}

ir::Value lower_transpose(const Call& call) {
  const Parts matrix = call.parts(0);
  const std::size_t order = order_of(matrix.size());
  Parts result;
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    result.push_back(matrix[i % order * order + i / order]);
  }
  return call.give(result);
}

ir::Value lower_determinant(const Call& call) {
  return call.give({Minors(call.parts(0)).determinant()});
}

ir::Value lower_inverse(const Call& call) {
  const Parts parts = call.parts(0);
  if (call.result.kind == TypeKind::Quat) {
    return call.give(divided(conjugate(parts), dot(parts, parts)));
  }
  Minors minors(parts);
  const Parts divisors{minors.determinant(), -minors.determinant()};
  Parts result;
  for (std::size_t column = 0; column < minors.order(); ++column) {
    for (std::size_t row = 0; row < minors.order(); ++row) {
      result.push_back(minors.without(column, row) / divisors[(row + column) % 2]);
    }
  }
  return call.give(result);
}

/// The first three rows of a column of a mat4.
Parts axis_of(const Parts& matrix, std::size_t column) {
  return {matrix[column * 4], matrix[column * 4 + 1], matrix[column * 4 + 2]};
}

Parts transformed_direction(const Parts& matrix, const Parts& v) {
  return sum(sum(scaled(axis_of(matrix, 0), v[0]), scaled(axis_of(matrix, 1), v[1])),
             scaled(axis_of(matrix, 2), v[2]));
}

ir::Value lower_transform_direction(const Call& call) {
  return call.give(transformed_direction(call.parts(0), call.parts(1)));
}

ir::Value lower_transform_point(const Call& call) {
  const Parts matrix = call.parts(0);
  return call.give(sum(transformed_direction(matrix, call.parts(1)), axis_of(matrix, 3)));
}

ir::Value lower_compose(const Call& call) {
  const Parts at = call.parts(0);
  const Parts q = call.parts(1);
  const Parts scale = call.parts(2);
  const Parts twice = sum(q, q);
  const Parts by_x = scaled(twice, q[0]);
  const Parts by_y = scaled(twice, q[1]);
  const Parts by_w = scaled(twice, q[3]);
  const Number zz = twice[2] * q[2];
  const Parts x = scaled({1.0 - (by_y[1] + zz), by_x[1] + by_w[2], by_x[2] - by_w[1]}, scale[0]);
  const Parts y = scaled({by_x[1] - by_w[2], 1.0 - (by_x[0] + zz), by_y[2] + by_w[0]}, scale[1]);
  const Parts z =
      scaled({by_x[2] + by_w[1], by_y[2] - by_w[0], 1.0 - (by_x[0] + by_y[1])}, scale[2]);
  return call.give({x[0], x[1], x[2], 0.0, y[0], y[1], y[2], 0.0, z[0], z[1], z[2], 0.0, at[0],
                    at[1], at[2], 1.0});
}

Parts scale_of(const Parts& matrix) {
  const Parts x = axis_of(matrix, 0);
  const Parts y = axis_of(matrix, 1);
  const Parts z = axis_of(matrix, 2);
  const Number width = norm(x);
  return {choose(dot(x, cross(y, z)) < 0.0, -width, width), norm(y), norm(z)};
}

ir::Value lower_translation_of(const Call& call) {
  return call.give(axis_of(call.parts(0), 3));
}

ir::Value lower_scale_of(const Call& call) {
  return call.give(scale_of(call.parts(0)));
}

ir::Value lower_rotation_of(const Call& call) {
  const Parts matrix = call.parts(0);
  const Parts scale = scale_of(matrix);
  const auto unit = [&](std::size_t i) { return divided(axis_of(matrix, i), scale[i]); };
  return call.give(rotation_of_axes(unit(0), unit(1), unit(2)));
}

}  // namespace

Parts matrix_product(const Parts& left, const Parts& right) {
  const std::size_t order = order_of(left.size());
  Parts result;
  for (std::size_t start = 0; start < right.size(); start += order) {
    for (std::size_t row = 0; row < order; ++row) {
      Number total = left[row] * right[start];
      for (std::size_t i = 1; i < order; ++i) {
        total = total + left[i * order + row] * right[start + i];
      }
      result.push_back(total);
    }
  }
  return result;
}

std::vector<Function> matrix_functions() {
  using enum TypeKind;
  const std::vector<Parameter> matrix{{"Matrix"}};
  // clang-format off
  return {
      {"transpose", "Transpose", matrix, "Swaps rows and columns.",
       {"a matrix", match_matrix}, lower_transpose, 0},
      {"determinant", "Determinant", matrix, "The factor by which it scales areas or volumes.",
       {"a matrix", match_determinant}, lower_determinant, 30},
      {"inverse", "Inverse", {{"Value"}},
       "The matrix or quaternion that undoes this one. If there is none, it holds `inf` or `nan`.",
       {"a matrix or a quaternion", match_invertible}, lower_inverse, 10},
      {"transform_point", "TransformPoint", {{"Matrix"}, {"Point"}},
       "Applies a mat4 to a vec3, translation included. There is no perspective division.",
       fixed<Vec3, Mat4, Vec3>, lower_transform_point, 6},
      {"transform_direction", "TransformDirection", {{"Matrix"}, {"Direction"}},
       "Applies a mat4 to a vec3, leaving out the translation.",
       fixed<Vec3, Mat4, Vec3>, lower_transform_direction, 5},
      {"compose", "Compose", {{"Translation"}, {"Rotation"}, {"Scale", 1}},
       "The mat4 that scales, then rotates, and then translates.",
       fixed<Mat4, Vec3, Quat, Vec3>, lower_compose, 2},
      {"translation_of", "TranslationOf", matrix, "The Translation that `compose` was given.",
       fixed<Vec3, Mat4>, lower_translation_of, 0},
      {"rotation_of", "RotationOf", matrix, "The Rotation that `compose` was given.",
       fixed<Quat, Mat4>, lower_rotation_of, 21},
      {"scale_of", "ScaleOf", matrix,
       "The Scale that `compose` was given. A mirroring is always put down to x.",
       fixed<Vec3, Mat4>, lower_scale_of, 12},
  };
  // clang-format on
}

}  // namespace gsg::compiler::library
