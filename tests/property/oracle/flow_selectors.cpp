// How a Selector chooses among its cases, and when it chooses again.

#include <algorithm>
#include <cmath>
#include <limits>

#include "tests/property/oracle/flow.hpp"

namespace gsg::property::oracle {

using enum Choice::Standing;

void Flow::choose(Visit* visit) {
  visit->choice = {.standings = std::vector(node_of(visit->node).items.size(), HeldBack)};
  try_cases(visit);
}

void Flow::try_cases(Visit* visit) {
  Choice& choice = visit->choice;
  while (pick_next_case(visit)) {
    choice.standings[*choice.current] = Tried;
    choice.has_failed = false;
    choice.first_tick = world_.clock.ticks + 1;
    visit->starting_cases = true;
    call(nullptr, visit, [&] { take_item(visit, *choice.current); });
    visit->starting_cases = false;
    if (!is_live(visit) || has_unfinished_case(visit->node)) {
      return;
    }
    // A case that was cancelled as it began counts as finished.
    if (!choice.has_failed) {
      end_choice(visit, "Done");
      return;
    }
  }
  end_choice(visit, "Failed");
}

bool Flow::is_scored(const Visit* visit) const {
  return find_input(node_of(visit->node).items.front().inputs, "Score") != none;
}

/// Says whether the case is offered, and remembers it if it isn't.
bool Flow::look_at_case(Visit* visit, std::size_t index) {
  Reader reader = reader_of(visit->node);
  const bool is_offered = offers(visit->node, index, reader);
  if (!is_offered) {
    visit->choice.standings[index] = HeldBack;
  }
  return is_offered;
}

double Flow::score_of(const Visit* visit, std::size_t index) const {
  const ExpressionId written = find_input(node_of(visit->node).items[index].inputs, "Score");
  const double score = reader_of(visit->node).read(written)->number;
  return std::isnan(score) ? -std::numeric_limits<double>::infinity() : score;
}

/// Says whether any case is left.
bool Flow::pick_next_case(Visit* visit) {
  Choice& choice = visit->choice;
  const std::size_t first = choice.current && !is_scored(visit) ? *choice.current + 1 : 0;
  choice.current.reset();
  for (std::size_t i = first; i < choice.standings.size(); ++i) {
    if (choice.standings[i] == Tried || !look_at_case(visit, i)) {
      continue;
    }
    choice.standings[i] = Offered;
    if (!is_scored(visit)) {
      choice.current = i;
      break;
    }
    if (const double score = score_of(visit, i); !choice.current || score > choice.score) {
      choice.current = i;
      choice.score = score;
    }
  }
  return choice.current.has_value();
}

void Flow::end_case(Visit* visit) {
  if (!visit->starting_cases) {
    visit->choice.has_failed ? try_cases(visit) : end_choice(visit, "Done");
  }
}

void Flow::end_choice(Visit* visit, const char* trigger) {
  if (reader_of(visit->node).number(node_of(visit->node), "Repeat") != 0) {
    visit->choice.is_over = true;
    visit->choice.first_tick = world_.clock.ticks + 1;
  } else {
    visit->done = true;
    fire(visit, trigger);
  }
}

bool Flow::is_interrupted(Visit* visit) {
  const Node& node = node_of(visit->node);
  Choice& choice = visit->choice;
  const auto is_gated = [](const Item& item) { return item.when != none || item.once; };
  if (std::ranges::none_of(node.items, is_gated) ||
      reader_of(visit->node).number(node, "Interrupt") == 0) {
    return false;
  }
  for (std::size_t i = 0; i < (is_scored(visit) ? node.items.size() : *choice.current + 1); ++i) {
    if (i == choice.current) {
      if (!reader_of(visit->node).holds(node.items[i].when)) {
        return true;
      }
    } else if (look_at_case(visit, i) && choice.standings[i] == HeldBack) {
      if (!is_scored(visit)) {
        return true;
      }
      choice.standings[i] = Offered;
      const double score = score_of(visit, i);
      if (score > choice.score || (score == choice.score && i < choice.current)) {
        return true;
      }
    }
  }
  return false;
}

void Flow::update_selector(Visit* visit) {
  if (!visit->done && world_.clock.ticks >= visit->choice.first_tick &&
      (visit->choice.is_over || is_interrupted(visit))) {
    wait_has_ended_ = true;
    cancel_cases(visit->node);
    choose(visit);
  }
}

}  // namespace gsg::property::oracle
