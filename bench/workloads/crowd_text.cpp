// Writes the crowd's graph and its Lua from one table.

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "bench/workloads/crowd.hpp"

namespace gsg::bench::crowd {
namespace {

/// In a guard, `t` is the time in the state.
struct Transition {
  std::string guard;
  std::string to;
};

struct Increment {
  std::string variable;
  std::string by;
};

struct State {
  std::string name;
  std::vector<Transition> transitions;
  std::vector<Increment> tick;
};

struct Layer {
  std::string name;
  std::vector<State> states;

  int size() const { return static_cast<int>(states.size()); }
  const State& state(int number) const { return states[number % size()]; }
  std::string name_of(int number) const {
    return fmt::format("{}{}", state(number).name, number / size());
  }

  int target(int number, const Transition& transition, int copies) const {
    const auto found = std::ranges::find(states, transition.to, &State::name);
    return (number / size() + 1) % copies * size() + static_cast<int>(found - states.begin());
  }
};

// clang-format off
const std::vector<Layer> layers = {
  {"Move", {
    {"Idle", {{"speed >= 2.5 and stamina >= 2", "Run"}, {"speed >= 1", "Walk"},
              {"threat >= 3.5", "Crouch"}}, {{"stamina", "0.25"}}},
    {"Walk", {{"speed < 1", "Idle"}, {"speed >= 2.5 and stamina >= 2", "Run"},
              {"threat >= 3.5", "Crouch"}}, {{"pos", "speed * 0.0625"}}},
    {"Run", {{"stamina < 0.5", "Tired"}, {"speed < 2.5", "Walk"}},
            {{"pos", "speed * 0.125"}, {"stamina", "-0.25"}}},
    {"Crouch", {{"threat < 2 and t >= 0.25", "Idle"}, {"t >= 1", "Walk"}}, {{"stamina", "0.125"}}},
    {"Tired", {{"t >= 0.75", "Idle"}, {"stamina >= 3 and heat < 2", "Walk"}},
              {{"stamina", "0.25"}}}}},
  {"Act", {
    {"Ready", {{"threat >= 3", "Attack"}, {"threat >= 1.5", "Aim"}}, {{"heat", "-0.0625"}}},
    {"Aim", {{"threat < 1.5", "Ready"}, {"t >= 0.5 and aim >= 0", "Attack"},
             {"speed >= 3.5", "Dodge"}}, {{"aim", "threat * 0.125"}}},
    {"Attack", {{"heat >= 3", "Reload"}, {"threat < 1", "Ready"}, {"t >= 0.75", "Aim"}},
               {{"heat", "0.375"}}},
    {"Reload", {{"heat < 0.5", "Ready"}, {"t >= 1", "Aim"}}, {{"heat", "-0.25"}}},
    {"Dodge", {{"t >= 0.375", "Ready"}, {"heat >= 2", "Reload"}}, {{"pos", "speed * -0.0625"}}}}},
  {"Look", {
    {"Free", {{"threat >= 2", "Track"}, {"t >= 1", "Scan"}}, {{"aim", "-0.125"}}},
    {"Scan", {{"threat >= 2", "Track"}, {"t >= 0.5", "Free"}, {"speed >= 3.5", "Forward"}},
             {{"aim", "0.0625"}}},
    {"Track", {{"threat < 2 and t >= 0.25", "Scan"}, {"speed >= 3.5 and t >= 0.5", "Forward"}},
              {{"aim", "threat * 0.0625"}}},
    {"Forward", {{"speed < 2", "Free"}, {"t >= 0.75", "Scan"}}, {{"aim", "speed * -0.0625"}}}}},
};
// clang-format on

std::string with_time(const std::string& guard, const std::string& time) {
  static const std::regex pattern(R"(\bt\b)");
  return std::regex_replace(guard, pattern, time);
}

std::string graph_state(const Layer& layer, int number, int copies) {
  std::string text = fmt::format("      {}:\n        transitions:\n", layer.name_of(number));
  for (const Transition& transition : layer.state(number).transitions) {
    text += fmt::format("          - {{to: {}, when: {}}}\n",
                        layer.name_of(layer.target(number, transition, copies)),
                        with_time(transition.guard, "__stateTime"));
  }
  text += "        tick:\n";
  for (const Increment& increment : layer.state(number).tick) {
    text += fmt::format("          - {} += {}\n", increment.variable, increment.by);
  }
  return text;
}

std::string script_tick(const State& state) {
  std::string text;
  for (const Increment& increment : state.tick) {
    text += fmt::format("a.{0} = a.{0} + {1}\n", increment.variable, increment.by);
  }
  return text;
}

std::string script_state(const Layer& layer, int number, int copies) {
  static const std::regex field(R"(\b(stamina|heat|aim)\b)");
  std::string text;
  for (const Transition& transition : layer.state(number).transitions) {
    const int target = layer.target(number, transition, copies);
    const std::string guard = with_time(std::regex_replace(transition.guard, field, "a.$1"),
                                        fmt::format("now - a.{}_since", layer.name));
    text += fmt::format("if {0} then a.{1} = {2}; a.{1}_since = now\n{3}else", guard, layer.name,
                        target, script_tick(layer.state(target)));
  }
  return text + "\n" + script_tick(layer.state(number)) + "end\n";
}

/// Lua has no switch, and a binary search is quicker than a table of functions.
std::string script_states(const Layer& layer, int first, int end, int copies) {
  if (end - first == 1) {
    return script_state(layer, first, copies);
  }
  const int middle = (first + end) / 2;
  return fmt::format("if state < {} then\n{}else\n{}end\n", middle,
                     script_states(layer, first, middle, copies),
                     script_states(layer, middle, end, copies));
}

constexpr const char* script_frame = R"(
local agents, clock
function prepare()
  agents = {{}}
  for i = 1, 10000 do
    agents[i] = {{speed = 0.0, threat = 0.0, pos = 0.0, stamina = 0.0, heat = 0.0, aim = 0.0,
      Move = 0, Move_since = 0.0, Act = 0, Act_since = 0.0, Look = 0, Look_since = 0.0}}
  end
end
local function step(a, now)
  local speed, threat, state = a.speed, a.threat, 0
  {}
end
function run()
  local agents, samples = agents, samples
  for tick = 0, 95 do
    local speeds, threats = 97 * math.floor(tick / 8), 15000 + 193 * math.floor(tick / 12)
    local now = (tick + 1) / 16
    for i = 1, 10000 do
      local a = agents[i]
      a.speed, a.threat = samples[i + speeds], samples[i + threats]
      step(a, now)
    end
    clock = now
  end
end
function checksum()
  local sum = 0
  for i, a in ipairs(agents) do
    local layers = (a.Move + clock - a.Move_since) + 2 * (a.Act + clock - a.Act_since)
      + 3 * (a.Look + clock - a.Look_since)
    sum = sum + 64 * ((i - 1) % 7 + 1) * (a.pos + 3 * a.stamina + 5 * a.heat + 7 * a.aim + layers)
  end
  return sum
end
)";

}  // namespace

