gsg_add_test_program(gsg::compiler gsg::vm gsg_schema)
target_sources(world_tests PRIVATE ../vm/game.cpp)
