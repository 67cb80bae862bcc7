#include "vm/save/pairing.hpp"

#include <algorithm>

#include "vm/save/alignment.hpp"
#include "vm/save/lookalikes.hpp"

namespace gsg::vm::save {
namespace {

using schema::digest;
using schema::mix;

/// A list of elements that is only added to, with a mark at the first that is not yet dealt with.
class WorkList {
 public:
  WorkList(Workspace& workspace, std::size_t capacity)
      : room_(workspace.take<std::uint32_t>(capacity)) {}

  void add(std::uint32_t element) { room_[size_++] = element; }
  bool has_next() const { return next_ < size_; }
  std::uint32_t next() { return room_[next_++]; }
  Indices all() const { return room_.first(size_); }
  void clear() { size_ = next_ = 0; }

 private:
  Indices room_;
  std::size_t size_ = 0;
  std::size_t next_ = 0;
};

/// An item's id is only unique within its node. Every other name is unique within its graph.
enum class Naming : std::uint8_t { WithinGraph, WithinNode };

/// Something that has no inputs and no steps is like every other of its type, wherever it is.
bool is_distinctive(const Element& element) {
  return element.written.content() != 0 || !element.steps.empty();
}

/// The steps under one key, which are taken off the front of a list that is sorted by slot.
Indices take_slot(const Outline& outline, Indices& steps, std::uint16_t slot) {
  const auto count_while = [&](auto holds) {
    return static_cast<std::size_t>(std::find_if_not(steps.begin(), steps.end(), holds) -
                                    steps.begin());
  };
  steps = steps.subspan(count_while([&](auto i) { return outline[i].written.slot() < slot; }));
  const Indices taken =
      steps.first(count_while([&](auto i) { return outline[i].written.slot() == slot; }));
  steps = steps.subspan(taken.size());
  return taken;
}

class Pairing {
 public:
  Pairing(const Outline& saved, const Outline& edited, const gsg_program& program,
          Workspace& workspace)
      : before_(saved),
        after_(edited),
        program_(program),
        names_(workspace, 2 * std::size_t{saved.size()}),
        resemblance_(saved, edited, workspace),
        aligner_(saved, edited, workspace),
        scopes_(workspace, edited.size()),
        owners_(workspace, edited.size()),
        unaligned_(workspace, edited.size()),
        region_before_(workspace, saved.size()),
        region_after_(workspace, edited.size()),
        pairs_(workspace.take<std::uint32_t>(saved.size())) {}

  void run() {
    index_names();
    pair(0, 0, owners_);
    // The names in a used graph can only be looked up once the node that uses it is paired.
    while (scopes_.has_next() || owners_.has_next()) {
      if (scopes_.has_next()) {
        const Element& scope = after_[scopes_.next()];
        pair_by_name(scope.counterpart, scope.names, Naming::WithinGraph, owners_);
      } else {
        pair_region(owners_.next());
      }
    }
  }

 private:
  /// Pairs two elements unless either is taken, and adds the newer to the work that is left.
  void pair(std::uint32_t before, std::uint32_t after, WorkList& work) {
    if (before == none || after == none || before_[before].is_paired() ||
        after_[after].is_paired()) {
      return;
    }
    before_[before].counterpart = after;
    after_[after].counterpart = before;
    work.add(after);
    if (!after_[after].names.empty()) {
      scopes_.add(after);
    }
  }

  // Names.

  /// Nodes and items are looked up together, since a `was` on either may name the other.
  static std::uint64_t name_key(std::uint32_t scope, fb::ElementKind kind, Naming naming,
                                std::uint64_t name) {
    if (kind == fb::ElementKind::Item && naming == Naming::WithinGraph) {
      kind = fb::ElementKind::Node;
    }
    return mix(mix(scope, static_cast<std::uint64_t>(kind)), name);
  }

  /// The saved elements go on the older side under their names, and those without ids go on the
  /// newer side too, under their own `was`.
  void index_names() {
    for (std::uint32_t index = 1; index < before_.size(); ++index) {
      const Element& element = before_[index];
      const std::uint32_t scope = before_.scope(index);
      if (element.is_named() && element.kind() == fb::ElementKind::Item) {
        names_.add(name_key(element.parent, element.kind(), Naming::WithinNode, element.name()),
                   older, index);
      } else if (element.kind() != fb::ElementKind::Step) {
        names_.add(name_key(scope, element.kind(), Naming::WithinGraph, element.name()), older,
                   index);
      }
      if (!element.is_named() && element.written.was() != 0) {
        names_.add(name_key(scope, element.kind(), Naming::WithinGraph, element.written.was()),
                   newer, index);
      }
    }
  }

  /// The saved element that has the same id as this one; or none.
  std::uint32_t namesake(std::uint32_t scope, const Element& element, Naming naming) const {
    const bool has_id_here = element.is_named() && (element.kind() == fb::ElementKind::Item) ==
                                                       (naming == Naming::WithinNode);
    const std::uint32_t found =
        names_[name_key(scope, element.kind(), naming, element.name())].first[older];
    return has_id_here && found != none && before_[found].is_named() ? found : none;
  }

  /// The save may be newer than the rename. Then it has this very `was`, and the earlier name is
  /// either unused in it or has been given to something else.
  std::uint32_t already_renamed(std::uint32_t scope, const Element& element, Naming naming,
                                const char* was) const {
    const auto short_was = static_cast<std::uint32_t>(digest(was));
    const std::uint32_t same = namesake(scope, element, naming);
    if (same != none && before_[same].written.was() == short_was) {
      return same;
    }
    return names_[name_key(scope, element.kind(), naming, short_was)].first[newer];
  }

