#pragma once

// Whole files, for a game that has no file system of its own.

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>

#include "gsg/cpp/instance_view.hpp"

namespace gsg {

inline Result<Bytes> read_file(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  Bytes bytes;
  std::array<std::uint8_t, 4096> chunk{};
  while (file != nullptr && std::feof(file) == 0 && std::ferror(file) == 0) {
    const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file);
    bytes.insert(bytes.end(), chunk.data(), chunk.data() + count);
  }
  const bool failed = file == nullptr || std::ferror(file) != 0;
  const int reason = errno;
  if (file != nullptr) {
    std::fclose(file);
  }
  if (failed) {
    return Status(GSG_ERROR_FILE, path + ": " + std::strerror(reason));
  }
  return bytes;
}

}  // namespace gsg
