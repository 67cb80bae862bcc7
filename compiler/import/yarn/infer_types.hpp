#pragma once

#include "compiler/import/yarn/declarations.hpp"
#include "compiler/import/yarn/story.hpp"
#include "compiler/language/system.hpp"
#include "gsg/diagnostics.hpp"

namespace gsg::compiler::import::yarn {

/// Gives a type to each term, variable and function, from all their uses in the story. It adds the
/// variables that are never declared, and the functions that are the game's.
void infer_types(const Story& story, const System& system, Declarations& declarations,
                 Diagnostics& diagnostics);

}  // namespace gsg::compiler::import::yarn
