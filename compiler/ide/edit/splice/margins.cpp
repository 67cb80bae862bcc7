#include "compiler/ide/edit/splice/margins.hpp"

#include <algorithm>

#include "compiler/syntax/scanning.hpp"

namespace gsg::compiler::ide::edit {

std::string shifted(std::string_view lines, std::size_t from, std::size_t to, bool skips_first,
                    char space) {
  if (from == to) {
    return std::string(lines);
  }
  std::string result;
  // The last line may be only the indentation of what follows it.
  for (std::size_t start = 0; start <= lines.size();) {
    const std::size_t end = read::skip_until(lines, start, "\n\v") + 1;
    std::string_view line = lines.substr(start, end - start);
    const bool is_empty = line.find_first_not_of("\r\n\v") == std::string_view::npos;
    if (!is_empty && !(skips_first && start == 0)) {
      result.append(to > from ? to - from : 0, space);
      line.remove_prefix(to < from ? std::min(from - to, read::skip_over(line, 0, " \t")) : 0);
    }
    result += line;
    start = end;
  }
  return result;
}

std::string comments_as_lines(std::string_view text, std::size_t column) {
  std::string lines;
  for (std::size_t hash = text.find('#'); hash != std::string_view::npos;) {
    const std::size_t end = read::skip_until(text, hash, "\r\n\v");
    lines.append(column, ' ').append(text.substr(hash, end - hash)).append(new_line);
    hash = text.find('#', end);
  }
  return lines;
}

void add_margins(Margins& margins, const Margins& other) {
  margins.above += shifted(other.above, other.column, margins.column);
  margins.below.insert(0, shifted(other.below, other.column, margins.column));
  if (has_comment(margins.beside)) {
    margins.above += comments_as_lines(other.beside, margins.column);
  } else if (has_comment(other.beside)) {
    margins.beside = other.beside;
  }
}

}  // namespace gsg::compiler::ide::edit
