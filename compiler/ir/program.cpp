#include "compiler/ir/program.hpp"

#include <algorithm>
#include <cstring>

#include "schema/format/layout.hpp"

namespace gsg::compiler::ir {
namespace {

template <typename T>
void append_bytes(std::vector<std::uint8_t>& bytes, T value) {
  const std::size_t end = bytes.size();
  bytes.resize(end + sizeof value);
  std::memcpy(&bytes[end], &value, sizeof value);
}

void append_scalar(std::vector<std::uint8_t>& bytes, TypeKind kind, double number) {
  switch (kind) {
    case TypeKind::Float:
      append_bytes(bytes, static_cast<float>(number));
      break;
    case TypeKind::Double:
      append_bytes(bytes, number);
      break;
    case TypeKind::Handle:
      append_bytes(bytes, std::uint64_t{0});
      break;
    default:
      append_bytes(bytes, static_cast<std::int32_t>(number));
      break;
  }
}

}  // namespace

std::vector<BlockId*> entries_of(Program& program) {
  std::vector<BlockId*> entries;
  const auto add = [&](BlockId& entry) {
    if (entry != none) {
      entries.push_back(&entry);
    }
  };
  add(program.tick);
  add(program.evaluate);
  add(program.upkeep.entry);
  for (EventEntry& event : program.events) {
    add(event.entry);
  }
  for (GraphEntry& graph : program.graphs) {
    add(graph.entry);
  }
  add(program.stop);
  for (Markable& markable : program.markables) {
    add(markable.entry);
  }
  for (Cursor& cursor : program.cursors) {
    for (Mark& mark : cursor.marks) {
      add(mark.host_wait.resume);
      add(mark.host_wait.invoke);
    }
  }
  return entries;
}

std::vector<std::uint8_t> bytes_of(const Type& type, const Constant& value) {
  std::vector<std::uint8_t> bytes;
  if (is_string_list(type)) {
    std::string packed;
    for (const Constant& item : value.items) {
      packed += item.text + '\0';
    }
    append_bytes(bytes, static_cast<std::uint32_t>(value.items.size()));
    append_bytes(bytes, static_cast<std::uint32_t>(packed.size()));
    std::ranges::copy(packed, std::back_inserter(bytes));
  } else if (is_struct(type)) {
    for (std::size_t i = 0; i < value.items.size(); ++i) {
      const Member& member = members_of(type)[i];
      bytes.resize(member.offset);
      std::ranges::copy(bytes_of(member.type, value.items[i]), std::back_inserter(bytes));
    }
  } else if (has_items(type)) {
    append_bytes(bytes, static_cast<std::uint32_t>(value.items.size()));
    const Type item = item_type(type);
    for (std::size_t i = 0; i < value.items.size(); ++i) {
      bytes.resize(schema::items_start + i * size_of(item));
      std::ranges::copy(bytes_of(item, value.items[i]), std::back_inserter(bytes));
    }
  } else if (is_text(type)) {
    append_bytes(bytes, static_cast<std::uint32_t>(value.text.size()));
    std::ranges::copy(value.text, std::back_inserter(bytes));
  } else {
    for (const double number : value.numbers) {
      append_scalar(bytes, component_type(type).kind, number);
    }
  }
  return bytes;
}

}  // namespace gsg::compiler::ir
