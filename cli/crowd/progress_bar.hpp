#pragma once

#include <mutex>

#include "cli/console.hpp"

namespace gsg::cli {

/// Shows only on a terminal, and wipes itself away at its end. Any thread may advance it.
class ProgressBar {
 public:
  ProgressBar(const Console& console, double total) : console_(console), total_(total) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void advance(double amount);

 private:
  const Console& console_;
  double total_;
  std::mutex mutex_;
  double done_ = 0;
  int shown_percent_ = -1;
};

}  // namespace gsg::cli
