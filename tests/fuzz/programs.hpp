#pragma once

// What the snapshot and save targets share. Their input is a byte that chooses the steps to play, a
// byte that chooses one of the programs in the folder `programs`, and then the snapshot or save.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "tests/fuzz/player.hpp"

namespace gsg::fuzz {

struct StoredInstance {
  std::uint64_t seed;
  const Program& program;
  Bytes bytes;
};

inline constexpr std::size_t choice_bytes = 2;

/// Empty if there is no such file.
Bytes read_file(const std::string& path);
/// `choice` is the input's second byte.
void write_seed(const std::string& path, std::size_t choice, const Bytes& bytes);

/// Makes an instance's save name another program. It then goes through a migration, which a
/// mutation would seldom find.
void disown_save(std::span<std::uint8_t> save);

/// Loads the programs that need no world, and fills the folder `seeds` with inputs for a few
/// moments of each.
void prepare_programs(const char* seeds, Bytes (Instance::*store)() const);

/// `size` is at least `choice_bytes`.
StoredInstance split_input(const std::uint8_t* data, std::size_t size);

}  // namespace gsg::fuzz
