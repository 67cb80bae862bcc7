#pragma once

#include "compiler/import/yarn/translation.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::import::yarn {

/// Writes the whole file. `system` is the value of its key of that name, to which it adds the
/// game's functions that were inferred. `language` may be null.
Tree write_container(Translation& translation, Tree system, const Tree* language, Sources& sources);

}  // namespace gsg::compiler::import::yarn
