# What `cmake --install` and CPack deliver. An installed tree works wherever it is moved to.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gsg)
# Before 1.0, a minor version may change the interface.
set(interface_version ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# Each part has a file of targets to itself, so that using one needs nothing of the others.
function(gsg_install_library part)
  set_target_properties(gsg_${part} PROPERTIES
    EXPORT_NAME ${part} VERSION ${PROJECT_VERSION} SOVERSION ${interface_version})
  install(TARGETS gsg_${part} EXPORT gsg-${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT gsg-${part} NAMESPACE gsg:: DESTINATION ${package_folder})
  install(DIRECTORY ${part}/include/gsg TYPE INCLUDE)
endfunction()

gsg_install_library(vm)

set(compiler_dependencies "")
if(GSG_BUILD_COMPILER)
  gsg_install_library(compiler)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(gsgc PROPERTIES
      INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${bin_to_lib})
  else()
    # What links a static library must find the packages that it links.
    get_target_property(compiler_dependencies gsg_compiler LINK_LIBRARIES)
    list(FILTER compiler_dependencies EXCLUDE REGEX gsg_)
    list(TRANSFORM compiler_dependencies REPLACE "::.*" "")
  endif()
  install(TARGETS gsgc EXPORT gsg-gsgc)
  install(EXPORT gsg-gsgc NAMESPACE gsg:: DESTINATION ${package_folder})
  install(DIRECTORY docs/ TYPE DOC)
  install(FILES compiler/language/cldr/LICENSE.txt TYPE DOC RENAME cldr-LICENSE.txt)
endif()

configure_file(cmake/gsg-config.cmake.in gsg-config.cmake @ONLY)
write_basic_package_version_file(gsg-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/compile_graphs.cmake ${PROJECT_BINARY_DIR}/gsg-config.cmake
  ${PROJECT_BINARY_DIR}/gsg-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH pkgconfig_to_include
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/gsg.pc.in gsg.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gsg.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_VENDOR "The gsgc project")
  set(CPACK_PACKAGE_CONTACT "The gsgc project")
  set(CPACK_PACKAGE_DESCRIPTION "gsgc compiles node graphs to bytecode, and a small VM runs them.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  if(GSG_BUILD_COMPILER AND NOT GSG_HAS_PAGE)
    # Whoever installs a package can't build the editor into it afterwards.
    set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_BINARY_DIR}/refuse_package.cmake)
    file(WRITE ${CPACK_PRE_BUILD_SCRIPTS}
      "message(FATAL_ERROR \"A package needs the editor. Install npm, and turn GSG_BUILD_PAGE on.\")")
  endif()
  include(CPack)
endif()
