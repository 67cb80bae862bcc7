# The VM alone, as a game would add it, with the programs of the folder above.
cmake_minimum_required(VERSION 3.25)
project(gsg_platforms LANGUAGES C CXX)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_subdirectory(../../.. gsg)
add_subdirectory(.. programs)

include(${gsg_SOURCE_DIR}/cmake/unite_vm.cmake)
