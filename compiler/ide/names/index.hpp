#pragma once

// Every place where each name is written, in a set of files. Two declarations are one name if the
// language makes them so, as it does with events of one world, or if one piece of text means both.

#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "compiler/ide/names/study.hpp"

namespace gsg::compiler::naming {

struct IndexedName {
  /// There is at least one.
  Offers declarations;
  /// In order, with the declarations.
  std::vector<Span> places;

  const Offer& first() const { return declarations.front(); }
};

/// An OnEvent that has no `Event`, and so hears the event that is named like itself.
struct ImpliedEvent {
  Span node;
  Span event;
};

struct Index {
  /// In the order of their first declarations.
  std::vector<IndexedName> names;
  std::vector<ImpliedEvent> implied_events;
  /// For each root, the files that it reads, with its own.
  std::map<std::uint32_t, std::set<std::uint32_t>> files_of_roots;

  /// The name that is written around an offset, and that place. Null if there is none.
  const IndexedName* find(std::uint32_t file, std::uint32_t offset, Span* place = nullptr) const;
};

Index make_index(Study& study, const std::vector<std::uint32_t>& roots);

}  // namespace gsg::compiler::naming
