gsg_add_test_program(gsg_test_harness gsg::compiler gsg::vm)

gsg_compile_graphs(embed_tests HEADERS SOURCES greeting.yaml odd.yaml precise.yaml shout.yaml)
