gsg_add_test_program(gsg_simulator gsg_schema)
target_sources(world_tests PRIVATE ../vm/game.cpp)
