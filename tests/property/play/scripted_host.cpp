#include "tests/property/play/scripted_host.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

namespace gsg::property {
namespace {

std::string inputs_text(const HostRequest& request) {
  std::string text;
  for (const MaybeValue& input : request.inputs) {
    text += " " + to_text(input);
  }
  for (const bool offered : request.offered) {
    text += offered ? " offered" : " withheld";
  }
  return text;
}

/// Carry and Hold give back their Load. A long one might not fit their output, so it gives nothing.
MaybeValue returned_load(const HostRequest& request) {
  const MaybeValue& load = request.inputs.at(0);
  return to_text(load).size() <= 40 ? load : std::nullopt;
}

}  // namespace

std::string stamped_name(const std::string& node, std::uint32_t stamp) {
  return stamp > 1 ? fmt::format("{}({})", node, stamp) : node;
}

void ScriptedHost::stamp(const std::string& node, std::uint32_t& state) {
  if (state == 0) {
    state = ++last_stamps_[node];
  }
}

HostReply ScriptedHost::call(const HostRequest& request) {
  // Pure calls may be shared or dropped, and nothing fixes the order of one reader's queries.
  if (request.type == "Mix" || (request.type == "Sense" && !dataflow_)) {
    return compute(request);
  }
  static constexpr std::array phases{"call", "start", "update", "cancel", "enter", "tick", "exit"};
  const bool shows_inputs = request.phase != GSG_PHASE_CANCEL;
  record(fmt::format("{} {}{}{}", phases.at(request.phase), request.node,
                     request.pin == 0 ? "" : ".Nudge", shows_inputs ? inputs_text(request) : ""));
  if (request.phase == GSG_PHASE_CANCEL) {
    sort_cancels();
  }
  if (dataflow_) {
    if (request.phase == GSG_PHASE_CANCEL) {
      end(request.node);
      return {};
    }
    if (request.type != "Sense") {
      begun_.insert(request.node);
    }
    return compute(request);
  }
  if (request.type == "Act") {
    return ending(request);
  }
  if (request.type != "Pose") {
    return answer_latent(request);
  }
  if (request.phase != GSG_PHASE_ENTER) {
    end("node " + request.node);
  }
  if (request.phase != GSG_PHASE_EXIT) {
    begin("node " + request.node);
  }
  return {};
}

/// Nothing fixes the order in which nodes that end together are cancelled.
void ScriptedHost::sort_cancels() {
  const auto other = std::find_if(records_.rbegin(), records_.rend(), [](const std::string& line) {
    return !line.starts_with("cancel ");
  });
  std::sort(other.base(), records_.end());
}

HostReply ScriptedHost::compute(const HostRequest& request) {
  if (request.type == "Hold") {
    return {.result = returned_load(request)};
  }
  Dice dice(seed_ + (dataflow_ && request.type == "Sense" ? world_[request.node] : 0));
  dice.mix(request.type + inputs_text(request));
  const int result = dice.between(-1, 3);
  return {.result = dataflow_ && result < 0 ? MaybeValue() : result};
}

HostReply ScriptedHost::ending(const HostRequest& request) {
  HostReply reply{.has_output = request.type == "Act" || request.type == "Task",
                  .result = dice_.below(4),
                  .pings = dice_.percent(5)};
  if (reply.has_output && dice_.percent(25)) {
    reply.trigger = 1;
  }
  if (request.type == "Carry") {
    reply.result = returned_load(request);
    reply.has_output = reply.result.has_value();
  }
  if (!request.offered.empty()) {
    const int item = dice_.below(request.offered.size());
    reply.item = request.offered[item] ? item : GSG_NONE;
  }
  return reply;
}

HostReply ScriptedHost::answer_latent(const HostRequest& request) {
  // A pin other than the first may come whether or not the node has begun.
  const bool starts = request.phase == GSG_PHASE_START;
  if (request.pin == 0 && starts == latent_.contains(request.node)) {
    complain(request.node + (starts ? " was started twice" : " was called after its end"));
  }
  if (request.phase == GSG_PHASE_CANCEL) {
    latent_.erase(request.node);
    return {};
  }
  latent_.emplace(request.node, request);
  HostReply reply = ending(request);
  const int roll = dice_.below(100);
  if (roll < 25) {
    reply.answer = roll == 0 ? GSG_STOP : GSG_DONE;
    latent_.erase(request.node);
  } else if (roll < 50) {
    reply.answer = GSG_WAITING;
  } else {
    reply.answer = request.type == "Task" && roll < 75 ? GSG_RUNNING_OUTPUT : GSG_RUNNING;
  }
  return reply;
}

std::optional<std::pair<std::string, HostReply>> ScriptedHost::resume(int choice) {
  if (latent_.empty()) {
    return std::nullopt;
  }
  const auto chosen = latent_.extract(std::next(latent_.begin(), choice % std::ssize(latent_)));
  const HostReply reply = ending(chosen.mapped());
  record(fmt::format("resume {} by trigger {} of item {}", chosen.key(), reply.trigger,
                     static_cast<std::int32_t>(reply.item)));
  return std::pair{chosen.key(), reply};
}

void ScriptedHost::record(std::string line) {
  if (on_record) {
    on_record(line);
  }
  records_.push_back(std::move(line));
}

void ScriptedHost::enter(const std::string& state) {
  record("enter " + state);
  begin(state);
}

void ScriptedHost::exit(const std::string& state) {
  record("exit " + state);
  end(state);
}

void ScriptedHost::begin(const std::string& what) {
  if (!begun_.insert(what).second) {
    complain(what + " began twice");
  }
}

void ScriptedHost::end(const std::string& what) {
  if (begun_.erase(what) == 0) {
    complain(what + " had not begun");
  }
}

void ScriptedHost::expect_all_ended() {
  for (const std::string& what : begun_) {
    complain(what + " never ended");
  }
  for (const std::string& node : latent_nodes()) {
    complain(node + " neither ended nor was cancelled");
  }
}

std::vector<std::string> ScriptedHost::latent_nodes() const {
  std::vector<std::string> nodes;
  nodes.reserve(latent_.size());
  for (const auto& [node, start] : latent_) {
    nodes.push_back(node);
  }
  return nodes;
}

}  // namespace gsg::property
