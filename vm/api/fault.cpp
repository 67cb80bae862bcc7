// Telling the host why an instance faulted.

#include <algorithm>
#include <array>

#include "vm/run/formulas.hpp"
#include "vm/run/host_call.hpp"
#include "vm/run/shortfall.hpp"
#include "vm/run/source.hpp"
#include "vm/value/string_list.hpp"

using namespace gsg;
using namespace gsg::vm;

namespace {

const char* fault_message(gsg_fault_reason reason) {
  switch (reason) {
    case GSG_FAULT_NONE:
      break;
    case GSG_FAULT_BUDGET:
      return "the call used up its budget of passes; a loop may never end";
    case GSG_FAULT_DEPTH:
      return "a cycle of triggers is nested too deep";
    case GSG_FAULT_QUEUE_FULL:
      return "the event queue is full; raise `events` under `limits`";
    case GSG_FAULT_DELAYED_FULL:
      return "the queue of delayed events is full; raise `delayed` under `limits`";
    case GSG_FAULT_CAPACITY:
      return "a string or list would exceed its capacity";
    case GSG_FAULT_INDEX:
      return "an index is out of range";
    case GSG_FAULT_DIVISION_BY_ZERO:
      return "division of an int by zero";
    case GSG_FAULT_HOST_ANSWER:
      return "the host failed, or gave an answer that this node can't take";
    case GSG_FAULT_COPIES_FULL:
      return "these steps are already under way `Max` times; raise that, or set `WhenFull`";
    case GSG_FAULT_WORLD_FULL:
      return "the world is full; raise the `capacity` of the program that this creates";
    case GSG_FAULT_MESSAGES_FULL:
      return "the world has no room for more messages; raise its `message_bytes`";
    case GSG_FAULT_MISFIT:
      return "a value does not fit the type that the other program gives that variable";
  }
  return "";
}

/// Adds to a fault's description, which begins as zeros and always ends in one.
class Description {
 public:
  explicit Description(gsg_fault& fault) : fault_(fault) {}

  Description& words(const char* text) { return add(text, std::strlen(text)); }

  /// A very long name is cut between two characters, so that the sizes after it still fit.
  Description& name(const char* text) {
    constexpr std::size_t longest = 60;
    std::size_t size = std::min(std::strlen(text), longest);
    while (size > 0 && (static_cast<std::uint8_t>(text[size]) & 0xC0) == 0x80) {
      --size;
    }
    return words("'").add(text, size).words(text[size] == 0 ? "'" : "...'");
  }

  /// Also gives the two sizes to the fault itself.
  Description& sizes(std::uint32_t capacity, const char* unit, const Shortfall& shortfall) {
    fault_.capacity = capacity;
    fault_.wanted = capacity + static_cast<std::uint32_t>(shortfall.excess);
    words(" has a capacity of ").number(capacity).words(unit).words(capacity == 1 ? "" : "s");
    return words(shortfall.is_cut ? ", and needs at least " : ", and needs ").number(fault_.wanted);
  }

 private:
  Description& add(const char* text, std::size_t size) {
    size = std::min(size, sizeof fault_.description - 1 - size_);
    std::memcpy(fault_.description + size_, text, size);
    size_ += size;
    return *this;
  }

  Description& number(std::uint32_t value) {
    std::array<char, 10> digits;
    std::size_t first = digits.size();
    do {
      digits[--first] = static_cast<char>('0' + value % 10);
      value /= 10;
    } while (value != 0);
    return add(&digits[first], digits.size() - first);
  }

