add_executable(pinned_hash game_inlines.cpp hive.cpp pinned_hash.cpp scenario.cpp)
gsg_target_defaults(pinned_hash)
target_link_libraries(pinned_hash PRIVATE gsg::vm)
if(NOT MSVC)
  set_source_files_properties(game_inlines.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O0;-ffast-math;-fno-lto;-w")
endif()

file(GLOB graphs CONFIGURE_DEPENDS graphs/*.yaml)
gsg_compile_graphs(pinned_hash SOURCES ${graphs} hive/queen.yaml NATIVE)

# run.sh builds this folder with the VM alone, and brings a gsgc.
if(TARGET gsgc)
  add_test(NAME pinned_hash COMMAND pinned_hash ${CMAKE_CURRENT_BINARY_DIR})
else()
  add_executable(shared_program EXCLUDE_FROM_ALL hive.cpp shared_program.cpp scenario.cpp)
  gsg_target_defaults(shared_program)
  target_link_libraries(shared_program PRIVATE gsg::vm)
endif()
