#pragma once

// The parts of a durable save, which docs/formats.md describes byte by byte.

#include <cstdint>
#include <cstring>
#include <span>

#include "vm/instance.hpp"

namespace gsg::vm::save {

/// "GSGS", as a little-endian number.
inline constexpr std::uint32_t identifier = 0x53475347;
inline constexpr std::uint32_t version = schema::save_version;
/// Its saves have no Provenance and no outline, and their records have a key and nothing else.
inline constexpr std::uint32_t first_version = 1;

struct Header {
  std::uint32_t identifier;
  std::uint32_t version;
  std::uint32_t status;
  std::uint32_t has_generator;
  double clock;
  std::uint64_t generator;
  std::uint32_t tickets;
  std::int32_t last_event_id;
};

static_assert(sizeof(Header) == 40, "it is written as it is, so it must have no padding");

/// Follows the header.
struct Provenance {
  /// The layout hash of the program that the records fit exactly, or 0 if there is none.
  std::uint64_t program;
  /// Stands for that version of the graph, as a stamp in messages.
  std::uint16_t release;
  /// Some steps were cut short, and what waited for them has not yet been told.
  std::uint16_t has_lost_steps;
  /// A later version may use this for features that an older VM must refuse.
  std::uint32_t must_be_zero;
};

static_assert(sizeof(Provenance) == 16, "it is written as it is, so it must have no padding");

// A record's tag. Those of values, of marks and of deadlines are each numbered from 0.
inline constexpr std::uint8_t tag_value = 0;
inline constexpr auto tag_steps = static_cast<std::uint8_t>(fb::CursorKind::Steps);
inline constexpr auto tag_active = static_cast<std::uint8_t>(fb::CursorKind::Active);
inline constexpr auto tag_history = static_cast<std::uint8_t>(fb::CursorKind::History);
inline constexpr auto tag_graph = static_cast<std::uint8_t>(fb::CursorKind::Graph);
inline constexpr std::uint8_t tag_layer = 4;
inline constexpr std::uint8_t tag_timer = 0;
inline constexpr std::uint8_t tag_delayed_event = 1;
inline constexpr std::uint8_t tag_queued_event = 2;

// The flags of a mark's record.
inline constexpr std::uint8_t mark_has_timer = 1;
/// A state whose `enter` steps are still to run.
inline constexpr std::uint8_t mark_awaits_entry = 2;

/// Begins the body of a value's record.
struct ValueHeader {
  std::uint8_t kind;
  std::uint8_t element_kind;
  std::uint8_t wide;
};

/// Checks the identifier and version that a save begins with, and the checksum that ends it.
inline gsg_status check_envelope(const std::uint8_t* bytes, std::size_t size, std::uint32_t wanted,
                                 std::uint32_t latest_version) {
  if (size < sizeof wanted || load<std::uint32_t>(bytes) != wanted) {
    return GSG_ERROR_FORMAT;
  }
  const std::size_t body = size - schema::checksum_bytes;
  if (size < sizeof wanted + sizeof latest_version + schema::checksum_bytes ||
      schema::checksum(bytes, body) != load<std::uint64_t>(bytes + body)) {
    return GSG_ERROR_DAMAGED;
  }
  const auto written = load<std::uint32_t>(bytes + sizeof wanted);
  return written >= first_version && written <= latest_version ? GSG_OK : GSG_ERROR_VERSION;
}

/// Reads from a range of bytes. Going past its end gives zeros, and sets a flag that it shares with
/// the readers of its parts, so callers check once at the end.
class ByteReader {
 public:
  ByteReader(std::span<const std::uint8_t> bytes, bool& damaged)
      : rest_(bytes), damaged_(&damaged) {}

  std::span<const std::uint8_t> rest() const { return rest_; }
  bool at_end() const { return rest_.empty(); }

  std::span<const std::uint8_t> bytes(std::size_t size) {
    if (size > rest_.size()) {
      *damaged_ = true;
      rest_ = rest_.last(0);
      return rest_;
    }
    const std::span<const std::uint8_t> taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  template <typename T>
  T read() {
    const std::span<const std::uint8_t> taken = bytes(sizeof(T));
    return taken.empty() ? T{} : load<T>(taken.data());
  }

  const char* text() {
    const auto* end = static_cast<const std::uint8_t*>(
        rest_.empty() ? nullptr : std::memchr(rest_.data(), 0, rest_.size()));
    const auto taken = bytes(end != nullptr ? end - rest_.data() + 1 : rest_.size() + 1);
    return taken.empty() ? "" : reinterpret_cast<const char*>(taken.data());
  }

  /// A part that begins with its length.
  ByteReader block() { return {bytes(read<std::uint32_t>()), *damaged_}; }

 private:
  std::span<const std::uint8_t> rest_;
  bool* damaged_;
};

}  // namespace gsg::vm::save
