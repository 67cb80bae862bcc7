find_package(fmt REQUIRED)
find_package(rapidcheck REQUIRED)
gsg_add_test_program(gsg::compiler gsg::vm fmt::fmt rapidcheck)
