#pragma once

// Reads a save of any version as one run of records.

#include <cstdint>
#include <span>

#include "vm/save/format.hpp"
#include "vm/save/holdings.hpp"

namespace gsg::vm::save {

/// Only the members that its table calls for are filled in. The texts point into the save.
struct Record {
  Table table;
  std::uint8_t tag;
  /// A lasting field still has the value that a new instance gives it.
  bool is_untouched;
  bool has_timer;
  bool awaits_entry;
  Identity identity;
  /// The holding that it was, in the program that made the save.
  std::uint32_t number;
  /// A field's ValueHeader and contents.
  std::span<const std::uint8_t> value;

  // Of a mark.
  const char* host_type;
  /// The key of the saved mark that waits for this one or is the state around it; or "".
  const char* outer_key;
  /// The link that could wait for this mark and does not, as when an inline node was started from
  /// outside its list. The owner is none if there is no such link.
  std::uint32_t idle_link_owner;
  const char* idle_link_part;
  double entered_at;
  gsg_ticket ticket;

  // Of a timer or an event.
  double time;
  float tolerance;
  /// A delayed event's id, or a queued event's sender.
  std::int32_t id;
};

/// The fields of a mark or an event directly follow it.
class Records {
 public:
  /// `save` is without its checksum.
  explicit Records(std::span<const std::uint8_t> save);
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;

  const Header& header() const { return header_; }
  const Provenance& provenance() const { return provenance_; }
  /// The sections of the outline; empty if the save has none.
  std::span<const std::uint8_t> outline() const { return outline_.rest(); }

  /// False at the end, and once the save is found to be damaged.
  bool next(Record& record);
  bool is_damaged() const { return is_damaged_; }

 private:
  ByteReader read_start(ByteReader& section, Table table, Record& record);
  void read_value(ByteReader& section, Table table, Record& record);
  void read_mark(Record& record);
  void read_deadline(Record& record);

  bool is_damaged_ = false;
  ByteReader rest_;
  Header header_;
  bool is_first_version_;
  Provenance provenance_;
  ByteReader fields_;
  ByteReader marks_;
  ByteReader deadlines_;
  ByteReader outline_;
  /// What is left of the fields of the last mark or event.
  ByteReader inner_;
  Table inner_table_ = Table::MarkFields;
};

}  // namespace gsg::vm::save
