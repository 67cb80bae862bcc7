add_library(gsg_test_harness STATIC workspace.cpp)
gsg_target_defaults(gsg_test_harness)
target_compile_definitions(gsg_test_harness PRIVATE GSG_SOURCE_DIR="${gsg_SOURCE_DIR}")
target_link_libraries(gsg_test_harness PUBLIC gsg_cli)
