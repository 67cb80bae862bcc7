find_package(fmt REQUIRED)
gsg_add_test_program(gsg::compiler gsg_test_harness fmt::fmt)