std::vector<std::vector<std::string>> state_paths(int copies) {
  std::vector<std::vector<std::string>> paths;
  for (const Layer& layer : layers) {
    paths.emplace_back();
    for (int number = 0; number < layer.size() * copies; ++number) {
      paths.back().push_back(layer.name + "/" + layer.name_of(number));
    }
  }
  return paths;
}

std::string graph_text(int copies) {
  std::string text = R"(
system: state_machine
variables: {speed: 0.0, threat: 0.0, pos: 0.0, stamina: 0.0, heat: 0.0, aim: 0.0}
events: {report: {}}
layers:
)";
  int weight = 0;
  for (const Layer& layer : layers) {
    text += fmt::format("  {}:\n    any: [{{event: report, do: pos += float({} * __stateTime)}}]\n",
                        layer.name, ++weight);
    text += "    states:\n";
    for (int number = 0; number < layer.size() * copies; ++number) {
      text += graph_state(layer, number, copies);
    }
  }
  return text;
}

std::string script_text(int copies) {
  std::string step;
  for (const Layer& layer : layers) {
    step += fmt::format("state = a.{}\n{}", layer.name,
                        script_states(layer, 0, layer.size() * copies, copies));
  }
  return fmt::format(script_frame, step);
}

}  // namespace gsg::bench::crowd
