#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "compiler/syntax/codes.hpp"
#include "compiler/syntax/input.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {
namespace read {
namespace {

std::string describe_shape(const Tree& tree) {
  if (tree.is_scalar()) {
    return fmt::format("'{}'", tree.text);
  }
  return tree.is_list() ? "a list" : "a mapping";
}

/// The reader itself reports a tail with no value. This is one that went on to hold a colon, as in
/// `{Text: Well, I said: no}`.
bool is_tail_of(const Entry& entry, const Entry& before) {
  const std::size_t comma = end_of(before.value.span);
  const bool adjacent = entry.key_span.offset > comma && entry.key_span.offset <= comma + 2;
  const bool unquoted = entry.key_span.length == entry.key.size();
  return adjacent && unquoted && before.value.is_scalar() && !before.value.quoted &&
         entry.key.find_first_of(" )") != std::string::npos;
}

std::string advise_on_key(const Entry& entry, const std::vector<std::string_view>& known,
                          const Diagnostics& diagnostics) {
  constexpr std::size_t most_keys_listed = 16;
  std::string advice = diagnostics.wants_suggestions() ? suggest(entry.key, known) : "";
  if (advice.empty() && !known.empty() && known.size() <= most_keys_listed) {
    advice = fmt::format("; it takes {}", fmt::join(known, ", "));
  }
  return advice;
}

}  // namespace
}  // namespace read

const Tree* Tree::find(std::string_view key) const {
  const auto found = std::ranges::find(entries, key, &Entry::key);
  return found == entries.end() ? nullptr : &found->value;
}

bool is_annotation(const Entry& entry) {
  return entry.key == "doc" || entry.key == "editor";
}

bool expect_mapping(const Tree& tree, std::string_view what, Diagnostics& diagnostics) {
  if (tree.is_mapping() || tree.is_null()) {
    return true;
  }
  diagnostics.report(read::codes::wrong_shape, tree.span,
                     fmt::format("{} must be a mapping of 'key: value' pairs, not {}", what,
                                 read::describe_shape(tree)));
  return false;
}

bool expect_list(const Tree& tree, std::string_view what, Diagnostics& diagnostics) {
  if (tree.is_list() || tree.is_null()) {
    return true;
  }
  diagnostics.report(
      read::codes::wrong_shape, tree.span,
      fmt::format("{} must be a list, not {}; write [a, b], or '- ' before each item", what,
                  read::describe_shape(tree)));
  return false;
}

bool expect_scalar(const Tree& tree, std::string_view what, Diagnostics& diagnostics) {
  if (tree.is_scalar()) {
    return true;
  }
  if (tree.is_null()) {
    const std::string advice =
        tree.text.empty() ? "" : fmt::format("; quote '{}' if it is text", tree.text);
    diagnostics.report(read::codes::wrong_shape, tree.span,
                       fmt::format("{} needs a value{}", what, advice));
  } else {
    diagnostics.report(read::codes::needs_quotes, tree.span,
                       fmt::format("{} must be a single value, not {}; if it is text or an "
                                   "expression, quote this value",
                                   what, read::describe_shape(tree)));
  }
  return false;
}

bool expect_keys(const Tree& mapping, const std::vector<std::string_view>& known,
                 std::string_view what, Diagnostics& diagnostics) {
  std::vector<std::string_view> sorted = known;
  std::ranges::sort(sorted);
  bool all_known = true;
  for (std::size_t i = 0; i < mapping.entries.size(); ++i) {
    const Entry& entry = mapping.entries[i];
    if (is_annotation(entry) || std::ranges::binary_search(sorted, std::string_view(entry.key))) {
      continue;
    }
    all_known = false;
    if (i > 0 && read::is_tail_of(entry, mapping.entries[i - 1])) {
      diagnostics.report(read::codes::needs_quotes, mapping.entries[i - 1].value.span,
                         fmt::format("{} has no key '{}'; if that is part of the text before the "
                                     "comma, quote this value",
                                     what, entry.key));
    } else {
      diagnostics.report(read::codes::unknown_key, entry.key_span,
                         fmt::format("{} has no key '{}'{}", what, entry.key,
                                     read::advise_on_key(entry, known, diagnostics)));
    }
  }
  return all_known;
}

}  // namespace gsg::compiler
