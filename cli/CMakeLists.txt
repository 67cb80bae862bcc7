option(GSG_MIMALLOC "Link gsgc with mimalloc, if it is installed" ON)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

add_subdirectory(simulator)

# The rest of gsgc but its main function, so that tests can run commands in their own process.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^(main.cpp|simulator/)|/node_modules/")
add_library(gsg_cli STATIC ${sources})
gsg_target_defaults(gsg_cli)
gsg_shield_compiler(gsg_cli)
target_link_libraries(gsg_cli
  PUBLIC gsg_simulator fmt::fmt
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::httplib
    Threads::Threads)

# CLI11 is slow to compile, so its one user is built by itself. It must be optimised like the rest,
# since the linker may give everything that file's copies of the standard library's functions.
set_source_files_properties(command_line.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS GSG_VERSION="${gsg_VERSION}")

# The same goes for cpp-httplib, whose header also brings in the system's macros for sockets.
set_source_files_properties(edit/server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(edit/page.cmake)

add_executable(gsgc main.cpp)
add_executable(gsg::gsgc ALIAS gsgc)
gsg_target_defaults(gsgc)
target_link_libraries(gsgc PRIVATE gsg_cli)

# Compiling makes many small allocations, and takes about a fifth less time with mimalloc. A
# sanitizer needs its own allocator.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
if(GSG_MIMALLOC AND NOT "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" MATCHES "sanitize=")
  find_package(mimalloc QUIET)
  if(TARGET mimalloc)
    target_link_libraries(gsgc PRIVATE mimalloc)
    target_compile_definitions(gsgc PRIVATE GSG_MIMALLOC)
  endif()
endif()
