# A game that builds the VM from source. check.sh copies the C host's files here.
cmake_minimum_required(VERSION 3.25)
project(fetched_host LANGUAGES C)

include(FetchContent)
FetchContent_Declare(gsg GIT_REPOSITORY ${GSG_URL} GIT_TAG ${GSG_COMMIT})
FetchContent_MakeAvailable(gsg)

add_executable(game main.c)
target_link_libraries(game PRIVATE gsg::vm)
gsg_compile_graphs(game SOURCES turret.yaml)

enable_testing()
add_test(NAME game COMMAND game turret.gsgb)
