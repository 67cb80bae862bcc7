#include "cli/simulator/scenario/expectation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "cli/simulator/codes.hpp"
#include "cli/simulator/encoding.hpp"
#include "cli/simulator/names.hpp"
#include "cli/simulator/numbers.hpp"
#include "cli/simulator/scenario/instance_names.hpp"
#include "gsg/keys.hpp"

namespace gsg::cli {
namespace {

using compiler::Diagnostics;
using compiler::Entry;
using compiler::Tree;

/// Where a list is expected, one item may stand alone.
std::span<const Tree> listed(const Tree& tree) {
  return tree.is_list() || tree.is_null() ? std::span<const Tree>(tree.items) : std::span(&tree, 1);
}

std::string as_written(const Tree& tree) {
  std::vector<std::string> parts;
  parts.reserve(tree.items.size() + tree.entries.size());
  for (const Tree& item : tree.items) {
    parts.push_back(as_written(item));
  }
  for (const Entry& entry : tree.entries) {
    parts.push_back(entry.key + ": " + as_written(entry.value));
  }
  switch (tree.kind) {
    case Tree::Kind::Null:
      return "null";
    case Tree::Kind::Scalar:
      return !compiler::to_number(tree) && !compiler::to_bool(tree) ? to_text(PlainValue{tree.text})
                                                                    : tree.text;
    case Tree::Kind::List:
      return fmt::format("[{}]", fmt::join(parts, ", "));
    default:
      return fmt::format("{{{}}}", fmt::join(parts, ", "));
  }
}

class Comparison {
 public:
  Comparison(const Expectation& expectation, const Observed& observed, Diagnostics& diagnostics)
      : expectation_(expectation), observed_(observed), diagnostics_(diagnostics) {}

  void check(const Entry& entry) {
    const StateRecord& state = observed_.state;
    if (entry.key == "variables") {
      check_values(entry.value, state.variables);
    } else if (entry.key == "shared") {
      check_values(entry.value, state.shared);
    } else if (entry.key == "instances") {
      check_counts(entry.value);
    } else if (entry.key == "errors") {
      check_in_any_order(entry, observed_.errors);
    } else if (entry.key == "outputs") {
      check_values(entry.value, state.outputs);
    } else if (entry.key == "result") {
      check_result(entry.value);
    } else if (entry.key == "trigger") {
      check_trigger(entry);
    } else if (entry.key == "states") {
      check_in_any_order(entry, state.states);
    } else if (entry.key == "waiting") {
      check_in_any_order(entry, state.waiting);
    } else if (entry.key == "status" && entry.value.text != status_name(state.status)) {
      fail(entry, {std::string(status_name(state.status))});
    } else if (entry.key == "log") {
      check_log(entry);
    } else if (entry.key == "calls") {
      check_records(entry, observed_.calls, {"node", "type"});
    } else if (entry.key == "events") {
      check_records(entry, observed_.events, {"name"});
    } else if (entry.key == "options") {
      check_options(entry);
    }
  }

 private:
  /// A value from the graph has a `type`, and matches any literal that means the same. The fields
  /// of a record have none, and a mapping of them matches on the keys that it lists.
  bool matches(const Tree& expected, const PlainValue& actual,
               const gsg_type* type = nullptr) const {
    if (std::holds_alternative<std::monostate>(actual.content)) {
      return expected.is_null();
    }
    if (type != nullptr) {
      const std::optional<PlainValue> value =
          read_value(with_instance_ids(expected, *type, observed_.find_instance), *type);
      return value && is_same(*value, actual, expectation_.tolerance);
    }
    if (const auto* fields = std::get_if<NamedValues>(&actual.content)) {
      return expected.is_mapping() &&
             std::ranges::all_of(expected.entries, [&](const Entry& entry) {
               return compiler::is_annotation(entry) || has_match(*fields, entry.key, entry.value);
             });
    }
    if (const auto* items = std::get_if<ValueList>(&actual.content)) {
      const auto same_item = [&](const Tree& item, const PlainValue& value) {
        return matches(item, value);
      };
      return expected.is_list() && std::ranges::equal(expected.items, *items, same_item);
    }
    if (const auto* number = std::get_if<std::int64_t>(&actual.content)) {
      return compiler::to_integer(expected) == *number;
    }
    return expected.is_scalar() && expected.text == std::get<std::string>(actual.content);
  }

  bool has_match(const NamedValues& values, std::string_view name, const Tree& expected) const {
    const auto found = std::ranges::find(values, name, &NamedValue::name);
    return found != values.end() && matches(expected, found->value, found->type);
  }

  void check_values(const Tree& mapping, const NamedValues& values) {
    for (const Entry& entry : mapping.entries) {
      // An instance that was removed before a reload lacks what the reload has added.
      const PlainValue* actual = find_value(values, entry.key);
      const bool is_checked = actual != nullptr || !compiler::is_annotation(entry);
      if (is_checked && !has_match(values, entry.key, entry.value)) {
        fail(entry, actual != nullptr ? *actual : PlainValue{});
      }
    }
  }

