// Games that were written before a line had its key, tags and speaker's name, and games that read
// those.

#include "gsg/compiler.hpp"
#include "gsg/gsg.hpp"
#include "tests/localisation/story.hpp"

namespace gsg::testing {
namespace {

using Words = std::optional<std::string_view>;
using Hosts = Story;

std::string keyed_graph() {
  return in_repository("tests/localisation/keys.yaml").string();
}

gsg_status load_with_signature(const char* signature) {
  const auto answer = [](gsg_call* /*call*/, void* /*user*/) -> gsg_answer { return GSG_DONE; };
  const gsg_binding binding{"Text", answer, nullptr, signature};
  const gsg_host host{.bindings = &binding, .binding_count = 1, .fallback = answer};
  const std::vector<std::uint8_t> bytes = compiler::compile_file(keyed_graph()).bytecode;
  gsg_program* program = nullptr;
  const gsg_status status = gsg_program_load(bytes.data(), bytes.size(), &host, nullptr, &program);
  gsg_program_free(program);
  return status;
}

TEST_F(Hosts, InCMayLeaveOffOnlyTheOptionalInputsAtTheEnd) {
  EXPECT_EQ(load_with_signature("latent(key<performers>, text, string, string ) [Done]"), GSG_OK);
  EXPECT_EQ(load_with_signature("(key, text, string, string, Key: string)"), GSG_OK);
  EXPECT_EQ(load_with_signature("(key)"), GSG_ERROR_SIGNATURE);
  EXPECT_EQ(load_with_signature("(key, text, int)"), GSG_ERROR_SIGNATURE);
}

TEST_F(Hosts, KeepTheirFunctionsAndReadTheNewInputsByName) {
  std::vector<std::string> heard;
  Host host;
  host.bind("Text", [&](Call& call, std::optional<Key> /*speaker*/, std::string_view /*text*/,
                        Words /*portrait*/, Words /*audio*/) {
    heard.push_back(*call.named_input<std::string>("Key"));
    return done;
  });
  host.bind("Selection", [&](Call& call, Words /*prompt*/) {
    heard.push_back(*call.item_input<std::string>(0, 1));
    heard.emplace_back(*call.item_input<List<std::string_view>>(0, 2)->begin());
    return waiting;
  });
  const std::vector<std::uint8_t> bytes = compiler::compile_file(keyed_graph()).bytecode;
  Instance(*Program::load(bytes, host)).start(Graph("jail")).check();
  EXPECT_THAT(heard, ::testing::ElementsAre("jail.hello.Text", "inn.hello.Text",
                                            "jail.ask.nod.Text", "meek"));

  host.bind("Text", [](std::optional<Key> /*speaker*/) { return done; });
  EXPECT_FALSE(Program::load(bytes, host));
}

TEST_F(Hosts, KeepTheMethodsAndTheTermsOfTheirHeaders) {
  ASSERT_EQ(gsgc({"compile", keyed_graph(), "-o", "keys.gsgb", "--header", "keys.hpp"}).err, "");
  EXPECT_THAT(read_text("keys.hpp"), HasSubstr("std::optional<std::string_view> Audio) = 0;"));

  const auto keeps = [](std::string_view promised) {
    Host host;
    host.fallback = [](Call& /*call*/) { return done; };
    const Term term{"node Selection", promised};
    return static_cast<bool>(
        Program::load(compiler::compile_file(keyed_graph()).bytecode, host, Contract{&term, 1}));
  };
  EXPECT_TRUE(keeps("latent(Prompt: optional string) Options(Text: string) [Output] pins [Start]"));
  EXPECT_FALSE(keeps("latent(Prompt: optional string) Options() [Output] pins [Start]"));
  EXPECT_FALSE(keeps("latent(Prompt: optional int) Options(Text: string) [Output] pins [Start]"));
}

}  // namespace
}  // namespace gsg::testing
