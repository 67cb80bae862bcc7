#pragma once

#include <cstdint>

#include "compiler/import/yarn/story.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler::import::yarn {

/// Adds the nodes of a `.yarn` file to the story. It reports the first mistake of each line.
void read_script(const Sources& sources, std::uint32_t file, Story& story,
                 Diagnostics& diagnostics);

}  // namespace gsg::compiler::import::yarn
