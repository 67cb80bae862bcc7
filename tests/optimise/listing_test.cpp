// Each graph under listings/ has the bytecode that it should compile to beside it. After a change
// that is meant to alter them, run this with GSG_WRITE_LISTINGS=1 and read the difference.

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "gsg/compiler.hpp"
#include "gsg/disassemble.hpp"

namespace gsg::compiler {
namespace {

void expect_listing(const std::filesystem::path& graph) {
  const Compilation compilation = compile_file(graph.string());
  ASSERT_TRUE(compilation.succeeded) << render(compilation.diagnostics.at(0), false);
  const std::string listing = disassemble(compilation.bytecode);
  const std::string expected = std::filesystem::path(graph).replace_extension(".txt").string();
  if (std::getenv("GSG_WRITE_LISTINGS") != nullptr) {
    std::ofstream(expected, std::ios::binary) << listing;
  }
  EXPECT_EQ(listing, read_from_disk(expected).value_or("")) << graph;
}

TEST(Optimise, ListingsAreAsRecorded) {
  int count = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(GSG_SOURCE_DIR "/tests/optimise/listings")) {
    if (file.path().extension() == ".yaml") {
      expect_listing(file.path());
      ++count;
    }
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace gsg::compiler
