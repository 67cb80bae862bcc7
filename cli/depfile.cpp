#include "cli/depfile.hpp"

#include <algorithm>
#include <set>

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

std::optional<std::string> depfile_text(const std::vector<Dependencies>& targets) {
  std::string rules;
  std::string empty_rules;
  std::set<std::string> seen;
  for (const auto& [target, sources] : targets) {
    if (is_inexpressible(target) || std::ranges::any_of(sources, is_inexpressible)) {
      return std::nullopt;
    }
    rules += escape_for_make(target) + ':';
    for (const std::string& source : sources) {
      rules += ' ' + escape_for_make(source);
      if (seen.insert(source).second) {
        empty_rules += escape_for_make(source) + ":\n";
      }
    }
    rules += '\n';
  }
  return rules + empty_rules;
}

}  // namespace gsg::cli
