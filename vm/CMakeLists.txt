option(GSG_SWITCH_DISPATCH "Dispatch instructions with a switch, not computed goto" ${MSVC})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(gsg_vm ${sources})
add_library(gsg::vm ALIAS gsg_vm)
gsg_target_defaults(gsg_vm)
target_include_directories(gsg_vm PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(gsg_vm PRIVATE $<BUILD_INTERFACE:gsg_schema> $<BUILD_INTERFACE:gsg_float_rules>)

# A unity build would make every game link each module, whether it calls it or not.
set_target_properties(gsg_vm PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON POSITION_INDEPENDENT_CODE ON)
file(GLOB save_sources CONFIGURE_DEPENDS save/*.cpp)
file(GLOB batch_sources CONFIGURE_DEPENDS batch/*.cpp)
file(GLOB world_sources CONFIGURE_DEPENDS world/*.cpp)
set_source_files_properties(${save_sources} ${batch_sources} ${world_sources} profile/profile.cpp
  native/run_native.cpp run/interpreter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Engines ship their own flatbuffers, whose inline functions must never be merged with ours.
target_compile_definitions(gsg_vm PRIVATE flatbuffers=gsg_flatbuffers fb=vm_fb
  $<$<BOOL:${GSG_SWITCH_DISPATCH}>:GSG_SWITCH_DISPATCH>
  $<$<BOOL:${BUILD_SHARED_LIBS}>:GSG_EXPORTS>)

if(MSVC)
  target_compile_options(gsg_vm PRIVATE /GR-)
  return()
endif()
target_compile_options(gsg_vm PRIVATE -fno-exceptions -fno-rtti)
target_link_libraries(gsg_vm PRIVATE m)

# The VM has a limit on its size. -O3 makes it larger and no faster, and what is rare is built small.
set(optimised $<CONFIG:Release,RelWithDebInfo>)
target_compile_options(gsg_vm PRIVATE $<${optimised}:-O2>)
file(GLOB load_sources CONFIGURE_DEPENDS load/*.cpp)
set_source_files_properties(${load_sources} ${save_sources} api/describe.cpp api/fault.cpp
  api/hash.cpp api/inspect.cpp api/next_deadline.cpp api/parts.cpp api/snapshot.cpp api/waits.cpp
  run/shortfall.cpp run/text.cpp value/walker.cpp
  PROPERTIES COMPILE_OPTIONS $<${optimised}:-Os>)

# Padding before functions and branches gains nothing outside the interpreter's loop, and nor does
# inlining the larger elementary functions.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(gsg_vm PRIVATE -fno-align-functions -fno-align-jumps)
  # Two pointers that are stored as one vector are slow to read back.
  set_source_files_properties(${world_sources} batch/send.cpp
    PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
  target_compile_options(gsg_schema PRIVATE -fno-align-functions -fno-align-jumps
    -fno-inline-functions)
endif()

# These loops are written to be vectorised. Nothing reads the floating-point exception flags.
set_source_files_properties(batch/kernels_avx2.cpp batch/kernels_baseline.cpp batch/run_plan.cpp
  batch/values.cpp
  PROPERTIES COMPILE_OPTIONS "$<${optimised}:-O3>;-fno-trapping-math")
# GCC would make a kernel that copies into a memcpy of narrow stores, which stall the blend's loads.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_property(SOURCE batch/kernels_avx2.cpp batch/kernels_baseline.cpp
    APPEND PROPERTY COMPILE_OPTIONS -fno-tree-loop-distribute-patterns)
endif()

# Left alone, these compilers merge every handler's jump into one, which predicts badly.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(run/interpreter.cpp
    PROPERTIES COMPILE_OPTIONS "-falign-jumps;-fno-gcse;-fno-crossjumping;-fno-tree-vectorize")
elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION MATCHES "^19\\.")
  set_source_files_properties(run/interpreter.cpp
    PROPERTIES COMPILE_OPTIONS "-mllvm=-tail-dup-pred-size=1000")
endif()
