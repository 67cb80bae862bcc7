#pragma once

#include <string>
#include <vector>

#include "bench/workload.hpp"

namespace gsg::bench {

inline const std::string lua_name = "Lua 5.4";
inline const std::string luajit_off_name = "LuaJIT -joff";
inline const std::string luajit_name = "LuaJIT";

/// Adds the three ways to run a script. lua_module/script_trial.hpp says what it must define.
std::vector<Contender> with_lua_peers(std::vector<Contender> contenders, const std::string& script);

}  // namespace gsg::bench
