#pragma once

// Writing any name, however odd, as valid C++.

#include <string>
#include <string_view>
#include <vector>

namespace gsg::cli::header {

/// A string literal in plain ASCII.
std::string literal(std::string_view text);

/// The name itself if C++ allows it. Otherwise punctuation becomes `_`, and a keyword or what may
/// be a macro gets `_` at its end.
std::string identifier(std::string_view name);

/// A different identifier for each name, and none that is `taken`. Names that would clash end in a
/// hash of themselves, so their order never decides which is which.
std::vector<std::string> identifiers(const std::vector<std::string>& names,
                                     const std::vector<std::string>& taken = {});

/// Whether it is like `game` or `game::ai`.
bool is_namespace(std::string_view text);

}  // namespace gsg::cli::header
