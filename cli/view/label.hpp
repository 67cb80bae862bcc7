#pragma once

#include <string>
#include <string_view>

namespace gsg::cli::view {

/// Any text, as part of an HTML-like label of Graphviz that shows just that text. Long lines are
/// wrapped, and a very long text is cut. It is never empty, which Graphviz refuses.
std::string label_text(std::string_view text);

}  // namespace gsg::cli::view
