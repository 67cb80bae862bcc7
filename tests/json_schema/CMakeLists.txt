add_test(NAME json_schema
  COMMAND ${GSG_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/validate.py $<TARGET_FILE:gsgc>)
