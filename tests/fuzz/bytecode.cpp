// Any bytes with a right checksum are refused as a program, or run safely.

#include <utility>

#include "tests/fuzz/libfuzzer.hpp"
#include "tests/fuzz/world_player.hpp"

using namespace gsg::fuzz;

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Bytes bytecode(data, data + size);
  const std::uint64_t seed = repair_checksum(bytecode);
  const Program program(std::move(bytecode));
  if (program.is_playable()) {
    gsg_check_compatible(program.get(), program.get(), nullptr);
    play_program(program, seed, Origin::Forged);
  }
  return 0;
}
