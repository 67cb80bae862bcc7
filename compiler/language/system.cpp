#include "compiler/language/system.hpp"

namespace gsg::compiler {

const std::vector<std::string>& labels_of(const std::optional<Type>& type, const System& system) {
  static const std::vector<std::string> no_labels;
  if (type && type->kind == TypeKind::Enum) {
    return system.types[type->definition].values;
  }
  const bool is_key = type && type->kind == TypeKind::Key;
  return is_key ? system.tables[type->definition].row_names : no_labels;
}

}  // namespace gsg::compiler
