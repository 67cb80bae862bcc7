#include "tests/property/play/player.hpp"

#include <fmt/format.h>

#include <array>

namespace gsg::property {

void Player::play(const HostStep& step) {
  host_.record("> " + to_text(step));
  if (step.kind == HostStep::Kind::MarkDirty) {
    host_.change_world(step.name);
  }
  if (step.kind != HostStep::Kind::Resume) {
    perform(step);
  } else if (const auto resumed = host_.resume(static_cast<int>(step.number))) {
    resume(resumed->first, resumed->second);
  }

  const Observation seen = observe();
  host_.record(to_text(seen));
  if (seen.status == GSG_INSTANCE_FINISHED) {
    host_.expect_all_ended();
  }
}

std::string to_text(const NamedValues& values) {
  std::string text;
  for (const auto& [name, value] : values) {
    text += fmt::format(" {}={}", name, to_text(value));
  }
  return text;
}

std::string to_text(const Observation& seen) {
  static constexpr std::array statuses{"new", "running", "finished", "faulted"};
  std::string line = statuses.at(seen.status) + to_text(seen.variables);
  if (seen.status == GSG_INSTANCE_RUNNING) {
    line += to_text(seen.outputs);
    for (const std::string& leaf : seen.active_leaves) {
      line += " " + leaf;
    }
  }
  return line;
}

}  // namespace gsg::property
