// What a well-behaved client never sends, and the corners of the protocol. neovim.lua has the rest.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "cli/lsp/framing.hpp"
#include "cli/lsp/lines.hpp"
#include "cli/lsp/server.hpp"
#include "cli/lsp/uri.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

namespace lsp = cli::lsp;
using nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string uri_here(const std::string& file) {
  return lsp::uri_of_path(std::filesystem::current_path().generic_string()) + "/" + file;
}

/// Messages are gathered, and then all given to a server.
class Conversation {
 public:
  explicit Conversation(json parameters = json::object()) {
    parameters["rootUri"] = uri_here("");
    ask("initialize", parameters);
  }

  void write(const std::string& bytes) { input_ << bytes; }
  void send(const std::string& body) { lsp::write_frame(input_, body); }
  void tell(const std::string& method, const json& parameters) {
    send(json{{"jsonrpc", "2.0"}, {"method", method}, {"params", parameters}}.dump());
  }
  /// The request's id is its method.
  void ask(const std::string& method, const json& parameters) {
    send(json{{"id", method}, {"method", method}, {"params", parameters}}.dump());
  }
  void open(const std::string& file, const std::string& text) {
    tell("textDocument/didOpen", {{"textDocument", {{"uri", uri_here(file)}, {"text", text}}}});
  }

  void finish() {
    ask("shutdown", nullptr);
    tell("exit", nullptr);
    std::stringstream output;
    EXPECT_TRUE(lsp::serve(input_, output));
    while (const std::optional<lsp::Frame> frame = lsp::read_frame(output)) {
      replies.push_back(json::parse(frame->body));
    }
  }

  json reply_to(const std::string& method) const {
    const auto found = std::ranges::find_if(
        replies, [&](const json& reply) { return reply.value("id", json()) == method; });
    return found != replies.end() ? *found : json();
  }

  /// The last that were published; null if none were.
  json diagnostics_of(const std::string& file) const {
    json found;
    for (const json& reply : replies) {
      if (reply.contains("params") && reply["params"].value("uri", "") == uri_here(file)) {
        found = reply["params"]["diagnostics"];
      }
    }
    return found;
  }

  std::vector<json> replies;

 private:
  std::stringstream input_;
};

json place_in(const std::string& file, int line, int character) {
  return {{"textDocument", {{"uri", uri_here(file)}}},
          {"position", {{"line", line}, {"character", character}}}};
}

TEST(LanguageServer, AnswersMalformedMessagesAndGoesOn) {
  const Workspace workspace;
  Conversation talk;
  talk.send("{not json");
  talk.write("Content-Type: text\r\n\r\nContent-Length: 99999999999\r\n\r\n");
  talk.write("Content-Length: 2\r\n\r\n{\"id\": 1}");
  talk.send("[1, 2]");
  talk.send(R"({"id": {"a": 1}, "method": "shutdown"})");
  talk.send(std::string(100'000, '[') + std::string(100'000, ']'));
  talk.ask("no/such", nullptr);
  talk.ask("textDocument/hover", 7);
  talk.ask("textDocument/completion", place_in("a.yaml", -1, 0));
  talk.ask("initialize", nullptr);
  talk.tell("textDocument/didChange", place_in("never opened.yaml", 0, 0));
  talk.tell("$/cancelRequest", nullptr);
  talk.ask("textDocument/definition", place_in("missing.yaml", 900, 900));
  talk.finish();
  std::vector<int> codes;
  for (const json& reply : talk.replies) {
    if (reply.contains("error")) {
      codes.push_back(reply["error"]["code"]);
    }
  }
  EXPECT_THAT(codes, ElementsAre(-32700, -32700, -32700, -32700, -32600, -32600, -32600, -32601,
                                 -32602, -32602, -32600));
  EXPECT_TRUE(talk.reply_to("textDocument/definition").at("result").is_null());
}

TEST(LanguageServer, FailsIfItsClientGoesAwayWithoutShuttingItDown) {
  const Outcome outcome =
      gsgc({"lsp", "--stdio"},
           "Content-Length: 26\r\n\r\n{\"id\":1,\"method\":\"no/way\"}Content-Length: 9\r\n\r\n{");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("-32002"));
}

TEST(LanguageServer, ChecksAYarnScriptWithTheRestOfItsProject) {
  const Workspace workspace;
  write_text("inn.yarnproject", R"({"sourceFiles": ["*.yarn"]})");
  write_text("a.yarn", "title: A\n---\n<<declare $gold = 1>>\n<<set $gold = true>>\n===\n");
  write_text("b.yarn", "");
  Conversation talk;
  talk.open("b.yarn", "title: B\n---\n{$gold}\n{not $gold}\n===\n");
  talk.finish();
  const json found = talk.diagnostics_of("b.yarn");
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0]["range"]["start"]["line"], 3);
  EXPECT_THAT(found[0]["message"].get<std::string>(), HasSubstr("expected a bool"));
}

