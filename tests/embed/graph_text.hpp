#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <string>

#include "gsg/compiler.hpp"
#include "gsg/gsg.hpp"

namespace gsg::testing {

inline Bytes compile_text(const std::string& text, compiler::CompileOptions options = {}) {
  options.reader = [&](const std::string& /*path*/) { return std::optional(text); };
  const compiler::Compilation result = compiler::compile_file("graph.yaml", options);
  EXPECT_TRUE(result.succeeded) << result.diagnostics.front().message;
  return result.bytecode;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_NE(text.find(from), std::string::npos) << from;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace gsg::testing
