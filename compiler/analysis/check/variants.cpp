#include "compiler/analysis/check/variants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/base/limits.hpp"
#include "compiler/language/system/load.hpp"

namespace gsg::compiler::checking {
namespace {

/// Null unless the file may be a variant. A system has `extends` too, and may name a built-in one.
const Tree* extended_path(const Tree& file) {
  const Tree* path = file.find("system") == nullptr ? file.find("extends") : nullptr;
  const bool is_path = path != nullptr && path->is_scalar() &&
                       std::ranges::count(built_in_system_names(), path->text) == 0;
  return is_path ? path : nullptr;
}

}  // namespace

std::optional<Lineage> trace_lineage(const Tree& file, std::deque<Tree>& opened, Sources& sources,
                                     Diagnostics& diagnostics) {
  Lineage lineage{&file};
  while (const Tree* path = extended_path(*lineage.base)) {
    lineage.variants.insert(lineage.variants.begin(), lineage.base);
    const std::optional<std::uint32_t> next = sources.open(sources.resolve(path->span, path->text));
    const auto is_next = [&](const Tree* variant) { return variant->span.file == next; };
    std::string mistake;
    if (!next) {
      mistake = fmt::format("can't read '{}'; the path is relative to this file", path->text);
    } else if (std::ranges::any_of(lineage.variants, is_next)) {
      mistake = fmt::format("a file can't extend itself, and '{}' leads back here", path->text);
    } else if (lineage.variants.size() > limits::system_depth) {
      mistake = fmt::format("'extends' goes more than {} files deep", limits::system_depth);
    }
    if (!mistake.empty()) {
      diagnostics.report(codes::bad_variant, path->span, std::move(mistake));
      return std::nullopt;
    }
    std::optional<Tree> tree = read_tree(sources, *next, diagnostics);
    if (!tree) {
      return std::nullopt;
    }
    lineage.base = &opened.emplace_back(std::move(*tree));
  }
  return lineage;
}

}  // namespace gsg::compiler::checking
