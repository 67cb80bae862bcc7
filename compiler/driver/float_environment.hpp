#pragma once

#include <cfenv>
#include <optional>
#include <string>
#include <utility>

#include "gsg/sources.hpp"

namespace gsg::compiler {

/// Puts the thread in the default floating-point environment until the end of the scope. An editor
/// may call the compiler on a thread that flushes subnormals or rounds otherwise, which would
/// change the numbers that it reads and folds. Unlike the VM's StandardFloatScope, this covers the
/// C library's number parsing and printing too.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatEnvironment() { std::fesetenv(&callers_); }
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

  /// The same reader, running in the caller's environment. It must not outlive this scope.
  FileReader outside(FileReader reader) const {
    return [this, reader = std::move(reader)](const std::string& path) {
      std::fesetenv(&callers_);
      std::optional<std::string> text = reader(path);
      std::fesetenv(FE_DFL_ENV);
      return text;
    };
  }

 private:
  std::fenv_t callers_{};
};

}  // namespace gsg::compiler
