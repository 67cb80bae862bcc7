#include "tests/platforms/scenario.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "schema/format/format.hpp"

namespace gsg::platforms {
namespace {

constexpr std::uint32_t frames = 90;
/// The host sets `push`, sends `poke` and takes a hash once in this many frames.
constexpr std::uint32_t frames_between_visits = 6;

/// The inputs are worked out at compile time, so that they are the same under any of the game's
/// options and in any floating-point mode. The cast drops an x87's extra precision.
template <typename T, std::size_t Count, typename Formula>
constexpr std::array<T, Count> tabulate(Formula formula) {
  std::array<T, Count> table{};
  for (std::size_t i = 0; i < Count; ++i) {
    table[i] = static_cast<T>(formula(static_cast<double>(i)));
  }
  return table;
}

constexpr auto push_formula = [](double i) { return static_cast<double>(i / 10) - 2; };
constexpr auto double_pushes = tabulate<double, 41>(push_formula);
constexpr auto float_pushes = tabulate<float, 41>(push_formula);
constexpr auto frame_lengths = tabulate<double, 20>([](double i) { return 1 / (50 + i); });

/// What the host keeps for one instance.
struct Member {
  std::uint32_t index = 0;
  std::uint32_t visits = 0;
  std::uint64_t hash = schema::checksum_start;
};

gsg_status visit_member(const gsg_instance* instance, void* user) {
  Member& member = *static_cast<Member*>(user);
  const std::uint64_t state = gsg_hash(instance);
  member.hash =
      schema::checksum(reinterpret_cast<const std::uint8_t*>(&state), sizeof state, member.hash);

  const std::size_t push = (member.index * 7 + member.visits++ * 13) % double_pushes.size();
  const std::uint32_t variable = gsg_find_variable(instance->program, "push");
  const gsg_port& port = gsg_program_describe(instance->program)->variables.at[variable];
  require_ok(port.type->kind == GSG_DOUBLE ? gsg_set_double(instance, variable, double_pushes[push])
                                           : gsg_set_float(instance, variable, float_pushes[push]));
  const std::uint32_t poke = gsg_find_event(instance->program, "poke");
  return poke == GSG_NONE ? GSG_OK : gsg_send(instance, poke, nullptr, 0);
}

gsg_status hash_save(const gsg_instance* instance, void* user) {
  Member& member = *static_cast<Member*>(user);
  std::array<std::uint8_t, 16384> save{};
  std::size_t size = 0;
  require_ok(gsg_save(instance, save.data(), save.size(), &size));
  member.hash = schema::checksum(save.data(), size, member.hash);
  return gsg_load_save(instance, save.data(), size, nullptr);
}

}  // namespace

void require(bool holds, const char* promise) {
  if (!holds) {
    std::fprintf(stderr, "Failed: %s\n", promise);
    std::exit(EXIT_FAILURE);
  }
}

void require_ok(gsg_status status) {
  require(status == GSG_OK, gsg_status_text(status));
}

double length_of(std::uint32_t frame) {
  return frame_lengths[frame % frame_lengths.size()];
}

const float& float_push(std::uint32_t choice) {
  return float_pushes[choice % float_pushes.size()];
}

Program::Program(const std::string& path, const gsg_native* native) {
  std::ifstream file(path, std::ios::binary);
  bytecode_.assign(std::istreambuf_iterator<char>(file), {});
  const gsg_host host{.native = native};
  require_ok(gsg_program_load(bytecode_.data(), bytecode_.size(), &host, nullptr, &program_));
  require(gsg_program_describe(program_)->is_native == (native != nullptr), "native code is used");
}

Hashes play_singly(const Program& program) {
  Hashes hashes;
  std::vector<std::uint8_t> memory(gsg_program_describe(program.get())->instance_bytes);
  for (std::uint32_t index = 0; index < crowd_size; ++index) {
    Member member{.index = index};
    gsg_instance instance;
    require_ok(gsg_init(&instance, program.get(), memory.data(), memory.size(), index));
    require_ok(gsg_start(&instance, 0));
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
      if (frame % frames_between_visits == 0) {
        require_ok(visit_member(&instance, &member));
      }
      require_ok(gsg_tick(&instance, length_of(frame)));
    }
    require_ok(hash_save(&instance, &member));
    hashes.push_back(member.hash);
  }
  return hashes;
}

Hashes play_in_batch(const Program& program, gsg_simd simd,
                     gsg_status (*tick)(gsg_batch* batch, double dt)) {
  const gsg_batch_options options{.capacity = crowd_size, .workers = 2, .simd = simd};
  gsg_batch* batch = nullptr;
  require_ok(gsg_batch_create(program.get(), &options, &batch));
  std::vector<Member> members(crowd_size);
  for (std::uint32_t index = 0; index < crowd_size; ++index) {
    require_ok(gsg_batch_add(batch, index, &members[index].index));
  }
  require_ok(gsg_batch_start_all(batch, 0));
  for (std::uint32_t frame = 0; frame < frames; ++frame) {
    if (frame % frames_between_visits == 0) {
      for (Member& member : members) {
        require_ok(gsg_batch_visit(batch, member.index, visit_member, &member));
      }
    }
    require_ok(tick(batch, length_of(frame)));
  }
  Hashes hashes;
  for (Member& member : members) {
    require_ok(gsg_batch_visit(batch, member.index, hash_save, &member));
    hashes.push_back(member.hash);
  }
  gsg_batch_free(batch);
  return hashes;
}

}  // namespace gsg::platforms
