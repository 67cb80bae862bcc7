// Sorting, reversing and shuffling. Each orders small records of where the items are, and then
// copies every item once.

#include <algorithm>
#include <utility>

#include "schema/opcodes/random.hpp"
#include "vm/run/formulas.hpp"
#include "vm/run/lists.hpp"

namespace gsg::vm {
namespace {

/// The positions, as `Parts` gives them, of an item and its key. A key of one word is here itself,
/// as its `rank`.
struct ItemRecord {
  std::uint32_t item;
  std::uint32_t key;
};

static_assert(sizeof(ItemRecord) == sizeof(double));

/// The type is null if there is no such part, which only damaged bytecode can bring about.
GSG_NOINLINE ValueView part_at(const ValueView& whole, std::uint32_t position) {
  Parts parts(whole);
  parts.seek(position);
  ValueView part;
  parts.next(part);
  return part;
}

bool has_rank(gsg_kind kind) {
  return kind <= GSG_FLOAT || has_names(kind);
}

/// A number that puts keys in the same order as `order_of` does.
std::uint32_t rank(const ValueView& key) {
  constexpr std::uint32_t sign = 0x8000'0000;
  constexpr std::uint32_t infinity = 0x7F80'0000;
  const auto bits = load<std::uint32_t>(key.bytes.data());
  if (key.type->kind != GSG_FLOAT) {
    return bits ^ sign;
  }
  const std::uint32_t size = bits & ~sign;
  return size > infinity ? UINT32_MAX : bits == size ? sign + size : sign - size;
}

/// Equal keys go by the positions of their items, which makes the sort stable.
class RecordOrder {
 public:
  explicit RecordOrder(const ValueView& keys)
      : keys_(keys), is_ranked_(has_rank(keys.type->item->kind)) {}

  GSG_INLINE bool operator()(ItemRecord left, ItemRecord right) const {
    if (is_ranked_) [[likely]] {
      return __builtin_bit_cast(std::uint64_t, left) < __builtin_bit_cast(std::uint64_t, right);
    }
    return compare_keys(left, right);
  }

 private:
  GSG_NOINLINE bool compare_keys(ItemRecord left, ItemRecord right) const {
    const std::size_t later = std::max(left.key, right.key);
    int order = 0;
    if (later < keys_.bytes.size() && is_text(keys_.type->item->kind)) {
      const auto* strings = reinterpret_cast<const char*>(keys_.bytes.data());
      order = std::strncmp(strings + left.key, strings + right.key, keys_.bytes.size() - later);
    } else if (later < keys_.bytes.size()) {
      const gsg_type& key = *keys_.type->item;
      order = order_of(view_at(key, &keys_.bytes[left.key]), view_at(key, &keys_.bytes[right.key]));
    }
    return order != 0 ? order < 0 : left.item < right.item;
  }

  ValueView keys_;
  bool is_ranked_;
};

/// Puts a record into a heap at or below `top`. It first makes a hole all the way down, since most
/// records belong near the bottom, and choosing a child needs no branch.
GSG_NOINLINE void sift(std::span<ItemRecord> heap, std::size_t top, ItemRecord record,
                       const RecordOrder& comes_first) {
  std::size_t hole = top;
  for (std::size_t child = 0; (child = 2 * hole + 1) < heap.size(); hole = child) {
    const std::size_t sibling = std::min(child + 1, heap.size() - 1);
    child += comes_first(heap[child], heap[sibling]) ? 1 : 0;
    heap[hole] = heap[child];
  }
  for (; hole > top && comes_first(heap[(hole - 1) / 2], record); hole = (hole - 1) / 2) {
    heap[hole] = heap[(hole - 1) / 2];
  }
  heap[hole] = record;
}

/// A heap needs no more memory.
void sort_records(std::span<ItemRecord> records, const RecordOrder& comes_first) {
  for (std::size_t top = records.size() / 2; top-- > 0;) {
    sift(records, top, records[top], comes_first);
  }
  for (std::size_t size = records.size(); size-- > 1;) {
    sift(records.first(size), 0, std::exchange(records[size], records[0]), comes_first);
  }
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
    record = {item_parts.position(), key_parts.position()};
    item_parts.next(part);
    if (order == Order::ByKeys && key_parts.next(part) && has_rank(part.type->kind)) {
      record.key = rank(part);
    }
  }
  if (order == Order::ByKeys) {
    sort_records(records, RecordOrder(key_list));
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
