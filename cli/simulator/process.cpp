#include "cli/simulator/process.hpp"

#ifdef _WIN32

namespace gsg::cli {

ProcessResult run_process(std::vector<std::string> /*command*/, std::string_view /*input*/) {
  return {.refusal = "gsgc doesn't start programs on Windows"};
}

}  // namespace gsg::cli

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

namespace gsg::cli {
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
int start_process(std::vector<std::string>& command, const std::array<ScratchFile, 3>& streams,
                  pid_t& process) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[stream].file.get()), stream);
  }
  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) {
    words[i] = command[i].data();
  }
  const int error =
      posix_spawnp(&process, command.front().c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

ProcessResult run_process(std::vector<std::string> command, std::string_view input) {
  const std::array<ScratchFile, 3> streams;
  const auto& [given, output, errors] = streams;
  if (!given.file || !output.file || !errors.file || !given.write(input)) {
    return {.refusal = "can't write a temporary file: " + std::string(std::strerror(errno))};
  }
  pid_t process = 0;
  if (const int error = start_process(command, streams, process); error != 0) {
    return {.refusal = std::strerror(error)};
  }
  int status = 0;
  const bool succeeded = waitpid(process, &status, 0) == process && status == 0;
  return {.succeeded = succeeded, .output = output.read(), .errors = errors.read()};
}

}  // namespace gsg::cli

#endif
