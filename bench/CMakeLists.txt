find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp workloads/*.cpp)
add_executable(gsg_bench ${sources})
gsg_target_defaults(gsg_bench)
target_link_libraries(gsg_bench PRIVATE gsg_simulator benchmark::benchmark CLI11::CLI11
  fmt::fmt nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_compile_definitions(gsg_bench PRIVATE
  GSG_SOURCE_DIR="${gsg_SOURCE_DIR}" GSG_BINARY_DIR="${gsg_BINARY_DIR}"
  GSG_COMMAND="$<TARGET_FILE:gsgc>")
add_dependencies(gsg_bench gsgc)

# Checksums and instruction counts, which unlike times are the same on every machine.
add_test(NAME bench COMMAND gsg_bench --quick)
set_tests_properties(bench PROPERTIES COST 50)

# Lua and LuaJIT define the same symbols, so each is in a module of its own.
function(add_lua_module name package)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${package})
  add_library(${name} MODULE lua_module/script_trial.cpp host_add.cpp)
  gsg_target_defaults(${name})
  target_link_libraries(${name} PRIVATE PkgConfig::${name})
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
  string(TOUPPER ${name} macro)
  target_compile_definitions(gsg_bench PRIVATE ${macro}="$<TARGET_FILE:${name}>")
  add_dependencies(gsg_bench ${name})
endfunction()
add_lua_module(gsg_lua_module lua5.4)
add_lua_module(gsg_luajit_module luajit)

# The C++ peers must really call it.
set_source_files_properties(host_add.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
