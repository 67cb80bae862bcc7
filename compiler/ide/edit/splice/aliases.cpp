#include "compiler/ide/edit/splice/aliases.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "compiler/ide/edit/splice/margins.hpp"

namespace gsg::compiler::ide::edit {
namespace {

/// The latest value of each anchor so far, in the order of the file.
using AnchoredValues = std::map<std::string, std::shared_ptr<const Piece>>;

std::string anchor_named_by(const Piece& alias) {
  return alias.spelling.text.substr(1);
}

void note_anchor(const Piece& piece, AnchoredValues& anchors) {
  if (!piece.lead.anchor.empty()) {
    Piece value = unwritten(piece);
    // This tells apart two anchors of the same name.
    value.lead.offset = piece.lead.offset;
    anchors[piece.lead.anchor] = std::make_shared<const Piece>(std::move(value));
  }
}

void stand_for(Piece& alias, const std::shared_ptr<const Piece>& value) {
  alias.kind = value->kind;
  alias.quoted = value->quoted;
  alias.text = value->text;
  alias.members = value->members;
  alias.spelling.aliased = value;
}

std::size_t index_of_merge_key(const Piece& mapping) {
  const auto found = std::ranges::find_if(mapping.members, &Piece::is_merge_key);
  return mapping.is_mapping() && found != mapping.members.end() ? found - mapping.members.begin()
                                                                : nowhere;
}

/// As a mapping, all the entries that a `<<` offers.
Piece offered_entries(const Piece& merge) {
  Piece offered = new_mapping();
  const Piece sources = unwritten(merge);
  for (const Piece& source : sources.is_list() ? sources.members : std::vector{sources}) {
    for (const Piece& entry : source.members) {
      if (offered.find(entry.key) == nullptr) {
        offered.members.push_back(entry);
      }
    }
  }
  return offered;
}

void merge_again(Piece& mapping) {
  std::erase_if(mapping.members, [](const Piece& entry) { return entry.is_merged; });
  std::size_t index = index_of_merge_key(mapping);
  for (Piece& entry : offered_entries(mapping.members[index]).members) {
    if (mapping.find(entry.key) == nullptr) {
      entry.is_merged = true;
      mapping.members.insert(mapping.members.begin() + static_cast<std::ptrdiff_t>(++index),
                             std::move(entry));
    }
  }
}

void expand_in(Piece& piece, AnchoredValues& anchors) {
  if (piece.spelling.style == Style::Alias) {
    const auto found = anchors.find(anchor_named_by(piece));
    stand_for(piece, found != anchors.end() ? found->second : std::make_shared<const Piece>());
    return;
  }
  for (Piece& member : piece.members) {
    expand_in(member, anchors);
  }
  if (index_of_merge_key(piece) != nowhere) {
    merge_again(piece);
  }
  note_anchor(piece, anchors);
}

bool is_alias_of_nothing(const Piece& piece, const AnchoredValues& anchors) {
  if (piece.spelling.style == Style::Alias) {
    const auto anchor = anchors.find(anchor_named_by(piece));
    return anchor == anchors.end() ||
           anchor->second->lead.offset != piece.spelling.aliased->lead.offset;
  }
  return piece.is_list() && std::ranges::any_of(piece.members, [&](const Piece& item) {
           return is_alias_of_nothing(item, anchors);
         });
}

/// Overriding a merged key moves it after the others. That is harmless among the inputs of a node,
/// but not among states, of which the first is the initial one.
bool order_may_matter(const Piece& mapping) {
  return std::ranges::none_of(mapping.members, &Piece::is_scalar);
}

void write_out_merge(Piece& mapping) {
  const std::size_t index = index_of_merge_key(mapping);
  const Piece merge = take(mapping, index);
  add_margins(index < mapping.members.size() ? mapping.members[index].margins : mapping.margins,
              merge.margins);
  for (Piece& entry : mapping.members) {
    entry.is_merged = false;
  }
}

/// Turns `*base`, where some of its keys were given other values, into `{<<: *base, key: value}`.
void merge_instead(Piece& alias) {
  Piece merge{.key = "<<", .lead = {.key = "<<"}, .spelling = std::exchange(alias.spelling, {})};
  stand_for(merge, merge.spelling.aliased);
  for (Piece& entry : alias.members) {
    entry.is_merged = merge.find(entry.key) != nullptr;
  }
  alias.members.insert(alias.members.begin(), std::move(merge));
}

class Settler {
 public:
  void settle(Piece& piece) {
    if (piece.spelling.style == Style::Alias) {
      settle_alias(piece);
    }
    if (index_of_merge_key(piece) != nowhere) {
      settle_merge(piece);
    } else if (piece.spelling.style != Style::Alias) {
      settle_members(piece);
    }
    note_anchor(piece, anchors_);
  }

  /// The reader takes an anchor on unquoted text for a mistake, unless an alias uses it.
  void drop_idle_anchors(Piece& piece) const {
    if (piece.is_scalar() && !piece.quoted && !looks_typed(piece.text) &&
        !piece.lead.anchor.empty() && !used_.contains(piece.lead.anchor)) {
      piece.lead.anchor.clear();
      piece.lead.gap_style = Style::New;
    }
    for (Piece& member : piece.members) {
      drop_idle_anchors(member);
    }
  }

 private:
  void settle_members(Piece& piece) {
    for (Piece& member : piece.members) {
      if (!member.is_merged && !member.is_merge_key()) {
        settle(member);
      }
    }
  }

  void settle_alias(Piece& alias) {
    const auto anchor = anchors_.find(anchor_named_by(alias));
    const bool is_there = !is_alias_of_nothing(alias, anchors_);
    if (is_there && (have_same_value(alias, *alias.spelling.aliased) ||
                     have_same_value(alias, *anchor->second))) {
      stand_for(alias, anchor->second);
      used_.insert(anchor->first);
    } else if (is_there && alias.is_mapping()) {
      merge_instead(alias);
    } else {
      alias.spelling = {};
    }
  }

  void settle_merge(Piece& mapping) {
    Piece& merge = mapping.members[index_of_merge_key(mapping)];
    const Piece offered_before = offered_entries(merge);
    bool can_stay = !is_alias_of_nothing(merge, anchors_);
    settle(merge);
    can_stay = can_stay && (merge.is_list() ? std::ranges::all_of(merge.members, &Piece::is_mapping)
                                            : merge.is_mapping());
    const Piece offered_now = offered_entries(merge);
    for (const Piece& before : offered_before.members) {
      Piece* entry = mapping.find(before.key);
      const Piece* now = offered_now.find(before.key);
      can_stay = can_stay && entry != nullptr;
      if (entry != nullptr && entry->is_merged && !have_same_value(*entry, before) &&
          (now == nullptr || !have_same_value(*entry, *now))) {
        entry->is_merged = false;
        can_stay = can_stay && !order_may_matter(mapping);
      }
    }
    if (can_stay) {
      merge_again(mapping);
    } else {
      write_out_merge(mapping);
    }
    settle_members(mapping);
  }

  AnchoredValues anchors_;
  std::set<std::string> used_;
};

}  // namespace

void expand_aliases(Piece& root) {
  AnchoredValues anchors;
  expand_in(root, anchors);
}

void settle_aliases(Piece& root) {
  Settler settler;
  settler.settle(root);
  settler.drop_idle_anchors(root);
}

}  // namespace gsg::compiler::ide::edit
