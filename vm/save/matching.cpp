// Gives records their targets. With outlines, a record goes to the same part of whatever its owner
// has become. Without them there are only keys, which for a node without an id come from its
// content, with `~2`, `~3` and so on for its twins.

#include <cstring>

#include "vm/save/migration.hpp"

namespace gsg::vm::save {
namespace {

using schema::digest;
using schema::mix;

/// The ways in which a record is looked up, which share one table.
enum class Way : std::uint8_t { Owner, Key, KeyOfLine, Name, Twins, Sibling };

/// Records only match holdings of the same table, and marks only those of the same kind of cursor.
std::uint64_t lookup(Way way, Table table, std::uint8_t tag, std::uint64_t what) {
  const std::uint64_t mark_tag = table == Table::Marks ? tag : 0;
  return mix(what, mark_tag << 16 | static_cast<std::uint64_t>(table) << 8 |
                       static_cast<std::uint64_t>(way));
}

/// The same for the keys of all of a node's twins.
std::uint64_t twins_digest(const char* key) {
  std::uint64_t result = digest("");
  for (; *key != 0; ++key) {
    if (*key == '~') {
      key += std::strspn(key + 1, "0123456789");
    } else {
      result = digest({key, 1}, result);
    }
  }
  return result;
}

/// Some parts of a node or state have names of their own, but no `was`: the pins of an All, and
/// history pseudo-states. This is the same for all such parts of one owner, and 0 for other things.
/// `owner` is an element of the program, or none if only keys are known.
std::uint64_t siblings_digest(Table table, std::uint8_t tag, const Identity& identity,
                              std::uint32_t owner) {
  const std::string_view key = identity.key;
  std::size_t end = std::string_view::npos;
  if (table == Table::Marks && tag == tag_history) {
    end = std::min(key.find('#'), key.size());
  } else if (table == Table::Fields) {
    end = key.rfind("heard.");
  }
  if (end == std::string_view::npos ||
      (table == Table::Fields && identity.role != fb::Role::Memory)) {
    return 0;
  }
  return owner != none ? mix(owner, 1) : digest({key.data(), end});
}

bool is_matched_here(const Saved& record) {
  return record.table == Table::Fields || record.table == Table::Marks ||
         record.table == Table::Events || record.table == Table::States;
}

class Matcher {
 public:
  explicit Matcher(Migration& migration)
      : migration_(migration),
        holdings_(migration.holdings),
        index_(migration.workspace,
               5 * migration.records.size() + 2 * std::size_t{holdings_.count()}),
        renamed_(migration.workspace.take<std::uint32_t>(holdings_.count())) {}

  void run() {
    index_records();
    for_each_holding([&](const Holding& holding) {
      index_.add(holding.lookup(Way::Twins, twins_digest(holding.identity.key)), newer, 0);
    });
    if (migration_.has_outlines()) {
      for_each_holding([&](const Holding& holding) { take(holding, by_owner(holding)); });
    } else {
      match_by_keys();
    }
    // This finds what has moved to another graph or node, where pairing does not look.
    for_each_holding([&](const Holding& holding) { take(holding, by_earlier_name(holding)); });
    match_renamed_parts();
    share_event_targets();
  }

 private:
  struct Holding {
    std::uint32_t number;
    Table table;
    std::uint8_t tag;
    Identity identity;

    std::uint64_t lookup(Way way, std::uint64_t what) const {
      return save::lookup(way, table, tag, what);
    }
  };

  Holding holding(Table table, std::uint32_t number) const {
    const fb::Cursor* cursor = table == Table::Marks ? holdings_.cursor_of(number) : nullptr;
    // A mark of no cursor gets a tag that no record has.
    const auto tag = cursor != nullptr ? static_cast<std::uint8_t>(cursor->kind()) : tag_layer;
    return {number, table, tag, holdings_.identity(number)};
  }

  template <typename Visit>
  void for_each_holding(Visit visit) const {
    for (const Table table : {Table::Fields, Table::Marks, Table::Events, Table::States}) {
      for (std::uint32_t number = holdings_.first(table); number < holdings_.end(table); ++number) {
        visit(holding(table, number));
      }
    }
  }

