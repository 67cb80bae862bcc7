#pragma once

// Asking for edits as the page does, in JSON.

#include <string>

#include "gsg/sources.hpp"
#include "gsg/tree.hpp"
#include "tests/edit/graph_texts.hpp"

namespace gsg::testing {

/// Gives the graph's text for its file, and the disk's for any other.
compiler::FileReader reader_of(const GraphText& graph);

std::string as_json(const compiler::Tree& tree);

struct EditReply {
  std::string text;
  /// Empty unless it was refused.
  std::string refusal;
  /// A list of paths.
  compiler::Tree made;
};

/// `edits` and `things` are JSON lists.
EditReply ask_for_edits(const GraphText& graph, const std::string& edits);
EditReply ask_for_copy(const GraphText& graph, const std::string& things);

/// The messages of a graph's errors, a line each.
std::string errors_of(const GraphText& graph);

}  // namespace gsg::testing
