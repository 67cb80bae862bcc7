# For the builds that test the VM many times over. Most of a source's time goes on the headers that
# they all share, so this adds those that are kept out of a unity build only for the sake of size.
get_target_property(vm_sources gsg_vm SOURCES)
list(FILTER vm_sources EXCLUDE REGEX "/(interpreter|kernels_[a-z0-9]+)\\.cpp$")
set_property(SOURCE ${vm_sources} TARGET_DIRECTORY gsg_vm PROPERTY SKIP_UNITY_BUILD_INCLUSION OFF)
set_property(SOURCE ${vm_sources} TARGET_DIRECTORY gsg_vm PROPERTY COMPILE_OPTIONS)
set_target_properties(gsg_vm PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
