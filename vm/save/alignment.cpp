#include "vm/save/alignment.hpp"

#include <algorithm>

namespace gsg::vm::save {
namespace {

// What each edit costs. A move is taking a step out and putting it in, at half of an edit each.
constexpr std::uint32_t one_edit = 10;
constexpr std::uint32_t half_of_a_move = 5;
/// A change that leaves some sign of what the step was wins a tie against one that leaves none.
constexpr std::uint32_t evident_change = 9;
constexpr std::uint32_t only_ids_change = 1;
constexpr std::uint32_t impossible = 1U << 28;

/// The search takes time and memory for each pair of steps. Longer lists are cut at landmarks, and
/// a stretch that is still too long is only paired if it is changed in place.
constexpr std::size_t most_pairs_uncut = 1U << 16;
constexpr std::size_t most_pairs_searched = 1U << 20;

std::size_t longest_list(const Outline& outline) {
  std::size_t longest = 0;
  for (std::uint32_t index = 0; index < outline.size(); ++index) {
    longest = std::max(longest, outline[index].steps.size());
  }
  return longest;
}

std::uint64_t cells_for(std::size_t before, std::size_t after) {
  return std::uint64_t{before + 1} * (after + 1);
}

std::uint32_t cost_of_change(const Element& before, const Element& after, bool is_heir) {
  if (before.whole == after.whole) {
    return 0;
  }
  if (before.without_ids == after.without_ids) {
    return only_ids_change;
  }
  if (is_heir || (before.written.words() != 0 && before.written.words() == after.written.words())) {
    return evident_change;
  }
  // With other inputs, and other steps in place of its own, it is another node.
  const bool keeps_something = before.steps.empty() || after.steps.empty() ||
                               before.shape == after.shape ||
                               before.written.content() == after.written.content();
  return keeps_something ? one_edit : impossible;
}

/// The cost of a step that is not lined up with anything.
std::uint32_t cost_of_gap(const Element& step, bool trusts_lookalikes) {
  const bool may_have_moved = step.lookalike != none || step.has_kept_its_number;
  return step.is_paired() || (trusts_lookalikes && may_have_moved) ? half_of_a_move : one_edit;
}

}  // namespace

bool may_be_same(const Element& before, const Element& after) {
  return !before.is_given_up && before.kind() == after.kind() &&
         before.written.type() == after.written.type() &&
         (!before.is_named() || !after.is_named() || before.name() == after.name());
}

Aligner::Aligner(const Outline& before, const Outline& after, Workspace& workspace)
    : before_(before), after_(after) {
  const std::size_t most_before = longest_list(before);
  const std::size_t most_after = longest_list(after);
  const std::uint64_t cells =
      std::min<std::uint64_t>(cells_for(most_before, most_after), most_pairs_searched);
  costs_ = workspace.take<std::uint32_t>(static_cast<std::size_t>(cells));
  rows_ = workspace.take<std::uint32_t>(2 * (most_after + 1));
  rival_pairs_ = workspace.take<std::uint32_t>(most_before);
}

std::uint32_t Aligner::cost_of_pair(std::uint32_t before, std::uint32_t after,
                                    Lookalikes lookalikes) const {
  const Element& from = before_[before];
  const Element& to = after_[after];
  if (from.is_paired() || to.is_paired()) {
    return from.counterpart == after ? 0 : impossible;
  }
  const bool is_bound =
      lookalikes == Lookalikes::Trusted && (from.lookalike != none || to.lookalike != none);
  if (!may_be_same(from, to) || (is_bound && from.lookalike != after)) {
    return impossible;
  }
  const std::uint32_t cost = cost_of_change(from, to, from.heir == after && to.heir == before);
  // To be the rival of a move, a change has to account for the inputs and the steps alike.
  const bool is_rival = (from.lookalike != none || to.lookalike != none) && from.lookalike != after;
  const bool changes_both =
      from.written.content() != to.written.content() && from.within != to.within;
  // If each has the steps of some other, those must have moved too.
  const bool trades_steps = from.steps_parent != none && from.steps_parent != after &&
                            to.steps_parent != none && to.steps_parent != before;
  const bool costs_more = (is_rival && changes_both) || trades_steps;
  return cost + (costs_more && cost != impossible ? one_edit : 0);
}

void Aligner::fill_costs(Indices before, Indices after, Lookalikes lookalikes) {
  const bool trusts = lookalikes == Lookalikes::Trusted;
  const std::size_t width = after.size() + 1;
  for (std::size_t i = 0; i <= before.size(); ++i) {
    for (std::size_t j = 0; j <= after.size(); ++j) {
      std::uint32_t* cell = &costs_[i * width + j];
      std::uint32_t least = i + j == 0 ? 0 : impossible;
      if (i > 0) {
        least = std::min(least, *(cell - width) + cost_of_gap(before_[before[i - 1]], trusts));
      }
      if (j > 0) {
        least = std::min(least, *(cell - 1) + cost_of_gap(after_[after[j - 1]], trusts));
      }
      if (i > 0 && j > 0) {
        const std::uint32_t pair = cost_of_pair(before[i - 1], after[j - 1], lookalikes);
        least = std::min(least, *(cell - width - 1) + pair);
      }
      *cell = least;
    }
  }
}

/// Returns the least cost. A choice is part of a cheapest way if the cost before it, its own and
/// the cost after it add up to that, so this works back from the end and counts such choices.
std::uint32_t Aligner::search(Indices before, Indices after, Indices pairs, Lookalikes lookalikes) {
  fill_costs(before, after, lookalikes);
  const bool trusts = lookalikes == Lookalikes::Trusted;
  const std::size_t width = after.size() + 1;
  const std::uint32_t least = costs_[before.size() * width + after.size()];
  Indices below = rows_.first(width);
  Indices row = rows_.subspan(width, width);
  below.back() = 0;
  for (std::size_t j = after.size(); j-- > 0;) {
    below[j] = below[j + 1] + cost_of_gap(after_[after[j]], trusts);
  }
  for (std::size_t i = before.size(); i-- > 0; std::swap(row, below)) {
    std::uint32_t choices = 0;
    for (std::size_t j = width; j-- > 0;) {
      const std::uint32_t so_far = costs_[i * width + j];
      row[j] = below[j] + cost_of_gap(before_[before[i]], trusts);
      if (so_far + row[j] == least) {
        pairs[i] = none;
        ++choices;
      }
      if (j == after.size()) {
        continue;
      }
      const std::uint32_t paired = below[j + 1] + cost_of_pair(before[i], after[j], lookalikes);
      if (so_far + paired == least) {
        pairs[i] = after[j];
        ++choices;
      }
      row[j] = std::min({row[j], paired, row[j + 1] + cost_of_gap(after_[after[j]], trusts)});
    }
    pairs[i] = choices == 1 ? pairs[i] : none;
  }
  return least;
}

/// Pairs the steps by position if at most one has changed, which no other way could beat.
bool Aligner::pair_in_place(Indices before, Indices after, Indices pairs,
                            Lookalikes lookalikes) const {
  std::uint32_t cost = before.size() == after.size() ? 0 : impossible;
  for (std::size_t i = 0; i < before.size() && cost <= one_edit; ++i) {
    cost += cost_of_pair(before[i], after[i], lookalikes);
  }
  if (cost <= one_edit) {
    std::copy(after.begin(), after.end(), pairs.begin());
  }
  return cost <= one_edit;
}

bool Aligner::align_stretch(Indices before, Indices after, Indices pairs) {
  std::fill(pairs.begin(), pairs.end(), none);
  if (pair_in_place(before, after, pairs, Lookalikes::Trusted) ||
      cells_for(before.size(), after.size()) > costs_.size()) {
    return true;
  }
  const std::uint32_t by_moving = search(before, after, pairs, Lookalikes::Trusted);
  const std::uint32_t in_place = search(before, after, rival_pairs_, Lookalikes::Ignored);
  bool is_contested = in_place < by_moving;
  for (std::size_t i = 0; in_place == by_moving && i < before.size(); ++i) {
    is_contested |= rival_pairs_[i] != none && rival_pairs_[i] != pairs[i] &&
                    rival_pairs_[i] != before_[before[i]].lookalike;
  }
  if (!is_contested) {
    return true;
  }
  // Raising waits of 1 and 2 seconds to 2 and 3 is such a case, and so is swapping two values.
  // Only what both ways agree on holds.
  for (std::size_t i = 0; i < before.size(); ++i) {
    const bool agrees =
        rival_pairs_[i] == pairs[i] || rival_pairs_[i] == before_[before[i]].lookalike;
    pairs[i] = agrees ? rival_pairs_[i] : none;
  }
  return false;
}

/// A landmark is a step that is surely known, between the same neighbours as before. Returns its
/// place in `after`, or none.
std::uint32_t Aligner::find_landmark(Indices before, std::size_t at, Indices after) const {
  const Element& step = before_[before[at]];
  const std::uint32_t known = step.is_paired() ? step.counterpart : step.lookalike;
  const auto place =
      static_cast<std::size_t>(std::lower_bound(after.begin(), after.end(), known) - after.begin());
  const bool is_landmark = at > 0 && at + 1 < before.size() && place > 0 &&
                           place + 1 < after.size() && after[place] == known &&
                           before_[before[at - 1]].whole == after_[after[place - 1]].whole &&
                           before_[before[at + 1]].whole == after_[after[place + 1]].whole;
  return is_landmark ? static_cast<std::uint32_t>(place) : none;
}

bool Aligner::align(Indices before, Indices after, Indices pairs) {
  const bool is_long = cells_for(before.size(), after.size()) > most_pairs_uncut;
  bool is_trusted = true;
  std::size_t done_before = 0;
  std::size_t done_after = 0;
  const auto align_up_to = [&](std::size_t end_before, std::size_t end_after) {
    const std::size_t count = end_before - done_before;
    is_trusted &= align_stretch(before.subspan(done_before, count),
                                after.subspan(done_after, end_after - done_after),
                                pairs.subspan(done_before, count));
    done_before = end_before + 1;
    done_after = end_after + 1;
  };
  for (std::size_t at = 0; is_long && at < before.size(); ++at) {
    const std::uint32_t place = find_landmark(before, at, after);
    if (place != none && place >= done_after) {
      align_up_to(at, place);
      pairs[at] = after[place];
    }
  }
  align_up_to(before.size(), after.size());
  return is_trusted;
}

}  // namespace gsg::vm::save
