#pragma once

// A value of the file as the one text that an author would type in a field.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "compiler/language/type.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::outlining {

struct FieldText {
  /// A scalar that appears in the text just as it reads.
  struct Part {
    const Tree* scalar = nullptr;
    /// It decides whether the scalar is text or an expression.
    std::optional<Type> type;
    std::size_t offset = 0;
  };

  /// A scalar has no quotes. A list or mapping is on one line, in YAML's flow style.
  std::string text;
  std::vector<Part> parts;
};

FieldText field_text(const Tree& value, const std::optional<Type>& type);

}  // namespace gsg::compiler::outlining