  gsg_fault& fault_;
  std::size_t size_ = 0;
};

/// A string or list that was too small, as in "field 'line' of event 'say'".
struct Overflow {
  const gsg_type* type = nullptr;
  Shortfall shortfall;
  const char* kind = "a temporary value";
  /// Null for a temporary value, which has no declaration.
  const char* name = nullptr;
  const char* owner_kind = " of node ";
  const char* owner = "";
};

Overflow overflowed_output(const gsg_instance& instance, const CallSite& site) {
  const gsg_program& program = *instance.program;
  const std::uint32_t count = count_outputs(program, site, item_count(site));
  if (count == 0) {
    return {};
  }
  const Shortfall shortfall = noted_shortfall(instance, count);
  const NumberedOutput output = output_of(program, site, shortfall.output);
  return {output.argument->type, shortfall, "output ", output.name, " of ", site.type->own.name};
}

/// Every event's fields are written to the same outbox, just before the instruction that sends it.
const fb::Event* event_sent_after(const File& file, std::uint32_t site) {
  for (const fb::Instruction& instruction : file.code.subspan(site)) {
    const Op op = op_of(&instruction);
    if (op == Op::SendEvent || op == Op::RaiseEvent || op == Op::DelayEvent) {
      return &file.events[op == Op::DelayEvent ? instruction.b() : instruction.a()];
    }
  }
  return nullptr;
}

Overflow overflowed_place(const gsg_instance& instance, std::uint32_t site, const char* node) {
  const gsg_program& program = *instance.program;
  const File& file = program.file;
  const fb::Place& place = file.places[file.code[site].a()];
  Overflow found{&program.types[place.type()], noted_shortfall(instance)};
  if (is_sequence(found.type->kind) && *found.type->name != 0) {
    const char* name = found.type->name;
    return {found.type, found.shortfall, std::strchr(name, '.') == nullptr ? "local " : "field ",
            name};
  }
  for (const fb::Field& field : file.fields) {
    if (field.offset() == place.offset()) {
      // What a node holds has a key such as `node.Output`.
      const char* key = program.text(field.key());
      found.kind = std::strchr(key, '.') == nullptr ? "variable " : "";
      found.name = key;
      return found;
    }
  }
  for (const fb::Shared& shared : file.shared) {
    if (shared.mirror() == place.offset()) {
      return {found.type, found.shortfall, "shared variable ", program.text(shared.name())};
    }
  }
  const fb::Event* event = file.layout.outbox() != 0 ? event_sent_after(file, site) : nullptr;
  for (const fb::Field& field : slice(file.event_fields, event ? event->fields() : fb::Range())) {
    if (file.layout.outbox() + field.offset() == place.offset()) {
      return {found.type,   found.shortfall,
              "field ",     program.text(field.key()),
              " of event ", program.text(event->name())};
    }
  }
  found.owner = node;
  return found;
}

/// The site may come from a damaged snapshot, and then be any instruction. That gives no type.
Overflow find_overflow(const gsg_instance& instance, std::uint32_t site, const char* node) {
  const gsg_program& program = *instance.program;
  if (site >= program.file.code.size()) {
    return {};
  }
  const fb::Instruction& instruction = program.file.code[site];
  if (op_of(&instruction) == Op::CallHost && instruction.a() < program.file.host_calls.size()) {
    return overflowed_output(instance, program.calls[instruction.a()]);
  }
  const schema::OperandKind first = schema::operands_of(op_of(&instruction))[0];
  const bool writes_place =
      first == schema::OperandKind::OutPlace || first == schema::OperandKind::UpdatePlace;
  return writes_place ? overflowed_place(instance, site, node) : Overflow();
}

void describe_overflow(gsg_fault& fault, const Overflow& overflow) {
  Description text(fault);
  const Shortfall& shortfall = overflow.shortfall;
  const bool is_of_string = shortfall.is_of_item && is_string_list(*overflow.type);
  if (shortfall.excess == 0 || (shortfall.is_of_item && !has_items(overflow.type->kind))) {
    text.words(is_of_string ? "a string in a list can't hold a zero byte" : fault.message);
    return;
  }
  if (shortfall.is_of_item) {
    text.words(is_of_string ? "a string in " : "an item of ");
  }
  text.words(overflow.kind);
  if (overflow.name != nullptr) {
    text.name(overflow.name);
  }
  if (overflow.owner[0] != 0) {
    text.words(overflow.owner_kind).name(overflow.owner);
  }
  const gsg_type& type = shortfall.is_of_item ? *overflow.type->item : *overflow.type;
  text.sizes(type.capacity, has_items(type.kind) ? " item" : " byte", shortfall);
  if (overflow.name != nullptr) {
    text.words(shortfall.is_of_item ? "; raise its `item_capacity`" : "; raise its `capacity`");
  }
}

void describe_fault(gsg_fault& fault, const gsg_instance& instance) {
  const fb::Layout& layout = instance.program->file.layout;
  // The call ends at the first event that finds no room, so how many would follow is not known.
  const Shortfall one_more{.excess = 1, .is_cut = true};
  if (fault.reason == GSG_FAULT_CAPACITY) {
    describe_overflow(fault, find_overflow(instance, fault_site_of(instance), fault.node));
  } else if (fault.reason == GSG_FAULT_QUEUE_FULL) {
    Description(fault)
        .words("the event queue")
        .sizes(layout.queue_capacity(), " event", one_more)
        .words("; raise `events` under `limits`");
  } else if (fault.reason == GSG_FAULT_DELAYED_FULL) {
    Description(fault)
        .words("the queue of delayed events")
        .sizes(layout.delayed_capacity(), " event", one_more)
        .words("; raise `delayed` under `limits`");
  } else {
    Description(fault).words(fault.message);
  }
}

}  // namespace

gsg_fault gsg_get_fault(const gsg_instance* instance) {
  gsg_fault fault{GSG_FAULT_NONE, "", "", "", 0, 0, 0, ""};
  if (gsg_get_status(instance) != GSG_INSTANCE_FAULTED) {
    return fault;
  }
  fault.reason = static_cast<gsg_fault_reason>(pending_fault(memory_of(*instance)));
  fault.message = fault_message(fault.reason);
  const Origin origin = origin_of(*instance->program, fault_site_of(*instance));
  fault.node = origin.node;
  fault.file = origin.file;
  fault.line = origin.line;
  describe_fault(fault, *instance);
  return fault;
}
