find_package(fmt REQUIRED)

gsg_add_test_program(gsg_test_harness gsg::compiler gsg::vm gsg_schema fmt::fmt)
target_sources(patches_tests PRIVATE ../vm/game.cpp)
