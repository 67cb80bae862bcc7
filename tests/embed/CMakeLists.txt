gsg_add_test_program(gsg_test_harness gsg::compiler gsg::vm)

gsg_compile_graphs(embed_tests HEADERS
  SOURCES den.yaml greeting.yaml macro_names.yaml odd.yaml precise.yaml ranking.yaml rich_trader.yaml
          shout.yaml smuggler.yaml trader.yaml)
target_compile_definitions(embed_tests PRIVATE GSG_BYTECODE_DIR="${CMAKE_CURRENT_BINARY_DIR}")

# Its macros have to come before every header of ours, and must not reach the other tests.
set_source_files_properties(macros_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# It replaces `operator new`, and g++ sees a mismatch wherever it inlines that.
set_source_files_properties(allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
