#include "cli/crowd/progress_bar.hpp"

#include <fmt/format.h>

#include <ostream>
#include <string>
#include <utility>

namespace gsg::cli {
namespace {

std::string progress_line(int percent) {
  constexpr int width = 40;
  return fmt::format("[{:<{}}] {:3}%", std::string(percent * width / 100, '#'), width, percent);
}

}  // namespace

ProgressBar::~ProgressBar() {
  if (shown_percent_ >= 0) {
    console_.err << '\r' << std::string(progress_line(0).size(), ' ') << '\r' << std::flush;
  }
}

void ProgressBar::advance(double amount) {
  if (!console_.interactive) {
    return;
  }
  const std::scoped_lock lock(mutex_);
  done_ += amount;
  const int percent = static_cast<int>(100 * done_ / total_);
  if (std::exchange(shown_percent_, percent) != percent) {
    console_.err << '\r' << progress_line(percent) << std::flush;
  }
}

}  // namespace gsg::cli
