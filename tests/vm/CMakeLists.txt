gsg_add_test_program(gsg_simulator gsg_schema)

# Lets allocation_test.cpp count the VM's calls. The linker can't wrap those of a shared library, so
# the VM's objects are linked in its place. check_symbols.sh shows that it has no other allocator.
target_link_libraries(vm_tests PRIVATE $<TARGET_OBJECTS:gsg_vm>)
target_link_options(vm_tests PRIVATE LINKER:--wrap=malloc)
