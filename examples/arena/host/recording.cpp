#include "recording.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string_view>

namespace arena {
namespace {

struct Spelling {
  std::string_view word;
  int numbers;
};

/// In the order of Action.
constexpr std::array<Spelling, 7> spellings{{{"move", 2},
                                             {"aim", 2},
                                             {"release", 0},
                                             {"dash", 0},
                                             {"talk", 0},
                                             {"ready", 0},
                                             {"number", 1}}};

/// False unless the rest of the line is one command.
bool parse(std::istream& line, Command& command) {
  std::string word;
  line >> word;
  const auto* found = std::ranges::find(spellings, word, &Spelling::word);
  if (found == spellings.end()) {
    return false;
  }
  command.action = static_cast<Action>(found - spellings.begin());
  const bool has_x = found->numbers < 1 || line >> command.x;
  const bool has_y = found->numbers < 2 || line >> command.y;
  return has_x && has_y && !(line >> word);
}

}  // namespace

Recording Recording::read(const std::string& path) {
  std::ifstream file(path);
  Recording recording;
  Entry entry{};
  int number = 0;
  for (std::string text; std::getline(file, text);) {
    const std::string place = path + ':' + std::to_string(++number);
    std::istringstream line(text.substr(0, text.find('#')));
    if ((line >> std::ws).eof()) {
      continue;
    }
    const int earlier = entry.tick;
    entry = {};
    if (!(line >> entry.tick) || !parse(line, entry.command)) {
      throw std::runtime_error(place + ": expected a tick, and then move X Y, aim X Y, release, " +
                               "dash, talk, ready or number N");
    }
    if (entry.tick < earlier) {
      throw std::runtime_error(place + ": ticks count up from 0, and this one goes back");
    }
    recording.entries_.push_back(entry);
  }
  if (!file.eof()) {
    throw std::runtime_error(path + ": can't be read");
  }
  return recording;
}

std::string Recording::text() const {
  std::ostringstream text;
  for (const auto& [tick, command] : entries_) {
    const Spelling& spelling = spellings.at(static_cast<std::size_t>(command.action));
    text << tick << ' ' << spelling.word;
    if (spelling.numbers >= 1) {
      text << ' ' << command.x;
    }
    if (spelling.numbers >= 2) {
      text << ' ' << command.y;
    }
    text << '\n';
  }
  return text.str();
}

Commands Recording::at(int tick) const {
  Commands commands;
  for (const Entry& entry : std::ranges::equal_range(entries_, tick, {}, &Entry::tick)) {
    commands.push_back(entry.command);
  }
  return commands;
}

void Recording::write(int tick, const Commands& commands) {
  entries_.erase(std::ranges::lower_bound(entries_, tick, {}, &Entry::tick), entries_.end());
  for (const Command& command : commands) {
    entries_.push_back({tick, command});
  }
}

}  // namespace arena