TEST(LanguageServer, CountsColumnsInTheAgreedUnits) {
  const Workspace workspace;
  for (const auto& [encodings, column] :
       {std::pair(json(), 22), std::pair(json{"utf-7", "utf-8", "utf-16"}, 27),
        std::pair(json{"utf-32"}, 21)}) {
    Conversation talk(json{{"capabilities", {{"general", {{"positionEncodings", encodings}}}}}});
    talk.open("a.yaml", "\xEF\xBB\xBF{doc: \"😀é\", system: flwo}\r\n");
    talk.finish();
    EXPECT_EQ(talk.diagnostics_of("a.yaml").at(0)["range"]["start"]["character"], column);
  }
}

TEST(LanguageServer, FindsFilesWhateverTheirNamesAndHoweverTheyWereSaved) {
  const Workspace workspace;
  write_text("my game/wölf 100%.yaml", "\xEF\xBB\xBF{extends: flow, variables: {hp: 1}}\r\n");
  Conversation talk;
  talk.open("my%20game/a%2eyaml", "system: wölf 100%.yaml\r\nvariables: {hp: 2}\r\n");
  talk.ask("textDocument/definition", place_in("my%20game/a%2eyaml", 1, 13));
  talk.finish();
  EXPECT_EQ(talk.diagnostics_of("my%20game/a%2eyaml"), json::array());
  const json place = talk.reply_to("textDocument/definition")["result"];
  EXPECT_EQ(place["uri"], uri_here("my%20game/w%C3%B6lf%20100%25.yaml"));
  EXPECT_EQ(place["range"]["start"], json({{"line", 0}, {"character", 28}}));
}

TEST(LanguageServer, ChecksEachKindOfFileOfOursAndNoOther) {
  const Workspace workspace;
  write_text("s.yaml", "extends: flow\ninclude: more.yaml\nvariables: {hp: 1}");
  write_text("more.yaml", "types: {}");
  write_text("plain.yaml", "system: flow");
  write_text("user.yaml",
             "system: {extends: flow, variables: {hp: 1}}\nuses: {P: part.yaml}\n"
             "nodes: {go: {type: OnStart, Output: {type: P}}}");
  Conversation talk;
  talk.open("more.yaml", "events: {hit: {n: itn}}");
  talk.open("a.yaml", "system: s.yaml");
  talk.open("part.yaml", "system: flow\nnodes: {go: {type: OnStart, Output: hp = 2}}");
  talk.open("a.test.yaml", "graph: plain.yaml\nsteps: [tik]");
  talk.open("a.scxml",
            "<scxml xmlns='http://www.w3.org/2005/07/scxml'>\n<state id='a'>\n"
            "<transition target='b'/></state></scxml>");
  talk.open("half.yaml", "system: flow\nnodes: {go: {type");
  const std::vector<std::pair<std::string, std::string>> others{
      {"compose.yaml", "services: {web: {extends: base, system: [}}"},
      {".yamllint.yaml", "extends: default\nrules: {}"},
      {"tsconfig.json", R"({"extends": "./base.json", "include": ["src"]})"},
      {"rules.test.yaml", "rule_files: [a.yaml]\ntests: []"},
      {"model.gltf", R"({"asset": {"version": "2.0"}})"}};
  for (const auto& [file, text] : others) {
    talk.open(file, text);
  }
  talk.finish();
  const auto message_in = [&](const char* file) {
    return talk.diagnostics_of(file).at(0)["message"].get<std::string>();
  };
  EXPECT_THAT(message_in("more.yaml"), HasSubstr("there is no type 'itn'"));
  EXPECT_THAT(message_in("a.yaml"), HasSubstr("more.yaml:1: there is no type 'itn'"));
  EXPECT_THAT(message_in("a.test.yaml"), HasSubstr("did you mean 'tick'"));
  EXPECT_EQ(talk.diagnostics_of("a.scxml").at(0)["range"]["start"]["line"], 2);
  EXPECT_EQ(talk.diagnostics_of("half.yaml").size(), 1U);
  EXPECT_EQ(talk.diagnostics_of("part.yaml"), json::array());
  for (const auto& [file, text] : others) {
    EXPECT_TRUE(talk.diagnostics_of(file).is_null()) << file;
  }
}

TEST(LanguageServer, GivesEditsThatMakeTheNewText) {
  std::mt19937 random(1);
  const auto random_text = [&] {
    const std::vector<std::string> pieces{"a", "b", "é", "è", "😀", "\n", "\r\n", "\n"};
    std::string text;
    for (auto count = random() % 12; count > 0; --count) {
      text += pieces[random() % pieces.size()];
    }
    return text;
  };
  for (int trial = 0; trial < 1000; ++trial) {
    const std::string shared = random_text();
    const lsp::Lines before(random_text() + shared, lsp::Encoding::Utf16);
    const std::string wanted = random_text() + shared;
    std::string text = before.text();
    const json edits = before.edits_to(wanted);
    for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
      const std::size_t from = before.offset_of((*edit)["range"]["start"]);
      text.replace(from, before.offset_of((*edit)["range"]["end"]) - from, (*edit)["newText"]);
    }
    ASSERT_EQ(text, wanted) << edits;
  }
}

}  // namespace
}  // namespace gsg::testing
