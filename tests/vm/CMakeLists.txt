gsg_add_test_program(gsg::compiler gsg::vm gsg_schema)

# Lets allocation_test.cpp count the VM's calls.
target_link_options(vm_tests PRIVATE LINKER:--wrap=malloc)
