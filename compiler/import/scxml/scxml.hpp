#pragma once

#include <cstdint>
#include <optional>

#include "gsg/tree.hpp"

namespace gsg::compiler::import::scxml {

/// Translates a W3C SCXML chart into a state machine. See `Importer`.
std::optional<Tree> import_scxml(const Sources& sources, std::uint32_t file,
                                 Diagnostics& diagnostics);

}  // namespace gsg::compiler::import::scxml
