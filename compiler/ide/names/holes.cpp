#include "compiler/ide/names/holes.hpp"

namespace gsg::compiler::naming {

std::vector<std::pair<std::size_t, std::size_t>> code_in_text(std::string_view text) {
  std::vector<std::pair<std::size_t, std::size_t>> runs;
  // Code is at the odd depths.
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (depth == 0 && text.substr(at).starts_with("{{")) {
      ++at;
    } else if (depth % 2 == 1 && text.substr(at).starts_with("'}'")) {
      at += 2;
    } else if (text[at] == '{' || (text[at] == '}' && depth > 0)) {
      depth = text[at] == '{' ? depth + 1 : depth - 1;
      if (depth % 2 == 1) {
        runs.emplace_back(at + 1, text.size());
      } else {
        runs.back().second = at;
      }
    }
  }
  return runs;
}

}  // namespace gsg::compiler::naming
