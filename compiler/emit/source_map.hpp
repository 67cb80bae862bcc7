#pragma once

#include <cstdint>
#include <vector>

#include "compiler/emit/assemble.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler::emitting {

/// Files are named from the main graph's folder, so the result is the same wherever that is.
std::vector<fb::Source> map_sources(const ir::Program& program, const Assembly& assembly,
                                    const Sources& sources, bool numbers_sites, Pools& pools);

}  // namespace gsg::compiler::emitting
