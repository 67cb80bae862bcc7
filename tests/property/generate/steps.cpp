#include "tests/property/generate/steps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "tests/property/generate/world.hpp"

namespace gsg::property {
namespace {

constexpr const char* blank_trigger = "<trigger>";
constexpr const char* blank_last_trigger = "<last trigger>";

bool is_one_of(const std::string& text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

bool suits(const NodeShape& shape, StepOwner owner, const Outline& outline) {
  if (owner == StepOwner::Graph ||
      is_one_of(shape.type, {"Do", "If", "Branch", "Switch", "For", "ForEach", "While", "Fail"})) {
    return true;
  }
  return shape.type == "RandomBranch"
             ? outline.functions_draw
             : owner == StepOwner::Function &&
                   is_one_of(shape.type, {"SetVariable", "SendEvent", "CancelEvent", "Act"});
}

int chance_of_use(const NodeShape& shape, const Outline& outline) {
  if (is_one_of(shape.type, {"Do", "Wait"})) {
    return shape.type == "Do" ? 100 : 80;
  }
  if (!outline.is_tangled) {
    return 35;
  }
  const bool tangles = is_one_of(
      shape.type, {"Spawn", "Selector", "Fail", "Together", "Race", "For", "Task", "WaitEvent"});
  return tangles ? 65 : 10;
}

StepPlace place_under(const NodeShape& shape, const std::string& trigger, StepPlace place) {
  --place.depth;
  if (trigger == "Output" && shape.waits) {
    return {place.depth, false, false};
  }
  if (trigger == "Body") {
    return {place.depth, place.may_wait, false};
  }
  return place;
}

}  // namespace

// Each graph leaves many node types out, so that the rest meet one another more often.
StepWriter::StepWriter(Dice& dice, ExpressionWriter& expressions, const Outline& outline,
                       StepOwner owner)
    : dice_(&dice),
      expressions_(&expressions),
      outline_(&outline),
      owner_(owner),
      fan_out_(outline.fan_out),
      has_formula_(outline.has_formula),
      let_chance_(dice.pick({0, 5, 15})),
      overlap_chance_(outline.is_tangled ? 70 : dice.pick({0, 30, 80})),
      trigger_chance_(dice.pick({5, 15, 30})) {
  const auto can_fill = [&](const auto& input) {
    return input.second == "$d" || expressions.can_fill(input.second);
  };
  for (const NodeShape& shape : node_shapes(outline.cargo)) {
    if (suits(shape, owner, outline) && std::ranges::all_of(shape.inputs, can_fill) &&
        dice.percent(chance_of_use(shape, outline))) {
      allow(shape);
    }
  }
  if (owner != StepOwner::Graph) {
    allow({"Return", 2, false, {"Input"}});
    return;
  }
  if (!outline.creates.empty()) {
    world_chance_ = dice.pick({10, 25, 40});
  }
  if (!outline.graphs.empty()) {
    const std::string graphs = fmt::format("{}", fmt::join(outline.graphs, "|"));
    allow({"Jump", 5, false, {"Input"}, {{"Graph", graphs}}});
  }
  if (outline.has_part) {
    allow({"Part",
           8,
           true,
           {"Start", "Stop"},
           {{"Amount", "$i"}},
           {"Done", "Lost", "Failed"},
           {"iResult"}});
  }
}

void StepWriter::allow(const NodeShape& shape) {
  shapes_.insert(shapes_.end(), shape.weight, shape);
}

Yaml StepWriter::steps(StepPlace place) {
  const std::size_t outer_locals = expressions_->local_count();
  Yaml list = Yaml::list();
  for (int left = dice_->between(1, place.depth > 0 ? 4 : 2); left > 0; --left) {
    StepPlace own = place;
    own.is_tail = place.is_tail && left == 1;
    if (dice_->percent(let_chance_)) {
      list.append(let());
    }
    list.append(step(own));
  }
  expressions_->forget_locals_after(outer_locals);
  return list;
}

/// These often begin with a long wait, so that they are there to be overlapped or interrupted.
Yaml StepWriter::lasting_steps(StepPlace place) {
  Yaml list = steps(place);
  if (place.may_wait && dice_->percent(50)) {
    const std::vector<Yaml> waits{
        Yaml::mapping({{"type", "Wait"}, {"Duration", "1"}}),
        Yaml::mapping({{"type", "WaitEvent"}, {"Event", "ping"}}),
        Yaml::mapping({{"type", "WaitUntil"}, {"Condition", "int(time * 4) % 5 == 4"}}),
        Yaml::mapping({{"type", "Task"}, {"Amount", "k"}})};
    list.children.insert(list.children.begin(), dice_->pick(waits));
  }
  return list;
}

Yaml StepWriter::let() {
  const Sort sort = expressions_->any_sort();
  const std::string name = fmt::format("a{}", name_count_++);
  Yaml written = expressions_->fill(fmt::format("let {} = {}", name, any_of_sort(sort)));
  expressions_->add_local(sort, name);
  return written;
}

void StepWriter::add_retriggered_steps(Yaml& node, const std::string& trigger, StepPlace place) {
  const std::string mode = dice_->percent(overlap_chance_)
                               ? dice_->pick({"parallel", "parallel", "queue"})
                               : dice_->pick({"ignore", "restart"});
  node.add("Retrigger", mode);
  if (mode == "parallel" || mode == "queue") {
    node.add("Max", dice_->pick({"1", "2", "2", "3"}));
    node.add("WhenFull", dice_->percent(8) ? "fault" : dice_->pick({"ignore", "oldest", "oldest"}));
    place.is_tail = mode == "parallel";
  }
  if (mode != "parallel") {
    node.add(trigger, mode == "queue" ? lasting_steps(place) : steps(place));
    return;
  }
  // Nothing outside these steps may trigger or read their nodes.
  const ExpressionWriter outside = *expressions_;
  const std::size_t outer_targets = targets_.size();
  Yaml copied = lasting_steps(place);
  std::vector<const Target*> around;
  for (const Target& target : targets_) {
    if (std::ranges::count(open_ids_, target.id) != 0) {
      around.push_back(&target);
    }
  }
  connect(copied, around);
  node.add(trigger, std::move(copied));
  targets_.resize(outer_targets);
  *expressions_ = outside;
}

void StepWriter::add_data_nodes(Yaml& nodes) {
  for (int i = dice_->below(3); i > 0; --i) {
    const Sort sort = expressions_->any_sort();
    const std::string id = fmt::format("d{}", i);
    Yaml value = expressions_->write(sort);
    value.simpler = {value.simpler.back()};
    nodes.add(id, Yaml::mapping({{"type", "Expression"}, {"Value", value}}));
    expressions_->offer(sort, id);
  }
  if (has_formula_) {
    nodes.add("d0",
              Yaml::mapping({{"type", "Formula"}, {"Amount", expressions_->write(Sort::Int)}}));
    expressions_->offer(Sort::Int, "d0");
  }
}

Yaml StepWriter::step(StepPlace place) {
  if (world_chance_ != 0 && dice_->percent(world_chance_)) {
    const std::string id = fmt::format("n{}", name_count_++);
    return place.may_wait && dice_->percent(35)
               ? write_world_wait(*dice_, *expressions_, id)
               : write_world_step(*dice_, *outline_, *expressions_, id);
  }
  if (dice_->percent(trigger_chance_)) {
    return place.is_tail ? blank_last_trigger : blank_trigger;
  }
  if (place.depth >= 0 && dice_->percent(place.depth > 0 ? 55 : 30)) {
    const NodeShape& shape = choose_shape(place);
    const std::string id = dice_->percent(70) ? fmt::format("n{}", name_count_++) : "";
    if (!id.empty()) {
      targets_.push_back({id, &shape});
    }
    Yaml written = node(shape, id, place);
    if (!id.empty()) {
      written.children.insert(written.children.begin() + 1, Yaml(id))->key = "id";
    }
    return written;
  }
  if (owner_ == StepOwner::PureFunction || dice_->percent(40)) {
    return expressions_->assignment();
  }
  const std::string pattern =
      fmt::format("m{} {{{}}}", message_count_++, any_of_sort(expressions_->any_sort()));
  return Yaml::mapping({{"type", "Log"}, {"Message", expressions_->fill(pattern)}});
}

const NodeShape& StepWriter::choose_shape(StepPlace place) {
  for (;;) {
    const NodeShape& shape = dice_->pick(shapes_);
    if (place.may_wait || !shape.waits) {
      return shape;
    }
  }
}

std::string StepWriter::add_named_node(Yaml& nodes) {
  const NodeShape& shape = choose_shape({});
  std::string id = fmt::format("n{}", name_count_++);
  targets_.push_back({id, &shape, true});
  nodes.add(id, node(shape, id, {.depth = dice_->between(1, 3)}));
  return id;
}

Yaml StepWriter::node(const NodeShape& shape, const std::string& id, StepPlace place) {
  Yaml written = Yaml::mapping({{"type", shape.type}});
  add_gate(written, is_one_of(shape.type, {"Stop", "Jump", "Fail"}) ? 70 : 8);
  add_inputs(shape, written);
  if (shape.outputs == std::vector<std::string>{"iamount"} && !id.empty() && dice_->percent(50)) {
    written.add("Where", expressions_->fill(id + ".amount > $i % 3"));
  }
  open_ids_.push_back(id);
  for (const std::string& output : id.empty() ? std::vector<std::string>{} : shape.outputs) {
    const Sort sort = sort_of_letter(output[0]);
    expressions_->offer(sort, id + "." + output.substr(1));
  }
  if (is_one_of(shape.type, {"Branch", "Switch", "RandomBranch", "Together", "Race", "Selector",
                             "Stepper", "Menu"})) {
    written.add(shape.type == "Menu" ? "Options" : "Cases", items(shape, place));
  }
  if (shape.type == "Spawn") {
    add_retriggered_steps(written, "Body", {place.depth - 1});
  } else if (shape.type == "All") {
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
  open_ids_.pop_back();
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
  place.is_tail = place.is_tail && !is_one_of(shape.type, {"Together", "Race", "Selector"});
  const bool is_selector = shape.type == "Selector";
  const bool is_scored = is_selector && dice_->percent(40);
  Yaml list = Yaml::list();
  for (int index = 0, count = dice_->between(1, 3); index < count; ++index) {
    Yaml item = Yaml::mapping();
    if (shape.type == "Branch") {
      item.add("Condition", expressions_->write(Sort::Bool));
    } else if (shape.type == "Switch") {
      item.add("Value", std::to_string(index));
    } else if (shape.type == "RandomBranch") {
      item.add("Weight", dice_->pick({"1", "1", "3", "i % 3"}));
    } else if (is_scored) {
      item.add("Score", expressions_->fill(dice_->pick({"$f", "$i % 3", "1"})));
    }
    add_gate(item, shape.type == "Menu" ? 30 : 5);
    if (is_selector && item.children.size() == (is_scored ? 1 : 0) && dice_->percent(70)) {
      // The clock turns some of these, so that they change while a case waits.
      item.add("when", expressions_->fill(dice_->pick({"$b", "p", "q", "int(time * 4) % 4 > 1",
                                                       "(int(time * 4) + $i) % 3 > 0"})));
    }
    Yaml own_steps = is_selector ? lasting_steps(place) : steps(place);
    if (is_selector && dice_->percent(35)) {
      own_steps.append(Yaml::mapping({{"type", "Fail"}}));
    }
    item.add("Output", std::move(own_steps));
    list.append(std::move(item));
  }
  return list;
}

void StepWriter::add_gate(Yaml& yaml, int chance) {
  if (dice_->percent(chance)) {
    yaml.add("when", expressions_->write(Sort::Bool));
  }
  if (owner_ == StepOwner::Graph && dice_->percent(chance / 2)) {
    yaml.add("once", "true");
  }
}

// A node's own steps often control it, as in `Break`, so the nodes around a step are favoured.
std::string StepWriter::trigger_step(bool is_tail, const std::vector<const Target*>& around) {
  if (targets_.empty()) {
    return harmless_step();
  }
  if (std::ranges::count(targets_, paused_, &Target::id) != 0 && dice_->percent(60)) {
    return std::exchange(paused_, "") + ".Resume";
  }
  const bool inward = !around.empty() && dice_->percent(25);
  const Target& target = inward ? *dice_->pick(around) : dice_->pick(targets_);
  const std::vector<std::string>& pins = target.shape->pins;
  const bool encloses = std::ranges::find(around, &target) != around.end();
  if (encloses && target.shape->type == "Spawn" && dice_->percent(50)) {
    return target.id + ".Input";
  }
  if (pins.size() > 1 && dice_->percent(target.is_named && !encloses ? 50 : 85)) {
    const std::string& pin = pins[1 + dice_->below(pins.size() - 1)];
    paused_ = pin == "Pause" || pin == "Resume" ? target.id : paused_;
    return target.id + "." + (pin == "Resume" ? "Pause" : pin);
  }
  if (encloses && !target.shape->waits && dice_->percent(85)) {
    return harmless_step();  // Most such cycles would never end.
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
