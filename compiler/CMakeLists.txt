find_package(yaml-cpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(Iconv REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# The editors' sources come last, so that a new one leaves the other batches of a unity build alone.
file(GLOB_RECURSE ide_sources ide/*.cpp)
list(REMOVE_ITEM sources ${ide_sources})
add_library(gsg_compiler ${sources} ${ide_sources})
add_library(gsg::compiler ALIAS gsg_compiler)
gsg_target_defaults(gsg_compiler)
# When it optimises, g++ 12 takes the strings in nested initializers for uninitialised.
target_compile_options(gsg_compiler PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_compile_features(gsg_compiler INTERFACE cxx_std_20)
target_link_libraries(gsg_compiler PRIVATE $<BUILD_INTERFACE:gsg_schema>)
target_include_directories(gsg_compiler PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
gsg_shield_compiler(gsg_compiler)

# yaml-cpp's target has had a namespace since version 0.8.
set(yaml_target yaml-cpp)
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml_target yaml-cpp::yaml-cpp)
endif()
target_link_libraries(gsg_compiler PRIVATE ${yaml_target} nlohmann_json::nlohmann_json fmt::fmt
  pugixml::pugixml ${Iconv_LIBRARIES})
target_include_directories(gsg_compiler SYSTEM PRIVATE ${Iconv_INCLUDE_DIRS})

# Every YAML file here, the built-in systems among them, is compiled in: see base/embedded_files.hpp.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.yaml)
# So are CLDR's plural rules.
list(APPEND embedded language/cldr/ordinals.json language/cldr/plurals.json)
# So are the headers that native code begins with.
foreach(header native/prelude native/run format/layout math/exact math/float_rules math/functions
    opcodes/arithmetic opcodes/deadlines opcodes/random opcodes/scalars opcodes/short_text
    opcodes/times)
  list(APPEND embedded ../schema/${header}.hpp)
endforeach()
set(embedded_table ${gsg_BINARY_DIR}/generated/embedded_files.inc)
set(embed_script ${gsg_SOURCE_DIR}/cmake/embed_files.cmake)
add_custom_command(OUTPUT ${embedded_table}
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} "-DFILES=${embedded}"
    -DOUTPUT=${embedded_table} -P ${embed_script}
  DEPENDS ${embedded} ${embed_script}
  VERBATIM)
target_sources(gsg_compiler PRIVATE ${embedded_table})
target_include_directories(gsg_compiler PRIVATE ${gsg_BINARY_DIR}/generated)
