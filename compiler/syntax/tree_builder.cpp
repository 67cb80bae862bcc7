#include "compiler/syntax/tree_builder.hpp"

#include <fmt/format.h>

#include <iterator>
#include <string_view>
#include <utility>

#include "compiler/base/hash_map.hpp"
#include "compiler/base/limits.hpp"
#include "compiler/syntax/codes.hpp"

namespace gsg::compiler::read {
namespace {

void keep_last_of_each_key(std::vector<Entry>& entries) {
  HashMap<std::string, std::uint32_t> last_offsets;
  for (const Entry& entry : entries) {
    last_offsets[entry.key] = entry.key_span.offset;
  }
  std::erase_if(entries, [&](const Entry& entry) {
    return last_offsets[entry.key] != entry.key_span.offset;
  });
}

/// Leaves `from` empty, but with its room. A list so long that its room is not worth keeping is
/// taken as it is.
template <typename T>
std::vector<T> take_all(std::vector<T>& from) {
  constexpr std::size_t most_to_move = 1024;
  if (from.size() > most_to_move) {
    return std::exchange(from, {});
  }
  std::vector<T> taken(std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
  from.clear();
  return taken;
}

}  // namespace

Problem too_deep_at(std::size_t offset) {
  return {codes::nested_too_deep, offset, 1,
          fmt::format("lists and mappings are nested more than {} deep; give the inner part a "
                      "name of its own and refer to it",
                      limits::nesting)};
}

void TreeBuilder::open(Tree::Kind kind, std::size_t offset) {
  if (depth_ == limits::nesting) {
    throw too_deep_at(offset);
  }
  if (depth_++ == open_.size()) {
    open_.emplace_back();
  }
  top().tree.kind = kind;
  top().tree.span = input_->span(offset, offset);
  top().has_key = false;
}

Tree TreeBuilder::close(std::size_t end) {
  Tree& closed = top().tree;
  Tree tree{.kind = closed.kind,
            .span = closed.span,
            .items = take_all(closed.items),
            .entries = take_all(closed.entries)};
  --depth_;
  if (end > tree.span.offset) {
    tree.span = input_->span(tree.span.offset, end);
  }
  if (tree.entries.size() > 1 && input_->last_key_wins) {
    keep_last_of_each_key(tree.entries);
  } else if (tree.entries.size() > 1) {
    report_repeated_keys(tree);
  }
  return tree;
}

void TreeBuilder::add_key(std::string key, Span span) {
  top().tree.entries.push_back({std::move(key), span, {}});
  top().has_key = true;
}

void TreeBuilder::add_value(Tree value) {
  if (depth_ == 0) {
    root_ = std::move(value);
  } else if (top().tree.is_list()) {
    top().tree.items.push_back(std::move(value));
  } else {
    top().tree.entries.back().value = std::move(value);
    top().has_key = false;
  }
}

bool TreeBuilder::wants_key() const {
  return depth_ > 0 && top().tree.is_mapping() && !top().has_key;
}

Tree TreeBuilder::take_root() {
  return std::move(root_);
}

void TreeBuilder::report_repeated_keys(const Tree& mapping) {
  first_uses_.clear();
  first_uses_.reserve(mapping.entries.size());
  for (const Entry& entry : mapping.entries) {
    const auto [first, is_new] = first_uses_.emplace(entry.key, entry.key_span);
    if (!is_new) {
      input_->diagnostics.report(
          codes::repeated_key, entry.key_span,
          fmt::format("the key '{}' is already on line {}; rename or remove one of them", entry.key,
                      input_->sources.position(first).line));
    }
  }
}

}  // namespace gsg::compiler::read
