cmake_minimum_required(VERSION 3.20)
project(cpp_host LANGUAGES CXX)

if(NOT TARGET gsg::vm)
  find_package(gsg REQUIRED)
endif()

add_executable(cpp_host main.cpp)
target_compile_features(cpp_host PRIVATE cxx_std_17)
target_link_libraries(cpp_host PRIVATE gsg::vm)
gsg_compile_graphs(cpp_host HEADERS SOURCES courier.yaml)
gsg_compile_graphs(cpp_host OUTPUT_DIRECTORY patched SOURCES patched/courier.yaml)

# The wrapper needs nothing that engines turn off.
set_target_properties(cpp_host PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
if(NOT MSVC)
  target_compile_options(cpp_host PRIVATE -fno-exceptions -fno-rtti)
endif()

enable_testing()
add_test(NAME cpp_host COMMAND cpp_host courier.gsgb patched/courier.gsgb courier.save)
set_tests_properties(cpp_host PROPERTIES PASS_REGULAR_EXPRESSION
  "^Walking to 30, 40\nStill walking to 30, 40\nNew: tip\nDelivered for 7 coins\nPurse: 17\n$")
