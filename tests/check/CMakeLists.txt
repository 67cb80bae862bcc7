gsg_add_test_program(gsg::compiler)
