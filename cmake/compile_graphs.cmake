# gsg_compile_graphs(<target> SOURCES <graph>... [HEADERS] [OUTPUT_DIRECTORY <folder>]
#                    [OPTIONS <option of gsgc compile>...])
#
# Compiles each NAME.yaml to NAME.gsgb before <target> builds, and again when gsgc, the graph or any
# file that it reads changes. A <target> that does not exist is made, and built by default.
# The graphs that one creates are compiled with it, each to its path from that one.
#
# HEADERS also writes NAME.gsg.hpp, which <target> and what links it can include.
# OUTPUT_DIRECTORY is relative to the current build folder, which is also the default.
# When cross-compiling, set GSG_COMPILER to a gsgc that runs on the build machine.
cmake_policy(VERSION 3.20...3.25)

function(gsg_compile_graphs target)
  cmake_parse_arguments(PARSE_ARGV 1 arg HEADERS OUTPUT_DIRECTORY "SOURCES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Write gsg_compile_graphs(${target} SOURCES <graph>... [HEADERS] "
      "[OUTPUT_DIRECTORY <folder>] [OPTIONS <option>...])")
  endif()
  if(TARGET gsg::gsgc AND NOT GSG_COMPILER)
    set(gsgc gsg::gsgc)
  else()
    find_program(GSG_COMPILER gsgc REQUIRED DOC "The gsgc that compiles graphs during the build")
    set(gsgc ${GSG_COMPILER})
  endif()
  get_filename_component(folder "${arg_OUTPUT_DIRECTORY}" ABSOLUTE
    BASE_DIR ${CMAKE_CURRENT_BINARY_DIR})
  if(NOT TARGET ${target})
    add_custom_target(${target} ALL)
  endif()

  set(all_bytecode "")
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source ${source} ABSOLUTE)
    get_filename_component(name ${source} NAME_WLE)
    set(bytecode ${folder}/${name}.gsgb)
    if(bytecode IN_LIST all_bytecode)
      message(FATAL_ERROR "Two graphs would both be ${bytecode}. Rename one, or compile it in "
        "another call with its own OUTPUT_DIRECTORY.")
    endif()
    list(APPEND all_bytecode ${bytecode})
    set(header "")
    set(header_option "")
    if(arg_HEADERS)
      set(header ${folder}/${name}.gsg.hpp)
      set(header_option --header ${header})
    endif()
    # The header is a byproduct, as gsgc leaves it alone when an edit does not change it.
    add_custom_command(OUTPUT ${bytecode} BYPRODUCTS ${header}
      COMMAND ${gsgc} compile ${source} -o ${bytecode} --depfile ${bytecode}.d --created
        ${header_option} ${arg_OPTIONS}
      DEPENDS ${source} ${gsgc}
      DEPFILE ${bytecode}.d
      COMMENT "Compiling graph ${name}"
      VERBATIM)
  endforeach()

  # A target of their own finishes before any source compiles, and works from any folder.
  string(MD5 unique "${all_bytecode}")
  string(SUBSTRING ${unique} 0 8 unique)
  add_custom_target(${target}_graphs_${unique} DEPENDS ${all_bytecode})
  add_dependencies(${target} ${target}_graphs_${unique})

  get_target_property(type ${target} TYPE)
  if(arg_HEADERS AND type STREQUAL "INTERFACE_LIBRARY")
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${folder}>)
  elseif(arg_HEADERS AND NOT type STREQUAL "UTILITY")
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${folder}>)
  endif()
endfunction()
