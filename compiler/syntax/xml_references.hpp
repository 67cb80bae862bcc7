#pragma once

// pugixml expands XML's five entities and character references. It leaves any other entity as it is
// written, and does not check that a reference is to a character.

#include <cstddef>
#include <optional>
#include <string_view>

namespace gsg::compiler::read {

struct BadReference {
  std::size_t offset = 0;
  std::size_t length = 0;
  /// It is like `&nbsp;`, and not a number.
  bool is_entity = false;
};

/// The first reference that would be misread in an attribute's value or in text, as the file has
/// it. The offset counts from the start of `written`.
std::optional<BadReference> find_bad_reference(std::string_view written);

}  // namespace gsg::compiler::read
