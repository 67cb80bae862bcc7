# The VM alone, as a game would add it, with the programs of the folder above.
cmake_minimum_required(VERSION 3.25)
project(gsg_platforms LANGUAGES C CXX)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A project can also give options to all of its targets by linking them to a library.
add_library(game_options INTERFACE)
target_compile_options(game_options INTERFACE ${LINKED_OPTIONS})
link_libraries(game_options)

add_subdirectory(../../.. gsg)
add_subdirectory(.. programs)
target_compile_options(pinned_hash PRIVATE ${GAME_ONLY_OPTIONS})

include(${gsg_SOURCE_DIR}/cmake/unite_vm.cmake)
