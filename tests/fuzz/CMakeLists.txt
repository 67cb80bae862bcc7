# `./dev fuzz` runs these. Other builds only compile them, so that they keep working.
add_library(gsg_fuzz_player OBJECT host.cpp player.cpp programs.cpp world_player.cpp)
gsg_target_defaults(gsg_fuzz_player)
target_link_libraries(gsg_fuzz_player PUBLIC gsg::vm)

foreach(name bytecode save snapshot source world)
  if(GSG_FUZZ)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${name}.cpp)
  endif()
  gsg_target_defaults(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE gsg_fuzz_player)
endforeach()
target_link_libraries(fuzz_source PRIVATE gsg::compiler)
target_link_libraries(fuzz_world PRIVATE gsg_schema)

if(GSG_FUZZ)
  include(${gsg_SOURCE_DIR}/cmake/unite_vm.cmake)
  # The player's own branches and comparisons would only distract the fuzzer, and slow it.
  target_compile_options(gsg_fuzz_player PRIVATE -O1 -fno-sanitize=fuzzer-no-link)
  # Optimising the instrumented compiler takes longer than most runs.
  target_compile_options(gsg_compiler PRIVATE -O0)
endif()
