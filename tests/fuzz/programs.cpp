#include "tests/fuzz/programs.hpp"

#include <deque>
#include <fstream>
#include <iterator>
#include <string>

namespace gsg::fuzz {
namespace {

constexpr std::size_t most_programs = 256;

std::deque<Program> loaded_programs;

void write_seed(const std::string& path, std::size_t program, const Bytes& bytes) {
  std::ofstream file(path, std::ios::binary);
  file.put(0).put(static_cast<char>(program));
  file.write(reinterpret_cast<const char*>(bytes.data()),
             static_cast<std::streamsize>(bytes.size()));
}

}  // namespace

void prepare_programs(const char* seeds, Bytes (Instance::*store)() const) {
  for (std::size_t index = 0; index < most_programs; ++index) {
    const std::string name = std::to_string(index);
    std::ifstream file("programs/" + name + ".gsgb", std::ios::binary);
    if (!file) {
      break;
    }
    const Program& program =
        loaded_programs.emplace_back(Bytes(std::istreambuf_iterator<char>(file), {}));
    require(program.get() != nullptr, "the VM loads what gsgc compiled");
    const Instance instance(program);
    for (const int steps : {0, 2, 4}) {
      advance(instance, index + steps, steps);
      write_seed(seeds + ("/" + name + "-" + std::to_string(steps)), index, (instance.*store)());
    }
  }
  require(!loaded_programs.empty(), "the working folder is one that ./dev fuzz prepared");
}

StoredInstance split_input(const std::uint8_t* data, std::size_t size) {
  return {.seed = data[0],
          .program = loaded_programs[data[1] % loaded_programs.size()],
          .bytes = Bytes(data + choice_bytes, data + size)};
}

}  // namespace gsg::fuzz
