#include "cli/simulator/expectation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "cli/codes.hpp"
#include "cli/numbers.hpp"
#include "cli/overloaded.hpp"
#include "cli/simulator/encoding.hpp"
#include "cli/simulator/names.hpp"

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
      return !compiler::to_number(tree) && !compiler::to_bool(tree) ? to_text(Value{tree.text})
                                                                    : tree.text;
    case Tree::Kind::List:
      return fmt::format("[{}]", fmt::join(parts, ", "));
    default:
      return fmt::format("{{{}}}", fmt::join(parts, ", "));
  }
}

class Comparison {
 public:
  Comparison(double tolerance, const Observed& observed, Diagnostics& diagnostics)
      : tolerance_(tolerance), observed_(observed), diagnostics_(diagnostics) {}

  void check(const Entry& entry) {
    const StateRecord& state = observed_.state;
    if (entry.key == "variables") {
      check_values(entry.value, state.variables);
    } else if (entry.key == "outputs") {
      check_values(entry.value, state.outputs);
    } else if (entry.key == "states") {
      check_in_any_order(entry, state.states);
    } else if (entry.key == "waiting") {
      check_in_any_order(entry, state.waiting);
    } else if (entry.key == "status") {
      check_value(entry, {std::string(status_name(state.status))});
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
  bool is_near(std::optional<double> expected, double actual) const {
    if (!expected || !std::isfinite(*expected)) {
      return expected && (*expected == actual || (std::isnan(*expected) && std::isnan(actual)));
    }
    return std::abs(*expected - actual) <= tolerance_ * std::max(1.0, std::abs(*expected));
  }

  /// A mapping matches on the keys that it lists.
  bool matches(const Tree& expected, const Value& actual) const {
    const auto same_item = [&](const Tree& item, const Value& value) {
      return matches(item, value);
    };
    const auto same_entries = [&](const NamedValues& values) {
      return expected.is_mapping() &&
             std::ranges::all_of(expected.entries, [&](const Entry& entry) {
               const Value* value = find_value(values, entry.key);
               return value != nullptr ? matches(entry.value, *value)
                                       : compiler::is_annotation(entry);
             });
    };
    return std::visit(
        Overloaded{
            [&](std::monostate) { return expected.is_null(); },
            [&](bool flag) { return compiler::to_bool(expected) == flag; },
            [&](std::int64_t number) { return compiler::to_integer(expected) == number; },
            [&](double number) { return is_near(compiler::to_number(expected), number); },
            [&](Handle handle) { return parse_handle(expected.text) == handle.bits; },
            [&](const std::string& text) { return expected.is_scalar() && expected.text == text; },
            [&](const ValueList& items) {
              return expected.is_list() && std::ranges::equal(expected.items, items, same_item);
            },
            same_entries},
        actual.content);
  }

  void check_value(const Entry& entry, const Value& actual) {
    if (!matches(entry.value, actual)) {
      fail(entry, actual);
    }
  }

  void check_values(const Tree& mapping, const NamedValues& values) {
    for (const Entry& entry : mapping.entries) {
      if (const Value* actual = find_value(values, entry.key)) {
        check_value(entry, *actual);
      }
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

  /// A record is expected as a mapping of some of its fields, or as the value of a naming field.
  void check_records(const Entry& entry, const std::vector<NamedValues>& records,
                     const NameList& naming_fields) {
    const auto same_record = [&](const Tree& expected, const NamedValues& fields) {
      return matches(expected, {fields}) ||
             std::ranges::any_of(naming_fields, [&](std::string_view field) {
               return matches(expected, *find_value(fields, field));
             });
    };
    if (std::ranges::equal(listed(entry.value), records, same_record)) {
      return;
    }
    const bool in_full = std::ranges::any_of(listed(entry.value), &Tree::is_mapping);
    ValueList shown;
    for (const NamedValues& fields : records) {
      shown.push_back(in_full ? Value{fields} : *find_value(fields, naming_fields.back()));
    }
    fail(entry, {shown});
  }

  void check_options(const Entry& entry) {
    std::vector<NamedValues> records;
    for (const Option& option : observed_.options) {
      records.push_back(fields_of(option));
      records.back().push_back(
          {"label", option.inputs.empty() ? Value{option.id} : option.inputs.front().value});
    }
    check_records(entry, records, {"id", "label"});
  }

  void fail(const Entry& entry, const Value& actual) {
    diagnostics_.report(codes::expectation_failed, entry.value.span,
                        fmt::format("expected {} to be {}, but at tick {} it is {}", entry.key,
                                    as_written(entry.value), observed_.tick, to_text(actual)));
  }

  double tolerance_;
  const Observed& observed_;
  Diagnostics& diagnostics_;
};

void check_expected_names(const Entry& entry, const gsg_program_info& info,
                          Diagnostics& diagnostics) {
  if (entry.key == "variables") {
    encode_entries(entry.value, info.variables, "variable", diagnostics);
  } else if (entry.key == "outputs") {
    encode_entries(entry.value, info.outputs, "output", diagnostics);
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

Expectation read_expectation(const Tree& written, const gsg_program_info& info, double tolerance,
                             Diagnostics& diagnostics) {
  if (compiler::expect_mapping(written, "'expect'", diagnostics)) {
    compiler::expect_keys(written,
                          {"variables", "outputs", "states", "waiting", "options", "status", "log",
                           "calls", "events", "tolerance"},
                          "'expect'", diagnostics);
  }
  for (const Entry& entry : written.entries) {
    check_expected_names(entry, info, diagnostics);
  }
  return {written, read_tolerance(written, tolerance, diagnostics)};
}

void compare(const Expectation& expectation, const Observed& observed, Diagnostics& diagnostics) {
  Comparison comparison(expectation.tolerance, observed, diagnostics);
  for (const Entry& entry : expectation.written.entries) {
    comparison.check(entry);
  }
}

}  // namespace gsg::cli
