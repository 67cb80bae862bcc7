# A target that links gsg_float_rules computes the same results under any options of a parent
# project's. They belong to a library because that puts them last on the command line, where they
# win. SHELL: stops CMake from dropping one as a duplicate of an earlier option.
include(CheckCXXCompilerFlag)

add_library(gsg_float_rules INTERFACE)

# The same for the compiler and gsgc, which need more. Our own builds, those with the tests, have no
# game to be shielded from, and stay quick to compile and easy to debug.
function(gsg_shield_compiler target)
  if(PROJECT_IS_TOP_LEVEL AND GSG_BUILD_TESTS)
    return()
  endif()
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:gsg_float_rules>)
  if(NOT MSVC)
    # The libraries that they link have enums of the usual size. And without optimisation, a call of
    # std::isnan or the like may go to the game's copy, compiled with -ffast-math.
    target_compile_options(${target} PRIVATE -fno-short-enums -finline
      $<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O1>)
  endif()
endfunction()

if(MSVC)
  target_compile_options(gsg_float_rules INTERFACE /fp:strict /GL-)
  return()
endif()

# Link-time optimisation would compile our code again, inlined in the game's and with its options.
target_compile_options(gsg_float_rules INTERFACE
  "SHELL:-fno-fast-math -fno-math-errno -ffp-contract=off -fno-lto")

# The x87 keeps more precision than a float or a double has. Only x86 compilers take these options.
check_cxx_compiler_flag("-msse2 -mfpmath=sse" GSG_HAS_SSE_MATH)
if(GSG_HAS_SSE_MATH)
  target_compile_options(gsg_float_rules INTERFACE "SHELL:-msse2 -mfpmath=sse")
endif()
