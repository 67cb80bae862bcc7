// Any bytes with right checksums are refused as a world's save or snapshot and change nothing, or
// run safely. The input is a byte that chooses the steps to play, a byte that says what the rest
// is, and then the save or snapshot. The programs are those in the folder `hive`.

#include <deque>
#include <string>
#include <vector>

#include "tests/fuzz/host.hpp"
#include "tests/fuzz/libfuzzer.hpp"
#include "tests/fuzz/programs.hpp"
#include "tests/fuzz/world_player.hpp"
#include "vm/save/format.hpp"

using namespace gsg::fuzz;

namespace {

enum class Stored : std::uint8_t { Snapshot, Save, SaveToMigrate };
constexpr std::uint8_t stored_count = 3;

std::deque<Program> hive_programs;
std::vector<gsg_world_program> hive;

/// Each instance's save is a block within the world's, and has a checksum of its own.
void repair_world_save(Bytes& save, Stored stored) {
  constexpr std::size_t header_bytes = 32;
  constexpr std::size_t id_and_tag_bytes = 16;
  bool is_damaged = false;
  gsg::vm::save::ByteReader in(save, is_damaged);
  in.bytes(header_bytes);
  in.block();  // The shared variables.
  in.block();  // The messages.
  while (!in.at_end() && !is_damaged) {
    in.bytes(id_and_tag_bytes);
    in.text();
    const std::span<const std::uint8_t> found = in.block().rest();
    if (!is_damaged) {
      const std::span<std::uint8_t> own(save.data() + (found.data() - save.data()), found.size());
      if (stored == Stored::SaveToMigrate) {
        disown_save(own);
      }
      repair_checksum(own);
    }
  }
  repair_checksum(save);
}

}  // namespace

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  for (const char* name : {"queen", "bee", "guard", "gauge"}) {
    const Program& program =
        hive_programs.emplace_back(read_file("hive/" + std::string(name) + ".gsgb"));
    require(program.get() != nullptr, "the working folder is one that ./dev fuzz prepared");
    hive.push_back({name, program.get()});
  }
  for (std::uint8_t moment = 0; moment < 30; ++moment) {
    const World world(hive);
    advance(world, moment, moment / 2);
    const std::uint8_t stored = moment % stored_count;
    write_seed("world/seeds/" + std::to_string(moment), stored,
               Stored{stored} == Stored::Snapshot ? world.snapshot() : world.save());
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < choice_bytes) {
    return 0;
  }
  const auto stored = static_cast<Stored>(data[1] % stored_count);
  Bytes bytes(data + choice_bytes, data + size);
  const World world(hive);
  advance(world, 0, 0);
  const Bytes before = world.save();
  gsg_status status = GSG_OK;
  if (stored == Stored::Snapshot) {
    status = gsg_world_restore(world.get(), bytes.data(), bytes.size());
  } else {
    repair_world_save(bytes, stored);
    const gsg_report report = make_report();
    status = gsg_world_load(world.get(), bytes.data(), bytes.size(), &report);
  }
  if (status == GSG_OK) {
    play(world, data[0], Origin::Forged);
  } else {
    require(world.save() == before, "a refused save or snapshot changes nothing in a world");
  }
  return 0;
}
