#pragma once

// Values on their way from a scenario into the VM, and from the VM into records.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/value.hpp"
#include "gsg/gsg.h"
#include "gsg/tree.hpp"

namespace gsg::cli {

/// A value in the VM's own form.
struct Encoded {
  gsg_kind kind = GSG_INT;
  gsg_kind item_kind = GSG_INT;
  /// Nothing if the value is empty.
  std::optional<std::string> bytes;

  gsg_value view() const;
};

/// A value for the variable, field or port with that index.
struct Assignment {
  std::uint32_t index = 0;
  Encoded value;
};

Encoded zero_of(const gsg_type& type);
Encoded encode_handle(Handle handle);

/// Reports a value that the port can't hold.
std::optional<Encoded> encode(const compiler::Tree& written, const gsg_port& port,
                              compiler::Diagnostics& diagnostics);

/// Encodes one entry for the port of its name. `what` says what the ports are, such as "variable".
std::optional<Assignment> encode_entry(const compiler::Entry& entry, gsg_ports ports,
                                       std::string_view what, compiler::Diagnostics& diagnostics);
std::vector<Assignment> encode_entries(const compiler::Tree& mapping, gsg_ports ports,
                                       std::string_view what, compiler::Diagnostics& diagnostics);

/// One view for each of `count` ports, empty where nothing is assigned.
std::vector<gsg_value> views_of(const std::vector<Assignment>& assignments, std::uint32_t count);

Value decode(const gsg_value& value, const gsg_type& type);

/// Decodes what `get(index, &value)` gives for each port.
template <typename Getter>
NamedValues decode_ports(gsg_ports ports, Getter get) {
  NamedValues values;
  for (std::uint32_t index = 0; index < ports.count; ++index) {
    gsg_value value{};
    get(index, &value);
    values.push_back({ports.at[index].name, decode(value, *ports.at[index].type)});
  }
  return values;
}

}  // namespace gsg::cli
