// Checks two programs by migrating an inventory: a save of everything that the older one could
// hold, all at once and without values.

#include "vm/run/formulas.hpp"
#include "vm/save/conversion.hpp"
#include "vm/save/migration.hpp"
#include "vm/save/record_writer.hpp"

namespace gsg::vm::save {
namespace {

/// The ways in which a program can have an event waiting.
struct EventUse {
  bool is_delayed = false;
  bool is_queued = false;
};

void find_event_uses(const File& file, std::span<EventUse> uses) {
  for (const fb::Instruction& instruction : file.code) {
    const Op op = op_of(&instruction);
    if (op == Op::DelayEvent && instruction.b() < uses.size()) {
      uses[instruction.b()].is_delayed = true;
    } else if ((op == Op::SendEvent || op == Op::RaiseEvent) && instruction.a() < uses.size()) {
      uses[instruction.a()].is_queued = true;
    }
  }
}

class InventoryWriter {
 public:
  InventoryWriter(const gsg_program& program, std::span<const EventUse> uses, std::uint8_t* buffer)
      : out_(program, buffer), holdings_(out_.holdings), uses_(uses) {}

  std::size_t write() {
    out_.add(Header{.identifier = identifier, .version = version, .status = GSG_INSTANCE_RUNNING});
    out_.add(Provenance{.release = static_cast<std::uint16_t>(holdings_.file.outline_digest)});
    out_.add_block([&] { add_fields({0, holdings_.end(Table::Fields)}); });
    out_.add_block([&] {
      for (std::uint32_t mark = holdings_.first(Table::Marks); mark < holdings_.end(Table::Marks);
           ++mark) {
        add_mark(mark);
      }
    });
    out_.add_block([&] {
      for (std::uint32_t event = 0; event < uses_.size(); ++event) {
        add_event(holdings_.first(Table::Events) + event, uses_[event]);
      }
    });
    out_.add_block([&] {
      for (const fb::Section& section : holdings_.file.sections) {
        out_.add_section(section);
      }
    });
    return out_.size();
  }

 private:
  void add_fields(const fb::Range& fields) {
    for (std::uint32_t field = fields.first(); field - fields.first() < fields.count(); ++field) {
      out_.add_record(tag_value, field, [&] { out_.add(header_of(holdings_.type(field))); });
    }
  }

  void add_mark(std::uint32_t mark) {
    if (holdings_.cursor_of(mark) != nullptr) {
      out_.add_mark(
          mark,
          {.outer = holdings_.outer_mark(mark), .has_timer = holdings_.mark(mark).timer() != none},
          [&] { add_fields(holdings_.fields_of(mark)); });
    }
  }

  void add_event(std::uint32_t event, EventUse use) {
    if (!use.is_delayed && !use.is_queued) {
      return;
    }
    out_.add_record(use.is_delayed ? tag_delayed_event : tag_queued_event, event, [&] {
      if (use.is_delayed) {
        const double time = 0;
        const float tolerance = 1;
        out_.add(time);
        out_.add(tolerance);
      }
      out_.add(std::int32_t{0});
      out_.add_block([&] { add_fields(holdings_.fields_of(event)); });
    });
  }

  RecordWriter out_;
  const Holdings& holdings_;
  std::span<const EventUse> uses_;
};

}  // namespace
}  // namespace gsg::vm::save

gsg_status gsg_check_compatible(const gsg_program* older, const gsg_program* newer,
                                const gsg_report* report) {
  namespace save = gsg::vm::save;
  save::Workspace workspace(newer->host.allocator);
  const auto uses = workspace.take<save::EventUse>(older->file.events.size());
  save::find_event_uses(older->file, uses);
  const auto inventory =
      workspace.take<std::uint8_t>(save::InventoryWriter(*older, uses, nullptr).write());
  if (workspace.has_failed()) {
    return GSG_ERROR_MEMORY;
  }
  save::InventoryWriter(*older, uses, inventory.data()).write();
  const save::Holdings checked(*older);
  save::Migration migration(*newer, inventory, &checked, report);
  const gsg_status status = migration.run();
  if (status == GSG_OK || status == GSG_ERROR_INCOMPATIBLE) {
    migration.report_outcome();
  }
  return status;
}
