#pragma once

// Memory that is taken piece by piece and given back all at once: that in which a save of another
// version of the graph is compared with the program, and that of a world.

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>

#include "gsg/gsg.h"
#include "schema/format/format.hpp"

namespace gsg::vm::save {

using schema::none;

class Workspace {
 public:
  explicit Workspace(const gsg_allocator& allocator) : allocator_(allocator) {}
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  /// An array of copies of `value`. It is empty if memory has run out, so check `has_failed`.
  template <typename T>
  std::span<T> take(std::size_t count, const T& value = {}) {
    T* array = static_cast<T*>(allocate(count, sizeof(T)));
    for (std::size_t i = 0; array != nullptr && i < count; ++i) {
      new (array + i) T(value);
    }
    return {array, array != nullptr ? count : 0};
  }

  /// Room for an array that is not written to, and so costs only addresses until it is used.
  template <typename T>
  T* reserve(std::size_t count) {
    return static_cast<T*>(allocate(count, sizeof(T)));
  }

  void* allocate(std::size_t count, std::size_t size);
  bool has_failed() const { return has_failed_; }
  std::size_t allocated_bytes() const { return allocated_bytes_; }

 private:
  struct alignas(std::max_align_t) Chunk {
    Chunk* previous;
  };

  const gsg_allocator& allocator_;
  Chunk* last_ = nullptr;
  std::size_t allocated_bytes_ = 0;
  bool has_failed_ = false;
};

/// The two versions of a graph that are being compared, as an index.
enum Side : std::uint8_t { older, newer };

/// A hash table that counts, for each digest, the things of each version that have it.
class Tally {
 public:
  struct Entry {
    std::uint64_t digest = 0;
    std::uint32_t count[2] = {0, 0};
    std::uint32_t first[2] = {none, none};

    bool is_one_to_one() const { return count[older] == 1 && count[newer] == 1; }
  };

  Tally(Workspace& workspace, std::size_t most_digests);

  /// Empties it, in a time that follows the number of digests that are to come.
  void clear(std::size_t most_digests);
  const Entry& add(std::uint64_t digest, Side side, std::uint32_t thing);
  /// An entry with no things if the digest was never added.
  const Entry& operator[](std::uint64_t digest) const { return entries_[place_of(digest)]; }

 private:
  std::size_t place_of(std::uint64_t digest) const;

  std::span<Entry> entries_;
  std::size_t size_;
};

}  // namespace gsg::vm::save
