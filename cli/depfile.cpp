#include "cli/depfile.hpp"

#include <algorithm>

namespace gsg::cli {
namespace {

std::string escape_for_make(const std::string& path) {
  std::string escaped;
  std::size_t backslashes = 0;
  for (std::size_t at = 0; at < path.size(); ++at) {
    const char letter = path[at];
    const bool is_drive = at == 1 && path.find_first_of("/\\") == 2;
    if (letter == ' ' || letter == '#' || (letter == ':' && !is_drive)) {
      // Backslashes stand for themselves, except before a character that they could escape.
      escaped.append(backslashes + 1, '\\');
    } else if (letter == '$') {
      escaped += '$';
    }
    escaped += letter;
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return escaped;
}

bool is_inexpressible(const std::string& path) {
  return path.find_first_of("\r\n\t") != std::string::npos;
}

}  // namespace

std::optional<std::string> depfile_rule(const std::string& target,
                                        const std::vector<std::string>& sources) {
  if (is_inexpressible(target) || std::ranges::any_of(sources, is_inexpressible)) {
    return std::nullopt;
  }
  std::string rule = escape_for_make(target) + ':';
  for (const std::string& source : sources) {
    rule += ' ' + escape_for_make(source);
  }
  return rule + '\n';
}

}  // namespace gsg::cli
