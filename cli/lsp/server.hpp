#pragma once

#include <iosfwd>

namespace gsg::cli::lsp {

/// Answers one message at a time, until `exit` or the end of the input. Says whether the client
/// had asked it to shut down first. No message can end it otherwise, however malformed.
bool serve(std::istream& in, std::ostream& out);

}  // namespace gsg::cli::lsp
