gsg_add_test_program(gsg_test_harness)

gsg_compile_graphs(native_tests HEADERS NATIVE SOURCES forge.yaml)
target_compile_definitions(native_tests PRIVATE GSG_BYTECODE_DIR="${CMAKE_CURRENT_BINARY_DIR}")