  void index_records() {
    for (const Saved& record : migration_.records) {
      if (!is_matched_here(record)) {
        continue;
      }
      const Identity& identity = record.identity;
      const auto add = [&](Way way, std::uint64_t what) {
        index_.add(lookup(way, record.table, record.tag, what), older, migration_.index_of(record));
      };
      add(Way::Name, mix(digest(identity.name), digest(identity.part)));
      if (identity.owner == none) {
        add(Way::Key, digest(identity.key));
        add(Way::KeyOfLine, static_cast<std::uint32_t>(digest(identity.key)));
        add(Way::Twins, twins_digest(identity.key));
      } else if (const std::uint32_t owner = migration_.successor(identity.owner); owner != none) {
        add(Way::Owner, mix(digest(identity.part), owner));
      }
    }
  }

  /// The record, if there is one and no other holding has taken it.
  std::uint32_t find_free(const Holding& holding, Way way, std::uint64_t what) const {
    const std::uint32_t record = index_[holding.lookup(way, what)].first[older];
    return record != none && migration_.records[record].target == none ? record : none;
  }

  bool take(const Holding& holding, std::uint32_t record) {
    if (record == none || migration_.record_of[holding.number] != none) {
      return false;
    }
    migration_.assign(migration_.records[record], holding.number);
    return true;
  }

  std::uint32_t by_owner(const Holding& holding) const {
    const Identity& identity = holding.identity;
    return identity.owner == none
               ? find_free(holding, Way::Key, digest(identity.key))
               : find_free(holding, Way::Owner, mix(digest(identity.part), identity.owner));
  }

  /// If the number of twins has changed, their keys may have shifted. A real save only tells that
  /// number for lasting fields, since it holds just the marks that were selected.
  std::uint32_t by_key(const Holding& holding) const {
    if (const fb::Line* line = holdings_.line(holding.number)) {
      return find_free(holding, Way::KeyOfLine, line->key());
    }
    const Tally::Entry& twins =
        index_[holding.lookup(Way::Twins, twins_digest(holding.identity.key))];
    const bool is_counted =
        holding.table == Table::Fields || (holding.table == Table::Marks && migration_.is_check());
    const bool may_have_shifted = is_counted && holding.identity.role != fb::Role::Cache &&
                                  twins.count[older] != twins.count[newer];
    return may_have_shifted ? none : find_free(holding, Way::Key, digest(holding.identity.key));
  }

  std::uint32_t by_written_name(const Holding& holding, const StampedName& was) const {
    const std::string_view part = holding.identity.part;
    const std::uint64_t name = digest(was.text);
    // A record without an owner has no part either, and its key ends with what the part would be.
    const std::string_view key = holding.identity.key;
    const std::string_view ending = part == "once" && key.ends_with(".fired") ? "fired" : part;
    for (const std::uint32_t found :
         {find_free(holding, Way::Name, mix(name, digest(part))),
          find_free(holding, Way::Key, digest(ending, name)),
          find_free(holding, Way::Key, digest(ending, digest(".", name))),
          was.text.ends_with(ending) ? find_free(holding, Way::Key, name) : none}) {
      if (found != none && was.fits(migration_.saved, migration_.records[found].identity.owner)) {
        return found;
      }
    }
    return none;
  }

  std::uint32_t by_earlier_name(const Holding& holding) const {
    const char* earlier_key = holdings_.earlier_key(holding.number);
    std::uint32_t found = none;
    for (const fb::EarlierName& was : earlier_names_of(holdings_.file, holding.identity.owner)) {
      const StampedName name(holdings_.program.text(was.name()));
      found = found != none ? found : by_written_name(holding, name);
    }
    const bool tries_key = found == none && *earlier_key != 0;
    return tries_key ? find_free(holding, Way::Key, digest(earlier_key)) : found;
  }

  /// Such a save doesn't say whether it is older than a rename, so a holding's own key comes first.
  /// But in a chain of renames, one whose key has gone to the next falls back on its earlier name.
  void match_by_keys() {
    std::size_t count = 0;
    for_each_holding([&](const Holding& holding) {
      if (by_earlier_name(holding) != none) {
        renamed_[count++] = holding.number;
      }
    });
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (const std::uint32_t number : renamed_.first(count)) {
        const Holding renamed = holding(holdings_.table_of(number), number);
        has_changed |= by_key(renamed) == none && take(renamed, by_earlier_name(renamed));
      }
    }
    for_each_holding([&](const Holding& holding) { take(holding, by_key(holding)); });
  }

