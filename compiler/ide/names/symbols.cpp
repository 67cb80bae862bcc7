// The answers that come straight from an index.

#include "gsg/symbols.hpp"

#include <algorithm>
#include <map>

#include "compiler/ide/names/index.hpp"
#include "compiler/ide/names/mend.hpp"
#include "compiler/ide/names/users.hpp"
#include "gsg/compiler.hpp"
#include "gsg/project.hpp"

namespace gsg::compiler {
namespace naming {
namespace {

/// By where each name starts, where the entry or mapping that declares it ends.
using Extents = std::map<Spot, std::uint32_t>;

void add_extents(const Tree& tree, Extents& extents) {
  const auto add = [&](Span name, Span whole) {
    // The name itself starts after any quote.
    for (const std::uint32_t offset : {name.offset, name.offset + 1}) {
      extents.emplace(Spot(name.file, offset), whole.offset + whole.length);
    }
  };
  for (const Tree& item : tree.items) {
    add_extents(item, extents);
  }
  for (const Entry& entry : tree.entries) {
    add(entry.key_span, entry.value.span);
    if (entry.key == "id") {
      add(entry.value.span, tree.span);
    }
    add_extents(entry.value, extents);
  }
}

Location location_of(Span span, const Study& study) {
  return {study.file(span.file).path, study.sources().position(span), span.offset};
}

Symbol symbol_of(const IndexedName& name, const Offer& declared, const Study& study) {
  const Span span = declared.declaration;
  Symbol symbol{.kind = declared.kind,
                .name = std::string(study.text_at(span)),
                .declaration = location_of(span, study),
                .detail = declared.detail,
                .end = span.offset + span.length};
  for (const Span place : name.places) {
    if (spot_of(place) != spot_of(span)) {
      symbol.references.push_back(location_of(place, study));
    }
  }
  return symbol;
}

/// `only` is the file whose declarations are wanted, or `none` for all that are not built in.
std::vector<Symbol> list_symbols(Study& study, const Index& index, std::uint32_t only) {
  std::vector<Symbol> symbols;
  std::map<std::uint32_t, Extents> extents;
  for (const IndexedName& name : index.names) {
    for (const Offer& declared : name.declarations) {
      const std::uint32_t file = declared.declaration.file;
      if (only == none ? study.file(file).built_in : file != only) {
        continue;
      }
      if (!extents.contains(file)) {
        add_extents(study.tree_of(file), extents[file]);
      }
      Symbol& symbol = symbols.emplace_back(symbol_of(name, declared, study));
      symbol.end = std::max(symbol.end, extents[file][spot_of(declared.declaration)]);
    }
  }
  return symbols;
}

const Tree* scalar_around(const Tree& tree, std::uint32_t offset) {
  if (tree.is_scalar()) {
    return offset - tree.span.offset <= tree.span.length ? &tree : nullptr;
  }
  const Tree* found = nullptr;
  for (const Tree& item : tree.items) {
    found = found != nullptr ? found : scalar_around(item, offset);
  }
  for (const Entry& entry : tree.entries) {
    found = found != nullptr ? found : scalar_around(entry.value, offset);
  }
  return found;
}

}  // namespace
}  // namespace naming

bool is_scenario_path(std::string_view path) {
  return path.ends_with(".test.yaml") || path.ends_with(".test.yml") ||
         path.ends_with(".test.json");
}

FileRole role_of_file(const std::string& path, const FileReader& reader) {
  naming::Study study(naming::reading_mended(path, reader));
  const std::optional<std::uint32_t> file = study.open(path);
  return file ? study.role_of(*file) : FileRole::Other;
}

std::vector<std::string> users_of(const Project& project, const std::string& path) {
  naming::Study study(project.reader);
  std::vector<std::string> paths;
  if (const std::optional<std::uint32_t> file = study.open(path)) {
    for (const std::uint32_t user : naming::Users(study, project.files).of(*file)) {
      const Tree* created = study.tree_of(user).find("creates");
      const auto is_this_file = [&](const Entry& entry) { return study.open(entry.value) == file; };
      // A graph that is created is compiled by itself.
      if (study.role_of(user) != FileRole::Scenario &&
          (created == nullptr || std::ranges::none_of(created->entries, is_this_file))) {
        paths.push_back(study.file(user).path);
      }
    }
  }
  return paths;
}

SymbolIndex index_file(const std::string& path, const FileReader& reader) {
  naming::Study study(reader);
  const std::optional<std::uint32_t> file = study.open(path);
  if (!file) {
    return {.diagnostics = check_file(path, {.reader = reader}).diagnostics};
  }
  return {naming::list_symbols(study, naming::make_index(study, {*file}), none),
          study.read(*file).diagnostics};
}

std::vector<Symbol> symbols_in(const Project& project, const std::string& path) {
  naming::Study study(naming::reading_mended(path, project.reader));
  const std::optional<std::uint32_t> file = study.open(path);
  if (!file) {
    return {};
  }
  const auto roots = naming::Users(study, project.files).context_of(*file);
  std::vector<Symbol> symbols = naming::list_symbols(study, make_index(study, roots), *file);
  std::ranges::sort(symbols, {}, [](const Symbol& symbol) { return symbol.declaration.offset; });
  return symbols;
}

std::optional<Location> find_definition(const Project& project, const Cursor& cursor) {
  naming::Study study(naming::reading_mended(cursor.file, project.reader));
  const std::optional<std::uint32_t> file = study.open(cursor.file);
  const auto roots =
      file ? naming::Users(study, project.files).context_of(*file) : std::vector<std::uint32_t>();
  if (roots.empty()) {
    return std::nullopt;
  }
  const naming::Index index = make_index(study, roots);
  if (const naming::IndexedName* name = index.find(*file, cursor.offset)) {
    const Span span = name->first().declaration;
    return study.file(span.file).built_in ? std::nullopt
                                          : std::optional(naming::location_of(span, study));
  }
  const Tree* path = naming::scalar_around(study.tree_of(*file), cursor.offset);
  const std::optional<std::uint32_t> named = path != nullptr ? study.open(*path) : std::nullopt;
  return named ? std::optional(naming::location_of({*named}, study)) : std::nullopt;
}

std::optional<Symbol> find_symbol(const Project& project, const Cursor& cursor) {
  naming::Study study(naming::reading_mended(cursor.file, project.reader));
  const std::optional<std::uint32_t> file = study.open(cursor.file);
  if (!file) {
    return std::nullopt;
  }
  const std::string_view word = naming::word_at(study.file(*file).text, cursor.offset);
  const naming::Index index =
      make_index(study, naming::Users(study, project.files).connected_to(*file, word));
  const naming::IndexedName* name = index.find(*file, cursor.offset);
  if (name == nullptr) {
    return std::nullopt;
  }
  // A built-in system has no file that an editor could show.
  const auto is_built_in = [&](Span span) { return study.file(span.file).built_in; };
  naming::IndexedName shown = *name;
  std::erase_if(shown.places, is_built_in);
  Symbol symbol = naming::symbol_of(shown, name->first(), study);
  if (is_built_in(name->first().declaration)) {
    symbol.declaration = {};
  }
  return symbol;
}

}  // namespace gsg::compiler
