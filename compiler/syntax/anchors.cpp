#include "compiler/syntax/anchors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <span>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "compiler/base/limits.hpp"
#include "compiler/syntax/codes.hpp"
#include "compiler/syntax/tree_builder.hpp"

namespace gsg::compiler::read {

void Anchors::define(std::size_t anchor, const Tree& value) {
  Extent extent;
  measure(value, 0, extent);
  charge(extent, value.span);
  anchored_[anchor] = {value, extent};
}

Tree Anchors::expand(std::size_t anchor, Span alias, std::size_t depth) {
  const auto found = anchored_.find(anchor);
  if (found == anchored_.end()) {
    throw Problem{codes::bad_alias, alias.offset, alias.length,
                  "this alias is inside the value that it stands for, so it would never end"};
  }
  if (depth + found->second.extent.depth > limits::nesting) {
    throw too_deep_at(alias.offset);
  }
  charge(found->second.extent, alias);
  return found->second.value;
}

void Anchors::measure(const Tree& tree, std::size_t depth, Extent& extent) {
  ++extent.values;
  extent.bytes += tree.text.size();
  if (tree.is_list() || tree.is_mapping()) {
    extent.depth = std::max(extent.depth, depth + 1);
  }
  for (const Tree& item : tree.items) {
    measure(item, depth + 1, extent);
  }
  for (const Entry& entry : tree.entries) {
    extent.bytes += entry.key.size();
    measure(entry.value, depth + 1, extent);
  }
}

void Anchors::charge(const Extent& extent, Span where) {
  copied_.values += extent.values;
  copied_.bytes += extent.bytes;
  if (copied_.values > limits::alias_values || copied_.bytes > limits::alias_bytes) {
    throw Problem{codes::aliases_too_large, where.offset, where.length,
                  fmt::format("anchors and aliases expand to more than {} values or {} MiB of "
                              "text; share a named node or a used graph instead",
                              limits::alias_values, limits::alias_bytes >> 20)};
  }
}

void apply_merge_key(Tree& mapping, const Input& input) {
  std::vector<Entry>& entries = mapping.entries;
  const auto merge = std::ranges::find_if(entries, [](const Entry& entry) {
    const bool unquoted = entry.key_span.length == entry.key.size();
    return unquoted && entry.key == "<<";
  });
  if (merge == entries.end()) {
    return;
  }
  std::unordered_set<std::string> taken;
  for (const Entry& entry : entries) {
    taken.insert(entry.key);
  }
  std::vector<Entry> merged;
  Tree& value = merge->value;
  for (Tree& source : value.is_list() ? std::span(value.items) : std::span(&value, 1)) {
    if (!source.is_mapping()) {
      input.diagnostics.report(codes::bad_alias, merge->key_span,
                               "'<<' merges a mapping or a list of mappings, as in '<<: *base'");
    }
    for (Entry& entry : source.entries) {
      if (taken.insert(entry.key).second) {
        merged.push_back(std::move(entry));
      }
    }
  }
  entries.insert(entries.erase(merge), std::make_move_iterator(merged.begin()),
                 std::make_move_iterator(merged.end()));
}

}  // namespace gsg::compiler::read
