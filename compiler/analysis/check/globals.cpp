#include "compiler/analysis/check/globals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/name_index.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/tables.hpp"
#include "compiler/analysis/check/variables.hpp"
#include "compiler/analysis/check/wordings.hpp"
#include "compiler/base/limits.hpp"
#include "compiler/language/system/declarations.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::checking {
namespace {

bool is_same_field(const Port& left, const Port& right) {
  return left.name == right.name && left.type.kind == right.type.kind &&
         with_capacities_of(left.type, right.type) == right.type;
}

/// Unlike `==`, it takes a NaN to be the same as itself.
bool is_same_constant(const Constant& left, const Constant& right) {
  const auto is_same = [](double x, double y) {
    return x == y || (std::isnan(x) && std::isnan(y));
  };
  return left.text == right.text && std::ranges::equal(left.numbers, right.numbers, is_same) &&
         std::ranges::equal(left.items, right.items, is_same_constant);
}

Constant default_of(Checker& checker, const Port& field) {
  if (!field.default_value) {
    return default_value(field.type);
  }
  return read_literal(*field.default_value, field.type, checker.program.system, checker.diagnostics)
      .value_or(default_value(field.type));
}

void merge_earlier_names(std::vector<std::string>& known, const std::vector<std::string>& more) {
  for (const std::string& name : more) {
    if (std::ranges::count(known, name) == 0) {
      known.push_back(name);
    }
  }
}

/// Takes what a second declaration adds to a field. False if they give it different defaults.
bool merge_field(Checker& checker, Port& earlier, const Port& later) {
  merge_earlier_names(earlier.earlier_names, later.earlier_names);
  Capacities room = capacities_of(earlier.type);
  room.cover(capacities_of(later.type));
  earlier.type = with_capacities(earlier.type, room);
  earlier.written.text = earlier.written.text || later.written.text;
  earlier.written.list = earlier.written.list || later.written.list;
  if (!earlier.default_value) {
    earlier.default_value = later.default_value;
    return true;
  }
  return !later.default_value ||
         is_same_constant(default_of(checker, earlier), default_of(checker, later));
}

/// Events are shared by name, so several graphs may declare the same one.
void add_shared_event(Checker& checker, Event event) {
  std::vector<Event>& events = checker.program.events;
  EventId& id = checker.events.try_emplace(event.name, none).first->second;
  if (id == none) {
    id = static_cast<EventId>(events.size());
    events.push_back(std::move(event));
    return;
  }
  Event& earlier = events[id];
  bool agrees = std::ranges::equal(earlier.fields, event.fields, is_same_field);
  for (std::size_t i = 0; agrees && i < event.fields.size(); ++i) {
    agrees = merge_field(checker, earlier.fields[i], event.fields[i]);
  }
  if (!agrees) {
    checker.report(codes::name_taken, event.span,
                   fmt::format("the event '{}' has other fields at {}:{}; give both the same "
                               "fields and defaults, or rename one",
                               event.name, checker.sources.files()[earlier.span.file].path,
                               checker.sources.position(earlier.span).line));
    return;
  }
  earlier.buffer = std::max(earlier.buffer, event.buffer);
  merge_earlier_names(earlier.earlier_names, event.earlier_names);
}

std::size_t count_written_fields(const Tree& event, const System& system) {
  return std::ranges::count_if(event.entries,
                               [&](const Entry& entry) { return is_event_field(entry, system); });
}

void declare_events(Checker& checker, const Tree& events) {
  std::unordered_map<std::string_view, std::size_t> written_fields;
  for (const Entry& entry : events.entries) {
    if (!is_annotation(entry)) {
      checker.events.try_emplace(entry.key, none);
      written_fields.emplace(entry.key, count_written_fields(entry.value, checker.program.system));
    }
  }
  for (Event& event : read_events(events, checker.program.system, checker.diagnostics)) {
    // One that lost a field to a mistake would make false reports wherever that field is used.
    if (event.fields.size() == written_fields[event.name]) {
      add_shared_event(checker, std::move(event));
    }
  }
}

/// The checked file sets the limits, and a file that it uses can only raise them.
void read_queue_limits(Checker& checker, const Tree& written, bool only_raises) {
  if (!expect_mapping(written, "'limits'", checker.diagnostics)) {
    return;
  }
  expect_keys(written, key_names(Mapping::Limits), "'limits'", checker.diagnostics);
  const auto read = [&](std::string_view key, std::uint32_t& limit, bool& is_written) {
    const auto number =
        descriptor::capacity_setting(written, key, limits::queued_events, checker.diagnostics);
    if (number && (!only_raises || *number > limit)) {
      limit = *number;
    }
    is_written = is_written || (!only_raises && descriptor::is_fixed_capacity(written, key));
  };
  Limits& queues = checker.program.limits;
  read("events", queues.events, queues.events_is_written);
  read("delayed", queues.delayed, queues.delayed_is_written);
}

}  // namespace

void declare_globals(Checker& checker) {
  CheckedProgram& program = checker.program;
  read_tables(checker);
  for (const Event& event : program.system.events) {
    add_shared_event(checker, event);
  }
  for (Blueprint& blueprint : checker.blueprints) {
    if (const Tree* events = blueprint.body->find("events")) {
      declare_events(checker, *events);
    }
    if (const Tree* queue_limits = blueprint.body->find("limits")) {
      read_queue_limits(checker, *queue_limits, blueprint.is_used_file);
    }
  }
  read_blueprint_variables(checker);
  translate_declared_defaults(checker);
  add_system_variables(checker);
  if (program.is_container) {
    checker.container_unit->blueprint = &checker.blueprints.front();
    add_unit_variables(checker, *checker.container_unit);
  }
}

void read_event_defaults(Checker& checker) {
  for (Event& event : checker.program.events) {
    for (Port& field : event.fields) {
      event.defaults.push_back(default_of(checker, field));
      translate_default(checker, field.type, field.written, event.defaults.back(), field.span,
                        field.doc);
    }
  }
}

EventId find_event(Checker& checker, const Tree& name, std::string_view key) {
  if (read_name(&name, key, checker.diagnostics).empty()) {
    return none;
  }
  if (const auto found = checker.events.find(name.text); found != checker.events.end()) {
    note_event_use(checker, found->second, name.span);
    return found->second;
  }
  std::vector<std::string_view> declared;
  if (checker.can_search(checker.program.events.size())) {
    for (const Event& event : checker.program.events) {
      declared.push_back(event.name);
    }
  }
  const std::string near = suggest(name.text, declared);
  checker.report(codes::unknown_event, name.span,
                 fmt::format("there is no event '{}'{}", name.text,
                             near.empty() ? "; declare it under 'events'" : near));
  return none;
}

}  // namespace gsg::compiler::checking