  void check_counts(const Tree& mapping) {
    for (const Entry& entry : mapping.entries) {
      std::int64_t count = 0;
      for (const std::uint32_t program : observed_.programs->with_stem(entry.key)) {
        count += observed_.state.running[program].count;
      }
      if (!compiler::is_annotation(entry) && compiler::to_integer(entry.value) != count) {
        fail({.key = "the number of " + entry.key + " instances", .value = entry.value}, {count});
      }
    }
  }

  void check_result(const Tree& expected) {
    const std::string& function = expectation_.function;
    const NamedValues& results = observed_.state.outputs;
    if (!has_match(results, function, expected)) {
      fail({.key = "the result of " + function, .value = expected}, *find_value(results, function));
    }
  }

  void check_trigger(const Entry& entry) {
    const std::string& fired = observed_.state.trigger;
    const PlainValue actual = fired.empty() ? PlainValue{} : PlainValue{fired};
    if (!matches(entry.value, actual)) {
      fail(entry, actual);
    }
  }

  void check_in_any_order(const Entry& entry, const std::vector<std::string>& actual) {
    if (!std::ranges::is_permutation(listed(entry.value), actual, {}, &Tree::text)) {
      fail(entry, list_of(actual));
    }
  }

  void check_log(const Entry& entry) {
    if (!std::ranges::equal(listed(entry.value), observed_.log, {}, &Tree::text)) {
      fail(entry, list_of(observed_.log));
    }
  }

  /// A scenario expects a record by a mapping of some of its fields, or just by its name, which may
  /// be in any of the `naming_fields`.
  void check_records(const Entry& entry, const std::vector<NamedValues>& records,
                     const NameList& naming_fields) {
    const auto same_record = [&](const Tree& expected, const NamedValues& fields) {
      return matches(expected, {fields}) ||
             std::ranges::any_of(naming_fields, [&](std::string_view field) {
               return has_match(fields, field, expected);
             });
    };
    if (std::ranges::equal(listed(entry.value), records, same_record)) {
      return;
    }
    const bool in_full = std::ranges::any_of(listed(entry.value), &Tree::is_mapping);
    ValueList shown;
    for (const NamedValues& fields : records) {
      shown.push_back(in_full ? PlainValue{fields} : *find_value(fields, naming_fields.back()));
    }
    fail(entry, {shown});
  }

  void check_options(const Entry& entry) {
    std::vector<NamedValues> records;
    for (const Option& option : observed_.options) {
      records.push_back(fields_of(option));
      NamedValue label =
          option.inputs.empty() ? NamedValue{"", {option.id}} : option.inputs.front();
      label.name = "label";
      records.back().push_back(std::move(label));
    }
    check_records(entry, records, {"id", "label"});
  }

  void fail(const Entry& entry, const PlainValue& actual) {
    diagnostics_.report(codes::expectation_failed, entry.value.span,
                        fmt::format("expected {} to be {}, but at tick {} it is {}", entry.key,
                                    as_written(entry.value), observed_.tick, to_text(actual)));
  }

