#pragma once

// Following `extends` and `include` to the files that make up one system.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::descriptor {

struct Part {
  Tree descriptor;
  /// It only adds declarations, and has no say in topology, precision or features.
  bool included = false;
};

/// Each file comes once, after those that it extends and includes, so the system itself is last.
/// Both give nothing if a part is missing.
std::optional<std::vector<Part>> gather_parts(const Tree& reference, Sources& sources,
                                              Diagnostics& diagnostics);
std::optional<std::vector<Part>> gather_parts_of_file(std::uint32_t file, Sources& sources,
                                                      Diagnostics& diagnostics);

std::optional<std::uint32_t> open_built_in(std::string_view name, Sources& sources);

}  // namespace gsg::compiler::descriptor
