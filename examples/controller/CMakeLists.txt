cmake_minimum_required(VERSION 3.20)
project(controller LANGUAGES CXX)

if(NOT TARGET gsg::vm)
  find_package(gsg REQUIRED)
endif()

add_library(controller_game STATIC game.cpp world.cpp)
target_compile_features(controller_game PUBLIC cxx_std_20)
target_link_libraries(controller_game PUBLIC gsg::vm)

add_executable(controller main.cpp)
target_link_libraries(controller PRIVATE controller_game)
gsg_compile_graphs(controller SOURCES controller.yaml)

enable_testing()
add_test(NAME controller COMMAND controller controller.gsgb ${CMAKE_CURRENT_SOURCE_DIR}/duel.txt)
set_tests_properties(controller PROPERTIES PASS_REGULAR_EXPRESSION "the enemy has 45 health\n$")
