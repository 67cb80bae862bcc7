#pragma once

// The editor's HTTP server. It listens on loopback only, and answers nothing without its token.

#include <memory>
#include <string>

#include "cli/edit/project.hpp"

namespace gsg::cli::edit {

class Server {
 public:
  /// Takes a port. The project must outlive it.
  explicit Server(const Project& project);
  ~Server();

  /// The page's address, which holds the token. It is empty if no port could be taken.
  std::string address() const;
  /// An address that leads to the page only once. It is for a browser's command line, which other
  /// users of the computer can read.
  std::string single_use_address() const;

  /// Answers requests until another thread calls `stop`.
  void serve();
  void stop();

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace gsg::cli::edit
