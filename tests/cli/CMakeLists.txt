gsg_add_test_program(gsg_test_harness pugixml)

# What ends the whole process can only be tested on the real program.
add_dependencies(cli_tests gsgc)
set_source_files_properties(process_test.cpp PROPERTIES
  COMPILE_DEFINITIONS GSG_GSGC="$<TARGET_FILE:gsgc>")
