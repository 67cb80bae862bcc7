#include "tests/property/generate/steps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace gsg::property {
namespace {

constexpr const char* blank_trigger = "<trigger>";
constexpr const char* blank_last_trigger = "<last trigger>";

std::vector<NodeShape> instant_shapes() {
  const std::vector<std::string> loop{"Start", "Break"};
  const std::vector<std::string> stoppable{"Start", "Stop"};
  const std::vector<std::string> resettable{"Input", "Reset"};
  return {
      {"Do", 4, false, {"Input"}, {}, {"Output"}},
      {"If", 6, false, {"Input"}, {{"Condition", "$b"}}, {"IfTrue", "IfFalse"}},
      {"Branch", 2, false, {"Input"}, {}, {"Default"}},
      {"Switch", 2, false, {"Input"}, {{"Value", "$i"}}, {"Default"}},
      {"RandomBranch", 2, false, {"Input"}},
      {"For",
       4,
       false,
       loop,
       {{"From?", "-1|1|i % 2"}, {"To", "2|3|j % 4"}},
       {"Body", "Done"},
       {"iIndex"}},
      {"While", 3, false, loop, {}, {"Body", "Done"}},
      {"Spawn", 6, false, {"Input"}, {{"Retrigger", "restart|ignore"}}, {"Body"}},
      {"Together", 4, false, stoppable, {}, {"Done"}},
      {"Race", 4, false, stoppable, {}, {"Done"}},
      {"Once", 2, false, resettable, {}, {"Output"}},
      {"Valve",
       2,
       false,
       {"Input", "Open", "Close", "Toggle"},
       {{"StartOpen?", "true|false"}},
       {"Output"},
       {"bIsOpen"}},
      {"Cooldown", 2, false, resettable, {{"Duration", "$d"}}, {"Output", "NotReady"}},
      {"Stepper", 2, false, resettable, {{"Mode?", "loop|hold|ping_pong"}}, {}, {"iIndex"}},
      {"All", 2, false, {"a", "b", "Reset"}, {}, {"Output"}},
      {"SetVariable", 1, false, {"Input"}, {{"Variable", "i|j"}, {"Value", "$i"}}, {"Output"}},
      {"SendEvent", 2, false, {"Input"}, {{"Event", "ping|press"}, {"Delay?", "$d"}}, {"Output"}},
      {"SendEvent",
       2,
       false,
       {"Input"},
       {{"Event", "hit"}, {"Delay", "$d"}, {"amount", "$i"}},
       {},
       {"iId"}},
      {"CancelEvent", 1, false, {"Input"}, {{"Id", "$i"}}, {"Output"}},
  };
}

/// Those that wait, call the host or stop the graph.
std::vector<NodeShape> other_shapes() {
  const std::vector<std::string> timer{"Start", "Restart", "Pause", "Stop"};
  const std::vector<std::string> stoppable{"Start", "Stop"};
  return {
      {"Wait", 12, true, timer, {{"Duration", "$d"}}, {"Done"}},
      {"StopWatch",
       2,
       true,
       timer,
       {{"Duration?", "$d"}},
       {"Output", "Done"},
       {"fElapsed", "fProgress"}},
      {"Tween",
       2,
       true,
       timer,
       {{"From", "0|1|i % 3"}, {"To", "4|-2|j % 5"}, {"Duration", "$d"}},
       {"Output", "Done"},
       {"fResult", "fProgress"}},
      {"WaitUntil", 3, true, stoppable, {{"Condition", "$b"}}, {"Done"}},
      {"WaitEvent",
       2,
       true,
       stoppable,
       {{"Event", "ping"}, {"Timeout?", "$d"}},
       {"Done", "TimedOut"}},
      {"WaitEvent",
       2,
       true,
       stoppable,
       {{"Event", "hit"}, {"Timeout?", "$d"}},
       {"Done", "TimedOut"},
       {"iamount"}},
      {"OnChange", 1, true, stoppable, {{"Value", "$i"}}, {"Output"}},
      {"Act", 3, false, {"Input"}, {{"Amount", "$i"}}, {"Output", "Failed"}, {"iResult"}},
      {"Task", 5, true, {"Start"}, {{"Amount", "$i"}}, {"Done", "Failed", "Output"}, {"iResult"}},
      {"Motor", 2, true, {"Start", "Nudge"}, {{"Amount", "$i"}}, {"Done"}},
      {"Menu", 2, true, {"Start"}, {}, {"Done"}},
      {"Stop", 1, false, {"Input"}},
  };
}

/// Those whose ports have vectors, strings or lists, or the trial's own sort of cargo.
std::vector<NodeShape> typed_shapes(Sort cargo) {
  const std::vector<std::string> loop{"Start", "Break"};
  const std::vector<std::string> looped{"Body", "Done"};
  const std::vector<std::string> stoppable{"Start", "Stop"};
  const std::vector<std::string> timer{"Start", "Restart", "Pause", "Stop"};
  const std::string load = any_input_of_sort(cargo);
  const std::string letter = any_of_sort(cargo).substr(1);
  return {
      {"ForEach",
       2,
       false,
       loop,
       {{"List", "list(4, 7)|list(i, j, k)"}},
       looped,
       {"iItem", "iIndex"}},
      {"ForEach", 3, false, loop, {{"List", "$l"}}, looped, {"iItem", "iIndex"}},
      {"ForEach", 3, false, loop, {{"List", "$w"}}, looped, {"sItem"}},
      {"ForEach", 3, false, loop, {{"List", "$r"}}, looped, {"vItem"}},
      {"Tween",
       3,
       true,
       timer,
       {{"From", "$v"}, {"To", "$v"}, {"Duration", "$d"}},
       {"Output", "Done"},
       {"vResult"}},
      {"OnChange", 2, true, stoppable, {{"Value", any_of_sort(cargo)}}, {"Output"}},
      {"SendEvent", 4, false, {"Input"}, {{"Event", "bring"}, {"Delay?", "$d"}, {"load", load}}},
      {"WaitEvent", 3, true, stoppable, {{"Event", "bring"}}, {"Done"}, {letter + "load"}},
      {"Carry", 5, true, {"Start"}, {{"Load", load}}, {"Done"}, {letter + "Result"}},
  };
}

bool is_one_of(const std::string& text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

StepPlace place_under(const NodeShape& shape, const std::string& trigger, StepPlace place) {
  --place.depth;
  if (shape.type == "Spawn") {
    return {place.depth};
  }
  if (trigger == "Output" && shape.waits) {
    return {place.depth, false, false};
  }
  if (trigger == "Body") {
    return {place.depth, place.may_wait, false, true};
  }
  return place;
}

}  // namespace

// Each graph leaves many node types out, so that the rest meet one another more often.
StepWriter::StepWriter(Dice& dice, ExpressionWriter& expressions, const Outline& outline)
    : dice_(&dice),
      expressions_(&expressions),
      fan_out_(outline.fan_out),
      trigger_chance_(dice.pick({5, 15, 30})) {
  const auto can_fill = [&](const auto& input) {
    return input.second == "$d" || expressions.can_fill(input.second);
  };
  for (const std::vector<NodeShape>& shapes :
       {instant_shapes(), other_shapes(), typed_shapes(outline.cargo)}) {
    for (const NodeShape& shape : shapes) {
      if (std::ranges::all_of(shape.inputs, can_fill) &&
          (shape.type == "Do" || dice.percent(shape.type == "Wait" ? 80 : 35))) {
        allow(shape);
      }
    }
  }
  if (!outline.graphs.empty()) {
    const std::string graphs = fmt::format("{}", fmt::join(outline.graphs, "|"));
    allow({"Jump", 5, false, {"Input"}, {{"Graph", graphs}}});
  }
}

void StepWriter::allow(const NodeShape& shape) {
  shapes_.insert(shapes_.end(), shape.weight, shape);
}

Yaml StepWriter::steps(StepPlace place) {
  Yaml list = Yaml::list();
  for (int left = dice_->between(1, place.depth > 0 ? 4 : 2); left > 0; --left) {
    StepPlace own = place;
    own.is_tail = place.is_tail && left == 1;
    list.append(step(own));
  }
  return list;
}

Yaml StepWriter::step(StepPlace place) {
  if (dice_->percent(trigger_chance_)) {
    return place.is_tail ? blank_last_trigger : blank_trigger;
  }
  if (place.depth >= 0 && dice_->percent(place.depth > 0 ? 55 : 30)) {
    const NodeShape& shape = choose_shape(place);
    const std::string id = dice_->percent(70) ? fmt::format("n{}", targets_.size()) : "";
    if (!id.empty()) {
      targets_.push_back({id, &shape});
    }
    Yaml written = node(shape, id, place);
    if (!id.empty()) {
      written.children.insert(written.children.begin() + 1, Yaml(id))->key = "id";
    }
    return written;
  }
  if (dice_->percent(40)) {
    return expressions_->assignment();
  }
  const std::string pattern =
      fmt::format("m{} {{{}}}", message_count_++, any_of_sort(expressions_->any_sort()));
  return Yaml::mapping({{"type", "Log"}, {"Message", expressions_->fill(pattern)}});
}

const NodeShape& StepWriter::choose_shape(StepPlace place) {
  for (;;) {
    const NodeShape& shape = dice_->pick(shapes_);
    const bool refused =
        (shape.waits && !place.may_wait) || (shape.type == "Spawn" && place.in_loop);
    if (!refused) {
      return shape;
    }
  }
}

std::string StepWriter::add_named_node(Yaml& nodes) {
  const NodeShape& shape = choose_shape({});
  std::string id = fmt::format("n{}", targets_.size());
  targets_.push_back({id, &shape, true});
  nodes.add(id, node(shape, id, {.depth = dice_->between(1, 3)}));
  return id;
}

Yaml StepWriter::node(const NodeShape& shape, const std::string& id, StepPlace place) {
  Yaml written = Yaml::mapping({{"type", shape.type}});
  add_gate(written, is_one_of(shape.type, {"Stop", "Jump"}) ? 80 : 8);
  add_inputs(shape, written);
  for (const std::string& output : id.empty() ? std::vector<std::string>{} : shape.outputs) {
    const Sort sort = sort_of_letter(output[0]);
    expressions_->offer(sort, id + "." + output.substr(1));
  }
  if (is_one_of(shape.type,
                {"Branch", "Switch", "RandomBranch", "Together", "Race", "Stepper", "Menu"})) {
    written.add(shape.type == "Menu" ? "Options" : "Cases", items(shape, place));
  }
  if (shape.type == "All") {
    written.add("Pins", Yaml::list({"a", "b"}));
  }
  for (const std::string& trigger : shape.triggers) {
    if (trigger == "Body" || dice_->percent(60)) {
      written.add(trigger, steps(place_under(shape, trigger, place)));
    }
  }
  if (shape.type == "While") {
    // Only the game refills `fuel`, so the loop ends.
    std::vector<Yaml>& body = std::ranges::find(written.children, "Body", &Yaml::key)->children;
    body.insert(body.begin(), "fuel -= 1");
    written.add("Condition", expressions_->fill("fuel > 0 and (fuel % 3 > 0 or $b)"));
  }
  return written;
}

void StepWriter::add_inputs(const NodeShape& shape, Yaml& node) {
  for (auto [key, pattern] : shape.inputs) {
    if (key.ends_with('?')) {
      key.pop_back();
      if (dice_->percent(40)) {
        continue;
      }
    }
    std::vector<std::string> choices;
    std::istringstream stream(pattern);
    for (std::string choice; std::getline(stream, choice, '|');) {
      choices.push_back(choice);
    }
    const std::string chosen = dice_->pick(choices);
    if (chosen == "$d") {
      node.add(key, expressions_->duration());
    } else {
      node.add(key, chosen.find('$') == std::string::npos ? chosen : expressions_->fill(chosen));
    }
  }
}

Yaml StepWriter::items(const NodeShape& shape, StepPlace place) {
  --place.depth;
  place.is_tail = place.is_tail && !is_one_of(shape.type, {"Together", "Race"});
  Yaml list = Yaml::list();
  for (int index = 0, count = dice_->between(1, 3); index < count; ++index) {
    Yaml item = Yaml::mapping();
    if (shape.type == "Branch") {
      item.add("Condition", expressions_->write(Sort::Bool));
    } else if (shape.type == "Switch") {
      item.add("Value", std::to_string(index));
    } else if (shape.type == "RandomBranch") {
      item.add("Weight", dice_->pick({"1", "1", "3", "i % 3"}));
    }
    add_gate(item, shape.type == "Menu" ? 30 : 5);
    item.add("Output", steps(place));
    list.append(std::move(item));
  }
  return list;
}

void StepWriter::add_gate(Yaml& yaml, int chance) {
  if (dice_->percent(chance)) {
    yaml.add("when", expressions_->write(Sort::Bool));
  }
  if (dice_->percent(chance / 2)) {
    yaml.add("once", "true");
  }
}

// A node's own steps often control it, as in `Break`, so the nodes around a step are favoured.
std::string StepWriter::trigger_step(bool is_tail, const std::vector<const Target*>& around) {
  if (targets_.empty()) {
    return "k += 1";
  }
  const bool inward = !around.empty() && dice_->percent(25);
  const Target& target = inward ? *dice_->pick(around) : dice_->pick(targets_);
  const std::vector<std::string>& pins = target.shape->pins;
  const bool encloses = std::ranges::find(around, &target) != around.end();
  if (pins.size() > 1 && dice_->percent(target.is_named && !encloses ? 50 : 85)) {
    return target.id + "." + pins[1 + dice_->below(pins.size() - 1)];
  }
  if (encloses && !target.shape->waits && dice_->percent(85)) {
    return "k += 1";  // Most such cycles would never end.
  }
  const bool bare = fan_out_ ? is_tail && dice_->percent(50) : dice_->percent(is_tail ? 80 : 10);
  return bare ? target.id : target.id + "." + pins[0];
}

void StepWriter::connect(Yaml& yaml) {
  connect(yaml, {});
}

void StepWriter::connect(Yaml& yaml, std::vector<const Target*> around) {
  if (yaml.text == blank_trigger || yaml.text == blank_last_trigger) {
    yaml.text = trigger_step(yaml.text == blank_last_trigger, around);
  }
  const bool has_id = yaml.children.size() > 1 && yaml.children[1].key == "id";
  const auto own =
      std::ranges::find(targets_, has_id ? yaml.children[1].text : yaml.key, &Target::id);
  if (own != targets_.end()) {
    around.push_back(&*own);
  }
  for (Yaml& child : yaml.children) {
    connect(child, around);
  }
}

}  // namespace gsg::property
