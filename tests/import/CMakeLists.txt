gsg_add_test_program(gsg_test_harness)
target_compile_definitions(import_tests PRIVATE GSG_SUITES="${GSG_SUITES}")
