#include "cli/view/graphviz.hpp"

#include "cli/simulator/process.hpp"

namespace gsg::cli::view {

Picture lay_out(std::string_view dot) {
  const ProcessResult result = run_process({"dot", "-Tsvg"}, dot);
  if (!result.refusal.empty()) {
    return {.problem = "can't run Graphviz's 'dot': " + result.refusal +
                       "; install it ('apt install graphviz' or 'brew install graphviz'), or "
                       "write a .dot file, which needs nothing"};
  }
  const std::size_t start = result.output.find("<svg");
  if (!result.succeeded || start == std::string::npos) {
    return {.problem = "Graphviz's 'dot' failed; write a .dot file to look into it. It said: " +
                       result.errors.substr(0, result.errors.find('\n'))};
  }
  // What comes before names Graphviz's version, and a document type that no viewer needs.
  return {.svg = result.output.substr(start)};
}

}  // namespace gsg::cli::view
