// The manual's C, C++ and CMake can't go stale, since each block is a piece of a file that is
// built.

#include <gtest/gtest.h>

#include <sstream>
#include <string>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

std::string without_spaces(const std::string& text) {
  std::istringstream words(text);
  std::string joined;
  for (std::string word; words >> word;) {
    joined += word;
  }
  return joined;
}

std::string built_code() {
  std::string code;
  for (const char* folder : {"examples", "tests/embed", "tests/package"}) {
    for (const char* ending : {".c", ".cpp", "CMakeLists.txt"}) {
      for (const std::string& path : repository_files(folder, ending)) {
        code += without_spaces(read_text(in_repository(path)));
      }
    }
  }
  return code;
}

TEST(Manual, ShowsOnlyCodeThatIsBuilt) {
  const std::string code = built_code();
  for (const char* path : {"docs/embedding.md", "docs/saving.md", "docs/worlds.md"}) {
    int blocks = 0;
    bool is_code = false;
    std::string block;
    for (const std::string& line : lines_of(read_text(in_repository(path)))) {
      if (!line.starts_with("```")) {
        block += line + '\n';
        continue;
      }
      if (is_code) {
        ++blocks;
        EXPECT_NE(code.find(without_spaces(block)), std::string::npos) << path << ":\n" << block;
      }
      is_code = line == "```c" || line == "```cpp" || line == "```cmake";
      block.clear();
    }
    EXPECT_GT(blocks, 0) << path;
  }
}

}  // namespace
}  // namespace gsg::testing
