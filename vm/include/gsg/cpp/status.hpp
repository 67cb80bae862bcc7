#pragma once

// How the C++ wrapper reports errors. The compiler warns of a Status or Result that is ignored.

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "gsg/gsg.h"

namespace gsg {

/// True on success.
class [[nodiscard]] Status {
 public:
  Status(gsg_status code = GSG_OK) : code_(code) {}
  Status(gsg_status code, std::string message) : code_(code), message_(std::move(message)) {}

  bool ok() const { return code_ == GSG_OK; }
  explicit operator bool() const { return ok(); }
  gsg_status code() const { return code_; }
  /// For people. It has a line for each thing that is wrong, and lasts as long as this does.
  const char* message() const {
    return message_.empty() ? gsg_status_text(code_) : message_.c_str();
  }

  /// For a call that only a bug could make fail: prints the message and aborts if it did.
  void check() const { or_abort(); }
  /// The same, for where `check` is a macro, as in Unreal.
  void or_abort() const {
    if (code_ != GSG_OK) {
      std::fprintf(stderr, "gsg: %s\n", message());
      std::abort();
    }
  }

 private:
  gsg_status code_;
  std::string message_;
};

/// The same, for where `Status` is a macro, as after Xlib.h.
using Outcome = Status;

/// A value, or why there is none. Taking the value of a failure is `check`, in every build.
template <typename T>
class [[nodiscard]] Result : public Status {
 public:
  Result(T value) : value_(std::move(value)) {}
  /// A success has no value to give, so it becomes GSG_ERROR_EMPTY.
  Result(Status failure) : Status(failure ? Status(GSG_ERROR_EMPTY) : std::move(failure)) {}

  explicit operator bool() const {
    static_assert(!std::is_same_v<T, bool>, "write *result for the value, or result.ok()");
    return ok();
  }

  T& operator*() & { return *operator->(); }
  const T& operator*() const& { return *operator->(); }
  T operator*() && { return std::move(*operator->()); }
  T* operator->() {
    check();
    return &*value_;
  }
  const T* operator->() const {
    check();
    return &*value_;
  }

 private:
  std::optional<T> value_;
};

}  // namespace gsg
