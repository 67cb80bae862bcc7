find_package(nlohmann_json REQUIRED)
gsg_add_test_program(gsg_test_harness nlohmann_json::nlohmann_json)

add_test(NAME neovim COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/neovim.sh $<TARGET_FILE:gsgc>)
set_tests_properties(neovim PROPERTIES SKIP_RETURN_CODE 77)
