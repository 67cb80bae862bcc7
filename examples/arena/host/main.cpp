// The command line, and playing without a window.

#include <algorithm>
#include <charconv>
#include <exception>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "display.hpp"
#include "draw.hpp"
#include "play.hpp"
#include "session.hpp"

namespace arena {
namespace {

constexpr const char* usage = R"(Usage: arena [OPTION...]
  --graphs FOLDER  Where game.yaml is.
  --load FILE      Begins from a save.
  --save FILE      The file for F5 and F9, by default arena.save. With --until, it is written last.
  --record FILE    Writes down what the player does.
  --replay FILE    Plays what was written down.
  --autoplay       Plays by itself.
  --until TICK     Runs to that tick with no window, and prints how it went.
  --frame FILE     With --until, draws the last tick as a BMP image.
)";

using Options = std::map<std::string, std::string>;

Options parse_options(const std::vector<std::string>& words) {
  const std::vector<std::string> with_values{"--graphs", "--load",  "--save", "--record",
                                             "--replay", "--until", "--frame"};
  Options options;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string& name = words[index];
    if (name == "--autoplay" || name == "--help") {
      options[name] = "";
    } else if (std::ranges::find(with_values, name) == with_values.end()) {
      throw std::runtime_error("there is no option " + name + '\n' + usage);
    } else if (++index == words.size()) {
      throw std::runtime_error(name + " needs a value");
    } else {
      options[name] = words[index];
    }
  }
  if (options.contains("--frame") && !options.contains("--until")) {
    throw std::runtime_error("--frame needs --until");
  }
  if (options.contains("--record") && options.contains("--load")) {
    throw std::runtime_error("--record begins at a new game, so it can't be used with --load");
  }
  if (options.contains("--replay") && options.contains("--autoplay")) {
    throw std::runtime_error("give either --replay or --autoplay");
  }
  return options;
}

int parse_tick(const std::string& text) {
  int tick = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), tick);
  if (error != std::errc() || end != text.data() + text.size() || tick < 0) {
    throw std::runtime_error("--until takes a count of ticks, and not '" + text + '\'');
  }
  return tick;
}

void require(const gsg::Status& status) {
  if (!status) {
    throw std::runtime_error(status.message());
  }
}

void print_state(const Game& game) {
  const Scene scene = read_scene(game.world());
  const Sprite* hero = scene.find(Look::hero);
  std::cout << game.tick() << ": " << scene.headline << " (health " << (hero ? hero->hp : 0)
            << ", foes " << scene.foes << ")\n";
}

void run_headless(Session& session, const Options& options) {
  const Game& game = session.game;
  const int until = parse_tick(options.at("--until"));
  std::string headline;
  while (game.tick() < until) {
    require(session.step());
    if (const std::string_view now = *game.world().get(shared::headline); now != headline) {
      headline = now;
      print_state(game);
    }
  }
  print_state(game);
  std::cout << "hash " << std::hex << game.world().hash() << std::dec << '\n';
  if (options.contains("--save")) {
    require(game.save(options.at("--save")));
  }
  if (options.contains("--frame")) {
    write_image(draw(read_scene(game.world()), {}), options.at("--frame"));
  }
}

void run(const Options& options) {
  const auto value_or = [&](const char* name, const std::string& otherwise) {
    return options.contains(name) ? options.at(name) : otherwise;
  };
  Session session{Game(value_or("--graphs", ARENA_GRAPHS))};
  if (options.contains("--load")) {
    require(session.game.load(options.at("--load")));
  }
  if (options.contains("--replay")) {
    session.replay = Recording::read(options.at("--replay"));
  }
  if (options.contains("--autoplay")) {
    session.autoplay.emplace();
  }
  session.is_recording = options.contains("--record");
  if (options.contains("--until")) {
    run_headless(session, options);
  } else {
    play_in_window(session, value_or("--save", "arena.save"));
  }
  if (options.contains("--record")) {
    require(write_file(options.at("--record"), session.record.text()));
  }
}

}  // namespace
}  // namespace arena

int main(int argc, char** argv) {
  try {
    const arena::Options options = arena::parse_options({argv + 1, argv + argc});
    if (options.contains("--help")) {
      std::cout << arena::usage;
    } else {
      arena::run(options);
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "arena: " << error.what() << '\n';
    return 1;
  }
}
