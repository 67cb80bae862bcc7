# gsg_compile_graphs(<target> SOURCES <graph>... [HEADERS] [NATIVE] [OUTPUT_DIRECTORY <folder>]
#                    [OPTIONS <option of gsgc compile>...])
#
# Compiles each NAME.yaml to NAME.gsgb before <target> builds, and again when gsgc, the graph or any
# file that it reads changes. A <target> that does not exist is made, and built by default.
# The graphs that one creates are compiled with it, each to its path from that one.
#
# HEADERS also writes NAME.gsg.hpp, which <target> and what links it can include.
# NATIVE also builds native code into <target>, as `const gsg_native NAME_native`.
# OUTPUT_DIRECTORY is relative to the current build folder, which is also the default.
# When cross-compiling, set GSG_COMPILER to a gsgc that runs on the build machine.
cmake_policy(VERSION 3.20...3.25)

# Native code has a library of its own, so that it needs nothing of the game's options.
function(gsg_add_native_code target library)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "UTILITY" OR NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "NATIVE needs CXX among the project's languages, and needs ${target} to be "
      "a program or library that is already defined.")
  endif()
  add_library(${library} OBJECT ${ARGN})
  target_compile_features(${library} PRIVATE cxx_std_20)
  target_link_libraries(${library} PRIVATE gsg::vm)
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF
    INTERPROCEDURAL_OPTIMIZATION OFF EXPORT_COMPILE_COMMANDS OFF)
  if(MSVC)
    set(options /fp:strict /GL-)
  else()
    set(options -O2 -fno-fast-math -fno-math-errno -ffp-contract=off -fno-lto)
    include(CheckCXXCompilerFlag)
    check_cxx_compiler_flag("-msse2 -mfpmath=sse" GSG_HAS_SSE_MATH)
    if(GSG_HAS_SSE_MATH)
      list(APPEND options -msse2 -mfpmath=sse)
    endif()
  endif()
  # A source's own options come last on the command line, where they win.
  set_property(SOURCE ${ARGN} PROPERTY COMPILE_OPTIONS ${options})
  if(type STREQUAL "INTERFACE_LIBRARY")
    target_sources(${target} INTERFACE $<BUILD_INTERFACE:$<TARGET_OBJECTS:${library}>>)
  else()
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${library}>)
  endif()
endfunction()

function(gsg_compile_graphs target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HEADERS;NATIVE" OUTPUT_DIRECTORY "SOURCES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Write gsg_compile_graphs(${target} SOURCES <graph>... [HEADERS] [NATIVE] "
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
  set(all_native "")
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
    set(native "")
    set(native_option "")
    if(arg_NATIVE)
      set(native ${folder}/${name}.gsg.cpp)
      set(native_option --native ${native})
      list(APPEND all_native ${native})
    endif()
    # Those two are byproducts, as gsgc leaves them alone when an edit does not change them.
    add_custom_command(OUTPUT ${bytecode} BYPRODUCTS ${header} ${native}
      COMMAND ${gsgc} compile ${source} -o ${bytecode} --depfile ${bytecode}.d --created
        ${header_option} ${native_option} ${arg_OPTIONS}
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
  if(arg_NATIVE)
    gsg_add_native_code(${target} ${target}_native_${unique} ${all_native})
    add_dependencies(${target}_native_${unique} ${target}_graphs_${unique})
  endif()

  get_target_property(type ${target} TYPE)
  if(arg_HEADERS AND type STREQUAL "INTERFACE_LIBRARY")
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${folder}>)
  elseif(arg_HEADERS AND NOT type STREQUAL "UTILITY")
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${folder}>)
  endif()
endfunction()
