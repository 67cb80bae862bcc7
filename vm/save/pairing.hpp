#pragma once

#include "vm/save/outline.hpp"

namespace gsg::vm::save {

/// Finds what each element of a saved outline has become in the program's, and sets `counterpart`
/// on both. Names decide first. Whatever has none is known by its content and its neighbours, and
/// is left without a counterpart if those leave any doubt.
void pair_elements(const Outline& saved, const Outline& edited, const gsg_program& program,
                   Workspace& workspace);

}  // namespace gsg::vm::save
