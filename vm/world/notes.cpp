#include "vm/world/notes.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

#include "vm/program.hpp"

namespace gsg::vm::world {

Words& Words::add(std::initializer_list<const char*> pieces) {
  for (const char* piece : pieces) {
    std::size_t size = std::min(std::strlen(piece), text_.size() - 1 - size_);
    while (size > 0 && (static_cast<std::uint8_t>(piece[size]) & 0xC0) == 0x80) {
      --size;
    }
    std::memcpy(text_.data() + size_, piece, size);
    size_ += size;
  }
  return *this;
}

Words& Words::add_number(std::uint64_t number) {
  std::array<char, 21> digits{};
  std::to_chars(digits.data(), &digits.back(), number);
  return add({digits.data()});
}

const gsg_report* NoteFilter::about(const char* program) {
  program_ = program;
  inner_ = {[](void* filter, gsg_note_kind kind, const char* name, const char* detail) {
              static_cast<NoteFilter*>(filter)->hear(kind, name, detail);
            },
            this};
  return report_ != nullptr ? &inner_ : nullptr;
}

void NoteFilter::hear(gsg_note_kind kind, const char* name, const char* detail) {
  const std::uint64_t start = schema::checksum_start + static_cast<std::uint64_t>(kind);
  const std::uint64_t digest = digest_of(detail, digest_of(name, digest_of(program_, start)));
  // Each has two places, so that two notes that every instance gives don't push each other out.
  const auto first = static_cast<std::size_t>(digest % heard_.size());
  const auto second = static_cast<std::size_t>((digest >> 32) % heard_.size());
  if (heard_[first] != digest && heard_[second] != digest) {
    heard_[heard_[first] == 0 ? first : second] = digest;
    tell(report_, kind, Words({program_, ": ", name}).text(), detail);
  }
}

std::uint64_t digest_of(const char* text, std::uint64_t start) {
  return schema::checksum(reinterpret_cast<const std::uint8_t*>(text), std::strlen(text) + 1,
                          start);
}

}  // namespace gsg::vm::world
