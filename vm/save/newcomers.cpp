#include "vm/save/newcomers.hpp"

#include <algorithm>

#include "vm/save/conversion.hpp"
#include "vm/save/refusals.hpp"

namespace gsg::vm::save {
namespace {

using schema::digest;
using schema::mix;

/// How the first release's key of a node's field ends, which is what its part would be.
std::string_view part_of(const Identity& identity) {
  const std::string_view key = identity.key;
  const std::size_t start = key.find_last_of(".#") + 1;
  return {key.data() + start, key.size() - start};
}

}  // namespace

Newcomers::Newcomers(Migration& migration, std::size_t most_holdings)
    : migration_(migration), by_likeness_(migration.workspace, most_holdings) {}

/// Equal for two things of which one could have become the other. `values` is a field's family.
std::uint64_t Newcomers::likeness(const Identity& identity, const Outline& outline, Table table,
                                  std::uint64_t values) const {
  const auto sort = static_cast<std::uint64_t>(table);
  if (table != Table::Fields) {
    return mix(sort, values);
  }
  if (identity.role == fb::Role::Once) {
    return sort;
  }
  const bool has_owner = migration_.has_outlines() && identity.owner != none;
  if (identity.role != fb::Role::Variable) {
    const std::string_view part = migration_.has_outlines() ? identity.part : part_of(identity);
    // The pins of an All are the parts `heard.NAME`, and any could have become any other.
    return mix(digest({part.data(), std::min(part.find('.'), part.size())}),
               has_owner ? outline[identity.owner].written.type() : 0);
  }
  // A variable of a graph that is gone can only have become its namesake in a graph that is new.
  const bool is_in_same_graph = !has_owner || outline[outline.scope(identity.owner)].is_paired();
  return mix(values, is_in_same_graph ? 0 : outline[identity.owner].name());
}

void Newcomers::add(std::uint32_t holding) {
  const Holdings& holdings = migration_.holdings;
  const Table table = holdings.table_of(holding);
  std::uint64_t values = 0;
  if (holding < holdings.first(Table::Marks)) {
    values = family_of(header_of(holdings.type(holding)));
  }
  by_likeness_.add(likeness(holdings.identity(holding), migration_.edited, table, values), newer,
                   holding);
}

void Newcomers::settle(Saved& record) const {
  const auto find = [&](std::uint64_t values) {
    return by_likeness_[likeness(record.identity, migration_.saved, record.table, values)]
        .first[newer];
  };
  std::uint32_t newcomer = none;
  if (record.value.empty()) {
    newcomer = find(0);
  } else {
    const auto saved = load<ValueHeader>(record.value.data());
    newcomer = find(family_of(saved));
    // A bool converts to a number, though no number converts to a bool.
    if (newcomer == none && saved.element_kind == GSG_BOOL) {
      newcomer = find(family_of({saved.kind, GSG_INT}));
    }
  }
  const bool is_owner_kept = migration_.successor(record.identity.owner) != none;
  if (newcomer == none || is_removed(migration_, record)) {
    record.why_dropped = is_owner_kept ? "no longer keeps all that it did" : is_gone;
  } else if (is_owner_kept) {
    refuse_unless_removed(migration_, record,
                          "has lost a part that was in use, and gained another");
  } else {
    refuse_lost(migration_, record, migration_.holdings.identity(newcomer).name);
  }
}

}  // namespace gsg::vm::save