  std::uint32_t named_by(std::uint32_t scope, const Element& element, Naming naming,
                         const char* was) const {
    const StampedName name(was);
    const std::uint32_t found =
        names_[name_key(scope, element.kind(), naming, digest(name.text))].first[older];
    return name.fits(before_, found) ? found : none;
  }

  /// Of several earlier names that the save has, the latest is the one that says it was another.
  std::uint32_t renamed_since(std::uint32_t scope, const Element& element, Naming naming,
                              const char* was) const {
    const std::uint32_t found = named_by(scope, element, naming, was);
    const auto index = static_cast<std::uint32_t>(&element - &after_[0]);
    for (const fb::EarlierName& other : earlier_names_of(program_.file, index)) {
      const auto other_name = static_cast<std::uint32_t>(digest(program_.text(other.name())));
      if (found != none && before_[found].written.was() == other_name) {
        return found;
      }
    }
    return none;
  }

  /// `scope` is the saved element among whose names these are looked up.
  void pair_by_name(std::uint32_t scope, Indices elements, Naming naming, WorkList& work) {
    for (const auto find :
         {&Pairing::already_renamed, &Pairing::renamed_since, &Pairing::named_by}) {
      for (const std::uint32_t index : elements) {
        for (const fb::EarlierName& was : earlier_names_of(program_.file, index)) {
          pair((this->*find)(scope, after_[index], naming, program_.text(was.name())), index, work);
        }
      }
    }
    for (const std::uint32_t index : elements) {
      pair(namesake(scope, after_[index], naming), index, work);
    }
  }

  // Steps without names.

  /// A region is all the steps within an element that was paired by name, down to the next such.
  static void collect_region(const Outline& outline, std::uint32_t owner, WorkList& region) {
    region.clear();
    for (std::uint32_t parent = owner; parent != none;
         parent = region.has_next() ? region.next() : none) {
      for (const std::uint32_t step : outline[parent].steps) {
        if (!outline[step].is_paired()) {
          region.add(step);
        }
      }
    }
  }

  void pair_region(std::uint32_t owner) {
    collect_region(before_, after_[owner].counterpart, region_before_);
    collect_region(after_, owner, region_after_);
    resemblance_.count_copies(region_before_.all(), region_after_.all());
    resemblance_.find_lookalikes(region_before_.all(), region_after_.all());
    resemblance_.find_strays(region_before_.all(), region_after_.all());
    resemblance_.follow_steps(region_before_.all(), region_after_.all());
    trusts_moves_ = true;
    unaligned_.clear();
    unaligned_.add(owner);
    align_all();
    // Parents come first, so a step that has moved is paired before those within it are looked at.
    for (const std::uint32_t index : region_after_.all()) {
      const Element& step = after_[index];
      if (trusts_moves_ && step.lookalike != none && has_moved(before_[step.lookalike], step)) {
        pair(step.lookalike, index, unaligned_);
        align_all();
      }
    }
  }

  static const Element& paired_ancestor(const Outline& outline, const Element& element) {
    const Element* ancestor = &outline[element.parent];
    while (!ancestor->is_paired()) {
      ancestor = &outline[ancestor->parent];
    }
    return *ancestor;
  }

  /// Whether one move explains two steps that look alike better than a deletion and an insertion.
  bool has_moved(const Element& from, const Element& to) const {
    const Element& old_parent = before_[from.parent];
    const Element& new_parent = after_[to.parent];
    if (old_parent.counterpart == to.parent) {
      return true;
    }
    // A likeness under another named node is too weak a reason to send a save there.
    if (!is_distinctive(to) || before_[from.root].counterpart != to.root) {
      return false;
    }
    if (old_parent.is_paired() && new_parent.is_paired()) {
      return true;
    }
    // If a parent was deleted or inserted, the step may have gone or come with it at no extra cost.
    // So it only counts as moved if it was wrapped or unwrapped where it stood.
    const bool stays =
        &after_[paired_ancestor(before_, from).counterpart] == &paired_ancestor(after_, to);
    return stays && (old_parent.is_paired() || new_parent.is_paired() ||
                     old_parent.within == new_parent.within);
  }

  void align_all() {
    while (unaligned_.has_next()) {
      const Element& parent = after_[unaligned_.next()];
      pair_by_name(parent.counterpart, parent.steps, Naming::WithinNode, unaligned_);
      Indices before = before_[parent.counterpart].steps;
      for (Indices after = parent.steps; !after.empty();) {
        const std::uint16_t slot = after_[after.front()].written.slot();
        align_list(take_slot(before_, before, slot), take_slot(after_, after, slot));
      }
    }
  }

  void align_list(Indices before, Indices after) {
    // Steps that have twins elsewhere in the region may still be the only ones in their list.
    resemblance_.find_lookalikes(before, after);
    const Indices pairs = pairs_.first(before.size());
    trusts_moves_ &= aligner_.align(before, after, pairs);
    for (std::size_t i = 0; i < before.size(); ++i) {
      pair(before[i], pairs[i], unaligned_);
    }
  }

  const Outline& before_;
  const Outline& after_;
  const gsg_program& program_;
  Tally names_;
  Resemblance resemblance_;
  Aligner aligner_;
  // Paired elements of the newer outline whose names, regions and own steps are still to be paired.
  WorkList scopes_;
  WorkList owners_;
  WorkList unaligned_;
  WorkList region_before_;
  WorkList region_after_;
  Indices pairs_;
  /// No list of this region has been better explained by changes in place than by moves.
  bool trusts_moves_ = true;
};

}  // namespace

void pair_elements(const Outline& saved, const Outline& edited, const gsg_program& program,
                   Workspace& workspace) {
  Pairing pairing(saved, edited, program, workspace);
  if (!workspace.has_failed()) {
    pairing.run();
  }
}

}  // namespace gsg::vm::save
