#include "compiler/disassemble/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <iterator>
#include <string_view>
#include <utility>
#include <vector>

#include "schema/format/format.hpp"
#include "schema/format/layout.hpp"

namespace gsg::compiler::disassembling {
namespace {

std::string printable(std::string_view text) {
  std::string shown;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    shown += code < ' ' || code == 0x7F ? fmt::format("\\x{:02x}", code) : std::string(1, byte);
  }
  return shown;
}

template <typename T>
T read_constant(const std::uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <typename T>
std::string components(const std::uint8_t* bytes, std::uint32_t size) {
  std::vector<T> values(size / sizeof(T));
  std::memcpy(values.data(), bytes, values.size() * sizeof(T));
  return fmt::format("[{}]", fmt::join(values, ", "));
}

}  // namespace

Names::Names(const fb::Program& program) : program_(&program) {
  name_memory();
  name_entries();
}

void Names::name_memory() {
  const auto add = [&](std::uint32_t offset, std::string name, std::uint32_t size,
                       const fb::Type* type = nullptr) {
    if (offset != 0) {
      regions_.try_emplace(offset, Region{std::move(name), size, type});
    }
  };
  for (const fb::Field* field : *program_->fields()) {
    const fb::Type* type = program_->types()->Get(field->type());
    add(field->offset(), string(field->key()), type->size(), type);
  }
  for (std::uint32_t i = 0; i < program_->cursors()->size(); ++i) {
    const fb::Cursor& cursor = *program_->cursors()->Get(i);
    if (cursor.kind() == fb::CursorKind::Active) {
      const std::string path = string(program_->states()->Get(cursor.state())->path());
      add(cursor.offset(), "%active(" + path + ")", 4);
      add(cursor.entered_at(), "%entered(" + path + ")", 8);
    } else {
      add(cursor.offset(), fmt::format("%cursor{}", i), 4);
    }
  }
  const fb::Layout& layout = *program_->layout();
  add(layout.clock(), "%clock", 8);
  add(layout.delta(), "%dt", 4);
  add(layout.now(), "%now", 8);
  add(layout.argument(), "%argument", 4);
  add(layout.inbox(), "%inbox", layout.payload_bytes());
  add(layout.outbox(), "%outbox", layout.payload_bytes());
}

void Names::name_entries() {
  for (const fb::Graph* graph : *program_->graphs()) {
    entries_.emplace(graph->entry(),
                     graph->name() == 0 ? "start" : "start " + string(graph->name()));
  }
  entries_.emplace(program_->entries()->tick(), "tick");
  entries_.emplace(program_->entries()->evaluate(), "evaluate");
  entries_.emplace(program_->entries()->stop(), "stop");
  if (const fb::Upkeep* upkeep = program_->upkeep()) {
    entries_.emplace(upkeep->entry(), "upkeep");
  }
  for (const fb::Event* event : *program_->events()) {
    entries_.emplace(event->entry(), "event " + string(event->name()));
  }
  for (const fb::Markable* markable : *program_->markables()) {
    entries_.emplace(markable->entry(), "mark " + string(markable->name()));
  }
  for (const fb::HostWait* wait : *program_->host_waits()) {
    const std::uint32_t name = program_->host_calls()->Get(wait->call())->node();
    const std::string node = (name & schema::shared_by_lines) != 0 ? "a line" : string(name);
    entries_.emplace(wait->resume(), "resume " + node);
    entries_.emplace(wait->invoke(), "invoke " + node);
  }
}

std::string Names::string(std::uint32_t offset) const {
  return printable(reinterpret_cast<const char*>(program_->strings()->data()) + offset);
}

std::vector<const fb::Member*> Names::members_of(const fb::Type& type) const {
  std::vector<const fb::Member*> members;
  if (type.kind() == fb::TypeKind::Struct) {
    const fb::Range& range = program_->structs()->Get(type.item())->members();
    for (std::uint32_t index = 0; index < range.count(); ++index) {
      members.push_back(program_->members()->Get(range.first() + index));
    }
  }
  return members;
}

/// Such as `.place+4`. A struct and its first member have one offset, and go by the shorter name.
std::string Names::part_at(const fb::Type* whole, std::uint32_t offset) const {
  if (offset == 0) {
    return "";
  }
  if (whole != nullptr) {
    for (const fb::Member* member : members_of(*whole)) {
      const fb::Type* type = program_->types()->Get(member->type());
      if (offset >= member->offset() && offset - member->offset() < type->size()) {
        return "." + string(member->name()) + part_at(type, offset - member->offset());
      }
    }
  }
  return fmt::format("+{}", offset);
}

std::string Names::slot(std::uint32_t offset) const {
  if (const auto after = regions_.upper_bound(offset); after != regions_.begin()) {
    const auto& [start, region] = *std::prev(after);
    if (offset == start || offset - start < region.size) {
      return region.name + part_at(region.type, offset - start);
    }
  }
  return fmt::format("%{}", offset);
}

std::string Names::place(std::uint32_t index) const {
  const fb::Place& found = *program_->places()->Get(index);
  if ((found.offset() & schema::constant_place) == 0) {
    return slot(found.offset());
  }
  return constant(program_->constants()->data() + (found.offset() & ~schema::constant_place),
                  *program_->types()->Get(found.type()));
}

std::string Names::constant(const std::uint8_t* bytes, const fb::Type& type) const {
  switch (type.kind()) {
    case fb::TypeKind::Bool:
      return read_constant<std::int32_t>(bytes) != 0 ? "true" : "false";
    case fb::TypeKind::Int:
    case fb::TypeKind::Enum:
    case fb::TypeKind::Key:
      return fmt::to_string(read_constant<std::int32_t>(bytes));
    case fb::TypeKind::Float:
      return fmt::to_string(read_constant<float>(bytes));
    case fb::TypeKind::Double:
      return fmt::to_string(read_constant<double>(bytes));
    case fb::TypeKind::Handle:
      return fmt::to_string(read_constant<std::uint64_t>(bytes));
    case fb::TypeKind::String:
    case fb::TypeKind::Text: {
      const std::uint32_t length = std::min(read_constant<std::uint32_t>(bytes), type.capacity());
      const auto* text = reinterpret_cast<const char*>(bytes + schema::text_start);
      return '"' + printable({text, length}) + '"';
    }
    case fb::TypeKind::List:
      return fmt::format("[{} items]", read_constant<std::uint32_t>(bytes));
    case fb::TypeKind::Map:
      return fmt::format("{{{} entries}}", read_constant<std::uint32_t>(bytes));
    case fb::TypeKind::Struct: {
      std::vector<std::string> fields;
      for (const fb::Member* member : members_of(type)) {
        fields.push_back(
            string(member->name()) + ": " +
            constant(bytes + member->offset(), *program_->types()->Get(member->type())));
      }
      return fmt::format("{{{}}}", fmt::join(fields, ", "));
    }
    case fb::TypeKind::Bytes:
      return fmt::format("[{} bytes]", type.size());
    default:
      return type.wide() != 0 ? components<double>(bytes, type.size())
                              : components<float>(bytes, type.size());
  }
}

}  // namespace gsg::compiler::disassembling
