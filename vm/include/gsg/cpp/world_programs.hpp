#pragma once

// The programs of a world, and finding those that they create. Include gsg/world.hpp for these.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "gsg/cpp/program.hpp"
#include "gsg/world.h"

namespace gsg {

/// See gsg_world_program.
struct WorldProgram {
  std::string name;
  Program program;
  std::uint32_t capacity = 0;
  std::string was = {};
};

using WorldPrograms = std::vector<WorldProgram>;

namespace detail {

inline std::vector<gsg_world_program> describe(const WorldPrograms& programs) {
  std::vector<gsg_world_program> described;
  described.reserve(programs.size());
  for (const WorldProgram& given : programs) {
    described.push_back({given.name.c_str(), given.program.raw(), given.capacity,
                         given.was.empty() ? nullptr : given.was.c_str()});
  }
  return described;
}

/// With its last slash.
inline std::string folder_of(const std::string& name) {
  return name.substr(0, name.rfind('/') + 1);
}

inline std::string last_part_of(const std::string& name) {
  return name.substr(name.rfind('/') + 1);
}

/// The name under which `gsgc compile --created` writes what a program creates. One that would be
/// outside the folder is put directly in it.
inline std::string created_name(const std::string& maker, std::string path) {
  std::string folder = folder_of(maker);
  while (path.rfind("../", 0) == 0) {
    if (folder.empty()) {
      return last_part_of(path);
    }
    folder.pop_back();
    folder = folder_of(folder);
    path.erase(0, path.find('/') + 1);
  }
  return folder + path;
}

/// Only the first `given` of them count by their last parts too.
inline bool has_program(const WorldPrograms& programs, std::size_t given, const std::string& name) {
  for (std::size_t index = 0; index < programs.size(); ++index) {
    const std::string& known = programs[index].name;
    if (known == name || (index < given && known == last_part_of(name))) {
      return true;
    }
  }
  return false;
}

}  // namespace detail

/// Adds each program that these create, and that those create in turn, from `folder`/NAME.gsgb.
/// One that was given already, by that name or by its last part alone, is left as it is.
inline Status load_created(WorldPrograms& programs, const std::string& folder,
                           const Host& host = {}, std::uint32_t capacity = 0) {
  const std::size_t given = programs.size();
  for (std::size_t maker = 0; maker < programs.size(); ++maker) {
    for (std::uint32_t index = 0;
         const char* path = gsg_program_creates(programs[maker].program.raw(), index); ++index) {
      const std::string name = detail::created_name(programs[maker].name, path);
      if (detail::has_program(programs, given, name)) {
        continue;
      }
      std::string file = folder;
      // The native code of a graph has that of all that it creates.
      Contract contract;
      contract.native = programs[maker].program.contract().native;
      const Result<Program> loaded =
          Program::load_file(file.append("/").append(name).append(".gsgb"), host, contract);
      if (!loaded) {
        return {loaded.code(), loaded.message()};
      }
      programs.push_back({name, *loaded, capacity});
    }
  }
  return {};
}

}  // namespace gsg
