#include "vm/save/lookalikes.hpp"

#include "vm/save/alignment.hpp"

namespace gsg::vm::save {
namespace {

/// The digest of an element that is not to be counted.
constexpr std::uint64_t left_out = ~std::uint64_t{0};

bool is_known(const Element& element) {
  return element.is_paired() || element.lookalike != none;
}

/// A node says more about its parent than an assignment or a jump, which many parents share.
std::uint32_t votes_of(const Element& step) {
  return step.kind() == fb::ElementKind::Step ? 1 : 2;
}

std::uint64_t likeness_of(const Element& element) {
  return schema::mix(element.written.type(), element.written.content());
}

/// What the steps that the other outline lacks do in a vote.
enum class Strangers : std::uint8_t { Count, Abstain };

/// The element of the other outline that has more than half of this one's steps, or none.
std::uint32_t main_parent(const Element& element, const Outline& own, const Outline& other,
                          Strangers strangers) {
  const auto for_each_vote = [&](auto cast) {
    for (const std::uint32_t index : element.steps) {
      const Element& step = own[index];
      const std::uint32_t known = step.is_paired() ? step.counterpart : step.lookalike;
      // A step from under another named node says nothing of which parent this is.
      const bool is_stranger = known == none || other[other[known].root].counterpart != step.root;
      if (!is_stranger || strangers == Strangers::Count) {
        cast(is_stranger ? none : other[known].parent, votes_of(step));
      }
    }
  };
  // Votes for different parents cancel out, so one that has a majority is left leading.
  std::uint32_t leader = none;
  std::int64_t lead = 0;
  for_each_vote([&](std::uint32_t parent, std::int64_t votes) {
    lead += parent == leader ? votes : -votes;
    if (lead < 0) {
      leader = parent;
      lead = -lead;
    }
  });
  std::int64_t margin = 0;
  for_each_vote([&](std::uint32_t parent, std::int64_t votes) {
    margin += parent == leader ? votes : -votes;
  });
  return margin > 0 ? leader : none;
}

}  // namespace

Resemblance::Resemblance(const Outline& before, const Outline& after, Workspace& workspace)
    : before_(before),
      after_(after),
      tally_(workspace, std::size_t{before.size()} + after.size()),
      uniques_(workspace, std::size_t{before.size()} + after.size()) {
  for (const Side side : {older, newer}) {
    const Outline& outline = side == older ? before : after;
    for (std::uint32_t index = 0; !workspace.has_failed() && index < outline.size(); ++index) {
      if (outline[index].is_unique() && !outline[index].is_member()) {
        uniques_.add(likeness_of(outline[index]), side, index);
      }
    }
  }
}

template <typename DigestOf>
void Resemblance::count(Indices before, Indices after, DigestOf digest_of) {
  tally_.clear(before.size() + after.size());
  for (const std::uint32_t index : before) {
    tally_.add(digest_of(before_[index]), older, index);
  }
  for (const std::uint32_t index : after) {
    tally_.add(digest_of(after_[index]), newer, index);
  }
}

template <typename DigestOf>
void Resemblance::match_by(Indices before, Indices after, DigestOf digest_of) {
  const auto unless_known = [&](const Element& element) -> std::uint64_t {
    return is_known(element) || element.is_given_up ? left_out : digest_of(element);
  };
  count(before, after, unless_known);
  for (const std::uint32_t index : before) {
    const std::uint64_t digest = unless_known(before_[index]);
    const Tally::Entry& alike = tally_[digest];
    if (digest != left_out && alike.is_one_to_one() &&
        may_be_same(before_[index], after_[alike.first[newer]])) {
      before_[index].lookalike = alike.first[newer];
      after_[alike.first[newer]].lookalike = index;
    }
  }
}

void Resemblance::find_lookalikes(Indices before, Indices after) {
  match_by(before, after, [](const Element& element) { return element.whole; });
  match_by(before, after, [](const Element& element) { return element.without_ids; });
  match_by(before, after, [](const Element& element) {
    // One Once is like any other, until its steps are counted.
    return element.written.content() == 0 ? left_out : likeness_of(element);
  });
}

void Resemblance::count_copies(Indices before, Indices after) {
  count(before, after, [](const Element& element) { return element.whole; });
  for (const auto& [outline, indices] : {std::pair(&before_, before), std::pair(&after_, after)}) {
    for (const std::uint32_t index : indices) {
      const Tally::Entry& copies = tally_[(*outline)[index].whole];
      (*outline)[index].has_kept_its_number = copies.count[older] == copies.count[newer];
    }
  }
}

void Resemblance::find_strays(Indices before, Indices after) const {
  const auto bind = [&](const Element& element) {
    const Tally::Entry& alike = uniques_[likeness_of(element)];
    if (!element.is_unique() || !alike.is_one_to_one()) {
      return;
    }
    Element& from = before_[alike.first[older]];
    Element& to = after_[alike.first[newer]];
    if (!is_known(from) && !is_known(to) && before_[from.root].counterpart != to.root) {
      from.lookalike = alike.first[newer];
      to.lookalike = alike.first[older];
    }
  };
  for (const std::uint32_t index : before) {
    bind(before_[index]);
  }
  for (const std::uint32_t index : after) {
    bind(after_[index]);
  }
}

void Resemblance::follow_steps(Indices before, Indices after) const {
  // Each round knows parents one level further out. The limit keeps the time linear.
  constexpr int most_rounds = 4;
  bool has_found_more = true;
  for (int round = 0; has_found_more && round < most_rounds; ++round) {
    has_found_more = false;
    find_heirs(before, after);
    for (const std::uint32_t index : before) {
      Element& element = before_[index];
      if (element.heir == none || is_known(element)) {
        continue;
      }
      Element& heir = after_[element.heir];
      if (heir.heir == index && !is_known(heir) && may_be_same(element, heir)) {
        element.lookalike = element.heir;
        heir.lookalike = index;
        has_found_more = true;
      }
    }
  }
}

void Resemblance::find_heirs(Indices before, Indices after) const {
  for (const std::uint32_t index : after) {
    after_[index].heir = none;
    after_[index].steps_parent = main_parent(after_[index], after_, before_, Strangers::Abstain);
  }
  for (const std::uint32_t index : before) {
    before_[index].steps_parent = main_parent(before_[index], before_, after_, Strangers::Abstain);
    const std::uint32_t heir = before_[index].heir =
        main_parent(before_[index], before_, after_, Strangers::Count);
    if (heir != none && after_[heir].heir == none) {
      // With no answer it points at the program, which is nobody's step, so it is only asked once.
      const std::uint32_t source = main_parent(after_[heir], after_, before_, Strangers::Abstain);
      after_[heir].heir = source == none ? 0 : source;
    }
  }
}

}  // namespace gsg::vm::save
