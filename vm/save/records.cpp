#include "vm/save/records.hpp"

#include <algorithm>

namespace gsg::vm::save {

Records::Records(std::span<const std::uint8_t> save)
    : rest_(save, is_damaged_),
      header_(rest_.read<Header>()),
      is_first_version_(header_.version == first_version),
      provenance_(is_first_version_ ? Provenance{} : rest_.read<Provenance>()),
      fields_(rest_.block()),
      marks_(rest_.block()),
      deadlines_(rest_.block()),
      outline_(is_first_version_ ? ByteReader({}, is_damaged_) : rest_.block()),
      inner_({}, is_damaged_) {
  is_damaged_ |= !rest_.at_end() || header_.status > GSG_INSTANCE_FINISHED ||
                 !(header_.clock >= 0) || provenance_.must_be_zero != 0;
}

bool Records::next(Record& record) {
  if (!inner_.at_end()) {
    read_value(inner_, inner_table_, record);
  } else if (!fields_.at_end()) {
    read_value(fields_, Table::Fields, record);
  } else if (!marks_.at_end()) {
    read_mark(record);
  } else if (!deadlines_.at_end()) {
    read_deadline(record);
  } else {
    return false;
  }
  return !is_damaged_;
}

/// Reads what every record begins with, and gives its body.
ByteReader Records::read_start(ByteReader& section, Table table, Record& record) {
  ByteReader body = section.block();
  record = {.table = table, .tag = body.read<std::uint8_t>(), .number = none};
  const char* key = body.text();
  if (is_first_version_) {
    record.identity = {key, key, "", none, role_of_key(table, key)};
    return body;
  }
  record.number = body.read<std::uint32_t>();
  record.identity.key = key;
  record.identity.owner = body.read<std::uint32_t>();
  record.identity.role = static_cast<fb::Role>(body.read<std::uint8_t>());
  record.is_untouched = body.read<std::uint8_t>() != 0;
  const char* name = body.text();
  record.identity.name = *name != 0 ? name : key;
  record.identity.part = body.text();
  return body;
}

void Records::read_value(ByteReader& section, Table table, Record& record) {
  record.value = read_start(section, table, record).rest();
  is_damaged_ |= record.value.size() < sizeof(ValueHeader);
  if (is_first_version_ && !is_damaged_ && record.identity.role == fb::Role::Once) {
    const std::span<const std::uint8_t> flag = record.value.subspan(sizeof(ValueHeader));
    record.is_untouched =
        std::all_of(flag.begin(), flag.end(), [](auto byte) { return byte == 0; });
  }
}

void Records::read_mark(Record& record) {
  ByteReader body = read_start(marks_, Table::Marks, record);
  if (record.tag == tag_layer) {
    record.table = Table::States;
    return;
  }
  if (is_first_version_) {
    record.identity.name = body.text();
  }
  record.host_type = body.text();
  record.outer_key = body.text();
  const auto flags = body.read<std::uint8_t>();
  record.has_timer = (flags & mark_has_timer) != 0;
  record.awaits_entry = (flags & mark_awaits_entry) != 0;
  record.entered_at = body.read<double>();
  record.ticket = body.read<gsg_ticket>();
  inner_ = body.block();
  inner_table_ = Table::MarkFields;
  record.idle_link_owner = is_first_version_ ? none : body.read<std::uint32_t>();
  record.idle_link_part = is_first_version_ ? "" : body.text();
  is_damaged_ |= record.tag > tag_layer;
}

void Records::read_deadline(Record& record) {
  ByteReader body = read_start(deadlines_, Table::Timers, record);
  if (record.tag != tag_queued_event) {
    record.time = body.read<double>();
    record.tolerance = body.read<float>();
    is_damaged_ |= !(record.tolerance > 0) || record.time != record.time;
  }
  if (record.tag != tag_timer) {
    record.table = Table::Events;
    record.id = body.read<std::int32_t>();
    inner_ = body.block();
    inner_table_ = Table::EventFields;
  }
  is_damaged_ |= record.tag > tag_queued_event;
}

}  // namespace gsg::vm::save
