#include "cli/simulator/stubs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "cli/simulator/codes.hpp"

namespace gsg::cli {
namespace {

using compiler::Diagnostics;
using compiler::Tree;

std::span<const Tree> cases_of(const Tree& stub) {
  return stub.is_list() ? std::span<const Tree>(stub.items) : std::span(&stub, 1);
}

NamedValues read_wanted_inputs(const Tree& when, const gsg_port_set& ports,
                               const FindInstance& find, Diagnostics& diagnostics) {
  NamedValues wanted;
  for (const PortValue& input :
       encode_entries(when, ports.inputs, fmt::format("{} input", ports.name), diagnostics, find)) {
    const gsg_port& port = ports.inputs.at[input.index];
    wanted.push_back({port.name, decode(input.value.view(), *port.type)});
  }
  return wanted;
}

StubCase read_stub_case(const Tree& written, const gsg_port_set& ports, const FindInstance& find,
                        Diagnostics& diagnostics) {
  StubCase answer{.span = written.span};
  for (const compiler::Entry& entry : written.entries) {
    if (entry.key == "trigger") {
      answer.trigger = look_up(entry.value.text, entry.value.span, names_of(ports.triggers),
                               fmt::format("{} trigger", ports.name), diagnostics);
    } else if (entry.key == "when") {
      // `check_stub_shape` has reported one that is no mapping.
      answer.when = entry.value.is_mapping()
                        ? read_wanted_inputs(entry.value, ports, find, diagnostics)
                        : NamedValues();
    } else if (compiler::is_annotation(entry)) {
      continue;
    } else if (auto output = encode_entry(
                   entry, ports.outputs, fmt::format("{} output", ports.name), diagnostics, find)) {
      answer.outputs.push_back(std::move(*output));
    }
  }
  return answer;
}

bool matches_inputs(const StubCase& answer, const NamedValues& inputs) {
  return std::ranges::all_of(answer.when, [&](const NamedValue& wanted) {
    return is_same(wanted.value, *find_value(inputs, wanted.name), default_tolerance);
  });
}

}  // namespace

bool check_stub_shape(const Tree& written, Diagnostics& diagnostics) {
  const std::size_t earlier_errors = diagnostics.error_count();
  if (cases_of(written).empty()) {
    diagnostics.report(codes::wrong_scenario_value, written.span,
                       "this stub has no answer; write one such as {Result: 1}");
  }
  bool is_settled = false;
  for (const Tree& answer : cases_of(written)) {
    if (!compiler::expect_mapping(answer, "a stub, such as {Result: 1},", diagnostics)) {
      continue;
    }
    const Tree* when = answer.find("when");
    if (is_settled) {
      diagnostics.report(codes::wrong_scenario_value, answer.span,
                         "this is never tried, since an earlier answer has no 'when' and so takes "
                         "every call; put that one last");
      break;
    }
    if (when != nullptr && !when->is_mapping()) {
      diagnostics.report(codes::wrong_scenario_value, when->span,
                         "a stub's 'when' takes the values of inputs, such as {Who: 1}");
    }
    is_settled = when == nullptr;
  }
  return diagnostics.error_count() == earlier_errors;
}

std::vector<StubCase> read_stub(const Tree& written, const gsg_node_info& type,
                                const FindInstance& find, Diagnostics& diagnostics) {
  std::vector<StubCase> cases;
  for (const Tree& answer : cases_of(written)) {
    cases.push_back(read_stub_case(answer, type.own, find, diagnostics));
  }
  return cases;
}

void Stubs::set(const compiler::Entry& entry) {
  WrittenStub& stub = state_.written[entry.key];
  stub.entry = entry;
  stub.has_missed = false;
  cache_.clear();
}

Stubs::NodeStub Stubs::read_node_stub(std::string_view node, const gsg_node_info& type) {
  auto found = state_.written.find(node);
  if (found == state_.written.end()) {
    found = state_.written.find(type.own.name);
  }
  if (found == state_.written.end()) {
    return {.cases = {StubCase{}}};
  }
  found->second.used = true;
  NodeStub stub{.written = &found->second};
  const auto find_and_note = [&](const Tree& name) {
    stub.names_instances = true;
    return find_(name);
  };
  stub.cases = read_stub(found->second.entry.value, type, find_ ? find_and_note : FindInstance(),
                         diagnostics_);
  return stub;
}

const StubCase& Stubs::choose_case(const NodeStub& stub, std::string_view node,
                                   const NamedValues& inputs) {
  for (const StubCase& answer : stub.cases) {
    if (matches_inputs(answer, inputs)) {
      return answer;
    }
  }
  // A node that is called on every tick would otherwise bury the first report under the rest.
  if (!std::exchange(stub.written->has_missed, true)) {
    diagnostics_.report(
        codes::no_stub_matches, stub.written->entry.key_span,
        fmt::format("'{}' was called with {}, and no 'when' of this stub matches that; add an "
                    "answer that does, or a last one without 'when'",
                    node, to_text(PlainValue{inputs})));
  }
  static const StubCase defaults;
  return defaults;
}

Encoded Stubs::default_output(const gsg_type& type) {
  // A made-up number would be the id of some instance, so that is `none`.
  const bool is_counted = type.kind == GSG_HANDLE && !is_instance_type(type);
  return is_counted ? encode_scalar(GSG_HANDLE, ++state_.last_handle) : zero_of(type);
}

std::vector<PortValue> Stubs::outputs_for(std::string_view node, const gsg_node_info& type,
                                          const NamedValues& inputs) {
  const NodeStub stub = read_node_stub(node, type);
  std::vector<PortValue> outputs = choose_case(stub, node, inputs).outputs;
  for (std::uint32_t index = 0; index < type.own.outputs.count; ++index) {
    if (std::ranges::count(outputs, index, &PortValue::index) == 0) {
      outputs.push_back({index, default_output(*type.own.outputs.at[index].type)});
    }
  }
  return outputs;
}

gsg_answer Stubs::answer(gsg_call* call) {
  const gsg_node_info& type = *gsg_call_type(call);
  const char* node = gsg_call_node(call);
  const auto [cached, is_new] = cache_.try_emplace({node, &type});
  NodeStub& stub = cached->second;
  if (is_new || stub.names_instances) {
    stub = read_node_stub(node, type);
  }
  // Decoding the inputs is slow, and `gsgc bench` times these calls.
  const StubCase& chosen = stub.cases.front().when.empty()
                               ? stub.cases.front()
                               : choose_case(stub, node, decode_inputs(call));
  if (type.kind == GSG_NODE_LATENT && !chosen.trigger) {
    return GSG_WAITING;
  }
  for (std::uint32_t index = 0; index < type.own.outputs.count; ++index) {
    const gsg_port& port = type.own.outputs.at[index];
    const auto given = std::ranges::find(chosen.outputs, index, &PortValue::index);
    const gsg_status status = given != chosen.outputs.end()
                                  ? gsg_output(call, index, given->value.view())
                                  : gsg_output(call, index, default_output(*port.type).view());
    if (status != GSG_OK) {
      diagnostics_.report(
          codes::wrong_scenario_value, chosen.span,
          fmt::format("output '{}' can't take this: {}", port.name, gsg_status_text(status)));
    }
  }
  return chosen.trigger ? GSG_TRIGGER(*chosen.trigger) : GSG_DONE;
}

void Stubs::warn_of_unused(const NameList& types) {
  for (const auto& [name, written] : state_.written) {
    if (!written.used && std::ranges::count(types, name) == 0) {
      diagnostics_.report(codes::unused_stub, written.entry.key_span,
                          fmt::format("no host node with the type or id '{}' was called{}", name,
                                      compiler::suggest(name, types)));
    }
  }
}

}  // namespace gsg::cli