  /// Every history of a state remembers the same child, so any of them will do. A pin is only taken
  /// for another if it is the one that has gone, and that is the one that has come.
  void match_renamed_parts() {
    for (const Saved& record : migration_.records) {
      const std::uint32_t owner = migration_.successor(record.identity.owner);
      const std::uint64_t siblings =
          siblings_digest(record.table, record.tag, record.identity, owner);
      if (record.target == none && siblings != 0 && (owner != none || !migration_.has_outlines())) {
        index_.add(lookup(Way::Sibling, record.table, record.tag, siblings), older,
                   migration_.index_of(record));
      }
    }
    const auto for_each_free_part = [&](auto visit) {
      for_each_holding([&](const Holding& part) {
        const std::uint32_t owner = migration_.has_outlines() ? part.identity.owner : none;
        const std::uint64_t siblings = siblings_digest(part.table, part.tag, part.identity, owner);
        if (siblings != 0 && migration_.record_of[part.number] == none) {
          visit(part, siblings);
        }
      });
    };
    for_each_free_part([&](const Holding& part, std::uint64_t siblings) {
      index_.add(part.lookup(Way::Sibling, siblings), newer, part.number);
    });
    for_each_free_part([&](const Holding& part, std::uint64_t siblings) {
      if (part.table == Table::Marks ||
          index_[part.lookup(Way::Sibling, siblings)].is_one_to_one()) {
        take(part, find_free(part, Way::Sibling, siblings));
      }
    });
  }

  /// An event may be waiting several times over, and only the first of its records has been found.
  void share_event_targets() {
    for (Saved& record : migration_.records) {
      if (record.table == Table::Events) {
        const std::uint64_t name = mix(digest(record.identity.name), digest(record.identity.part));
        const std::uint32_t first = index_[lookup(Way::Name, record.table, 0, name)].first[older];
        record.target = migration_.records[first].target;
      }
    }
  }

  Migration& migration_;
  const Holdings& holdings_;
  Tally index_;
  Indices renamed_;
};

}  // namespace

void match_records(Migration& migration) {
  Matcher matcher(migration);
  if (!migration.workspace.has_failed()) {
    matcher.run();
  }
}

void match_fields(Migration& migration, const Saved& owner, Tally& index) {
  const Holdings& holdings = migration.holdings;
  const std::uint32_t new_owner = holdings.identity(owner.target).owner;
  const auto digest_of = [&](const Identity& identity, std::uint32_t element) {
    return migration.has_outlines() ? mix(digest(identity.part), element) : digest(identity.key);
  };
  index.clear(owner.field_count);
  for (const Saved& field : migration.fields_of(owner)) {
    const std::uint32_t element = field.identity.owner;
    const bool is_own = element == owner.identity.owner;
    index.add(digest_of(field.identity, is_own ? new_owner : migration.successor(element)), older,
              migration.index_of(field));
  }
  const auto take = [&](std::uint32_t number, std::uint64_t wanted) {
    const std::uint32_t found = index[wanted].first[older];
    if (found != none && migration.records[found].target == none &&
        migration.record_of[number] == none) {
      migration.assign(migration.records[found], number);
    }
  };
  const fb::Range fields = holdings.fields_of(owner.target);
  const std::uint32_t end = fields.first() + fields.count();
  for (std::uint32_t number = fields.first(); number < end; ++number) {
    const Identity identity = holdings.identity(number);
    migration.record_of[number] = none;
    take(number, digest_of(identity, identity.owner));
  }
  for (std::uint32_t number = fields.first(); number < end && !migration.has_outlines(); ++number) {
    take(number, digest(holdings.earlier_key(number)));
    // A refusal names the key of a loop's field, and the author writes that on the loop.
    for (const fb::EarlierName& was :
         earlier_names_of(holdings.file, holdings.identity(number).owner)) {
      take(number, digest(holdings.program.text(was.name())));
    }
  }
}

}  // namespace gsg::vm::save
