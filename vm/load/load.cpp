#include "vm/load/stages.hpp"
#include "vm/run/interpreter.hpp"

namespace gsg::vm {
namespace {

gsg_host with_defaults(const gsg_host* given) {
  gsg_host host = given != nullptr ? *given : gsg_host{};
  if (host.budget == 0) {
    host.budget = GSG_DEFAULT_BUDGET;
  }
  host.allocator = or_malloc(host.allocator);
  return host;
}

gsg_status read_and_verify(const void* bytes, std::size_t size, const gsg_report* report,
                           File& file) {
  const gsg_status status = read_file(static_cast<const std::uint8_t*>(bytes), size, file);
  if (status != GSG_OK) {
    return status;
  }
  const char* wrong = verify_tables(file);
  if (wrong == nullptr && !verify_code(file)) {
    wrong = "code";
  }
  if (wrong != nullptr) {
    tell(report, GSG_NOTE_DAMAGED, wrong, "fails verification");
    return GSG_ERROR_DAMAGED;
  }
  return GSG_OK;
}

const gsg_native* find_native(const gsg_native* native, const void* bytes, std::size_t size) {
  const auto checksum =
      load<std::uint64_t>(static_cast<const std::uint8_t*>(bytes) + size - schema::checksum_bytes);
  while (native != nullptr && (native->checksum != checksum || native->size != size)) {
    native = native->next;
  }
  return native;
}

}  // namespace
}  // namespace gsg::vm

gsg_status gsg_program_load(const void* bytes, size_t size, const gsg_host* host,
                            const gsg_report* report, gsg_program** program) {
  using namespace gsg::vm;
  *program = nullptr;
  File file{};
  gsg_status status = read_and_verify(bytes, size, report, file);
  if (status != GSG_OK) {
    return status;
  }

  const gsg_host full_host = with_defaults(host);
  const std::uint64_t needed = program_bytes(file);
  const auto asked = static_cast<std::size_t>(needed);
  const gsg_allocator& allocator = full_host.allocator;
  void* memory = asked == needed ? allocator.allocate(allocator.user, asked) : nullptr;
  if (memory == nullptr) {
    return GSG_ERROR_MEMORY;
  }
  gsg_program* built = build_program(file, memory);
  built->host = full_host;
  built->host.bindings = nullptr;
  built->host.binding_count = 0;
  built->runner = interpreter;

  status = bind_host_nodes(*built, full_host, report);
  const gsg_native* native = find_native(full_host.native, bytes, size);
  if (status == GSG_OK && native != nullptr) {
    status = native->attach(built, native, &full_host, report);
  }
  if (status != GSG_OK) {
    gsg_program_free(built);
    return status;
  }
  *program = built;
  return GSG_OK;
}

void gsg_program_free(gsg_program* program) {
  if (program != nullptr) {
    program->host.allocator.release(program->host.allocator.user, program);
  }
}
