add_test(NAME layers COMMAND ${GSG_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_includes.py)
