#include "vm/save/workspace.hpp"

#include <algorithm>

#include "schema/format/outline.hpp"

namespace gsg::vm::save {
namespace {

/// At most half full, so that searches are short and always end.
std::size_t table_size(std::size_t most_digests) {
  return 2 * most_digests + 1;
}

}  // namespace

Workspace::~Workspace() {
  while (last_ != nullptr) {
    Chunk* previous = last_->previous;
    allocator_.release(allocator_.user, last_);
    last_ = previous;
  }
}

void* Workspace::allocate(std::size_t count, std::size_t size) {
  has_failed_ |= count > (SIZE_MAX - sizeof(Chunk)) / size;
  void* memory =
      has_failed_ ? nullptr : allocator_.allocate(allocator_.user, sizeof(Chunk) + count * size);
  if (memory == nullptr) {
    has_failed_ = true;
    return nullptr;
  }
  allocated_bytes_ += count * size;
  last_ = new (memory) Chunk{last_};
  return last_ + 1;
}

Tally::Tally(Workspace& workspace, std::size_t most_digests)
    : entries_(workspace.take<Entry>(table_size(most_digests))), size_(entries_.size()) {}

void Tally::clear(std::size_t most_digests) {
  size_ = std::min(table_size(most_digests), entries_.size());
  std::fill_n(entries_.begin(), size_, Entry{});
}

std::size_t Tally::place_of(std::uint64_t digest) const {
  auto place = static_cast<std::size_t>(schema::mix(digest, 0) % size_);
  while (entries_[place].digest != digest &&
         entries_[place].count[older] + entries_[place].count[newer] != 0) {
    place = place + 1 == size_ ? 0 : place + 1;
  }
  return place;
}

const Tally::Entry& Tally::add(std::uint64_t digest, Side side, std::uint32_t thing) {
  Entry& entry = entries_[place_of(digest)];
  entry.digest = digest;
  if (entry.count[side]++ == 0) {
    entry.first[side] = thing;
  }
  return entry;
}

}  // namespace gsg::vm::save
