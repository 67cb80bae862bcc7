#pragma once

#include <string_view>

#include "compiler/ide/edit/splice/document.hpp"

namespace gsg::compiler::ide::edit {

/// Takes each habit from the first place that shows it.
Habits learn_habits(const Piece& root, std::string_view text, bool is_json);

}  // namespace gsg::compiler::ide::edit
