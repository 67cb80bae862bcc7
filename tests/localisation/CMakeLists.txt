gsg_add_test_program(gsg_test_harness gsg::compiler)
