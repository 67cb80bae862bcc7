#include "game.hpp"

#include <cmath>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "scene.hpp"

namespace arena {
namespace {

/// Rewinding goes back by one moment in each tick, and so this many times as fast as play.
constexpr int ticks_per_moment = 2;
constexpr std::size_t most_moments = 20 * ticks_per_second / ticks_per_moment;

}  // namespace

Game::Game(const std::filesystem::path& folder) : graphs_(folder) {
  bodies_.bind_to(host_);
  bind_dialogue(host_);
  const gsg::Result<gsg::WorldPrograms> programs = graphs_.compile(host_);
  if (const gsg::Status begun = programs ? begin(*programs) : gsg::Status(programs); !begun) {
    throw std::runtime_error(begun.message());
  }
}

int Game::tick() const {
  return static_cast<int>(std::lround(world_->time() * ticks_per_second));
}

gsg::Status Game::begin(const gsg::WorldPrograms& programs) {
  gsg::Result<gsg::World> world = gsg::World::create(programs);
  if (!world) {
    return world;
  }
  world_ = std::move(*world);
  bodies_ = {};
  history_.clear();
  return world_->start(*world_->add("game"));
}

gsg::Status Game::restart() {
  return begin(world_->programs());
}

gsg::Status Game::step(const Commands& commands) {
  gsg::Status first_problem;
  const auto note = [&](const gsg::Status& status) {
    // A bolt that is spent on one body is gone before it can touch the next.
    if (first_problem && status.code() != GSG_ERROR_GONE) {
      first_problem = status;
    }
  };
  bodies_.move(*world_, 1.0F / ticks_per_second);
  for (const Command& command : commands) {
    note(obey(command));
  }
  for (const Bodies::Touch& touch : bodies_.touches()) {
    note(world_->send(touch.seeker, events::touched, gsg::Handle{touch.other}));
  }
  note(world_->tick(1.0 / ticks_per_second));
  return first_problem;
}

gsg::Status Game::obey(const Command& command) {
  const Vec place{static_cast<float>(command.x), static_cast<float>(command.y)};
  switch (command.action) {
    case Action::Move:
      return world_->set(shared::steering, place);
    case Action::Aim:
      world_->set(shared::pointer, place).check();
      return world_->set(shared::aiming, true);
    case Action::Release:
      return world_->set(shared::aiming, false);
    case Action::Dash:
      return world_->broadcast(events::dash);
    case Action::Ready:
      return world_->broadcast(events::ready);
    case Action::Talk:
    case Action::Number:
      break;
  }
  return press(command);
}

// While a dialogue is open, these keys answer it and nothing else hears them.
gsg::Status Game::press(const Command& command) {
  const bool is_talk = command.action == Action::Talk;
  const std::optional<Dialogue> dialogue = read_dialogue(*world_);
  if (!dialogue) {
    return is_talk ? world_->broadcast(events::interact)
                   : world_->broadcast(events::use, command.x);
  }
  const auto& options = dialogue->options;
  return world_->visit(dialogue->instance, [&](gsg::InstanceView talker) -> gsg::Status {
    if (options.empty()) {
      return talker.resume(dialogue->ticket);
    }
    // The talk key takes the last option, which is the way out.
    const std::size_t number = is_talk ? options.size() : static_cast<std::size_t>(command.x);
    if (number < 1 || number > options.size()) {
      return {};
    }
    return talker.choose(dialogue->ticket, options[number - 1].item);
  });
}

void Game::remember() {
  if (tick() % ticks_per_moment != 0 && !history_.empty()) {
    return;
  }
  gsg::Bytes buffer;
  if (history_.size() == most_moments) {
    buffer = std::move(history_.front());
    history_.pop_front();
  }
  world_->snapshot(buffer).check();
  history_.push_back(std::move(buffer));
}

bool Game::rewind() {
  if (history_.empty()) {
    return false;
  }
  world_->restore(history_.back()).check();
  history_.pop_back();
  return true;
}

gsg::Status Game::save(const std::string& path) const {
  const gsg::Result<gsg::Bytes> bytes = world_->save();
  if (!bytes) {
    return bytes;
  }
  return write_file(path, std::string(bytes->begin(), bytes->end()));
}

gsg::Status Game::load(const std::string& path) {
  const gsg::Result<gsg::Bytes> bytes = gsg::read_file(path);
  if (!bytes) {
    return bytes;
  }
  if (const gsg::Result<gsg::Notes> loaded = world_->load(*bytes); !loaded) {
    return {loaded.code(), path + ": " + loaded.message()};
  }
  history_.clear();
  return {};
}

gsg::Status Game::reload() {
  const gsg::Result<gsg::WorldPrograms> programs = graphs_.compile(host_);
  if (!programs) {
    return programs;
  }
  if (const gsg::Result<gsg::Notes> reloaded = world_->reload(*programs); !reloaded) {
    return reloaded;
  }
  // A snapshot only fits the programs that made it.
  history_.clear();
  return {};
}

gsg::Status write_file(const std::string& path, std::string_view contents) {
  const std::string draft = path + ".new";
  std::ofstream file(draft, std::ios::binary);
  file << contents;
  file.close();
  std::error_code error;
  if (file) {
    std::filesystem::rename(draft, path, error);
  }
  if (!file || error) {
    std::filesystem::remove(draft, error);
    return {GSG_ERROR_FILE, path + ": can't be written"};
  }
  return {};
}

}  // namespace arena
