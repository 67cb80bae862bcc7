cmake_minimum_required(VERSION 3.20)
project(arena LANGUAGES CXX)

find_package(SDL2 2.0.18 QUIET)
if(NOT SDL2_FOUND)
  message(STATUS "The arena is left out, since SDL2 is not installed")
  return()
endif()
if(NOT TARGET gsg::compiler)
  find_package(gsg REQUIRED COMPONENTS compiler)
endif()

# The game compiles its graphs as it runs. The build does so too, for the header.
add_library(arena_game STATIC host/autoplay.cpp host/bodies.cpp host/game.cpp host/graphs.cpp
  host/recording.cpp host/scene.cpp)
target_compile_features(arena_game PUBLIC cxx_std_20)
target_compile_definitions(arena_game PUBLIC ARENA_GRAPHS="${CMAKE_CURRENT_SOURCE_DIR}/graphs")
target_include_directories(arena_game PUBLIC host)
target_link_libraries(arena_game PUBLIC gsg::compiler gsg::vm)
gsg_compile_graphs(arena_game HEADERS SOURCES graphs/game.yaml)

add_executable(arena host/canvas.cpp host/display.cpp host/draw.cpp host/draw_field.cpp
  host/draw_sprite.cpp host/font.cpp host/main.cpp host/play.cpp)
target_link_libraries(arena PRIVATE arena_game SDL2::SDL2)

if(NOT MSVC)
  # Unlike the other hosts, this one has a frame rate to keep. A fused multiply-add would make a
  # recording play differently on another processor.
  target_compile_options(arena_game PUBLIC -O2 -ffp-contract=off)
endif()

find_package(GTest QUIET)
if(GTest_FOUND)
  add_executable(arena_tests tests/arena_test.cpp)
  target_compile_definitions(arena_tests PRIVATE ARENA_PROGRAM="$<TARGET_FILE:arena>"
    ARENA_VICTORY="${CMAKE_CURRENT_SOURCE_DIR}/tests/victory.txt")
  target_link_libraries(arena_tests PRIVATE arena_game GTest::gmock GTest::gtest_main)
  add_dependencies(arena_tests arena)
  enable_testing()
  add_test(NAME arena COMMAND arena_tests)
endif()
