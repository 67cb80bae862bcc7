#include <iterator>

#include "vm/instance.hpp"
#include "vm/load/stages.hpp"

namespace gsg::vm {
namespace {

/// The root table's offset and the identifier.
constexpr std::size_t file_prefix_bytes = 8;

struct Elements {
  const void* first = nullptr;
  std::size_t count = 0;
};

/// Verifies and reads the root table a field at a time. The generated verifier would repeat this
/// code for each type of vector, at a cost of 5 KB.
class RootReader {
 public:
  RootReader(const std::uint8_t* bytes, std::size_t size)
      : bytes_(bytes), size_(size), verifier_(bytes, size) {}

  bool open() {
    if (verifier_.VerifyOffset(0) == 0) {
      return false;
    }
    root_ = flatbuffers::GetRoot<flatbuffers::Table>(bytes_);
    return root_->VerifyTableStart(verifier_);
  }

  bool is_damaged() const { return is_damaged_; }

  /// A number or struct, which is zero if it is absent. It is copied, so it may be misaligned.
  template <typename T>
  T value(flatbuffers::voffset_t field) {
    const std::uint8_t* address = find(field, sizeof(T));
    return address != nullptr ? load<T>(address) : T{};
  }

  Elements vector(flatbuffers::voffset_t field, std::size_t element_size) {
    is_damaged_ |= !root_->VerifyOffset(verifier_, field);
    const auto* start = is_damaged_ ? nullptr : root_->GetPointer<const std::uint8_t*>(field);
    is_damaged_ |= start != nullptr && !verifier_.VerifyVectorOrString(start, element_size);
    if (start == nullptr || is_damaged_) {
      return {};
    }
    const auto count = load<flatbuffers::uoffset_t>(start);
    return {start + sizeof count, count};
  }

 private:
  const std::uint8_t* find(flatbuffers::voffset_t field, std::size_t size) {
    const std::size_t within = root_->GetOptionalFieldOffset(field);
    const std::size_t at = reinterpret_cast<const std::uint8_t*>(root_) - bytes_ + within;
    is_damaged_ |= within != 0 && at + size > size_;
    return within == 0 || is_damaged_ ? nullptr : bytes_ + at;
  }

  const std::uint8_t* bytes_;
  std::size_t size_;
  flatbuffers::Verifier verifier_;
  const flatbuffers::Table* root_ = nullptr;
  bool is_damaged_ = false;
};

// Flatbuffers checks that a vector's length is aligned and no more, so no element may need more
// than that. Constants, which do, are checked one by one.
#define GSG_CHECK_TABLE(name, field, Element) \
  static_assert(alignof(Element) <= sizeof(flatbuffers::uoffset_t));
GSG_TABLES(GSG_CHECK_TABLE)
#undef GSG_CHECK_TABLE

struct TableShape {
  flatbuffers::voffset_t field;
  std::uint16_t element_size;
};

#define GSG_SHAPE_OF_TABLE(name, field, Element) {fb::Program::field, sizeof(Element)},
constexpr TableShape table_shapes[] = {GSG_TABLES(GSG_SHAPE_OF_TABLE)};
#undef GSG_SHAPE_OF_TABLE

/// One loop finds them all, which takes less code than a call for each.
void read_tables(RootReader& root, File& file) {
  Elements found[std::size(table_shapes)];
  Elements* next = found;
  for (const TableShape& shape : table_shapes) {
    *next++ = root.vector(shape.field, shape.element_size);
  }
  next = found;
#define GSG_TAKE_TABLE(name, field, Element)                           \
  file.name = {static_cast<const Element*>(next->first), next->count}; \
  ++next;
  GSG_TABLES(GSG_TAKE_TABLE)
#undef GSG_TAKE_TABLE
}

gsg_status read_root(RootReader& root, File& file) {
  const auto version = root.value<std::uint32_t>(fb::Program::VT_VERSION);
  if (!root.is_damaged() && version != schema::format_version) {
    return GSG_ERROR_VERSION;
  }
  file.topology = root.value<std::uint32_t>(fb::Program::VT_TOPOLOGY);
  file.system = root.value<std::uint32_t>(fb::Program::VT_SYSTEM);
  file.layout = root.value<fb::Layout>(fb::Program::VT_LAYOUT);
  file.entries = root.value<fb::Entries>(fb::Program::VT_ENTRIES);
  read_tables(root, file);
  file.outline_digest = root.value<std::uint64_t>(fb::Program::VT_OUTLINE_DIGEST);
  file.private_variables = root.value<std::uint32_t>(fb::Program::VT_PRIVATE_VARIABLES);
  file.only_serves_deadlines = root.value<std::uint8_t>(fb::Program::VT_ONLY_SERVES_DEADLINES) != 0;
  file.world_layout = root.value<fb::WorldLayout>(fb::Program::VT_WORLD_LAYOUT);
  // The first release wrote no outline and no upkeep, and an entry of 0 would be a real one.
  file.upkeep = file.outline.empty() ? fb::Upkeep(none, 0, 0, 0)
                                     : root.value<fb::Upkeep>(fb::Program::VT_UPKEEP);
  return root.is_damaged() ? GSG_ERROR_DAMAGED : GSG_OK;
}

}  // namespace

gsg_status read_file(const std::uint8_t* bytes, std::size_t size, File& file) {
  if (size < file_prefix_bytes || std::memcmp(bytes + 4, fb::ProgramIdentifier(), 4) != 0) {
    return GSG_ERROR_FORMAT;
  }
  if (reinterpret_cast<std::uintptr_t>(bytes) % GSG_ALIGNMENT != 0) {
    return GSG_ERROR_ALIGNMENT;
  }
  const std::size_t body = size - schema::checksum_bytes;
  if (body < file_prefix_bytes || body >= FLATBUFFERS_MAX_BUFFER_SIZE ||
      schema::checksum(bytes, body) != load<std::uint64_t>(bytes + body)) {
    return GSG_ERROR_DAMAGED;
  }
  RootReader root(bytes, body);
  return root.open() ? read_root(root, file) : GSG_ERROR_DAMAGED;
}

}  // namespace gsg::vm
