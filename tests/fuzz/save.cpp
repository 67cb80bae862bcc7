// Any bytes with a right checksum are refused as a save and change nothing, or run safely.

#include "tests/fuzz/host.hpp"
#include "tests/fuzz/libfuzzer.hpp"
#include "tests/fuzz/programs.hpp"

using namespace gsg::fuzz;

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  prepare_programs("save/seeds", &Instance::save);
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < choice_bytes) {
    return 0;
  }
  StoredInstance input = split_input(data, size);
  if (size % 2 == 0) {
    disown_save(input.bytes);
  }
  repair_checksum(input.bytes);
  const Instance instance(input.program);
  advance(instance, input.seed, 0);
  const Bytes before = instance.snapshot();
  const gsg_report report = make_report();
  if (gsg_load_save(instance.get(), input.bytes.data(), input.bytes.size(), &report) == GSG_OK) {
    play(instance, input.seed, Origin::Forged);
  } else {
    require(instance.snapshot() == before, "a refused save changes nothing");
  }
  return 0;
}
