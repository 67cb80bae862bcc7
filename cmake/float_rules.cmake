# A target that links gsg_float_rules computes the same results under any options of a parent
# project's. They belong to a library because that puts them last on the command line, where they
# win. SHELL: stops CMake from dropping one as a duplicate of an earlier option.
include(CheckCXXCompilerFlag)

add_library(gsg_float_rules INTERFACE)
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
