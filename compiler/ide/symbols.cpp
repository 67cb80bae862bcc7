#include "gsg/symbols.hpp"

#include <algorithm>
#include <tuple>

#include "compiler/analysis/check/check.hpp"
#include "compiler/driver/open.hpp"

namespace gsg::compiler {
namespace {

Location location_of(Span span, const Sources& sources) {
  return {sources.files()[span.file].path, sources.position(span), span.offset};
}

bool start_together(Span one, Span other) {
  return one.file == other.file && one.offset == other.offset;
}

std::vector<Symbol> gather_symbols(std::vector<checking::NameUse> uses, const Sources& sources) {
  const auto order = [](const checking::NameUse& name) {
    return std::tuple(name.declaration.file, name.declaration.offset, name.use.file,
                      name.use.offset);
  };
  // A graph is checked once for each use of it, and so are the names in it.
  std::ranges::sort(uses, {}, order);
  const auto repeats = std::ranges::unique(uses, {}, order);
  uses.erase(repeats.begin(), repeats.end());

  std::vector<Symbol> symbols;
  for (std::size_t index = 0; index < uses.size(); ++index) {
    const auto& [kind, declaration, use] = uses[index];
    if (index == 0 || !start_together(declaration, uses[index - 1].declaration)) {
      const std::string& text = sources.files()[declaration.file].text;
      symbols.push_back({kind, text.substr(declaration.offset, declaration.length),
                         location_of(declaration, sources)});
    }
    if (!start_together(declaration, use)) {
      symbols.back().references.push_back(location_of(use, sources));
    }
  }
  return symbols;
}

}  // namespace

SymbolIndex index_file(const std::string& path, const FileReader& reader) {
  Sources sources(reader);
  Diagnostics diagnostics(sources);
  SymbolIndex index;
  if (const std::optional<Tree> tree = open_tree(path, sources, diagnostics)) {
    const CheckOptions options{.infers_capacities = false, .indexes_names = true};
    if (auto analysis = analyse(*tree, sources, options, diagnostics)) {
      index.symbols = gather_symbols(std::move(analysis->name_uses), sources);
    }
  }
  index.diagnostics = diagnostics.sorted();
  return index;
}

}  // namespace gsg::compiler
