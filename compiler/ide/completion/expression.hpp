#pragma once

// What can come next in an expression that is not finished. Such a thing can't be parsed, so this
// works back from the cursor through its tokens.

#include <string_view>

#include "compiler/ide/names/slot.hpp"

namespace gsg::compiler::naming {

/// `before` is all of the slot's scalar that comes before the word at the cursor. The slot takes an
/// expression, text with holes, or steps.
Offers words_in_expression(const Slot& slot, std::string_view before);

}  // namespace gsg::compiler::naming
