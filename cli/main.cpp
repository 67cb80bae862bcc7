#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <new>

#include "cli/command_line.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#ifdef GSG_MIMALLOC
#include <mimalloc.h>
#endif

namespace {

/// Other threads may still be running, so this runs no destructors. It allocates nothing.
[[noreturn]] void end_with(const char* message) {
  std::fflush(stdout);
  std::fputs(message, stderr);
  std::_Exit(static_cast<int>(gsg::cli::ExitStatus::Failure));
}

[[noreturn]] void end_for_lack_of_memory() {
  end_with("gsgc: out of memory\n");
}

void set_up_allocator() {
  std::set_new_handler(end_for_lack_of_memory);
#ifdef GSG_MIMALLOC
  // Where mimalloc is built as C, it never calls that handler.
  const auto hear = [](int error, void* /*user*/) {
    if (error == ENOMEM) {
      end_for_lack_of_memory();
    }
  };
  mi_register_error(hear, nullptr);
  // Each stage of the compiler frees much, and the next needs as much again. Memory that had gone
  // back to the system would cost a fault for each page.
#if MI_MALLOC_VERSION >= 210
  mi_option_set(mi_option_purge_delay, -1);
#elif MI_MALLOC_VERSION >= 206
  mi_option_disable(mi_option_allow_decommit);
#endif
#endif
}

/// Memory can run out, or the reader of our output can go away, on any thread and in the middle of
/// a callback from the VM, which exceptions must not cross. Nothing catches these two, so they
/// arrive here with no stack unwound.
[[noreturn]] void end_for_uncaught_exception() {
  try {
    if (const std::exception_ptr uncaught = std::current_exception()) {
      std::rethrow_exception(uncaught);
    }
  } catch (const std::bad_alloc&) {
    end_for_lack_of_memory();
  } catch (const std::exception& error) {
    if (std::cout.bad()) {
      end_with("gsgc: can't write to standard output\n");
    }
    std::fprintf(stderr, "gsgc: internal error: %s\n", error.what());
  }
  std::abort();
}

}  // namespace

int main(int argc, char** argv) {
  set_up_allocator();
  std::set_terminate(end_for_uncaught_exception);
  // A parent process may have turned SIGPIPE off, and a full disk sends no signal.
  std::cout.exceptions(std::ios::badbit);

  const char* no_colour = std::getenv("NO_COLOR");
  const bool reports_to_terminal = isatty(2) != 0;
  const gsg::cli::Console console{
      .in = std::cin,
      .out = std::cout,
      .err = std::cerr,
      .colour = reports_to_terminal && (no_colour == nullptr || *no_colour == '\0'),
      .interactive = reports_to_terminal && isatty(0) != 0 && isatty(1) != 0};
  return static_cast<int>(gsg::cli::run_command_line({argv + 1, argv + argc}, console));
}
