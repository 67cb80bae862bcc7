#pragma once

// Changes a YAML or JSON file and nothing else in it: comments, order, quoting, indentation, line
// endings and a byte order mark all stay.
//
//   const Spliced result = splice(file, text, [&](Piece& root) {
//     set_entry(*find_piece(root, path), "id", plain("greeting"), 1);
//   });

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "compiler/ide/edit/splice/document.hpp"
#include "compiler/ide/edit/splice/piece.hpp"

namespace gsg::compiler::ide::edit {

struct Spliced {
  /// After a refusal, the text as it was.
  std::string text;
  /// A sentence for the author; empty if the change was made.
  std::string refusal;
};

/// `change` may make any number of changes, and may throw a Refusal. The result is read again, and
/// refused unless it is the tree that `change` left. The name of the file tells JSON from YAML.
Spliced splice(const std::string& file, std::string_view text,
               const std::function<void(Piece& root)>& change);

/// The last step of `splice`, which throws its refusal.
std::string write_checked(const std::string& file, Document& document);

}  // namespace gsg::compiler::ide::edit
