#include "cli/commands/lsp.hpp"

#include <iostream>

#include "cli/lsp/server.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace gsg::cli {

ExitStatus execute(const LspCommand& /*command*/, const Console& console) {
  if (&console.in == &std::cin) {
    // With a buffer of its own, the stream can tell whether more input is waiting.
    std::ios::sync_with_stdio(false);
#ifdef _WIN32
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
#endif
  }
  return success_if(lsp::serve(console.in, console.out));
}

}  // namespace gsg::cli
