#pragma once

// Passing a trial's values through the C API.

#include <optional>
#include <string>

#include "gsg/gsg.h"
#include "tests/property/generate/value.hpp"

namespace gsg::property {

MaybeValue unpack(const gsg_value& value, const gsg_type& type);

/// A value in the bytes that the C API takes for its type.
class PackedValue {
 public:
  PackedValue() = default;
  PackedValue(const MaybeValue& value, const gsg_type& type);

  /// It points into this object.
  gsg_value view() const;

 private:
  gsg_kind kind_ = GSG_INT;
  gsg_kind item_kind_ = GSG_INT;
  std::optional<std::string> bytes_;
};

// These take names as a HostStep has them.

gsg_status set_variable(const gsg_instance* instance, const std::string& name, const Value& value);
void send_event(const gsg_instance* instance, const std::string& name, const Value& field);
std::uint32_t graph_named(const gsg_program* program, const std::string& name);
void start_graph(const gsg_instance* instance, const std::string& name);

/// The name and fields of the event that an instance is hearing.
std::string event_text(const gsg_instance* instance, std::uint32_t event);

/// What to send as the field of an event, which has one or none.
PackedValue pack_field(const gsg_event_info& event, const Value& field);

}  // namespace gsg::property
