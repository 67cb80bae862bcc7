#include "compiler/ide/names/walker.hpp"

#include <algorithm>
#include <filesystem>
#include <span>
#include <utility>

#include "compiler/analysis/expression/syntax.hpp"
#include "compiler/language/system/load.hpp"

namespace gsg::compiler::naming {
namespace {

std::span<const Tree> one_or_list(const Tree* value) {
  return value == nullptr   ? std::span<const Tree>()
         : value->is_list() ? std::span(value->items)
                            : std::span(value, 1);
}

/// The value of a step that is either a name, or a mapping that has the name under `key`.
const Tree* main_value(const Tree* step, std::string_view key) {
  return step != nullptr && step->is_mapping() ? step->find(key) : step;
}

void move_to(Slot& slot, const Reading* reading, const Tree* body = nullptr) {
  if (reading != nullptr) {
    slot.reading = reading;
    slot.place = {.unit = reading->unit_of(body)};
  }
}

/// Makes the slot that of something which is about the offer.
void adopt(Slot& slot, const Offer& offer) {
  if (offer.reading != nullptr && offer.reading != slot.reading) {
    move_to(slot, offer.reading);
  }
  slot.type = offer.type;
  if (offer.inputs != nullptr) {
    slot.inputs = offer.inputs;
    slot.outputs = offer.outputs;
  }
}

/// A scenario may give the ports of a call or an event, and leave out whose they are. If only one
/// thing has them all, it is that.
void adopt_by_ports(Slot& slot, const Tree& mapping) {
  const Tree* outputs = mapping.find("outputs");
  const Tree* inputs = mapping.find(mapping.find("values") != nullptr ? "values" : "inputs");
  const Tree* given = outputs != nullptr ? outputs : inputs;
  if (given == nullptr) {
    return;
  }
  Offers owners = words_of(rule_of(slot).words, slot);
  std::erase_if(owners, [&](const Offer& owner) {
    const std::vector<Port>* ports = outputs != nullptr ? owner.outputs : owner.inputs;
    return ports == nullptr || std::ranges::any_of(given->entries, [&](const Entry& entry) {
             return std::ranges::count(*ports, entry.key, &Port::name) == 0;
           });
  });
  const auto is_like_first = [&](const Offer& owner) { return owner.inputs == owners[0].inputs; };
  if (!owners.empty() && std::ranges::all_of(owners, is_like_first)) {
    adopt(slot, owners.front());
  }
}

/// A function's result sees the `let`s of its outermost steps.
void see_outermost_lets(Slot& slot, const Tree& function) {
  for (const Tree& step : one_or_list(function.find("steps"))) {
    const auto let = slot.reading->nodes.find(spot_of(step.span));
    if (!expression::name_of_let(step.text).empty() && let != slot.reading->nodes.end()) {
      slot.place.let = let->second;
    }
  }
}

/// Takes in what the checker knows of the place where a value is written.
void enter(Slot& slot, const Tree& value) {
  const Reading& reading = *slot.reading;
  const bool has_place = slot.takes == "node" || slot.takes == "steps" || slot.takes == "state" ||
                         slot.takes == "layer" || slot.takes == "function" ||
                         slot.takes.ends_with("transitions");
  const auto place = has_place ? reading.places.find(spot_of(value.span)) : reading.places.end();
  if (place != reading.places.end()) {
    slot.place = place->second;
  }
  if (slot.takes == "function") {
    see_outermost_lets(slot, value);
  } else if (slot.takes == "file" || slot.takes == "contained") {
    move_to(slot, &reading, &value);
  } else if (slot.takes.starts_with("system")) {
    slot.place = {.unit = reading.analysis.system_unit.get()};
  } else if (slot.takes == "formula_output" && !value.is_mapping()) {
    slot.takes = "expression";
  }
}

/// Whether the entry gives another value to a variable or constant, and has no keys of its own.
bool is_plain_value(const Entry& entry, const Offer* variable) {
  const bool is_declaration =
      variable == nullptr || (variable->declaration.file == entry.key_span.file &&
                              variable->declaration.offset - entry.key_span.offset <= 1);
  const bool has_parts = variable != nullptr && variable->type &&
                         (is_struct(*variable->type) || is_map(*variable->type));
  return !entry.value.is_mapping() ||
         (!is_declaration && has_parts && entry.value.find("default") == nullptr);
}

}  // namespace

Walker::Walker(Study& study, const Reading& root) : study_(&study), root_(&root) {}

void Walker::walk(Visitor visitor) {
  visitor_ = std::move(visitor);
  if (root_->role == FileRole::Scenario) {
    walk_file(scenario_slot(study_->tree_of(root_->file)), root_->file);
    return;
  }
  add_to_cast(root_);
  Slot slot{.takes = root_->role == FileRole::System ? "system" : "file"};
  move_to(slot, root_);
  walk_file(slot, root_->file);
}

const Offers& Walker::look_up(Words words, const Slot& slot, std::string_view name) {
  static const Offers nothing;
  if (words <= Words::Systems) {
    return nothing;
  }
  const bool goes_by_type = words == Words::Labels || words == Words::Members;
  const std::vector<Port>* ports = words == Words::Inputs    ? slot.inputs
                                   : words == Words::Outputs ? slot.outputs
                                                             : nullptr;
  const auto [known, is_new] =
      vocabularies_.try_emplace({words, slot.reading, goes_by_type ? nullptr : slot.place.unit,
                                 goes_by_type ? slot.type : std::nullopt, ports});
  for (Offer& offer : is_new ? words_of(words, slot) : Offers()) {
    Offers& namesakes = known->second[offer.name];
    // In a graph the first hides the rest. A scenario can mean any of a container's graphs.
    if (namesakes.empty() || slot.cast != nullptr || words == Words::Events) {
      namesakes.push_back(std::move(offer));
    }
  }
  const auto found = known->second.find(name);
  return found != known->second.end() ? found->second : nothing;
}

void Walker::walk_file(const Slot& slot, std::uint32_t file) {
  if (files_.insert(file).second) {
    walk_value(slot, study_->tree_of(file));
  }
}

void Walker::follow(const Slot& slot, const Tree& path) {
  const bool is_system = slot.takes.starts_with("system") || slot.takes == "paths";
  if (is_system && std::ranges::count(built_in_system_names(), path.text) > 0) {
    return;
  }
  const std::string_view takes = is_system                   ? "system"
                                 : slot.takes == "used_path" ? "file"
                                 : slot.takes == "rows"      ? "rows"
                                                             : "";
  if (const auto file = takes.empty() ? std::nullopt : study_->open(path)) {
    walk_file(slot.inner(takes, slot.type), *file);
  }
}

void Walker::walk_value(Slot slot, const Tree& value) {
  if (value.is_list() && slot.takes == "scenario_steps") {
    walk_steps(slot, value);
  } else if (value.is_list()) {
    slot.type = slot.type && is_list(*slot.type) ? item_type(*slot.type) : slot.type;
    for (std::size_t index = 0; index < value.items.size(); ++index) {
      // A scenario may give a function's inputs in order.
      const bool is_argument =
          slot.takes == "input_values" && slot.inputs != nullptr && index < slot.inputs->size();
      walk_value(is_argument ? slot.inner("literal", (*slot.inputs)[index].type) : slot,
                 value.items[index]);
    }
  } else if (value.is_mapping()) {
    enter(slot, value);
    take_subject(slot, value);
    walk_mapping(slot, value);
  } else if (value.is_scalar()) {
    enter(slot, value);
    visitor_.scalar(slot, value);
    follow(slot, value);
  }
}

void Walker::take_subject(Slot& slot, const Tree& mapping) {
  const Rule& rule = rule_of(slot);
  const Tree* subject = rule.subject.empty() ? nullptr : mapping.find(rule.subject);
  if (subject != nullptr && !look_up(rule.words, slot, subject->text).empty()) {
    adopt(slot, look_up(rule.words, slot, subject->text).front());
  } else if (subject == nullptr && !rule.subject.empty()) {
    adopt_by_ports(slot, mapping);
  }
  if (slot.takes == "create") {
    move_to(slot, read_graph(mapping.find("graph")));
  }
}

void Walker::walk_mapping(const Slot& slot, const Tree& mapping) {
  const std::vector<KnownKey> keys = known_keys(slot, mapping);
  for (const Entry& entry : mapping.entries) {
    const auto known = std::ranges::find_if(
        keys, [&](const KnownKey& key) { return key.offer.name == entry.key; });
    // An event may have a field named `was`, which is then followed by a type.
    const bool is_field = slot.takes == "event" && slot.reading->meaning_within(entry.key_span);
    if (entry.key == "editor" && slot.takes == "file") {
      walk_value(slot.inner("editor"), entry.value);
    } else if (known != keys.end() && !is_field) {
      visitor_.key(slot, mapping, entry, &known->offer);
      walk_value(known->slot, entry.value);
    } else if (!is_annotation(entry) || (slot.type && is_map(*slot.type))) {
      visitor_.key(slot, mapping, entry, nullptr);
      walk_value(slot_under_name(slot, entry), entry.value);
    }
  }
}

Slot Walker::slot_under_name(const Slot& slot, const Entry& entry) {
  const Rule& rule = rule_of(slot);
  const Offers& namesakes = look_up(rule.names, slot, entry.key);
  const Offer* named =
      namesakes.empty() ? slot.reading->meaning_within(entry.key_span) : &namesakes.front();
  Slot inner = slot.inner(rule.named);
  if (named != nullptr) {
    adopt(inner, *named);
  }
  if (rule.names == Words::Members && slot.type && is_map(*slot.type)) {
    inner.type = value_type(*slot.type);
  } else if (rule.named == "variable" || rule.named == "constant") {
    inner.takes = is_plain_value(entry, named) ? "literal" : inner.takes;
  } else if (rule.named == "state" || rule.named == "layer") {
    const auto state = slot.reading->states.find(spot_of(entry.key_span));
    inner.place.state = state != slot.reading->states.end() ? state->second : slot.place.state;
  } else if (rule.named == "editor") {
    const Tree* graphs = slot.place.unit->blueprint->body->find("graphs");
    move_to(inner, slot.reading, graphs != nullptr ? graphs->find(entry.key) : nullptr);
  }
  return inner;
}

/// What a scenario's step means depends on the instance that it is for, and on the steps before.
void Walker::walk_steps(Slot slot, const Tree& steps) {
  for (const Tree& step : steps.items) {
    Slot own = slot;
    if (const Tree* at = step.find("at")) {
      const auto named = cast_.by_name.find(at->text.substr(0, at->text.find('#')));
      move_to(own, named != cast_.by_name.end() ? named->second : nullptr);
    }
    walk_value(own, step);
    const Tree* called = main_value(step.find("call"), "function");
    if (called != nullptr && !look_up(Words::Functions, slot, called->text).empty()) {
      slot.type = look_up(Words::Functions, slot, called->text).front().type;
    }
    const Tree* reload = step.find("reload");
    if (const Reading* successor = read_graph(main_value(reload, "graph"))) {
      reloaded_.push_back(successor);
      const Tree* replaces = reload->find("replaces");
      const std::filesystem::path path = study_->file(successor->file).path;
      const auto replaced =
          cast_.by_name.find(replaces != nullptr ? replaces->text : path.stem().string());
      if (replaced == cast_.by_name.end() || replaced->second == slot.reading) {
        move_to(slot, successor);
      }
      if (replaced != cast_.by_name.end()) {
        replaced->second = successor;
      }
    }
  }
}

const Reading* Walker::read_graph(const Tree* path) {
  const std::optional<std::uint32_t> file = path != nullptr ? study_->open(*path) : std::nullopt;
  return file ? &study_->read(*file) : nullptr;
}

void Walker::add_to_cast(const Reading* program) {
  std::vector<const Reading*> waiting{program};
  while (!waiting.empty()) {
    const Reading* next = waiting.back();
    waiting.pop_back();
    if (next == nullptr || std::ranges::count(cast_.programs, next) > 0) {
      continue;
    }
    cast_.programs.push_back(next);
    cast_.by_name.emplace(std::filesystem::path(study_->file(next->file).path).stem().string(),
                          next);
    for (const std::string& created : next->program().created_files) {
      waiting.push_back(&study_->read(study_->open(created).value()));
    }
  }
}

Slot Walker::scenario_slot(const Tree& scenario) {
  Slot slot{.takes = "scenario", .cast = &cast_};
  move_to(slot, root_);
  const Tree* use = scenario.find("use");
  const Tree* subject =
      scenario.find("graph") != nullptr ? scenario.find("graph") : scenario.find("functions");
  const Reading* tested = read_graph(subject != nullptr ? subject : use);
  move_to(slot, tested);
  add_to_cast(tested);
  if (tested != nullptr && subject != nullptr && use != nullptr) {
    const auto& uses = tested->analysis.blueprints.front().uses;
    const auto used = uses.find(use->text);
    move_to(slot, tested,
            used != uses.end() && used->second != nullptr ? used->second->body : nullptr);
  }
  for (const Tree& step : one_or_list(scenario.find("steps"))) {
    const Reading* created = read_graph(main_value(step.find("create"), "graph"));
    add_to_cast(created);
    if (const Tree* name = created != nullptr ? step.find("create")->find("as") : nullptr) {
      cast_.by_name[name->text] = created;
    }
  }
  return slot;
}

}  // namespace gsg::compiler::naming
