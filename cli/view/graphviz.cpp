#include "cli/view/graphviz.hpp"

#ifdef _WIN32

namespace gsg::cli::view {

Picture lay_out(std::string_view /*dot*/) {
  return {.problem = "gsgc can't run Graphviz on Windows; write a .dot file, and give that to dot"};
}

}  // namespace gsg::cli::view

#else

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

// NOLINTNEXTLINE(readability-redundant-declaration): only some systems' headers declare it.
extern char** environ;

namespace gsg::cli::view {
namespace {

/// Files rather than pipes, so that neither process can block the other.
struct ScratchFile {
  struct Close {
    void operator()(std::FILE* open) const { std::fclose(open); }
  };

  std::unique_ptr<std::FILE, Close> file{std::tmpfile()};

  bool write(std::string_view text) const {
    return std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() &&
           std::fflush(file.get()) == 0 && lseek(fileno(file.get()), 0, SEEK_SET) == 0;
  }

  std::string read() const {
    std::string text;
    std::array<char, 4096> block{};
    for (ssize_t size = 0; (size = pread(fileno(file.get()), block.data(), block.size(),
                                         static_cast<off_t>(text.size()))) > 0;) {
      text.append(block.data(), size);
    }
    return text;
  }
};

/// Gives 0, or the number of the error.
int start_dot(const std::array<ScratchFile, 3>& streams, pid_t& process) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[stream].file.get()), stream);
  }
  std::string program = "dot";
  std::string format = "-Tsvg";
  const std::array<char*, 3> arguments{program.data(), format.data(), nullptr};
  const int error = posix_spawnp(&process, "dot", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

Picture lay_out(std::string_view dot) {
  const std::array<ScratchFile, 3> streams;
  const auto& [input, output, errors] = streams;
  if (!input.file || !output.file || !errors.file || !input.write(dot)) {
    return {.problem = "can't write a temporary file: " + std::string(std::strerror(errno))};
  }
  pid_t process = 0;
  if (const int error = start_dot(streams, process); error != 0) {
    return {.problem = "can't run Graphviz's 'dot': " + std::string(std::strerror(error)) +
                       "; install it ('apt install graphviz' or 'brew install graphviz'), or "
                       "write a .dot file, which needs nothing"};
  }
  int status = 0;
  const bool succeeded = waitpid(process, &status, 0) == process && status == 0;
  std::string svg = output.read();
  const std::size_t start = svg.find("<svg");
  if (!succeeded || start == std::string::npos) {
    const std::string said = errors.read();
    return {.problem = "Graphviz's 'dot' failed; write a .dot file to look into it. It said: " +
                       said.substr(0, said.find('\n'))};
  }
  // What comes before names Graphviz's version, and a document type that no viewer needs.
  return {.svg = svg.substr(start)};
}

}  // namespace gsg::cli::view

#endif
