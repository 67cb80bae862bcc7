#pragma once

#include <cstdint>
#include <optional>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::import::gltf {

/// Translates the KHR_interactivity graph of a .gltf or .glb file to a graph of the `gltf` system.
std::optional<Tree> import_gltf(const Sources& sources, std::uint32_t file,
                                Diagnostics& diagnostics);

}  // namespace gsg::compiler::import::gltf