  const Expectation& expectation_;
  const Observed& observed_;
  Diagnostics& diagnostics_;
};

void check_expected_result(const Entry& entry, const ExpectationScope& scope,
                           Diagnostics& diagnostics) {
  const Program& program = scope.program;
  const std::optional<std::string>& last_called = scope.last_called;
  if (!last_called) {
    diagnostics.report(codes::incomplete_scenario, entry.key_span,
                       "'result' is what a function gave, so it needs a 'call' step before it");
    return;
  }
  const std::vector<gsg_port> results = program.ports_of(program.wrapper.outputs);
  const std::uint32_t index = gsg_find_port(view_of(results), last_called->c_str());
  if (index != GSG_NONE) {
    gsg_port port = results[index];
    port.name = "result";
    encode(with_instance_ids(entry.value, *port.type, scope.find_instance), port, diagnostics);
  } else if (!last_called->empty()) {
    diagnostics.report(
        codes::unknown_scenario_name, entry.key_span,
        fmt::format("'{}' has no result; expect the 'variables' that it changes", *last_called));
  }
}

void check_expected_trigger(const Entry& entry, const compiler::Wrapper& wrapper,
                            Diagnostics& diagnostics) {
  if (wrapper.kind != compiler::Isolation::Kind::UsedGraph) {
    diagnostics.report(codes::incomplete_scenario, entry.key_span,
                       "only a graph that is run as a node leaves by a trigger; name it under "
                       "'use' in place of 'graph'");
  } else if (!entry.value.is_null()) {
    look_up(entry.value.text, entry.value.span, {wrapper.triggers.begin(), wrapper.triggers.end()},
            "trigger", diagnostics);
  }
}

void check_expected_counts(const Tree& mapping, const ProgramSet& programs,
                           Diagnostics& diagnostics) {
  compiler::expect_mapping(mapping, "'instances', such as {wolf: 2},", diagnostics);
  for (const Entry& entry : mapping.entries) {
    if (compiler::is_annotation(entry)) {
      continue;
    }
    find_programs(entry.key, entry.key_span, programs, diagnostics);
    if (!parse_count(entry.value.text)) {
      diagnostics.report(codes::wrong_scenario_value, entry.value.span,
                         "this takes the number of instances that run, such as 2");
    }
  }
}

void check_expected_variables(const Tree& mapping, const ExpectationScope& scope,
                              Diagnostics& diagnostics) {
  const gsg_ports own = scope.program.info().variables;
  const std::vector<gsg_port> shared = scope.programs.shared();
  Tree rest = mapping;
  std::erase_if(rest.entries, [&](const Entry& entry) {
    const bool is_shared = gsg_find_port(own, entry.key.c_str()) == GSG_NONE &&
                           gsg_find_port(view_of(shared), entry.key.c_str()) != GSG_NONE;
    if (is_shared) {
      diagnostics.report(
          codes::unknown_scenario_name, entry.key_span,
          fmt::format("'{}' is a shared variable; expect it under 'shared'", entry.key));
    }
    return is_shared;
  });
  encode_entries(rest, own, "variable", diagnostics, scope.find_instance);
}

void check_expected_names(const Entry& entry, const ExpectationScope& scope,
                          Diagnostics& diagnostics) {
  const Program& program = scope.program;
  const gsg_program_info& info = program.info();
  if (entry.key == "variables") {
    check_expected_variables(entry.value, scope, diagnostics);
  } else if (entry.key == "shared") {
    const std::vector<gsg_port> shared = scope.programs.shared();
    encode_entries(entry.value, view_of(shared), "shared variable", diagnostics,
                   scope.find_instance);
  } else if (entry.key == "instances") {
    check_expected_counts(entry.value, scope.programs, diagnostics);
  } else if (entry.key == "errors") {
    for (const Tree& name : listed(entry.value)) {
      look_up(name.text, name.span, {"fault", "misfit", "storm"}, "kind of error", diagnostics);
    }
  } else if (entry.key == "outputs") {
    const std::vector<gsg_port> wrapped = program.ports_of(program.wrapper.outputs);
    encode_entries(entry.value, program.is_isolated() ? view_of(wrapped) : info.outputs, "output",
                   diagnostics, scope.find_instance);
  } else if (entry.key == "trigger") {
    check_expected_trigger(entry, program.wrapper, diagnostics);
  } else if (entry.key == "status") {
    look_up(entry.value.text, entry.value.span, {"new", "running", "finished", "faulted"}, "status",
            diagnostics);
  } else if (entry.key == "states") {
    for (const Tree& path : listed(entry.value)) {
      look_up(path.text, path.span, leaf_state_paths(info), "leaf state", diagnostics);
    }
  } else if (entry.key == "log" || entry.key == "waiting") {
    for (const Tree& item : listed(entry.value)) {
      compiler::expect_scalar(item, fmt::format("an item of '{}'", entry.key), diagnostics);
    }
  }
}

}  // namespace

double read_tolerance(const Tree& mapping, double inherited, Diagnostics& diagnostics) {
  const Tree* written = mapping.find("tolerance");
  if (written == nullptr) {
    return inherited;
  }
  const std::optional<double> tolerance = compiler::to_number(*written);
  if (!tolerance || !std::isfinite(*tolerance) || *tolerance < 0) {
    diagnostics.report(codes::wrong_scenario_value, written->span,
                       "'tolerance' takes a number that is not negative");
    return inherited;
  }
  return *tolerance;
}

Expectation read_expectation(const Tree& written, const ExpectationScope& scope, double tolerance,
                             Diagnostics& diagnostics) {
  if (compiler::expect_mapping(written, "'expect'", diagnostics)) {
    compiler::expect_keys(written, compiler::key_names(compiler::Mapping::Expect), "'expect'",
                          diagnostics);
  }
  for (const Entry& entry : written.entries) {
    if (entry.key == "result") {
      check_expected_result(entry, scope, diagnostics);
    } else {
      check_expected_names(entry, scope, diagnostics);
    }
  }
  return {written, read_tolerance(written, tolerance, diagnostics), scope.last_called.value_or("")};
}

bool expects_error(const Expectation& expectation, std::string_view name) {
  const Tree* errors = expectation.written.find("errors");
  return errors != nullptr && std::ranges::count(listed(*errors), name, &Tree::text) > 0;
}

void compare(const Expectation& expectation, const Observed& observed, Diagnostics& diagnostics) {
  Comparison comparison(expectation, observed, diagnostics);
  for (const Entry& entry : expectation.written.entries) {
    comparison.check(entry);
  }
}

}  // namespace gsg::cli
