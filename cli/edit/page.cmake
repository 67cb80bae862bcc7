# Builds the editor's page into gsg_cli, if there is an npm. Sets GSG_HAS_PAGE to whether there is.
option(GSG_BUILD_PAGE "Build the editor's page into gsgc, if npm is installed" ON)
set(GSG_PAGE_FOLDER ${gsg_BINARY_DIR}/page CACHE PATH "Where npm builds the editor's page")
find_program(GSG_NPM NAMES npm.cmd npm)

if(GSG_BUILD_PAGE AND GSG_NPM)
  set(page_bundle ${CMAKE_CURRENT_BINARY_DIR}/generated/page_bundle.inc)
  set(GSG_HAS_PAGE ON CACHE INTERNAL "")
  set(page_source ${CMAKE_CURRENT_LIST_DIR}/page)
  set(page_script ${gsg_SOURCE_DIR}/cmake/build_page.cmake)
  file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE ${page_source} ${page_source}/src/*)
  list(APPEND page_files build.js package.json package-lock.json tsconfig.json)
  list(TRANSFORM page_files PREPEND ${page_source}/ OUTPUT_VARIABLE page_paths)
  add_custom_command(OUTPUT ${page_bundle}
    COMMAND ${CMAKE_COMMAND} -DNPM=${GSG_NPM} -DSOURCE=${page_source} "-DFILES=${page_files}"
      -DWORK=${GSG_PAGE_FOLDER} -DOUTPUT=${page_bundle} -P ${page_script}
    DEPENDS ${page_paths} ${page_script}
    COMMENT "Bundling the editor's page"
    VERBATIM)
else()
  set(GSG_HAS_PAGE OFF CACHE INTERNAL "")
  message(STATUS "gsgc will have no editor, since npm is missing or GSG_BUILD_PAGE is off")
  # It has a folder of its own, so that a later build with npm never takes it for the real one.
  set(page_bundle ${CMAKE_CURRENT_BINARY_DIR}/generated/no_page/page_bundle.inc)
  file(CONFIGURE OUTPUT ${page_bundle} CONTENT "bundle.script = join_pieces({});\n")
endif()

target_sources(gsg_cli PRIVATE ${page_bundle})
cmake_path(GET page_bundle PARENT_PATH page_bundle_folder)
# A change to the page then recompiles only this file.
set_source_files_properties(edit/page.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  INCLUDE_DIRECTORIES ${page_bundle_folder})
