#include "cli/simulator/stubs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/simulator/codes.hpp"

namespace gsg::cli {

Stub read_stub(const compiler::Tree& written, const gsg_node_info& type,
               compiler::Diagnostics& diagnostics) {
  Stub stub{.span = written.span};
  for (const compiler::Entry& entry : written.entries) {
    if (entry.key == "trigger") {
      stub.trigger = look_up(entry.value.text, entry.value.span, names_of(type.own.triggers),
                             fmt::format("{} trigger", type.own.name), diagnostics);
    } else if (compiler::is_annotation(entry)) {
      continue;
    } else if (auto output = encode_entry(entry, type.own.outputs,
                                          fmt::format("{} output", type.own.name), diagnostics)) {
      stub.outputs.push_back(std::move(*output));
    }
  }
  return stub;
}

void Stubs::set(const compiler::Entry& entry) {
  written_[entry.key].entry = entry;
  cache_.clear();
}

Stub Stubs::stub_for(std::string_view node, const gsg_node_info& type) {
  auto found = written_.find(node);
  if (found == written_.end()) {
    found = written_.find(type.own.name);
  }
  Stub stub;
  if (found != written_.end()) {
    found->second.used = true;
    stub = read_stub(found->second.entry.value, type, diagnostics_);
  }
  for (std::uint32_t index = 0; index < type.own.outputs.count; ++index) {
    if (std::ranges::count(stub.outputs, index, &PortValue::index) == 0) {
      const gsg_type& output = *type.own.outputs.at[index].type;
      stub.outputs.push_back({index, output.kind == GSG_HANDLE
                                         ? encode_scalar(GSG_HANDLE, ++last_handle_)
                                         : zero_of(output)});
    }
  }
  return stub;
}

gsg_answer Stubs::answer(gsg_call* call) {
  const gsg_node_info& type = *gsg_call_type(call);
  const auto [cached, is_new] = cache_.try_emplace({gsg_call_node(call), &type});
  Stub& stub = cached->second;
  // A handle must be a fresh one each time, so a stub that gives any is read again.
  const auto is_handle = [](const PortValue& output) { return output.value.kind == GSG_HANDLE; };
  if (is_new || std::ranges::any_of(stub.outputs, is_handle)) {
    stub = stub_for(gsg_call_node(call), type);
  }
  if (type.kind == GSG_NODE_LATENT && !stub.trigger) {
    return GSG_WAITING;
  }
  for (const PortValue& output : stub.outputs) {
    const gsg_status status = gsg_output(call, output.index, output.value.view());
    if (status != GSG_OK) {
      diagnostics_.report(
          codes::wrong_scenario_value, stub.span,
          fmt::format("output '{}' can't take this: {}", type.own.outputs.at[output.index].name,
                      gsg_status_text(status)));
    }
  }
  return stub.trigger ? GSG_TRIGGER(*stub.trigger) : GSG_DONE;
}

void Stubs::warn_of_unused(const NameList& types) {
  for (const auto& [name, written] : written_) {
    if (!written.used && std::ranges::count(types, name) == 0) {
      diagnostics_.report(codes::unused_stub, written.entry.key_span,
                          fmt::format("no host node with the type or id '{}' was called{}", name,
                                      compiler::suggest(name, types)));
    }
  }
}

}  // namespace gsg::cli
