// The order in which a world does things, against a plain model that knows nothing of the VM. Both
// run random scripts, which for the world are written out as graphs.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tests/property/generate/dice.hpp"
#include "tests/world/stage.hpp"

namespace gsg::world_tests {
namespace {

using property::Dice;

enum class Deed { Log, Count, Lead, Follow, Tell, Broadcast, Create, Halt, Wait };

struct Order {
  Deed deed = Deed::Log;
  /// Which event or program.
  int choice = 0;
  /// Whether it is about the shared `leader`, or else the instance's own `peer`.
  bool is_for_leader = false;
};

/// The first two are the events. Only the orders of a start may wait.
enum Occasion { on_ping, on_pong, on_start, on_update, on_stop };
constexpr std::array occasion_names{"ping", "pong", "start", "update", "stop"};
constexpr std::array occasion_types{"OnEvent", "OnEvent", "OnStart", "OnUpdate", "OnStop"};

using Script = std::array<std::vector<Order>, occasion_names.size()>;
using Scripts = std::array<Script, 2>;

Script random_script(Dice& dice) {
  using enum Deed;
  Script script;
  for (std::size_t occasion = 0; occasion < script.size(); ++occasion) {
    for (int count = dice.between(1, occasion == on_start ? 6 : 3); count > 0; --count) {
      const Deed deed = occasion == on_start && dice.percent(25)
                            ? Wait
                            : dice.pick({Count, Count, Lead, Follow, Tell, Tell, Broadcast, Create,
                                         Create, Halt});
      script.at(occasion).push_back({deed, dice.below(2), dice.percent(40)});
      script.at(occasion).push_back({Log});
    }
  }
  return script;
}

/// All that sends or creates uses up `fuel`, so that every call ends.
std::string step_text(const Order& order, const std::string& id) {
  const std::string whom = order.is_for_leader ? "leader" : "peer";
  const std::string event = std::string("Event: ") + occasion_names.at(order.choice);
  const auto fuelled = [](const std::string& steps) {
    return "{if: fuel > 0, then: [fuel -= 1, " + steps + "]}";
  };
  switch (order.deed) {
    case Deed::Log:
      return "{log: '" + id + " {total} {heard} {peer.count} {is_running(leader)}'}";
    case Deed::Count:
      return "count += 1, total = (total * 3 + count) % 1000";
    case Deed::Lead:
      return "leader = self";
    case Deed::Follow:
      return "peer = leader";
    case Deed::Tell:
      return fuelled("{type: Tell, To: " + whom + ", " + event + ", value: total}");
    case Deed::Broadcast:
      return fuelled("{type: Broadcast, " + event + ", value: total}");
    case Deed::Create:
      return fuelled("{type: Make" + std::to_string(order.choice) + ", id: " + id +
                     ", peer: self}, peer = " + id);
    case Deed::Halt:
      return fuelled("{type: Halt, Instance: " + whom + "}");
    default:
      return "{type: WaitFinished, Instances: " + whom + "}";
  }
}

std::string step_id(std::size_t occasion, std::size_t index) {
  return occasion_names.at(occasion) + std::to_string(index);
}

Files files_for(const Scripts& scripts) {
  Files files{{"model.system.yaml", R"(
extends: flow
shared: {total: 0, fuel: 0, leader: {type: instance}}
variables: {count: 0, heard: 0, peer: {type: instance}}
events: {ping: {value: int}, pong: {value: int}}
)"}};
  for (std::size_t program = 0; program < scripts.size(); ++program) {
    std::string& text = files[std::to_string(program) + ".yaml"];
    text = "system: model.system.yaml\ncreates: {Make0: 0.yaml, Make1: 1.yaml}\nnodes:\n";
    for (std::size_t occasion = 0; occasion < occasion_names.size(); ++occasion) {
      text += std::string("  ") + occasion_names.at(occasion) +
              ":\n    type: " + occasion_types.at(occasion) + "\n    Output: [" +
              (occasion <= on_pong ? "heard = value, " : "");
      const std::vector<Order>& orders = scripts.at(program).at(occasion);
      for (std::size_t index = 0; index < orders.size(); ++index) {
        text += step_text(orders[index], step_id(occasion, index)) + ",\n      ";
      }
      text += "]\n";
    }
  }
  return files;
}

class Model {
 public:
  explicit Model(const Scripts& scripts) : scripts_(&scripts) {}

  void start(int program) {
    const gsg_id id = next_id_++;
    actors_[id] = {.program = program};
    begin(id);
    serve();
  }

  void tick() {
    for (gsg_id id = 1, end = next_id_; id < end; ++id) {
      if (actors_.contains(id)) {
        run(id, on_update);
        serve();
      }
    }
  }

  void stop(gsg_id id) {
    remove(id);
    serve();
  }

  int fuel = 0;
  /// As Stage::heard gives it.
  Texts logs;

 private:
  struct Actor {
    int program = 0;
    gsg_id peer = 0;
    int count = 0;
    int heard = 0;
    bool has_started = false;
    /// Whom it waits for, and the order of its start with which it then goes on.
    std::optional<gsg_id> awaited;
    std::size_t next_order = 0;
  };

  struct Request {
    Deed deed = Deed::Tell;
    gsg_id from = 0;
    /// For a broadcast, the first that is too young to hear it.
    gsg_id to = 0;
    int event = 0;
    int value = 0;
  };

  void begin(gsg_id id) {
    actors_.at(id).has_started = true;
    run(id, on_start);
  }

  void remove(gsg_id id) {
    if (actors_.contains(id) && actors_.at(id).has_started) {
      run(id, on_stop);
    }
    actors_.erase(id);
  }

  void run(gsg_id id, std::size_t occasion, std::size_t first = 0) {
    Actor& actor = actors_.at(id);
    const std::vector<Order>& orders = scripts_->at(actor.program).at(occasion);
    for (std::size_t index = first; index < orders.size(); ++index) {
      const gsg_id whom = orders[index].is_for_leader ? leader_ : actor.peer;
      if (orders[index].deed == Deed::Wait && actors_.contains(whom)) {
        actor.awaited = whom;
        actor.next_order = index + 1;
        return;
      }
      obey(id, orders[index], whom, step_id(occasion, index));
    }
  }

  void obey(gsg_id id, const Order& order, gsg_id whom, const std::string& name) {
    Actor& actor = actors_.at(id);
    if (order.deed == Deed::Log) {
      const int peers_count = actors_.contains(actor.peer) ? actors_.at(actor.peer).count : 0;
      logs.push_back(std::to_string(id) + " " + name + " " + std::to_string(total_) + " " +
                     std::to_string(actor.heard) + " " + std::to_string(peers_count) +
                     (actors_.contains(leader_) ? " true" : " false"));
    } else if (order.deed == Deed::Count) {
      total_ = (total_ * 3 + ++actor.count) % 1000;
    } else if (order.deed == Deed::Lead) {
      leader_ = id;
    } else if (order.deed == Deed::Follow) {
      actor.peer = leader_;
    } else if (order.deed != Deed::Wait && fuel > 0) {
      --fuel;
      if (order.deed == Deed::Create) {
        whom = actor.peer = next_id_++;
        actors_[whom] = {.program = order.choice, .peer = id};
      }
      requests_.push_back(
          {order.deed, id, order.deed == Deed::Broadcast ? next_id_ : whom, order.choice, total_});
    }
  }

  void hear(gsg_id id, const Request& request) {
    if (actors_.contains(id) && actors_.at(id).has_started) {
      actors_.at(id).heard = request.value;
      run(id, request.event);
    }
  }

  void grant(const Request& request) {
    if (request.deed == Deed::Tell) {
      hear(request.to, request);
    } else if (request.deed == Deed::Halt) {
      remove(request.to);
    } else if (request.deed == Deed::Create) {
      begin(request.to);
    } else {
      for (gsg_id id = 1; id < request.to; ++id) {
        hear(id == request.from ? 0 : id, request);
      }
    }
  }

  void serve() {
    const auto has_waited_enough = [&](const auto& entry) {
      return entry.second.awaited && !actors_.contains(*entry.second.awaited);
    };
    for (;;) {
      for (; !requests_.empty(); requests_.pop_front()) {
        grant(requests_.front());
      }
      const auto waiter = std::ranges::find_if(actors_, has_waited_enough);
      if (waiter == actors_.end()) {
        return;
      }
      waiter->second.awaited.reset();
      run(waiter->first, on_start, waiter->second.next_order);
    }
  }

  const Scripts* scripts_;
  std::map<gsg_id, Actor> actors_;
  std::deque<Request> requests_;
  gsg_id next_id_ = 1;
  gsg_id leader_ = 0;
  int total_ = 0;
};

void take_random_step(Dice& dice, Stage& stage, Model& model) {
  model.fuel = dice.below(10);
  EXPECT_EQ(stage.set_shared("fuel", vm_tests::value_of(GSG_INT, model.fuel)), GSG_OK);
  gsg_member member{};
  if (!gsg_world_next(stage.world, dice.below(4), &member) || dice.percent(20)) {
    const int program = dice.below(2);
    stage.start(std::to_string(program).c_str());
    model.start(program);
  } else if (dice.percent(40)) {
    EXPECT_EQ(gsg_world_stop(stage.world, member.id), GSG_OK);
    model.stop(member.id);
  } else {
    EXPECT_EQ(stage.tick(1), GSG_OK);
    model.tick();
  }
}

TEST(WorldModel, AgreesOnTheOrderOfMessagesStartsHaltsAndWaits) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    const Scripts scripts{random_script(dice), random_script(dice)};
    const Files files = files_for(scripts);
    Stage stage(files);
    Model model(scripts);
    for (int step = 0; step < 25; ++step) {
      take_random_step(dice, stage, model);
      ASSERT_EQ(stage.heard(), model.logs) << files.at("0.yaml") << files.at("1.yaml");
      model.logs.clear();
    }
  }
}

}  // namespace
}  // namespace gsg::world_tests
