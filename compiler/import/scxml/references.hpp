#pragma once

// pugixml expands XML's five entities and character references. It leaves any other entity as it is
// written, and does not check that a reference is to a character.

#include <optional>
#include <string_view>

#include "compiler/syntax/input.hpp"

namespace gsg::compiler::import::scxml {

/// The first reference that would be misread in an attribute's value or in text, as the file has
/// it. The offset counts from the start of `written`.
std::optional<read::Problem> find_bad_reference(std::string_view written);

}  // namespace gsg::compiler::import::scxml
