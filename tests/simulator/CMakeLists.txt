# This links the simulator alone, so it fails to build if that comes to need the rest of gsgc.
gsg_add_test_program(gsg_simulator)
