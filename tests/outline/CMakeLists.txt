find_package(nlohmann_json REQUIRED)

gsg_add_test_program(gsg_test_harness nlohmann_json::nlohmann_json PkgConfig::httplib)
