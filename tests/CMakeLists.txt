find_package(GTest REQUIRED)
# The system's own Python comes first, since that is the one with its packages' modules.
find_program(GSG_PYTHON python3 HINTS /usr/bin REQUIRED)

# Optimising the tests takes far longer than it saves. The libraries keep the build's own level.
if(NOT MSVC)
  add_compile_options(-O0)
endif()

# Makes the test program `<folder>_tests` from every source in the calling folder.
function(gsg_add_test_program)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${folder}_tests ${sources})
  gsg_target_defaults(${folder}_tests)
  target_compile_definitions(${folder}_tests PRIVATE GSG_SOURCE_DIR="${gsg_SOURCE_DIR}")
  target_link_libraries(${folder}_tests PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
  add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
  # These tests read what gsgc puts around the editor's script, and never run that script.
  if(NOT GSG_HAS_PAGE)
    set(empty_page ${gsg_BINARY_DIR}/empty_page)
    file(WRITE ${empty_page}/editor.js "// This gsgc was built without npm.\n")
    set_tests_properties(${folder} PROPERTIES ENVIRONMENT GSG_EDITOR_PAGE=${empty_page})
  endif()
endfunction()

file(GLOB test_projects CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(test_project IN LISTS test_projects)
  get_filename_component(folder ${test_project} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
