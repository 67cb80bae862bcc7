# The page is the same under sanitizers, and the tests of gsgc's routes run there without a browser.
if(GSG_HAS_PAGE AND NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize")
  add_test(NAME browser COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh all.ts $<TARGET_FILE:gsgc>)
  set_tests_properties(browser PROPERTIES SKIP_RETURN_CODE 77 COST 100)
endif()
