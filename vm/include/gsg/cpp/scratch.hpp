#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <utility>
#include <vector>

#include "gsg/gsg.h"

namespace gsg::detail {

/// Zeroed memory in which a value is laid out on its way to the VM. A small value stays on the
/// stack. A large one borrows a buffer that its thread keeps, so only the first of a size
/// allocates.
class Scratch {
 public:
  explicit Scratch(std::size_t size) {
    if (size <= small_.size()) {
      std::memset(small_.data(), 0, size);
      return;
    }
    if (!spares().empty()) {
      large_ = std::move(spares().back());
      spares().pop_back();
    }
    large_.assign(size, 0);
  }
  ~Scratch() {
    if (!large_.empty()) {
      spares().push_back(std::move(large_));
    }
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  char* data() { return large_.empty() ? small_.data() : large_.data(); }

 private:
  /// There can be several, since an event has several fields and a callback may send another.
  static std::vector<std::vector<char>>& spares() {
    thread_local std::vector<std::vector<char>> buffers;
    return buffers;
  }

  alignas(GSG_ALIGNMENT) std::array<char, 2048> small_;
  std::vector<char> large_;
};

}  // namespace gsg::detail
