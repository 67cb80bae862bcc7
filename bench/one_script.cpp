#include "bench/one_script.hpp"

#include "bench/graph_trial.hpp"
#include "bench/lua_peers.hpp"

namespace gsg::bench {
namespace {

class OneGraph : public GraphTrial {
 public:
  explicit OneGraph(const OneScript& script) : GraphTrial(script.graph, 1), ticks_(script.ticks) {}

  void prepare() override { reset_all(); }

  void run() override {
    start_all();
    for (int tick = 0; tick < ticks_; ++tick) {
      gsg_tick(instance(0), 1.0 / 64);
    }
  }

  double checksum() override { return number(0, "result"); }

 private:
  int ticks_;
};

class OneFunction : public Trial {
 public:
  explicit OneFunction(double (*work)()) : work_(work) {}

  void prepare() override {}
  void run() override { result_ = work_(); }
  double checksum() override { return result_; }

 private:
  double (*work_)();
  double result_ = 0;
};

}  // namespace

std::vector<Contender> contenders_for(const OneScript& script) {
  return with_lua_peers(
      {contender<OneGraph>(vm_name, script), contender<OneFunction>(cpp_name, script.cpp)},
      script.lua);
}

}  // namespace gsg::bench
