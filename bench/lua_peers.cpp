#include "bench/lua_peers.hpp"

#include <dlfcn.h>

#include <memory>
#include <stdexcept>

#include "bench/lua_module/script_trial.hpp"

namespace gsg::bench {
namespace {

Contender script_contender(const std::string& name, const char* module, const std::string& script) {
  return {name, [=] {
            void* library = dlopen(module, RTLD_NOW | RTLD_LOCAL);
            if (library == nullptr) {
              throw std::runtime_error(dlerror());
            }
            const auto make = reinterpret_cast<decltype(&gsg_make_script_trial)>(
                dlsym(library, "gsg_make_script_trial"));
            return std::unique_ptr<Trial>(make(script.c_str()));
          }};
}

}  // namespace

std::vector<Contender> with_lua_peers(std::vector<Contender> contenders,
                                      const std::string& script) {
  contenders.push_back(script_contender(lua_name, GSG_LUA_MODULE, script));
  contenders.push_back(
      script_contender(luajit_off_name, GSG_LUAJIT_MODULE, "jit.off()\n" + script));
  contenders.push_back(script_contender(luajit_name, GSG_LUAJIT_MODULE, script));
  return contenders;
}

}  // namespace gsg::bench
