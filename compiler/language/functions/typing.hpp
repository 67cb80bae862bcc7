#pragma once

// Which types convert to which, and the typing rules that many functions share.

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/language/functions/library.hpp"

namespace gsg::compiler::library {

/// A bool, int, float or double.
bool is_number(const Type& type);
/// A vec2, vec3, vec4, quaternion or colour.
bool is_vector(const Type& type);
bool is_matrix(const Type& type);
/// The rows, and columns, of a matrix with so many components.
std::size_t order_of(std::size_t components);

/// The type of that kind in a system: Float gives its real, and a vector is as wide as that.
Type type_of_kind(TypeKind kind, const System& system);

enum class Conversion : std::uint8_t { Needless, Silent, Lossy, Impossible };

/// Only the capacities within nested items play a part, and converting those is a silent copy.
/// Lists of other items convert only where they are written out, item by item.
Conversion classify_conversion(const Type& from, const Type& to);
/// The type to which both convert silently, with room for either.
std::optional<Type> unify(const Type& left, const Type& right);
std::optional<Type> unify_all(const std::vector<Type>& types);

/// What a typing rule is given. There are as many types as the function's parameters allow.
struct Arguments {
  const System& system;
  const std::vector<Type>& types;
  /// The bytes of the longest name of a row, in any table that the arguments refer to.
  std::uint32_t longest_row_name = 0;
};

/// Numbers, and values with components of one shape. Scalars stay scalars, of the components' type.
std::optional<Signature> match_numbers(const Arguments& arguments);
/// As `match_numbers`, but ints become reals.
std::optional<Signature> match_reals(const Arguments& arguments);
/// Reals or vectors, all converted to one type, which is also the result's.
std::optional<Signature> match_vectors(const Arguments& arguments);
/// As `match_vectors`, but the result is a scalar.
std::optional<Signature> match_measure(const Arguments& arguments);

inline constexpr TypingRule numbers{"numbers, or vectors of one size", match_numbers};
inline constexpr TypingRule reals{numbers.takes, match_reals};
inline constexpr TypingRule vectors{"vectors of one size", match_vectors};
inline constexpr TypingRule measure{vectors.takes, match_measure};

template <TypeKind Result, TypeKind... Operands>
std::optional<Signature> match_fixed(const Arguments& arguments) {
  return Signature{{type_of_kind(Operands, arguments.system)...},
                   type_of_kind(Result, arguments.system)};
}

/// It always matches, and leaves it to converting to report an argument of the wrong type.
template <TypeKind Result, TypeKind... Operands>
inline constexpr TypingRule fixed{"", match_fixed<Result, Operands...>};

}  // namespace gsg::compiler::library
