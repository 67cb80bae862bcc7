#include "compiler/syntax/tree_builder.hpp"

#include <fmt/format.h>

#include <string_view>
#include <unordered_map>
#include <utility>

#include "compiler/base/limits.hpp"
#include "compiler/syntax/codes.hpp"

namespace gsg::compiler::read {
namespace {

void keep_last_of_each_key(std::vector<Entry>& entries) {
  std::unordered_map<std::string, std::uint32_t> last_offsets(entries.size());
  for (const Entry& entry : entries) {
    last_offsets[entry.key] = entry.key_span.offset;
  }
  std::erase_if(entries, [&](const Entry& entry) {
    return last_offsets[entry.key] != entry.key_span.offset;
  });
}

}  // namespace

Problem too_deep_at(std::size_t offset) {
  return {codes::nested_too_deep, offset, 1,
          fmt::format("lists and mappings are nested more than {} deep; give the inner part a "
                      "name of its own and refer to it",
                      limits::nesting)};
}

void TreeBuilder::open(Tree::Kind kind, std::size_t offset) {
  if (open_.size() == limits::nesting) {
    throw too_deep_at(offset);
  }
  open_.push_back({Tree{.kind = kind, .span = input_->span(offset, offset)}});
}

Tree TreeBuilder::close(std::size_t end) {
  Tree tree = std::move(open_.back().tree);
  open_.pop_back();
  if (end > tree.span.offset) {
    tree.span = input_->span(tree.span.offset, end);
  }
  tree.items.shrink_to_fit();
  tree.entries.shrink_to_fit();
  if (tree.entries.size() > 1 && input_->last_key_wins) {
    keep_last_of_each_key(tree.entries);
  } else if (tree.entries.size() > 1) {
    report_repeated_keys(tree);
  }
  return tree;
}

void TreeBuilder::add_key(std::string key, Span span) {
  open_.back().tree.entries.push_back({std::move(key), span, {}});
  open_.back().has_key = true;
}

void TreeBuilder::add_value(Tree value) {
  if (open_.empty()) {
    root_ = std::move(value);
  } else if (open_.back().tree.is_list()) {
    open_.back().tree.items.push_back(std::move(value));
  } else {
    open_.back().tree.entries.back().value = std::move(value);
    open_.back().has_key = false;
  }
}

bool TreeBuilder::wants_key() const {
  return !open_.empty() && open_.back().tree.is_mapping() && !open_.back().has_key;
}

Tree TreeBuilder::take_root() {
  return std::move(root_);
}

void TreeBuilder::report_repeated_keys(const Tree& mapping) const {
  std::unordered_map<std::string_view, Span> first_use(mapping.entries.size());
  for (const Entry& entry : mapping.entries) {
    const auto [first, is_new] = first_use.emplace(entry.key, entry.key_span);
    if (!is_new) {
      input_->diagnostics.report(
          codes::repeated_key, entry.key_span,
          fmt::format("the key '{}' is already on line {}; rename or remove one of them", entry.key,
                      input_->sources.position(first->second).line));
    }
  }
}

}  // namespace gsg::compiler::read
