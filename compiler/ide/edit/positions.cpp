#include "compiler/ide/edit/positions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "compiler/ide/edit/layout.hpp"
#include "compiler/ide/edit/operations.hpp"
#include "compiler/ide/edit/splice/margins.hpp"

namespace gsg::compiler::ide::edit {
namespace {

Piece whole_number(double number) {
  return plain(fmt::format("{}", std::llround(number)));
}

Piece* find_section(Piece& root, const LayoutKeys& keys) {
  Piece* section = keys.empty() ? nullptr : root.find("editor");
  for (std::size_t at = 0; section != nullptr && at + 1 < keys.size(); ++at) {
    section = section->find(keys[at]);
  }
  return section;
}

Piece& open_entry(Piece& mapping, const std::string& key, Wish wish) {
  Piece* entry = mapping.find(key);
  if (entry == nullptr) {
    // In the order of their names, the cards that two people add seldom meet on one line.
    const auto later =
        std::ranges::find_if(mapping.members, [&](const Piece& other) { return other.key > key; });
    return set_entry(mapping, key, new_mapping(wish), later - mapping.members.begin());
  }
  if (entry->is_null()) {
    assign(*entry, new_mapping(wish));
  }
  if (!entry->is_mapping()) {
    throw Refusal{
        fmt::format("Positions can't be kept, since another tool has a value under '{}'.", key)};
  }
  return *entry;
}

Piece& open_section(Piece& root, const LayoutKeys& keys) {
  if (!root.is_mapping()) {
    throw Refusal{"Positions can only be kept in a graph."};
  }
  if (root.find("editor") == nullptr) {
    Piece& block = set_entry(root, "editor", new_mapping(Wish::Lines));
    // The block goes after any last comments, so that it moves no line.
    const bool has_lines = root.spelling.style == Style::BlockMapping;
    block.margins.apart =
        has_comment(root.margins.below) ? std::exchange(root.margins.below, "") : "";
    block.margins.apart += has_lines ? new_line : "";
  }
  Piece* section = &open_entry(root, "editor", Wish::Lines);
  for (std::size_t at = 0; at + 1 < keys.size(); ++at) {
    section = &open_entry(*section, keys[at], Wish::LinesAlways);
  }
  return *section;
}

void drop_empty_sections(Piece& root, LayoutKeys keys) {
  for (; !keys.empty(); keys.pop_back()) {
    Piece* section = find_section(root, keys);
    const Piece* entry = section != nullptr ? section->find(keys.back()) : nullptr;
    if (entry != nullptr && entry->is_mapping() && entry->members.empty()) {
      remove_entry(*section, keys.back());
    }
  }
  if (const Piece* block = root.find("editor");
      block != nullptr && block->is_mapping() && block->members.empty()) {
    remove_entry(root, "editor");
  }
}

bool is_within(const Piece& placement, const std::string& name) {
  return placement.key == name || placement.key.starts_with(name + "/");
}

/// A card's keys follow from its path, so placing cards needs no knowledge of the system.
LayoutKeys layout_keys_at(Editing& editing, const Path& thing) {
  const bool is_named =
      std::ranges::none_of(thing, [](const PathStep& step) { return step.index() == 1; });
  return is_named ? layout_keys(thing) : layout_keys_of(editing.find(thing));
}

}  // namespace

LayoutKeys layout_keys_of(const Spot& thing) {
  // A graph's own entry holds those of all its cards.
  if (thing.role == Role::Graph && thing.parent != nullptr) {
    return {"graphs", std::string(thing.key())};
  }
  const bool has_id = thing.role == Role::Node && thing.piece != nullptr;
  return layout_keys(thing.path(), has_id ? thing.piece->text_of("id") : "");
}

Piece* find_placement(Piece& root, const LayoutKeys& keys) {
  Piece* section = find_section(root, keys);
  return section != nullptr ? section->find(keys.back()) : nullptr;
}

std::optional<Point> position_in(const Piece* placement) {
  const auto number = [&](std::string_view key) {
    const auto read =
        to_number({.kind = Tree::Kind::Scalar, .text = std::string(placement->text_of(key))});
    return read && std::isfinite(*read) ? read : std::nullopt;
  };
  const std::optional<double> x = placement != nullptr ? number("x") : std::nullopt;
  const std::optional<double> y = placement != nullptr ? number("y") : std::nullopt;
  return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

Piece& open_placement(Piece& root, const LayoutKeys& keys) {
  return open_entry(open_section(root, keys), keys.back(), Wish::OneLine);
}

void set_position(Piece& placement, Point at) {
  set_entry(placement, "x", whole_number(at.x), 0);
  set_entry(placement, "y", whole_number(at.y), 1);
}

void place_at(Piece& root, const LayoutKeys& keys, const std::optional<Point>& at) {
  if (at && !keys.empty()) {
    set_position(open_placement(root, keys), *at);
  }
}

std::vector<Piece> placements_within(Piece& root, const LayoutKeys& keys) {
  std::vector<Piece> placements;
  if (const Piece* section = find_section(root, keys)) {
    for (const Piece& placement : section->members) {
      if (is_within(placement, keys.back())) {
        set_key(placements.emplace_back(placement), placement.key.substr(keys.back().size()));
      }
    }
  }
  return placements;
}

std::vector<Piece> take_placements(Piece& root, const LayoutKeys& keys) {
  std::vector<Piece> placements = placements_within(root, keys);
  for (const Piece& placement : placements) {
    remove_entry(*find_section(root, keys), keys.back() + placement.key);
  }
  if (!placements.empty()) {
    drop_empty_sections(root, keys);
  }
  return placements;
}

void put_placements(Piece& root, const LayoutKeys& keys, std::vector<Piece> placements) {
  for (Piece& placement : placements) {
    if (!keys.empty()) {
      LayoutKeys own = keys;
      own.back() += placement.key;
      replace(open_placement(root, own), std::move(placement));
    }
  }
}

void move_placements(Piece& root, const LayoutKeys& from, const LayoutKeys& to) {
  if (from != to) {
    put_placements(root, to, take_placements(root, from));
  }
}

void place_cards(Editing& editing, const Request& request) {
  for (const Request& card : request.parts("cards")) {
    const LayoutKeys keys = layout_keys_at(editing, card.path("thing"));
    if (keys.empty()) {
      throw Refusal{"Only a card with a name can be placed."};
    }
    // A card may have been deleted while the page was laying it out.
    if (keys[keys.size() - 2] != "cards" &&
        find_piece(editing.root(), card.path("thing")) == nullptr) {
      continue;
    }
    Piece& placement = open_placement(editing.root(), keys);
    set_position(placement, {card.part("at").number("x"), card.part("at").number("y")});
    if (card.has("size")) {
      set_entry(placement, "width", whole_number(card.part("size").number("width")), 2);
      set_entry(placement, "height", whole_number(card.part("size").number("height")), 3);
    }
  }
}

void fold_things(Editing& editing, const Request& request) {
  for (const Path& thing : request.paths("things")) {
    const LayoutKeys keys = layout_keys_at(editing, thing);
    if (request.flag("folded") && !keys.empty()) {
      set_entry(open_placement(editing.root(), keys), "folded", plain("true"));
    } else if (Piece* placement = find_placement(editing.root(), keys)) {
      remove_entry(*placement, "folded");
      drop_empty_sections(editing.root(), keys);
    }
  }
}

}  // namespace gsg::compiler::ide::edit
