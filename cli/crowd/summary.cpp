#include "cli/crowd/summary.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cli/simulator/encoding.hpp"

namespace gsg::cli {
namespace {

void add_spread(Spread& spread, const Spread& more) {
  spread.count += more.count;
  spread.sum += more.sum;
  if (more.min < spread.min || std::isnan(more.min)) {
    spread.min = more.min;
  }
  if (more.max > spread.max || std::isnan(more.max)) {
    spread.max = more.max;
  }
}

void add_ports(std::vector<Spread>& spreads, gsg_ports ports, const gsg_instance& instance,
               decltype(&gsg_get) get) {
  std::vector<double> numbers;
  for (std::uint32_t index = 0; index < ports.count; ++index) {
    // Only bools and single numbers are summed, and only while they are not empty.
    const gsg_type& type = *ports.at[index].type;
    gsg_value value{};
    numbers.clear();
    if (type.kind <= GSG_DOUBLE && get(&instance, index, &value) == GSG_OK) {
      append_numbers(decode(value, type), numbers);
    }
    for (const double number : numbers) {
      add_spread(spreads[index], {1, number, number, number});
    }
  }
}

NamedValues spread_fields(const std::vector<Spread>& spreads, gsg_ports ports) {
  NamedValues fields;
  for (std::uint32_t index = 0; index < ports.count; ++index) {
    const Spread& spread = spreads[index];
    if (spread.count == 0) {
      continue;
    }
    const bool is_whole = ports.at[index].type->kind <= GSG_INT;
    const auto bound = [&](double number) {
      return is_whole ? PlainValue{static_cast<std::int64_t>(number)} : PlainValue{number};
    };
    // Rounding can leave the mean of equal values just beside them.
    const double mean =
        spread.min == spread.max ? spread.min : spread.sum / static_cast<double>(spread.count);
    fields.push_back(
        {ports.at[index].name,
         {NamedValues{{"min", bound(spread.min)}, {"mean", {mean}}, {"max", bound(spread.max)}}}});
  }
  return fields;
}

NamedValues state_fields(const Summary& summary, const gsg_program_info& info) {
  NamedValues fields;
  for (std::uint32_t index = 0; index < info.state_count; ++index) {
    if (summary.states[index] != 0) {
      fields.push_back(
          {info.states[index].path, {static_cast<std::int64_t>(summary.states[index])}});
    }
  }
  return fields;
}

}  // namespace

Summary::Summary(const gsg_program_info& info)
    : variables(info.variables.count), outputs(info.outputs.count), states(info.state_count) {}

void add_instance(Summary& summary, const gsg_instance& instance) {
  const gsg_program_info& info = *gsg_program_describe(instance.program);
  const gsg_instance_status status = gsg_get_status(&instance);
  if (status == GSG_INSTANCE_FAULTED && summary.faulted++ == 0) {
    const gsg_fault fault = gsg_get_fault(&instance);
    summary.first_fault = {summary.instances,
                           {fault.node, fault.file, fault.line, fault.description}};
  }
  summary.finished += status == GSG_INSTANCE_FINISHED ? 1 : 0;
  ++summary.instances;
  add_ports(summary.variables, info.variables, instance, gsg_get);
  add_ports(summary.outputs, info.outputs, instance, gsg_get_output);
  for (std::uint32_t index = 0; index < info.state_count; ++index) {
    summary.states[index] += info.states[index].is_leaf && gsg_in_state(&instance, index) ? 1 : 0;
  }
}

void add_summary(Summary& summary, const Summary& next) {
  if (!summary.first_fault && next.first_fault) {
    summary.first_fault = {summary.instances + next.first_fault->instance, next.first_fault->fault};
  }
  summary.instances += next.instances;
  summary.finished += next.finished;
  summary.faulted += next.faulted;
  for (std::size_t index = 0; index < next.variables.size(); ++index) {
    add_spread(summary.variables[index], next.variables[index]);
  }
  for (std::size_t index = 0; index < next.outputs.size(); ++index) {
    add_spread(summary.outputs[index], next.outputs[index]);
  }
  for (std::size_t index = 0; index < next.states.size(); ++index) {
    summary.states[index] += next.states[index];
  }
}

NamedValues fields_of(const Summary& summary, const gsg_program_info& info) {
  return {{"kind", {std::string("summary")}},
          {"instances", {static_cast<std::int64_t>(summary.instances)}},
          {"faulted", {static_cast<std::int64_t>(summary.faulted)}},
          {"finished", {static_cast<std::int64_t>(summary.finished)}},
          {"variables", {spread_fields(summary.variables, info.variables)}},
          {"outputs", {spread_fields(summary.outputs, info.outputs)}},
          {"states", {state_fields(summary, info)}}};
}

std::string to_text(const Summary& summary, const gsg_program_info& info) {
  std::string text =
      fmt::format("{} instance{}: {} finished, {} faulted\n", summary.instances,
                  summary.instances == 1 ? "" : "s", summary.finished, summary.faulted);
  const auto add_lines = [&](std::string_view prefix, const NamedValues& fields) {
    for (const NamedValue& field : fields) {
      text += fmt::format("  {}{}: {}\n", prefix, field.name, to_text(field.value));
    }
  };
  add_lines("", spread_fields(summary.variables, info.variables));
  add_lines("output ", spread_fields(summary.outputs, info.outputs));
  add_lines("in ", state_fields(summary, info));
  return text;
}

}  // namespace gsg::cli
