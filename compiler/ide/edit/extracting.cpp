// Turning inline steps into a named card, and back. A list waits for an inline node but not for one
// that it triggers by name, so the steps after a wait must go along to run when they did.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/analysis/expression/syntax.hpp"
#include "compiler/ide/edit/names.hpp"
#include "compiler/ide/edit/operations.hpp"
#include "compiler/ide/edit/positions.hpp"
#include "compiler/ide/edit/short_forms.hpp"
#include "compiler/ide/edit/splice/margins.hpp"
#include "compiler/ide/edit/wiring.hpp"

namespace gsg::compiler::ide::edit {
namespace {

bool can_be_held_back(const Piece& node) {
  return node.find("when") != nullptr || node.find("once") != nullptr;
}

/// Whether the steps after this one depend on being in the same list.
bool holds_back_the_rest(Editing& editing, const Spot& step) {
  if (step.role == Role::Step) {
    return !expression::name_of_let(step.piece->text).empty();
  }
  return step.ports == nullptr || step.ports->form->traits.is_gate || may_wait(editing, step);
}

/// The trigger whose steps are the rest of an inline node's list. Empty if it has steps of its own,
/// or if the rest would not simply follow it.
std::string open_main_trigger(Editing& editing, const Spot& node) {
  if (node.ports == nullptr || !node.ports->lists.empty() || can_be_held_back(*node.piece)) {
    return "";
  }
  const std::string main = node.ports->has_trigger("Done") ? "Done" : "Output";
  const auto is_written = [&](std::string_view trigger) {
    return editing.child(node, std::string(trigger)).piece != nullptr;
  };
  const bool has_other_steps = std::ranges::any_of(node.ports->triggers, is_written);
  return node.ports->has_trigger(main) && !has_other_steps ? main : "";
}

/// The indexes of steps that are in a row, from the first to just past the last.
std::pair<std::size_t, std::size_t> run_of_steps(const std::vector<Spot>& steps) {
  if (steps.empty() || !std::ranges::all_of(steps, &Spot::is_step)) {
    throw Refusal{"Only steps can become a card."};
  }
  const std::size_t first = std::get<std::size_t>(steps.front().step);
  const auto is_beside_first = [&](const Spot& step) {
    return step.parent->piece == steps.front().parent->piece;
  };
  if (!std::ranges::all_of(steps, is_beside_first) ||
      std::get<std::size_t>(steps.back().step) + 1 != first + steps.size()) {
    throw Refusal{"The steps must follow one another in one list."};
  }
  if (steps.front().outer(Role::Function) != nullptr) {
    throw Refusal{"A function can't trigger a card, so its steps must stay in it."};
  }
  return {first, first + steps.size()};
}

/// Takes the steps of a run out of their trigger, and leaves `link` in their place.
std::vector<Piece> swap_run_for(Editing& editing, const Path& trigger, std::size_t first,
                                std::size_t end, Piece link) {
  Piece& holder = *editing.find(trigger).piece;
  std::vector<Piece> steps;
  if (!holder.is_list()) {
    steps.push_back(take_value(holder));
    assign(holder, std::move(link));
    return steps;
  }
  put(holder, std::move(link), end);
  for (std::size_t count = first; count < end; ++count) {
    steps.push_back(take(holder, first));
  }
  if (holder.members.size() == 1 && !has_comments(holder.members.front()) &&
      !has_comment(holder.margins.below)) {
    replace(holder, take(holder, 0));
  }
  return steps;
}

/// The gap among a graph's nodes just after the card that a step is written in.
Slot slot_after_card(const Spot& step) {
  const Spot* card = &step;
  while (card->parent != nullptr && card->parent->role != Role::Nodes) {
    card = card->parent.get();
  }
  if (card->parent == nullptr) {
    return {step.graph().path() / "nodes"};
  }
  const Piece* first = card->parent->piece->members.data();
  const Piece* last = card->piece;
  const auto asides = std::count_if(first, last, is_aside);
  return {card->parent->path(), static_cast<std::size_t>(last - first - asides) + 1};
}

/// What extracting some steps will do.
struct Extraction {
  std::size_t first = 0;
  std::size_t end = 0;
  /// The first step becomes the card. Otherwise a new Do holds them all.
  bool is_itself = false;
  /// The trigger of the card under which the other steps go.
  std::string trigger = "Output";
  /// What the wire adds to the card's id.
  std::string pin;
};

Extraction plan_extraction(Editing& editing, const std::vector<Spot>& steps) {
  const auto [first, end] = run_of_steps(steps);
  const Spot& head = steps.front();
  const std::size_t count = head.is_lone() ? 1 : head.parent->piece->members.size();
  const bool holds_back = std::ranges::any_of(
      steps, [&](const Spot& step) { return holds_back_the_rest(editing, step); });
  const bool takes_rest = end < count && holds_back;
  Extraction plan{.first = first, .end = takes_rest ? count : end};
  if (steps.size() == 1 && head.role == Role::Node) {
    const std::string main = takes_rest ? open_main_trigger(editing, head) : "";
    plan.is_itself = !takes_rest || !main.empty();
    plan.trigger = main.empty() ? plan.trigger : main;
  }
  // Without fan-out a bare id never comes back, as the steps after it and around it may need.
  const bool has_more_to_run = plan.end < count || is_waited_for(*head.parent);
  if (!editing.vocabulary().system().features.fan_out && has_more_to_run && !holds_back) {
    plan.pin =
        "." + (plan.is_itself && !head.ports->form->pins.empty() ? head.ports->form->pins.front()
                                                                 : "Input");
  }
  return plan;
}

/// A Do that only gave a name to its steps leaves nothing but them.
bool is_mere_group(const Piece& node) {
  const Piece* steps = node.find("Output");
  return node.text_of("type") == "Do" && node.members.size() == 2 && steps != nullptr &&
         (steps->is_scalar() || !steps->members.empty());
}

void put_steps_in_place_of(Editing& editing, const Spot& link, Piece group) {
  Piece& steps = *group.find("Output");
  make_list(steps);
  Margins& first = steps.members.front().margins;
  for (const Margins* margins : {&group.margins, &group.find("type")->margins, &steps.margins}) {
    add_margins(first, *margins);
  }
  const Path trigger = link.parent->path();
  std::size_t index = std::get<std::size_t>(link.step);
  editing.mark_as_made(steps.members.front());
  replace(*link.piece, take(steps, 0));
  while (!steps.members.empty()) {
    editing.mark_as_made(editing.insert({trigger, ++index}, take(steps, 0)));
  }
}

}  // namespace

void extract_steps(Editing& editing, const Request& request) {
  Piece group = new_mapping();
  set_entry(group, "type", plain("Do"));
  editing.learn_types_in(group);
  const std::vector<Spot> steps = editing.outermost(request.paths("steps"));
  const Extraction plan = plan_extraction(editing, steps);
  const Spot& head = steps.front();
  const std::string id = plan.is_itself && !id_of(head).empty()
                             ? std::string(id_of(head))
                             : fresh_name(editing, head.graph(), request.text_or("id", ""),
                                          plan.is_itself ? type_of_node(*head.piece) : "steps");
  for (std::size_t index = plan.first; index < plan.end; ++index) {
    name_fields_through_hearer(editing, editing.child(*head.parent, index));
  }
  const Slot slot = slot_after_card(head);
  const Path path = slot.parent / id;
  std::vector<Piece> taken =
      swap_run_for(editing, head.parent->path(), plan.first, plan.end, plain(id + plan.pin));

  Piece node = plan.is_itself ? std::move(taken.front()) : std::move(group);
  if (const std::size_t index = node.index_of("id"); index != nowhere) {
    add_margins(node.margins, take(node, index).margins);
  }
  set_key(node, id);
  editing.mark_as_made(editing.insert(slot, std::move(node)));
  for (std::size_t index = plan.is_itself ? 1 : 0; index < taken.size(); ++index) {
    editing.insert({path / plan.trigger}, std::move(taken[index]));
  }
  place_at(editing.root(), layout_keys_of(editing.find(path)), request.point("at"));
}

void inline_node(Editing& editing, const Request& request) {
  const Path path = request.path("node");
  const Spot card = editing.find(path, Role::Node, "a card");
  const std::string id(card.key());
  if (id.empty() || card.ports == nullptr || card.ports->form->pins.empty()) {
    throw Refusal{"Only a card that a trigger starts can become a step."};
  }
  std::vector<std::size_t> starts;
  std::size_t other_uses = 0;
  editing.walk(card.graph(), [&](const Spot& spot) {
    const auto link = spot.has_code() ? read_link(spot, {id}) : std::nullopt;
    if (link && (link->pin.empty() || link->pin == card.ports->form->pins.front())) {
      starts.push_back(editing.tag(*spot.piece));
    } else if (spot.has_code() && (link || names_mentioned_in(editing, spot).contains(id))) {
      ++other_uses;
    }
    return true;
  });
  if (starts.size() != 1) {
    throw Refusal{fmt::format("'{}' can become a step only if one wire starts it, and {} do.", id,
                              starts.size())};
  }
  const LayoutKeys layout = layout_keys_of(card);
  Piece node = editing.remove(card);
  const std::vector<Spot> links = editing.find_tagged(starts);
  if (links.empty()) {
    throw Refusal{fmt::format("The only wire to '{}' is its own.", id)};
  }
  if (is_mere_group(node) && other_uses == 0) {
    put_steps_in_place_of(editing, links.front(), std::move(node));
  } else {
    node.key.clear();
    set_entry(node, "id", plain(id), 1);
    editing.mark_as_made(node);
    replace(*links.front().piece, std::move(node));
  }
  take_placements(editing.root(), layout);
}

}  // namespace gsg::compiler::ide::edit
