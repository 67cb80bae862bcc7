cmake_minimum_required(VERSION 3.20)
project(c_host LANGUAGES C)

if(NOT TARGET gsg::vm)
  find_package(gsg REQUIRED)
endif()

add_executable(c_host main.c)
target_link_libraries(c_host PRIVATE gsg::vm)
gsg_compile_graphs(c_host SOURCES turret.yaml)
set_target_properties(c_host PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

enable_testing()
add_test(NAME c_host COMMAND c_host turret.gsgb)
set_tests_properties(c_host PROPERTIES PASS_REGULAR_EXPRESSION
  "^Fire for 30 damage\nFire for 20 damage\nFire for 10 damage\nOut of ammo.\n$")
