// How the author makes new parts.

#include <utility>

#include "tests/patches/random/author.hpp"

namespace gsg::patches {
namespace {

const std::vector<std::string> retriggers{"Retrigger: ignore", "Retrigger: ignore",
                                          "Retrigger: parallel, Max: 2, WhenFull: oldest",
                                          "Retrigger: queue, Max: 3, WhenFull: ignore"};

}  // namespace

Part Author::new_part(Sort sort, std::string type, std::string inputs) {
  const int identity = ++last_identity_;
  Part part{.identity = identity,
            .sort = sort,
            .type = std::move(type),
            .inputs = std::move(inputs),
            .number = makes_twins_ ? dice_.between(1, 2) : identity + 2};
  part.is_short = has_short_form(part) && dice_.percent(40);
  return part;
}

Slot Author::new_slot(std::string key, Sort sort, bool may_wait, int depth) {
  Slot slot{std::move(key), sort, may_wait, {}};
  const int count = sort == Sort::Item ? dice_.between(2, 3) : dice_.between(1, depth + 1);
  for (int made = 0; made < count; ++made) {
    slot.parts.push_back(new_part_for(slot, depth));
  }
  return slot;
}

Part Author::new_part_for(const Slot& slot, int depth) {
  if (slot.sort == Sort::State) {
    return new_state(depth);
  }
  if (slot.sort == Sort::Transition) {
    const std::string cause = dice_.pick({"event: $E", "event: $F", "after: 1 + 0.01 * #"});
    const std::string target = std::to_string(dice_.pick(top_states_));
    Part transition = new_part(Sort::Transition, "", cause + ", to: n" + target);
    transition.slots = {new_slot("do", Sort::Node, false, depth)};
    return transition;
  }
  if (slot.sort == Sort::Node) {
    return new_step(slot.may_wait, depth);
  }
  const bool is_once = dice_.percent(30);
  Part item = new_part(Sort::Item, "", is_once ? "once: true" : "");
  if (slot.key == "Options") {
    item.inputs = is_once ? "Text: Option #., once: true" : "Text: Option #.";
  }
  item.slots = {new_slot("Output", Sort::Node, slot.may_wait, depth)};
  return item;
}

Part Author::new_step(bool may_wait, int depth) {
  if (may_wait && dice_.percent(45)) {
    return new_wait(depth);
  }
  if (depth > 0 && dice_.percent(55)) {
    return new_gate(may_wait, depth - 1);
  }
  switch (dice_.below(6)) {
    case 0:
      return new_part(Sort::Assignment, "", dice_.pick({"$A += #", "$B = $A - #"}));
    case 1:
      return new_part(Sort::Node, "SendEvent", "Event: $E, $N: #, Delay: 2.5, once: true");
    case 2:
      return new_part(Sort::Node, "Log", "Message: Just once #., once: true");
    default:
      // The named node n1 hears E, so this reads an output that nothing may have read before.
      return new_part(Sort::Node, "Log",
                      !is_state_machine_ && dice_.percent(10) ? "Message: 'Got # and {n1.$N}.'"
                                                              : "Message: Note #.");
  }
}

Part Author::new_wait(int depth) {
  const int choice = dice_.below(depth > 0 ? 12 : 6);
  const bool has_host = !is_state_machine_;
  if (choice < 2 && has_host) {
    return new_part(Sort::Node, "Text", "Text: Line #.");
  }
  if (choice == 2) {
    return new_part(Sort::Node, "WaitEvent", "Event: $F, Timeout: 1 + 0.01 * #, TimedOut: []");
  }
  if (choice == 3) {
    return new_part(Sort::Node, "StopWatch", "Duration: 1 + 0.01 * #");
  }
  if (choice < 6) {
    return new_part(Sort::Node, "Wait", "Duration: pace + 0.01 * #");
  }
  if (choice == 6) {
    Part spawn = new_part(Sort::Node, "Spawn", dice_.pick(retriggers));
    spawn.slots = {new_slot("Body", Sort::Node, true, depth - 1)};
    return spawn;
  }
  if (choice == 10) {
    return new_let_across_wait();
  }
  if (choice == 11) {
    Part selector = new_part(Sort::Node, "Selector", "");
    selector.slots = {new_slot("Cases", Sort::Item, true, depth - 1)};
    selector.slots.front().parts.front().slots.front().parts.push_back(
        new_part(Sort::Node, "Fail", "when: $B % 2 == # % 2"));
    return selector;
  }
  const bool is_menu = choice > 7 && has_host;
  Part node = new_part(Sort::Node, is_menu ? "Selection" : dice_.pick({"Together", "Race"}), "");
  node.slots = {new_slot(is_menu ? "Options" : "Cases", Sort::Item, true, depth - 1)};
  return node;
}

Part Author::new_let_across_wait() {
  Part steps = new_part(Sort::Node, "Do", "");
  steps.slots = {{"Output",
                  Sort::Node,
                  true,
                  {new_part(Sort::Assignment, "", "let kept = $A + #"), new_wait(0),
                   new_part(Sort::Node, "Log", "Message: 'Kept # and {kept}.'")}}};
  return steps;
}

Part Author::new_gate(bool may_wait, int depth) {
  struct Gate {
    const char* type;
    const char* inputs;
    const char* slot;
  };
  const Gate gate = dice_.pick<Gate>({{"Once", "", "Output"},
                                      {"Do", "once: true", "Output"},
                                      {"Cooldown", "Duration: 3 + 0.01 * #", "Output"},
                                      {"If", "Condition: $A > -#", "IfTrue"},
                                      {"For", "To: 2 + # % 2", "Body"},
                                      {"Stepper", "", "Cases"},
                                      {"Stepper", "Mode: shuffle", "Cases"}});
  Part node = new_part(Sort::Node, gate.type, gate.inputs);
  const Sort inner = node.type == "Stepper" ? Sort::Item : Sort::Node;
  node.slots = {new_slot(gate.slot, inner, may_wait, depth)};
  if (node.type == "For" && may_wait) {
    // A loop may only hold a Spawn if it waits.
    node.slots.front().parts.push_back(new_part(Sort::Node, "Wait", "Duration: pace + 0.01 * #"));
  }
  return node;
}

Part Author::new_state(int depth) {
  Part state = new_part(Sort::State, "", "");
  state.slots = {new_slot("enter", Sort::Node, true, depth),
                 new_slot("exit", Sort::Node, false, 0),
                 new_slot("transitions", Sort::Transition, false, 1),
                 {"states", Sort::State, true, {}}};
  return state;
}

Tuning Author::new_tuning() {
  return {.pace = dice_.between(1, 3), .first_value = dice_.between(1, 9)};
}

Draft Author::draft(bool is_state_machine, bool has_twins) {
  is_state_machine_ = is_state_machine;
  makes_twins_ = has_twins;
  Draft made{
      .is_state_machine = is_state_machine,
      .names = {
          {'A', {"gold"}}, {'B', {"fame"}}, {'E', {"pay"}}, {'F', {"knock"}}, {'N', {"amount"}}}};
  if (dice_.percent(30)) {
    made.variant = new_tuning();
  }
  made.top.slots = {{is_state_machine ? "states" : "nodes", Sort::State, true, {}}};
  top_states_ = {1, 2, 3};
  last_identity_ = 3;
  for (const int identity : top_states_) {
    Part root;
    if (is_state_machine) {
      root = new_state(2);
    } else {
      const std::array<std::string, 3> inputs{"Event: $E, " + dice_.pick(retriggers),
                                              "Event: $F, " + dice_.pick(retriggers), ""};
      root = new_part(Sort::Node, identity == 3 ? "OnStart" : "OnEvent", inputs.at(identity - 1));
      root.slots = {new_slot("Output", Sort::Node, true, 2)};
    }
    root.identity = identity;
    made.top.slots.front().parts.push_back(std::move(root));
  }
  // What an edit adds is new. Copying is an edit of its own.
  makes_twins_ = false;
  return made;
}

}  // namespace gsg::patches
