// Any bytes are refused as a snapshot and change nothing, or run safely.

#include "tests/fuzz/libfuzzer.hpp"
#include "tests/fuzz/programs.hpp"

using namespace gsg::fuzz;

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  prepare_programs("snapshot/seeds", &Instance::snapshot);
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < choice_bytes) {
    return 0;
  }
  const StoredInstance input = split_input(data, size);
  const Instance instance(input.program);
  const Bytes before = instance.snapshot();
  if (gsg_restore(instance.get(), input.bytes.data(), input.bytes.size()) == GSG_OK) {
    play(instance, input.seed, Origin::Forged);
  } else {
    require(instance.snapshot() == before, "a refused snapshot changes nothing");
  }
  return 0;
}
