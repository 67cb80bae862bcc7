// A courier sets off. In the middle of the walk the game is saved, loaded and patched.
// Usage: cpp_host courier.gsgb patched/courier.gsgb courier.save

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "courier.gsg.hpp"

namespace {

namespace courier = courier_graph;

struct Villager {
  gsg::Vec2 position{};
  /// Of the walk that is under way, or 0.
  gsg::Ticket walk = 0;
};

class Village : public courier::Nodes {
 public:
  float Distance(gsg::Call& call, gsg::Vec2 to) override {
    const gsg::Vec2 from = call.instance().user<Villager>()->position;
    return std::hypot(to.x - from.x, to.y - from.y);
  }

  gsg::Answer WalkTo(gsg::Call& call, gsg::Vec2 target, courier::enums::Pace /*pace*/) override {
    Villager& villager = *call.instance().user<Villager>();
    if (call.phase() == GSG_PHASE_CANCEL) {
      villager.walk = 0;
      return gsg::done;
    }
    std::printf("Walking to %g, %g\n", target.x, target.y);
    villager.walk = call.ticket();
    return gsg::waiting;
  }
};

/// The first sitting, which ends in the middle of a walk.
gsg::Bytes play_until_saved(const gsg::Program& program) {
  Villager villager;
  gsg::Instance instance(program);
  instance.set_user(&villager);
  instance.set(courier::variables::coins, 10).check();
  instance.start().check();
  instance.send(courier::events::order, {30, 40}).check();
  instance.tick(1.0 / 60).check();
  return *instance.save();
}

gsg::Status load_game(gsg::Instance& instance, const char* path) {
  const gsg::Result<gsg::Bytes> save = gsg::read_file(path);
  if (!save) {
    return save;
  }
  if (const gsg::Result<gsg::Notes> loaded = instance.load(*save); !loaded) {
    return loaded;
  }
  return instance.for_each_wait([](const gsg::Call& wait) {
    const gsg::Vec2 target = *wait.input<gsg::Vec2>(0);
    std::printf("Still walking to %g, %g\n", target.x, target.y);
    wait.instance().user<Villager>()->walk = wait.ticket();
  });
}

/// If it fails, the instance goes on in the graph that it had.
gsg::Status hot_reload(gsg::Instance& instance, const char* path) {
  const gsg::Result<gsg::Program> edited = instance.program().reload_file(path);
  if (!edited) {
    return edited;
  }
  const gsg::Result<gsg::Notes> notes = instance.move_to(*edited);
  if (!notes) {
    return notes;
  }
  for (const gsg::Note& note : *notes) {
    if (note.kind == GSG_NOTE_DEFAULTED) {
      std::printf("New: %s\n", note.name.c_str());
    }
  }
  return {};
}

bool write_file(const char* path, const gsg::Bytes& bytes) {
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), std::streamsize(bytes.size()));
  file.close();
  return file.good();
}

int fail(const char* message) {
  std::fprintf(stderr, "%s\n", message);
  return EXIT_FAILURE;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    return fail("Usage: cpp_host courier.gsgb patched/courier.gsgb courier.save");
  }
  Village village;
  gsg::Host host;
  village.bind_to(host);
  host.on(courier::events::delivered, [](gsg::InstanceView /*instance*/, int fee) {
    std::printf("Delivered for %d coins\n", fee);
  });
  const gsg::Result<gsg::Program> program = courier::load_file(argv[1], host);
  if (!program) {
    return fail(program.message());
  }
  if (!write_file(argv[3], play_until_saved(*program))) {
    return fail("The save can't be written.");
  }

  Villager villager;
  gsg::Instance instance(*program);
  instance.set_user(&villager);
  if (const gsg::Status loaded = load_game(instance, argv[3]); !loaded) {
    return fail(loaded.message());
  }
  if (const gsg::Status reloaded = hot_reload(instance, argv[2]); !reloaded) {
    return fail(reloaded.message());
  }
  instance.resume(villager.walk, courier::triggers::WalkTo::Done).check();
  std::printf("Purse: %d\n", *instance.get(courier::variables::coins));
}
