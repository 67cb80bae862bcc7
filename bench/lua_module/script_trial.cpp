// Compiled once against Lua and once against LuaJIT.

#include "bench/lua_module/script_trial.hpp"

#include <lua.hpp>
#include <memory>
#include <stdexcept>

#include "bench/host_add.hpp"
#include "bench/inputs.hpp"

namespace gsg::bench {
namespace {

int call_host_add(lua_State* lua) {
  const auto x = static_cast<float>(lua_tonumber(lua, 1));
  const auto y = static_cast<float>(lua_tonumber(lua, 2));
  lua_pushnumber(lua, host_add(x, y));
  return 1;
}

class ScriptTrial : public Trial {
 public:
  explicit ScriptTrial(const char* script) {
    luaL_openlibs(lua());
    lua_register(lua(), "host_add", call_host_add);
    define_array("samples", inputs.samples, lua_pushnumber);
    define_array("picks", inputs.picks, lua_pushinteger);
    define_array("script", inputs.script, lua_pushinteger);
    throw_on_error(luaL_dostring(lua(), script));
  }

  void prepare() override {
    call("prepare");
    lua_gc(lua(), LUA_GCCOLLECT, 0);
  }

  void run() override { call("run"); }
  double checksum() override { return call("checksum"); }

 private:
  lua_State* lua() const { return state_.get(); }

  template <typename Values, typename Push>
  void define_array(const char* name, const Values& values, Push push) {
    lua_createtable(lua(), static_cast<int>(values.size()), 0);
    int index = 0;
    for (const auto value : values) {
      push(lua(), value);
      lua_rawseti(lua(), -2, ++index);
    }
    lua_setglobal(lua(), name);
  }

  double call(const char* function) {
    lua_getglobal(lua(), function);
    throw_on_error(lua_pcall(lua(), 0, 1, 0));
    const double result = lua_tonumber(lua(), -1);
    lua_pop(lua(), 1);
    return result;
  }

  void throw_on_error(int status) const {
    if (status != 0) {
      throw std::runtime_error(lua_tostring(lua(), -1));
    }
  }

  std::unique_ptr<lua_State, decltype(&lua_close)> state_{luaL_newstate(), lua_close};
};

}  // namespace
}  // namespace gsg::bench

gsg::bench::Trial* gsg_make_script_trial(const char* script) {
  return new gsg::bench::ScriptTrial(script);
}
