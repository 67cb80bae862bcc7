find_program(GSG_FLATC flatc REQUIRED)
find_path(GSG_FLATBUFFERS_INCLUDE flatbuffers/flatbuffers.h REQUIRED)

# The generated header only works with the flatbuffers version that wrote it, so it is never
# checked in or installed.
set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated}/program_generated.h
  COMMAND ${GSG_FLATC} --cpp --scoped-enums -o ${generated}
    ${CMAKE_CURRENT_SOURCE_DIR}/format/program.fbs
  DEPENDS format/program.fbs)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(gsg_schema OBJECT ${sources} ${generated}/program_generated.h)
gsg_target_defaults(gsg_schema)
target_link_libraries(gsg_schema PRIVATE gsg_float_rules)
target_include_directories(gsg_schema SYSTEM PUBLIC ${generated} ${GSG_FLATBUFFERS_INCLUDE})
set_target_properties(gsg_schema PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON POSITION_INDEPENDENT_CODE ON)

# These objects are part of the VM, and count toward its size.
if(NOT MSVC)
  target_compile_options(gsg_schema PRIVATE
    -fno-exceptions $<$<CONFIG:Release,RelWithDebInfo>:-O2>)
  # This is nearly as quick with one copy of each series as with one for each function.
  set_source_files_properties(math/quick.cpp
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-Os>)
endif()
