# Optimising the hosts takes far longer than it saves.
if(NOT MSVC)
  add_compile_options(-O0 -Wall -Wextra $<$<BOOL:${GSG_WERROR}>:-Werror>)
endif()

# Each host is a project of its own, which calls find_package(gsg) unless gsg::vm exists already.
file(GLOB hosts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(host IN LISTS hosts)
  get_filename_component(folder ${host} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
