// What nodes, items, states and transitions share: fields, settings and lists of steps.

#include <algorithm>
#include <span>
#include <utility>

#include "compiler/analysis/check/short_steps.hpp"
#include "compiler/ide/diagram/written.hpp"
#include "compiler/ide/outline/outliner.hpp"

namespace gsg::compiler::outlining {
namespace {

std::span<const Tree> steps_in(const Tree& value) {
  return value.is_list() || value.is_null() ? std::span(value.items) : std::span(&value, 1);
}

Json outline_statement(Outliner& outliner, const Tree& step, const Site& site) {
  const Tree text = detach_scalar(outliner, step);
  Json statement{{"kind", "statement"}, {"text", step.text}};
  expression::Parsed parsed;
  if (!expression::name_of_let(step.text).empty()) {
    statement["verb"] = "Let";
    parsed = outliner.parser.let(text);
  } else if (expression::is_call(step.text)) {
    statement["verb"] = "Call";
    parsed = outliner.parser.input(text, std::nullopt);
  } else {
    statement["verb"] = "Set";
    parsed = outliner.parser.assignment(text).parsed;
  }
  std::vector<NameMention> mentions;
  find_mentions(outliner, parsed, 0, *site.place, mentions);
  wire_mentions(outliner, mentions, site.path);
  set_if_any(statement, "mentions", mentions_json(std::move(mentions), step.text));
  return statement;
}

/// The analysis passes over the steps of a node whose type is unknown, and over a step with a wrong
/// pin. They keep their wires, so that a typing mistake doesn't take the picture apart.
std::pair<NodeId, std::string> find_link_target(const Outliner& outliner, const Tree& step,
                                                const Place& place) {
  const CheckedProgram& program = outliner.meanings.program;
  if (const checking::WrittenStep* written = outliner.meanings.step_at(step)) {
    const Step& checked = program.step_lists[written->list].steps[written->index];
    if (checked.node != none && checked.pin < program.nodes[checked.node].pins.size()) {
      const Node& node = program.nodes[checked.node];
      const bool is_plain_start = checked.pin == 0 && node.kind != NodeKind::All;
      return {checked.node, is_plain_start ? "" : node.pins[checked.pin]};
    }
  }
  const checking::Name* name =
      outliner.meanings.analysis.find_name(place, step.text.substr(0, step.text.find('.')));
  return {name != nullptr && name->meaning == checking::Meaning::Node ? name->index : none, ""};
}

Json outline_link(Outliner& outliner, const Tree& step, const Site& site) {
  Json link{{"kind", "link"}, {"text", step.text}};
  if (const auto [node, pin] = find_link_target(outliner, step, *site.place); node != none) {
    const Path target = outliner.meanings.path_of_node(node);
    link["target"] = path_json(target);
    set_if_any(link, "pin", pin);
    outliner.add_wire("flow", site.path, target, pin);
  }
  return link;
}

Json outline_step(Outliner& outliner, const Tree& step, Site site) {
  if (step.is_mapping()) {
    return outline_node(outliner, step, nullptr, site);
  }
  const Meanings& meanings = outliner.meanings;
  if (const checking::WrittenStep* written = meanings.step_at(step)) {
    site.place = &written->place;
  } else if (const std::vector<NodeId>& lets = meanings.nodes_at(step); !lets.empty()) {
    site.place = &meanings.analysis.drafts[lets.front()].place;
  }
  Json row;
  if (!step.is_scalar()) {
    row = {{"kind", "statement"}, {"verb", "Set"}, {"text", drawing::written_text(step)}};
  } else if (expression::is_assignment(step.text) || expression::is_call(step.text)) {
    row = outline_statement(outliner, step, site);
  } else {
    row = outline_link(outliner, step, site);
  }
  return outliner.file.things.finish(std::move(row), site.path, step.span);
}

/// The name of the trigger or other key that an entry of a node gives.
std::string_view long_key(const Entry& entry, bool is_short_step) {
  const std::string_view trigger = is_short_step ? checking::trigger_of_short_key(entry.key) : "";
  return trigger.empty() ? entry.key : trigger;
}

/// Whether an entry whose key means nothing was meant as steps, and not as an input.
bool looks_like_steps(const Outliner& outliner, const Entry& entry) {
  const auto has_trigger = [&](const BuiltInNode& node) {
    return std::ranges::count(node.triggers, entry.key, &BuiltInTrigger::name) > 0;
  };
  const auto is_node = [&](const Tree& step) { return !outliner.meanings.nodes_at(step).empty(); };
  return std::ranges::any_of(steps_in(entry.value), is_node) ||
         std::ranges::any_of(built_in_nodes(), has_trigger);
}

bool is_known_key(const BlockShape& shape, std::string_view key) {
  return (shape.inputs != nullptr &&
          std::ranges::count(*shape.inputs, key, &FieldPort::name) > 0) ||
         std::ranges::count(*shape.settings, key, &FieldPort::name) > 0 ||
         std::ranges::count(shape.triggers, key, &TriggerKey::name) > 0 ||
         std::ranges::count(shape.other_keys, key) > 0;
}

}  // namespace

Json outline_steps(Outliner& outliner, const TriggerKey& trigger, const Entry* entry,
                   const Site& site) {
  Json list;
  list["name"] = trigger.name;
  set_if_any(list, "doc", trigger.doc);
  set_if_any(list, "main", trigger.is_main);
  Json steps = Json::array();
  for (const Tree& step : entry != nullptr ? steps_in(entry->value) : std::span<const Tree>()) {
    steps.push_back(outline_step(outliner, step, site / steps.size()));
  }
  list["steps"] = std::move(steps);
  return outliner.file.things.finish(std::move(list), site.path, span_of(entry));
}

Json outline_block(Outliner& outliner, const BlockShape& shape, const Tree& written,
                   const Tree& values, const Site& site) {
  const bool is_short_step = &written != &values;
  Json fields = shape.inputs != nullptr ? outline_fields(outliner, *shape.inputs, values, site)
                                        : Json::array();
  Json triggers = Json::array();
  for (const TriggerKey& trigger : shape.triggers) {
    const auto entry = std::ranges::find_if(written.entries, [&](const Entry& candidate) {
      return long_key(candidate, is_short_step) == trigger.name;
    });
    triggers.push_back(outline_steps(outliner, trigger,
                                     entry != written.entries.end() ? &*entry : nullptr,
                                     site / trigger.name));
  }
  // What is misspelt is shown too, so that it can be seen with its error and taken away.
  for (const Entry& entry : written.entries) {
    const std::string key(long_key(entry, is_short_step));
    const bool is_short_word =
        is_short_step && entry.key_span.offset == values.entries[0].key_span.offset;
    if (is_annotation(entry) || is_known_key(shape, key) ||
        (is_short_word && shape.inputs != nullptr)) {
      continue;
    }
    if (key != entry.key || looks_like_steps(outliner, entry)) {
      triggers.push_back(outline_steps(outliner, {key}, &entry, site / key));
    } else {
      fields.push_back(outline_field(outliner, outliner.numbered({.name = key}), &entry.value,
                                     span_of(&entry), site / key));
    }
  }
  Json block;
  block["fields"] = std::move(fields);
  block["settings"] = outline_fields(outliner, *shape.settings, values, site);
  block["triggers"] = std::move(triggers);
  return block;
}

}  // namespace gsg::compiler::outlining
