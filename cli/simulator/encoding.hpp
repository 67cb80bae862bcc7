#pragma once

// Values on their way from a scenario into the VM, and from the VM into records.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/simulator/plain_value.hpp"
#include "gsg/tree.hpp"
#include "gsg/world.h"

namespace gsg::cli {

/// A value in the VM's own form.
struct Encoded {
  gsg_kind kind = GSG_INT;
  gsg_kind item_kind = GSG_INT;
  /// Nothing if the value is empty.
  std::optional<std::string> bytes;

  gsg_value view() const;
};

/// A literal that names instances. Their ids are only known once its step is played.
struct NamingLiteral {
  compiler::Tree written;
  const gsg_type* type = nullptr;
};

/// A value for the variable, field or port with that index.
struct PortValue {
  std::uint32_t index = 0;
  Encoded value;
  /// Null unless the value names instances.
  std::shared_ptr<const NamingLiteral> naming;
};

/// Gives the id of the instance that a scenario names, or reports that there is none and gives 0.
using FindInstance = std::function<gsg_id(const compiler::Tree& name)>;

bool is_instance_type(const gsg_type& type);

/// The literal, with an id wherever its type has an instance and it has a name.
compiler::Tree with_instance_ids(compiler::Tree written, const gsg_type& type,
                                 const FindInstance& find);
/// Encodes again those of the values that name instances.
std::vector<PortValue> with_instance_ids(std::vector<PortValue> values, const FindInstance& find);

Encoded zero_of(const gsg_type& type);

template <typename Scalar>
Encoded encode_scalar(gsg_kind kind, Scalar value) {
  return {.kind = kind, .bytes = std::string(reinterpret_cast<const char*>(&value), sizeof value)};
}

/// Reads a literal for comparing with a value from the VM. Gives nothing if it is of another type.
std::optional<PlainValue> read_value(const compiler::Tree& written, const gsg_type& type);

/// Reads any literal that a graph would take for the port, or reports what the port takes.
std::optional<Encoded> encode(const compiler::Tree& written, const gsg_port& port,
                              compiler::Diagnostics& diagnostics);

/// Encodes one entry for the port of its name. `what` says what the ports are, such as "variable".
/// Without `find`, an instance can only be given by its id.
std::optional<PortValue> encode_entry(const compiler::Entry& entry, gsg_ports ports,
                                      std::string_view what, compiler::Diagnostics& diagnostics,
                                      const FindInstance& find = {});
std::vector<PortValue> encode_entries(const compiler::Tree& mapping, gsg_ports ports,
                                      std::string_view what, compiler::Diagnostics& diagnostics,
                                      const FindInstance& find = {});

/// Lays the values out as the VM takes them: one for each of `count` ports, empty if none is given.
std::vector<gsg_value> views_of(const std::vector<PortValue>& assignments, std::uint32_t count);

PlainValue decode(const gsg_value& value, const gsg_type& type);

/// Decodes what `get(index, &value)` gives for each port.
template <typename Getter>
NamedValues decode_ports(gsg_ports ports, Getter get) {
  NamedValues values;
  for (std::uint32_t index = 0; index < ports.count; ++index) {
    gsg_value value{};
    get(index, &value);
    const gsg_port& port = ports.at[index];
    values.push_back({port.name, decode(value, *port.type), port.type});
  }
  return values;
}

NamedValues decode_inputs(const gsg_call* call);

}  // namespace gsg::cli
