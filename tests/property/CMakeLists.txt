find_package(fmt REQUIRED)
find_package(rapidcheck REQUIRED)
gsg_add_test_program(gsg_simulator fmt::fmt rapidcheck)
# A node or expression that the oracle has no case for must stop the build.
target_compile_options(property_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Werror=switch>)
# It takes the longest, so it should start first.
set_tests_properties(property PROPERTIES COST 200)
