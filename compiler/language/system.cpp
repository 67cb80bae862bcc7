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

Span declaration_of_label(const Type& type, std::size_t label, const System& system) {
  return type.kind == TypeKind::Key ? system.tables[type.definition].rows[label].key_span
                                    : system.types[type.definition].value_spans[label];
}

}  // namespace gsg::compiler
