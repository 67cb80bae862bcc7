#include <gmock/gmock.h>

#include "gsg/compiler.hpp"
#include "gsg/disassemble.hpp"
#include "schema/format/layout.hpp"
#include "tests/optimise/draft.hpp"
#include "tests/optimise/started.hpp"

namespace gsg::compiler {
namespace {

using ir::Op;
using testing::HasSubstr;
using testing::Not;

TEST(Emit, ALongChainNeedsFewSlots) {
  Draft draft;
  const ir::Operand total = draft.variable("total", int_type, {{1}}).scalar();
  ir::Operand value = total;
  for (int i = 0; i < 100'000; ++i) {
    value = draft.builder.compute(Op::AddI32, value, total);
  }
  draft.builder.emit(Op::Move32, total, value);
  for (const bool optimised : {false, true}) {
    const Started started(draft.emitted(optimised).value());
    EXPECT_EQ(started.integer(0), 100'001);
    EXPECT_LE(started.bytes(), 24U);
  }
}

TEST(Emit, TemporariesSurviveNestedCalls) {
  constexpr int depth = 20;
  Draft draft;
  ir::Builder& builder = draft.builder;
  draft.program.layout.call_depth = depth;
  const ir::Operand count = draft.variable("count", int_type, {{0}}).scalar();
  const ir::Operand sum = draft.variable("sum", int_type, {{0}}).scalar();
  for (int level = 0; level < depth; ++level) {
    const ir::BlockId inner = builder.new_block();
    const ir::Operand kept = builder.compute(Op::AddI32, count, ir::i32(1));
    builder.emit(Op::Move32, count, kept);
    builder.call(inner);
    builder.emit(Op::AddI32, sum, sum, kept);
    builder.continue_in(inner);
  }
  for (const bool optimised : {false, true}) {
    EXPECT_EQ(Started(draft.emitted(optimised).value()).integer(1), depth * (depth + 1) / 2);
  }
}

TEST(Emit, RefusesAnInstancePastTheLimit) {
  Draft draft;
  const ir::Address area = draft.builder.allocate(
      ir::Lifetime::Lasting, schema::max_instance_bytes - schema::header_bytes, 8);
  EXPECT_TRUE(draft.emitted(true));
  draft.builder.extend(area.area, 4, 4);
  EXPECT_FALSE(draft.emitted(true));
  EXPECT_EQ(draft.refusal, 260);
}

TEST(Emit, RefusesConstantsPastTheLimit) {
  Draft draft;
  draft.program.system.tables.push_back(
      {.columns = {{.type = string_type(1U << 28)}}, .row_names = {"only"}});
  draft.program.tables.push_back({.rows = {{Constant{}}}});
  EXPECT_FALSE(draft.emitted(true));
  EXPECT_EQ(draft.refusal, 261);
}

std::vector<std::uint8_t> compile_in(const std::string& folder, bool strip = false) {
  const auto reader = [](const std::string& path) -> std::optional<std::string> {
    if (path.ends_with("greet.yaml")) {
      return "system: flow\nnodes:\n  hello: {type: OnStart, Output: {type: Log, Message: Hi}}\n";
    }
    return "system: flow\nuses: {Greet: ../parts/greet.yaml}\n"
           "nodes:\n  begin: {type: OnStart, Output: {type: Greet}}\n";
  };
  const Compilation result = compile_file(folder + "main.yaml", {.strip = strip, .reader = reader});
  if (!result.succeeded) {
    throw std::runtime_error(render(result.diagnostics.at(0), false));
  }
  return result.bytecode;
}

TEST(Emit, GivesTheSameBytesInAnyFolder) {
  const std::vector<std::uint8_t> here = compile_in("");
  EXPECT_THAT(disassemble(here), HasSubstr("; ../parts/greet.yaml:3"));
  EXPECT_EQ(compile_in("/game/graphs/"), here);
  EXPECT_EQ(compile_in("./a/../levels/"), here);
}

TEST(Emit, StrippingLeavesOutFileNames) {
  const std::vector<std::uint8_t> stripped = compile_in("", true);
  EXPECT_THAT(std::string(stripped.begin(), stripped.end()), Not(HasSubstr(".yaml")));
  EXPECT_THAT(disassemble(stripped), HasSubstr("\"Hi\""));
}

}  // namespace
}  // namespace gsg::compiler
