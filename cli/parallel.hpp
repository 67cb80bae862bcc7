#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <system_error>
#include <thread>
#include <vector>

namespace gsg::cli {

/// Calls `work(index)` for each index below `count`, on at most `threads` threads.
template <typename Work>
void for_each_index(std::size_t count, unsigned threads, Work work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      work(index);
    }
  };
  std::vector<std::thread> others;
  while (others.size() + 1 < std::min<std::size_t>(threads, count)) {
    try {
      others.emplace_back(take_turns);
    } catch (const std::system_error&) {
      // There is no memory for another thread's stack. Those that have started do all the work.
      break;
    }
  }
  take_turns();
  std::ranges::for_each(others, &std::thread::join);
}

}  // namespace gsg::cli
