# What a game pays for linking the VM. The tools that measure it here are those for ELF files.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

add_test(NAME vm_symbols
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.sh $<TARGET_FILE:gsg_vm>)

if(CMAKE_BUILD_TYPE STREQUAL Release)
  # Every object but those of the modules. That it links shows that it needs none.
  add_library(gsg_vm_core MODULE $<TARGET_OBJECTS:gsg_schema>
    "$<FILTER:$<TARGET_OBJECTS:gsg_vm>,EXCLUDE,gsg_vm.dir.*/(batch|native|profile|save|world)/>")
  add_dependencies(gsg_vm_core gsg_vm)
  set_target_properties(gsg_vm_core PROPERTIES LINKER_LANGUAGE CXX)
  target_link_options(gsg_vm_core PRIVATE -s LINKER:--no-undefined)
  add_test(NAME vm_size
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_size.sh $<TARGET_FILE:gsg_vm_core>)
endif()
