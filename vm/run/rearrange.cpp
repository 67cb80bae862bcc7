// Sorting, reversing and shuffling. Each orders small records of where the items are, and then
// copies every item once.

#include <algorithm>

#include "schema/opcodes/random.hpp"
#include "vm/run/formulas.hpp"
#include "vm/run/lists.hpp"

namespace gsg::vm {
namespace {

/// The positions, as `Parts` gives them, of an item and its key.
struct ItemRecord {
  std::uint32_t key;
  std::uint32_t item;
};

static_assert(sizeof(ItemRecord) == sizeof(double));

/// The type is null if there is no such part, which only damaged bytecode can bring about.
ValueView part_at(ValueView whole, std::uint32_t position) {
  Parts parts(whole);
  parts.seek(position);
  ValueView part;
  parts.next(part);
  return part;
}

/// A heap needs no more memory. It is stable here, since equal keys go by their positions.
void sort_records(std::span<ItemRecord> records, ValueView keys) {
  const auto comes_first = [keys](const ItemRecord& left, const ItemRecord& right) {
    const ValueView x = part_at(keys, left.key);
    const ValueView y = part_at(keys, right.key);
    const int order = x.type != nullptr && y.type != nullptr ? order_of(x, y) : 0;
    return order != 0 ? order < 0 : left.item < right.item;
  };
  std::make_heap(records.begin(), records.end(), comes_first);
  std::sort_heap(records.begin(), records.end(), comes_first);
}

void shuffle_records(std::span<ItemRecord> records, std::uint8_t* generator) {
  for (auto count = static_cast<I32>(records.size()); count > 1; --count) {
    std::swap(records[count - 1], records[schema::random_i32(draw_from(generator), 0, count)]);
  }
}

}  // namespace

Fault rearrange(const gsg_instance& instance, std::uint32_t to, std::uint32_t list,
                std::uint32_t room, Order order, std::uint32_t keys) {
  const ValueView items = Located(instance, list).view();
  const ValueView key_list = Located(instance, keys).view();
  const Located workspace(instance, room);
  auto* first = reinterpret_cast<ItemRecord*>(workspace.writable() + schema::items_start);
  const std::span records(first, std::min(count_parts(items), workspace.type.capacity));
  Parts item_parts(items);
  Parts key_parts(key_list);
  ValueView part;
  for (ItemRecord& record : records) {
    record = {key_parts.position(), item_parts.position()};
    item_parts.next(part);
    key_parts.next(part);
  }
  if (order == Order::ByKeys) {
    sort_records(records, key_list);
  } else if (order == Order::Reversed) {
    std::reverse(records.begin(), records.end());
  } else {
    shuffle_records(records, memory_of(instance) + instance.program->file.layout.random());
  }
  const Located result(instance, to);
  clear_value(result.type, result.writable());
  for (const ItemRecord& record : records) {
    const ValueView item = part_at(items, record.item);
    const Fault fault = item.type != nullptr ? append_item(instance, result, item) : Fault::Index;
    if (fault != Fault::None) {
      return fault;
    }
  }
  return Fault::None;
}

}  // namespace gsg::vm
