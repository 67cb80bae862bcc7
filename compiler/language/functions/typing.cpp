#include "compiler/language/functions/typing.hpp"

#include <algorithm>

namespace gsg::compiler::library {
namespace {

bool is_numeric(const Type& type) {
  return is_number(type) || has_components(type);
}

/// A vec4 is a quaternion or a colour that has not said which.
bool is_vec4_of(const Type& plain, const Type& other) {
  return plain.kind == TypeKind::Vec4 && is_vector(other) && component_count(other) == 4;
}

/// One number can stand for every component of these.
bool takes_spread(const Type& type) {
  return is_vector(type) && type.kind != TypeKind::Quat;
}

Conversion classify_vector_conversion(const Type& from, const Type& to) {
  if (is_vec4_of(from, to) || is_vec4_of(to, from)) {
    return Conversion::Silent;
  }
  return takes_spread(from) && takes_spread(to) ? Conversion::Lossy : Conversion::Impossible;
}

/// The result has the shape of the arguments with components, or else is the widest of the scalars
/// and `result`.
std::optional<Signature> match_componentwise(const std::vector<Type>& types, Type result) {
  for (const Type& type : types) {
    if (!is_numeric(type)) {
      return std::nullopt;
    }
    if (has_components(type) == has_components(result)) {
      const std::optional<Type> both = unify(result, type);
      if (!both) {
        return std::nullopt;
      }
      result = *both;
    } else if (has_components(type)) {
      result = type;
    }
  }
  Signature signature{.result = result};
  for (const Type& type : types) {
    signature.operands.push_back(has_components(type) ? result : component_type(result));
  }
  return signature;
}

}  // namespace

bool is_number(const Type& type) {
  return type.kind <= TypeKind::Double;
}

bool is_vector(const Type& type) {
  return has_components(type) && type.kind <= TypeKind::Color;
}

bool is_matrix(const Type& type) {
  return has_components(type) && !is_vector(type);
}

std::size_t order_of(std::size_t components) {
  std::size_t order = 1;
  while (order * order < components) {
    ++order;
  }
  return order;
}

Type type_of_kind(TypeKind kind, const System& system) {
  if (kind == TypeKind::Float) {
    return system.real();
  }
  Type type{.kind = kind};
  type.wide = system.wide && has_components(type);
  return type;
}

Conversion classify_conversion(const Type& from, const Type& to) {
  if (with_capacities_of(to, from) == from) {
    return Conversion::Needless;
  }
  if (have_same_shape(from, to)) {
    return Conversion::Silent;
  }
  if (is_vector(from) && is_vector(to)) {
    return classify_vector_conversion(from, to);
  }
  if (!is_number(from) || to.kind == TypeKind::Bool || !(is_number(to) || takes_spread(to))) {
    return Conversion::Impossible;
  }
  const bool is_cut = to.kind == TypeKind::Int && from.kind != TypeKind::Bool;
  return is_cut ? Conversion::Lossy : Conversion::Silent;
}

std::optional<Type> unify(const Type& left, const Type& right) {
  const std::uint32_t capacity = std::max(left.capacity, right.capacity);
  if (is_list(left) && is_list(right)) {
    const std::optional<Type> item = unify(item_type(left), item_type(right));
    return item ? std::optional(list_of(*item, capacity)) : std::nullopt;
  }
  if (is_map(left) && have_same_shape(left, right)) {
    return map_of(*unify(key_type(left), key_type(right)),
                  *unify(value_type(left), value_type(right)), capacity);
  }
  // The kinds are declared so that of two that mix, the later one is the more general.
  const auto [narrow, wide] = std::minmax(left, right);
  if (classify_conversion(narrow, wide) > Conversion::Silent) {
    return std::nullopt;
  }
  Type both = wide;
  both.capacity = capacity;
  return both;
}

std::optional<Type> unify_all(const std::vector<Type>& types) {
  std::optional<Type> all = types.front();
  for (const Type& type : types) {
    all = all ? unify(*all, type) : std::nullopt;
  }
  return all;
}

std::optional<Signature> match_numbers(const Arguments& arguments) {
  return match_componentwise(arguments.types, int_type);
}

std::optional<Signature> match_reals(const Arguments& arguments) {
  return match_componentwise(arguments.types, arguments.system.real());
}

std::optional<Signature> match_vectors(const Arguments& arguments) {
  std::optional<Signature> signature = match_reals(arguments);
  if (!signature || is_matrix(signature->result)) {
    return std::nullopt;
  }
  std::ranges::fill(signature->operands, signature->result);
  return signature;
}

std::optional<Signature> match_measure(const Arguments& arguments) {
  std::optional<Signature> signature = match_vectors(arguments);
  if (signature) {
    signature->result = component_type(signature->result);
  }
  return signature;
}

}  // namespace gsg::compiler::library
