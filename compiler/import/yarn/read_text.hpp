#pragma once

// The words of lines and commands, with their escapes, expressions and markup.

#include <vector>

#include "compiler/import/yarn/scanner.hpp"
#include "compiler/import/yarn/story.hpp"
#include "gsg/diagnostics.hpp"

namespace gsg::compiler::import::yarn {

/// Reads up to a condition, a hashtag, a comment or the end of the line. Yarn compiles a line whose
/// markup is malformed, so that is a warning, and stays as words. Throws a SyntaxError.
Line read_line(Scanner& scanner, bool has_speaker, Story& story, Diagnostics& diagnostics);

/// Reads up to the `>>`.
std::vector<Piece> read_command_text(Scanner& scanner, Story& story);

}  // namespace gsg::compiler::import::yarn
