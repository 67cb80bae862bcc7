#pragma once

// What instances have asked of the world, in order. A letter names all that it means, so one that a
// storm has left over can be saved, or delivered after a reload, as it is. It is a Letter and then,
// for a message, a block with the event's name and each field's, and a block for each field's value
// as a save would hold it.

#include <cstdint>
#include <cstring>
#include <span>

#include "gsg/world.h"
#include "vm/save/byte_writer.hpp"
#include "vm/save/workspace.hpp"

namespace gsg::vm::world {

enum class Errand : std::uint32_t { Tell, Broadcast, Start, Halt };

struct Letter {
  /// With these members.
  std::uint64_t size;
  Errand errand;
  /// A start's graph. For a message, the Form that wrote it, as a short cut; or none.
  std::uint32_t detail;
  gsg_id from;
  /// For a broadcast, the first id that was not yet given when it was sent.
  gsg_id to;
};

static_assert(sizeof(Letter) == 32, "it is saved as it is, so it must have no padding");

/// Whether it is full depends only on what it holds, and not on what it has held.
class Mailbox {
 public:
  Mailbox() = default;
  Mailbox(save::Workspace& memory, std::size_t capacity)
      : bytes_(memory.reserve<std::uint8_t>(2 * capacity + least_moved)), capacity_(capacity) {}

  std::size_t capacity() const { return capacity_; }
  bool is_empty() const { return first_ == end_; }
  std::span<std::uint8_t> letters() const { return {bytes_ + first_, end_ - first_}; }

  /// Where the next letter is to be written. Until then it is free for other use.
  std::span<std::uint8_t> room() const { return {bytes_ + end_, capacity_ - (end_ - first_)}; }
  /// Adds so many bytes that were written to the room.
  void post(std::size_t size) { end_ += size; }

  /// Adds a letter that has no body. False if there is no room.
  bool post(Errand errand, gsg_id from, gsg_id to, std::uint32_t graph = 0) {
    const bool fits = room().size() >= sizeof(Letter);
    if (fits) {
      store(room().data(), Letter{sizeof(Letter), errand, graph, from, to});
      post(sizeof(Letter));
    }
    return fits;
  }

  /// Removes the oldest letter, which is the only thing that moves the others.
  void discard(std::size_t size) {
    first_ += size;
    if (is_empty()) {
      clear();
    } else if (first_ >= least_moved && first_ >= end_ - first_) {
      std::memmove(bytes_, bytes_ + first_, end_ - first_);
      end_ -= first_;
      first_ = 0;
    }
  }

  void clear() { first_ = end_ = 0; }

 private:
  static constexpr std::size_t least_moved = 4096;

  std::uint8_t* bytes_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t first_ = 0;
  std::size_t end_ = 0;
};

/// Whether the bytes are whole letters, as they are between calls of the world.
inline bool are_resting_letters(Bytes bytes) {
  while (bytes.size() >= sizeof(Letter)) {
    const auto letter = load<Letter>(bytes.data());
    if (letter.size < sizeof letter || letter.size > bytes.size() || letter.errand > Errand::Halt ||
        (letter.errand <= Errand::Broadcast && letter.detail != none)) {
      return false;
    }
    bytes = bytes.subspan(static_cast<std::size_t>(letter.size));
  }
  return bytes.empty();
}

}  // namespace gsg::vm::world
