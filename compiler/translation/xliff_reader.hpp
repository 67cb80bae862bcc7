#pragma once

#include <cstdint>
#include <optional>

#include "compiler/translation/translation.hpp"

namespace gsg::compiler::translating {

/// Goes by the file's name, or else by whether it begins as XML does.
bool looks_like_xliff(const SourceFile& file);

/// A unit that has no translation gets an empty wording. Gives nothing after a report.
std::optional<Translation> read_xliff(Sources& sources, std::uint32_t file,
                                      Diagnostics& diagnostics);

}  // namespace gsg::compiler::translating
