// How the author changes a draft.

#include <utility>

#include "tests/patches/random/author.hpp"

namespace gsg::patches {
namespace {

/// The first three are the named nodes or the top states, which other parts refer to.
bool is_fixed(const Part& part) {
  return part.identity <= 3;
}

bool is_step(const Part& part) {
  return !is_fixed(part) && (part.sort == Sort::Node || part.sort == Sort::Assignment);
}

bool can_take(const Part& part, EditKind kind) {
  const bool is_node_or_item = part.sort == Sort::Node || part.sort == Sort::Item;
  switch (kind) {
    case EditKind::Change:
      return part.inputs.find('#') != std::string::npos;
    case EditKind::AddId:
      return is_node_or_item && !is_fixed(part) && !part.has_id;
    case EditKind::AddCondition:
      return is_node_or_item && !is_fixed(part) && part.inputs.find("when") == std::string::npos;
    case EditKind::Respell:
      return has_short_form(part);
    case EditKind::Delete:
    case EditKind::Reorder:
      return !is_fixed(part);
    default:
      return is_step(part);
  }
}

void put(Slot& slot, std::size_t index, Part part) {
  slot.parts.insert(slot.parts.begin() + static_cast<std::ptrdiff_t>(index), std::move(part));
}

}  // namespace

template <typename Accept>
Author::Place Author::find_part(Draft& draft, Accept accepts) {
  std::vector<Place> places;
  for (Part* owner : parts_within(draft.top)) {
    for (Slot& slot : owner->slots) {
      for (std::size_t index = 0; index < slot.parts.size(); ++index) {
        if (accepts(Place{&slot, index})) {
          places.push_back({&slot, index});
        }
      }
    }
  }
  return places.empty() ? Place{} : dice_.pick(places);
}

/// Every draft has lists of steps, so this finds a place as long as those are accepted.
template <typename Accept>
Author::Place Author::find_gap(Draft& draft, Accept accepts) {
  std::vector<Slot*> slots;
  for (Part* owner : parts_within(draft.top)) {
    for (Slot& slot : owner->slots) {
      if (owner != &draft.top && accepts(slot)) {
        slots.push_back(&slot);
      }
    }
  }
  Slot* slot = dice_.pick(slots);
  return {slot, static_cast<std::size_t>(dice_.below(slot->parts.size() + 1))};
}

int Author::edit_in_place(Draft& draft, EditKind kind) {
  const Place place = find_part(draft, [&](Place each) { return can_take(each.part(), kind); });
  if (place.slot == nullptr) {
    return -1;
  }
  Part& part = place.part();
  const int identity = part.identity;
  if (kind == EditKind::Change) {
    part.number = ++last_identity_ + 2;
  } else if (kind == EditKind::AddId) {
    part.has_id = true;
  } else if (kind == EditKind::Respell) {
    part.is_short = !part.is_short;
  } else if (kind == EditKind::AddCondition) {
    part.inputs += (part.inputs.empty() ? "when: $A % 2 != " : ", when: $A % 2 != ") +
                   std::to_string(dice_.below(3));
  } else {
    Part wrapper = new_gate(false, 0);
    Slot& first = wrapper.slots.front();
    Slot& body = first.sort == Sort::Item ? first.parts.front().slots.front() : first;
    body.parts.push_back(std::move(part));
    part = std::move(wrapper);
  }
  return identity;
}

int Author::insert(Draft& draft, EditKind kind) {
  if (kind == EditKind::Insert) {
    const Place gap = find_gap(draft, [](const Slot&) { return true; });
    put(*gap.slot, gap.index, new_part_for(*gap.slot, 1));
    return gap.part().identity;
  }
  const Place original = find_part(draft, [](Place each) { return is_step(each.part()); });
  if (original.slot == nullptr) {
    return -1;
  }
  Part copy = original.part();
  for (Part* part : parts_within(copy)) {
    part->identity = ++last_identity_;
    part->has_id = false;
  }
  const int identity = copy.identity;
  put(*original.slot, dice_.below(original.slot->parts.size() + 1), std::move(copy));
  return identity;
}

int Author::take_out(Draft& draft, EditKind kind) {
  const Place place = find_part(draft, [&](Place each) {
    const std::size_t fewest = each.slot->sort == Sort::Item || kind == EditKind::Reorder ? 2 : 1;
    return can_take(each.part(), kind) && each.slot->parts.size() >= fewest;
  });
  if (place.slot == nullptr) {
    return -1;
  }
  Part part = std::move(place.part());
  const int identity = part.identity;
  std::vector<Part>& parts = place.slot->parts;
  parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(place.index));
  if (kind == EditKind::Delete) {
    for (const Part* deleted : parts_within(part)) {
      draft.deleted.push_back(deleted->identity);
    }
  } else if (kind == EditKind::Reorder) {
    const std::size_t index = (place.index + 1 + dice_.below(parts.size())) % (parts.size() + 1);
    put(*place.slot, index, std::move(part));
  } else {
    const Place gap = find_gap(draft, [](const Slot& slot) { return slot.sort == Sort::Node; });
    put(*gap.slot, gap.index, std::move(part));
  }
  return identity;
}

int Author::edit(Draft& draft, EditKind kind) {
  switch (kind) {
    case EditKind::Insert:
    case EditKind::Copy:
      return insert(draft, kind);
    case EditKind::Delete:
    case EditKind::Reorder:
    case EditKind::Move:
      return take_out(draft, kind);
    case EditKind::Rename: {
      Name& name = draft.names.at(dice_.pick({'A', 'B', 'E', 'F', 'N'}));
      const std::string earlier = name.earlier.empty() ? name.now : name.earlier;
      name = {.now = name.now + "_new", .earlier = earlier, .says_so = dice_.percent(70)};
      return 0;
    }
    case EditKind::Vary:
      draft.variant =
          draft.variant && dice_.percent(40) ? std::nullopt : std::optional(new_tuning());
      return 0;
    default:
      return edit_in_place(draft, kind);
  }
}

}  // namespace gsg::patches
