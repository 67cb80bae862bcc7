cmake_minimum_required(VERSION 3.20)
project(engine LANGUAGES CXX)

if(NOT TARGET gsg::vm)
  find_package(gsg REQUIRED)
endif()
find_library(SNDFILE sndfile REQUIRED)

add_library(engine_audio STATIC binding.cpp event_pool.cpp
  mixer/clips.cpp mixer/effects.cpp mixer/mixer.cpp)
target_compile_features(engine_audio PUBLIC cxx_std_20)
target_link_libraries(engine_audio PUBLIC gsg::vm)

add_executable(engine main.cpp)
target_link_libraries(engine PRIVATE engine_audio ${SNDFILE})
gsg_compile_graphs(engine SOURCES engine.yaml backfire.yaml)

enable_testing()
add_test(NAME engine COMMAND engine engine.gsgb backfire.gsgb drive.wav)
set_tests_properties(engine PROPERTIES PASS_REGULAR_EXPRESSION "^drive.wav: 8\\.[0-9]+ seconds\n$")
