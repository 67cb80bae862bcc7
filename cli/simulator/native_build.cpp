#include "cli/simulator/native_build.hpp"

#ifdef _WIN32

namespace gsg::cli {

NativeBuild build_native(std::span<const std::uint8_t> /*bytecode*/) {
  return {.problem = "gsgc can't run a compiler on Windows; use 'gsgc compile --native'"};
}

}  // namespace gsg::cli

#else

#include <dlfcn.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iterator>
#include <map>
#include <mutex>
#include <sstream>
#include <vector>

#include "cli/simulator/process.hpp"
#include "gsg/native.hpp"

namespace gsg::cli {
namespace {

/// CXX may be several words, as in "ccache g++ -march=native".
std::vector<std::string> compiler_command(const std::string& library) {
  const char* chosen = std::getenv("CXX");
  std::istringstream words(chosen != nullptr ? chosen : "");
  std::vector<std::string> command(std::istream_iterator<std::string>(words), {});
  if (command.empty()) {
    command.emplace_back("c++");
  }
  command.insert(command.end(), {"-std=c++20", "-O2", "-fno-fast-math", "-fno-math-errno", "-fPIC",
                                 "-shared", "-s", "-o", library, "-x", "c++", "-"});
  return command;
}

std::string first_error_in(const std::string& said) {
  const std::size_t error = said.find("error");
  const std::string rest = said.substr(error == std::string::npos ? 0 : error);
  return rest.empty() ? "" : ". It said: " + rest.substr(0, rest.find('\n'));
}

NativeBuild build_library(std::span<const std::uint8_t> bytecode, const std::string& library,
                          gsg_native& native) {
  const std::vector<std::string> command = compiler_command(library);
  const ProcessResult result = run_process(command, compiler::native_plugin_source(bytecode));
  if (!result.refusal.empty()) {
    return {.problem = "can't run '" + command.front() + "': " + result.refusal +
                       "; install a C++20 compiler, or name one in CXX"};
  }
  if (!result.succeeded) {
    return {.problem = "'" + command.front() + "' failed" + first_error_in(result.errors)};
  }
  void* opened = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  const void* found = opened != nullptr ? dlsym(opened, compiler::native_plugin_symbol) : nullptr;
  if (found == nullptr) {
    return {.problem = std::string("can't open what the compiler built: ") + dlerror()};
  }
  const auto& plugin = *static_cast<const compiler::NativePlugin*>(found);
  native = {plugin.version, plugin.size, plugin.checksum, plugin.code, gsg_native_attach, nullptr};
  return {.code = &native, .bytes = std::filesystem::file_size(library)};
}

NativeBuild build_in_new_folder(std::span<const std::uint8_t> bytecode, gsg_native& native) {
  std::error_code ignored;
  std::string folder = std::filesystem::temp_directory_path(ignored) / "gsgc-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    return {.problem = std::string("can't make a temporary folder: ") + std::strerror(errno)};
  }
  NativeBuild build = build_library(bytecode, folder + "/native.so", native);
  std::filesystem::remove_all(folder, ignored);
  return build;
}

struct Built {
  gsg_native native{};
  NativeBuild build;
};

}  // namespace

NativeBuild build_native(std::span<const std::uint8_t> bytecode) {
  static std::mutex mutex;
  static std::map<std::vector<std::uint8_t>, Built> all;
  const std::scoped_lock lock(mutex);
  Built& built = all[{bytecode.begin(), bytecode.end()}];
  if (built.build.code == nullptr) {
    built.build = build_in_new_folder(bytecode, built.native);
  }
  return built.build;
}

}  // namespace gsg::cli

#endif
