#pragma once

#include <string>
#include <string_view>

namespace gsg::cli::lsp {

/// Empty unless it is a `file:` URI.
std::string path_of_uri(std::string_view uri);
/// The path must be absolute.
std::string uri_of_path(std::string_view path);

}  // namespace gsg::cli::lsp
