// Our headers, after the macros that a game's other headers define.

#include <gtest/gtest.h>

#include <string>

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses)
// Xlib.
#define Status int
#define Bool int
#define None 0L
#define Success 0
#define True 1
#define False 0
#define Always 2
// Unreal.
#define check(condition) EXPECT_TRUE(condition)
#define verify(condition) EXPECT_TRUE(condition)
#define ensure(condition) EXPECT_TRUE(condition)
#define TEXT(text) L##text
// Qt.
#define emit
#define slots
#define signals public

// The standard library's headers are not ours to fix, and libstdc++'s don't survive these two.
#include <deque>
#include <span>

// windows.h.
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)

#include "gsg/batch.hpp"
#include "gsg/catalogue.hpp"
#include "gsg/codes.hpp"
#include "gsg/diagram.hpp"
#include "gsg/disassemble.hpp"
#include "gsg/import.hpp"
#include "gsg/json_schema.hpp"
#include "gsg/outline.hpp"
#include "gsg/profile.h"
#include "gsg/world.hpp"
#include "macro_names.gsg.hpp"

namespace {

namespace graph = macro_names_graph;

class NodesAmongMacros : public graph::Nodes {
 public:
  gsg::Answer check_(gsg::Call& /*call*/, int /*least*/, graph::enums::Status_ given) override {
    check(given == graph::enums::Status_::Bool_);
    return graph::triggers::check_::Success_;
  }
  gsg::Answer TEXT_(gsg::Call& /*call*/) override { return gsg::done; }
};

TEST(Macros, LeaveTheHeadersUsable) {
  NodesAmongMacros nodes;
  gsg::Host host;
  nodes.bind_to(host);
  const auto compiled = gsg::compiler::compile_file(GSG_SOURCE_DIR "/tests/embed/macro_names.yaml");
  gsg::Instance instance(*graph::load(compiled.bytecode, host));
  instance.start().or_abort();
  instance.set(graph::variables::result, graph::enums::Status_::Bool_).or_abort();
  const gsg::Outcome sent = instance.send(graph::events::emit_);
  check(sent.ok());
  check(*instance.get(graph::variables::result) == graph::enums::Status_::Success_);
  const graph::structs::Range range = *instance.get(graph::variables::range);
  check(range.min == 0 && range.max > 1e38F && range.slots_() == graph::enums::Status_::None_);

  // The macros are still the game's.
  const Status status = Success + None + Always + max(1, 3);
  EXPECT_EQ(status, 5);
}

}  // namespace
