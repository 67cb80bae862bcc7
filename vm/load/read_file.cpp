#include "vm/instance.hpp"
#include "vm/load/stages.hpp"

namespace gsg::vm {
namespace {

/// The root table's offset and the identifier.
constexpr std::size_t file_prefix_bytes = 8;

bool is_aligned(const void* address, std::size_t alignment) {
  return reinterpret_cast<std::uintptr_t>(address) % alignment == 0;
}

template <typename Element, typename Vector>
std::span<const Element> elements_of(const Vector* vector) {
  if (vector == nullptr) {
    return {};
  }
  return {reinterpret_cast<const Element*>(vector->Data()), vector->size()};
}

// Some releases of flatbuffers check that a vector's length is aligned and no more, so no element
// may need more than that. Constants, which do, are checked one by one.
#define GSG_CHECK_ALIGNMENT(name, Element) static_assert(alignof(Element) <= 4);
GSG_TABLES(GSG_CHECK_ALIGNMENT)
#undef GSG_CHECK_ALIGNMENT

gsg_status read_root(const fb::Program& root, File& file) {
  if (root.layout() == nullptr || root.entries() == nullptr || !is_aligned(root.layout(), 4) ||
      !is_aligned(root.entries(), 4)) {
    return GSG_ERROR_DAMAGED;
  }
  file.layout = *root.layout();
  file.entries = *root.entries();
  file.topology = static_cast<std::uint32_t>(root.topology());
  file.system = root.system();
#define GSG_READ_TABLE(name, Element) file.name = elements_of<Element>(root.name());
  GSG_TABLES(GSG_READ_TABLE)
#undef GSG_READ_TABLE
  return GSG_OK;
}

/// Another version may have other tables, so this looks at nothing but the version.
gsg_status check_version(const std::uint8_t* bytes, std::size_t size) {
  flatbuffers::Verifier verifier(bytes, size);
  if (verifier.VerifyOffset(0) == 0) {
    return GSG_ERROR_DAMAGED;
  }
  const auto* root = flatbuffers::GetRoot<flatbuffers::Table>(bytes);
  if (!root->VerifyTableStart(verifier)) {
    return GSG_ERROR_DAMAGED;
  }
  const std::uint8_t* version = root->GetAddressOf(fb::Program::VT_VERSION);
  if (version == nullptr || static_cast<std::size_t>(version - bytes) + 4 > size) {
    return GSG_ERROR_DAMAGED;
  }
  return load<std::uint32_t>(version) == schema::format_version ? GSG_OK : GSG_ERROR_VERSION;
}

}  // namespace

gsg_status read_file(const std::uint8_t* bytes, std::size_t size, File& file) {
  if (size < file_prefix_bytes || std::memcmp(bytes + 4, fb::ProgramIdentifier(), 4) != 0) {
    return GSG_ERROR_FORMAT;
  }
  if (!is_aligned(bytes, GSG_ALIGNMENT)) {
    return GSG_ERROR_ALIGNMENT;
  }
  const std::size_t body = size - schema::checksum_bytes;
  if (body < file_prefix_bytes || body >= FLATBUFFERS_MAX_BUFFER_SIZE ||
      schema::checksum(bytes, body) != load<std::uint64_t>(bytes + body)) {
    return GSG_ERROR_DAMAGED;
  }
  const gsg_status version = check_version(bytes, body);
  if (version != GSG_OK) {
    return version;
  }
  flatbuffers::Verifier verifier(bytes, body);
  if (!fb::VerifyProgramBuffer(verifier)) {
    return GSG_ERROR_DAMAGED;
  }
  return read_root(*fb::GetProgram(bytes), file);
}

}  // namespace gsg::vm
