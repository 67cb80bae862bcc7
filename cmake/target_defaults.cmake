# The language level, warnings and floating-point rules that all of the project's own code shares.
function(gsg_target_defaults target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${gsg_SOURCE_DIR})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:strict)
    return()
  endif()
  # A fused multiply-add rounds once, so it would make results differ between processors.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  # Designated initializers leave members out on purpose, which -Wextra would report.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    $<$<BOOL:${GSG_WERROR}>:-Werror>)
endfunction()
