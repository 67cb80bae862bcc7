// The counting program of n instructions has 3n. The first n are jumps to the rest, which keeps
// every entry and jump target of the file good. The rest are the original's, each after a host call
// that counts it.

#include "gsg/profile.h"

#include <memory>
#include <new>

#include "schema/opcodes/opcode.hpp"
#include "vm/run/host_call.hpp"
#include "vm/run/source.hpp"

namespace gsg::vm {
namespace {

constexpr std::size_t most_counted_instructions = std::size_t{1} << 30;

constexpr std::uint32_t counter_of(std::uint32_t instruction, std::uint32_t count) {
  return count + 2 * instruction;
}

gsg_answer count_instruction(gsg_call* call, void* user) {
  // Listing what waits runs code too, but only looks.
  if (call->visitor != nullptr) {
    return GSG_DONE;
  }
  gsg_profile& profile = *static_cast<gsg_profile*>(user);
  ++profile.total;
  if (profile.counts != nullptr) {
    const gsg_program& program = *call->instance->program;
    ++profile.counts[call->site - (program.calls + program.file.host_calls.size())];
  }
  return GSG_DONE;
}

void write_counted_code(const File& file, fb::Instruction* code) {
  const auto count = static_cast<std::uint32_t>(file.code.size());
  const auto first_site = static_cast<std::uint32_t>(file.host_calls.size());
  const auto put = [&](std::uint32_t index, schema::Op op, std::uint32_t a) {
    std::construct_at(code + index, static_cast<std::uint32_t>(op), a, 0, 0);
  };
  for (std::uint32_t index = 0; index < count; ++index) {
    const std::uint32_t counter = counter_of(index, count);
    put(index, schema::Op::Jump, counter);
    put(counter, schema::Op::CallHost, first_site + index);
    std::construct_at(code + counter + 1, file.code[index]);
  }
}

void write_counted_sites(const gsg_program& program, gsg_profile* profile, CallSite* sites) {
  const CallSite counter{.function = count_instruction,
                         .user = profile,
                         .is_plain = true,
                         .zeroed = {spare_word, spare_word}};
  sites = std::uninitialized_copy_n(program.calls, program.file.host_calls.size(), sites);
  std::uninitialized_fill_n(sites, program.file.code.size(), counter);
}

/// Faults and traces then name the same nodes.
void write_counted_sources(const File& file, fb::Source* sources) {
  const auto count = static_cast<std::uint32_t>(file.code.size());
  for (const fb::Source& source : file.sources) {
    std::construct_at(sources++, counter_of(source.first(), count), source.node(), source.file(),
                      source.line());
  }
}

}  // namespace
}  // namespace gsg::vm

gsg_status gsg_program_profile(const gsg_program* program, gsg_profile* profile,
                               gsg_program** counting) {
  using namespace gsg;
  using namespace gsg::vm;
  *counting = nullptr;
  const File& file = program->file;
  if (file.code.size() > most_counted_instructions) {
    return GSG_ERROR_CAPACITY;
  }
  const std::uint64_t site_count = std::uint64_t{file.host_calls.size()} + file.code.size();
  const std::uint64_t code_count = std::uint64_t{3} * file.code.size();
  const std::uint64_t needed = sizeof(gsg_program) + site_count * sizeof(CallSite) +
                               code_count * sizeof(fb::Instruction) + file.sources.size_bytes();
  const auto asked = static_cast<std::size_t>(needed);
  const gsg_allocator& allocator = program->host.allocator;
  void* memory = asked == needed ? allocator.allocate(allocator.user, asked) : nullptr;
  if (memory == nullptr) {
    return GSG_ERROR_MEMORY;
  }

  // In order of falling alignment, so that no part needs padding.
  auto* made = new (memory) gsg_program(*program);
  auto* sites = reinterpret_cast<CallSite*>(made + 1);
  auto* code = reinterpret_cast<fb::Instruction*>(sites + site_count);
  auto* sources = reinterpret_cast<fb::Source*>(code + code_count);
  write_counted_sites(*program, profile, sites);
  write_counted_code(file, code);
  write_counted_sources(file, sources);
  made->runner = interpreter;
  made->info.is_native = false;
  made->calls = sites;
  made->file.code = {code, static_cast<std::size_t>(code_count)};
  made->file.sources = {sources, file.sources.size()};
  *counting = made;
  return GSG_OK;
}

uint32_t gsg_instruction_count(const gsg_program* program) {
  return static_cast<std::uint32_t>(program->file.code.size());
}

gsg_origin gsg_instruction_origin(const gsg_program* program, uint32_t instruction) {
  const gsg::vm::Origin origin = gsg::vm::origin_of(*program, instruction);
  return {origin.node, origin.file, origin.line};
}
