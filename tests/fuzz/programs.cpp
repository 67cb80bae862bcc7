#include "tests/fuzz/programs.hpp"

#include <deque>
#include <fstream>
#include <iterator>
#include <string>
#include <utility>

namespace gsg::fuzz {
namespace {

constexpr std::size_t most_programs = 256;

std::deque<Program> loaded_programs;

}  // namespace

Bytes read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void write_seed(const std::string& path, std::size_t choice, const Bytes& bytes) {
  std::ofstream file(path, std::ios::binary);
  file.put(0).put(static_cast<char>(choice));
  file.write(reinterpret_cast<const char*>(bytes.data()),
             static_cast<std::streamsize>(bytes.size()));
}

void disown_save(std::span<std::uint8_t> save) {
  constexpr std::size_t program_hash_at = 40;
  if (save.size() > program_hash_at) {
    save[program_hash_at] ^= 1;
  }
}

void prepare_programs(const char* seeds, Bytes (Instance::*store)() const) {
  for (std::size_t index = 0; loaded_programs.size() < most_programs; ++index) {
    const std::string name = std::to_string(index);
    Bytes bytecode = read_file("programs/" + name + ".gsgb");
    if (bytecode.empty()) {
      break;
    }
    const Program& program = loaded_programs.emplace_back(std::move(bytecode));
    require(program.get() != nullptr, "the VM loads what gsgc compiled");
    if (program.info().needs_world) {
      loaded_programs.pop_back();
      continue;
    }
    const Instance instance(program);
    for (const int steps : {0, 2, 4}) {
      advance(instance, index + steps, steps);
      write_seed(seeds + ("/" + name + "-" + std::to_string(steps)), loaded_programs.size() - 1,
                 (instance.*store)());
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
