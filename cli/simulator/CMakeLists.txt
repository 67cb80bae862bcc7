# Runs graphs in place of a game. It knows nothing of the console or the commands.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(gsg_simulator STATIC ${sources})
gsg_target_defaults(gsg_simulator)
gsg_shield_compiler(gsg_simulator)
target_link_libraries(gsg_simulator
  PUBLIC gsg::compiler gsg::vm
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
