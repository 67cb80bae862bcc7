cmake_minimum_required(VERSION 3.20)
project(editor LANGUAGES CXX)

if(NOT TARGET gsg::compiler)
  find_package(gsg REQUIRED COMPONENTS compiler)
endif()

add_executable(editor main.cpp)
target_link_libraries(editor PRIVATE gsg::compiler gsg::vm)

enable_testing()
add_test(NAME editor COMMAND editor)
set_tests_properties(editor PROPERTIES PASS_REGULAR_EXPRESSION
  "^Line 4: [^\n]*did you mean 'name'[^\n]*\nHello, Ada\n$")
