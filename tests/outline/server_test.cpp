// What the editor's server answers, and what it refuses.

#include "cli/edit/server.hpp"

#include <gmock/gmock.h>
#include <httplib.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* plain_graph = "system: flow\nnodes: {begin: {type: OnStart}}\n";

/// A project in the folder `game`, among files that are not its own.
class EditServer : public ::testing::Test {
 protected:
  void SetUp() override {
    write_text("game/door.yaml", plain_graph);
    write_text("game/shop.yaml", "system: ../shared/shop.system.yaml\ndata: {items: items.yaml}");
    write_text("game/items.yaml", "rope: {price: 3}");
    write_text("game/door.test.yaml", "graph: door.yaml\nstrings: fr.json");
    write_text("game/fr.json", "{}");
    write_text("game/passwords.yaml", "admin: hunter2");
    write_text("game/notes.txt", "system: flow");
    write_text("game/.hidden/graph.yaml", plain_graph);
    write_text("shared/shop.system.yaml", "extends: flow\ntables: {items: {price: int}}");
    write_text("shared/other.yaml", "system: flow\nvariables: {hunter2: 1}");
    write_text("game2/door.yaml", plain_graph);
    project_.emplace("game");
    server_.emplace(*project_);
    const std::string address = server_->address();
    const std::size_t path_start = address.find('/', std::string_view("http://").size());
    origin = address.substr(0, path_start);
    root = address.substr(path_start);
    serving_ = std::thread([this] { server_->serve(); });
    client.emplace(origin);
    // A server can only be stopped once it has begun to answer.
    ASSERT_EQ(status_of("versions", {{"files", json::array()}}), 200);
  }

  void TearDown() override {
    server_->stop();
    serving_.join();
  }

  httplib::Result post(const std::string& route, const json& request) {
    return client->Post(root + "api/" + route, request.dump(), "application/json");
  }

  int status_of(const std::string& route, const json& request) {
    return post(route, request)->status;
  }

  json reply_to(const std::string& route, const json& request) {
    return json::parse(post(route, request)->body);
  }

  json save(const std::string& file, const std::string& text, const json& version) {
    return reply_to("save", {{"file", file}, {"text", text}, {"version", version}});
  }

  json version_of(const std::string& file) { return reply_to("read", {{"file", file}})["version"]; }

  std::string single_use_path() const {
    return server_->single_use_address().substr(origin.size());
  }

  std::string origin;
  std::string root;
  std::optional<httplib::Client> client;

 private:
  Workspace workspace_;
  std::optional<cli::edit::Project> project_;
  std::optional<cli::edit::Server> server_;
  std::thread serving_;
};

TEST_F(EditServer, NeedsItsTokenForEverything) {
  EXPECT_THAT(origin + root, ::testing::MatchesRegex("http://127.0.0.1:[0-9]+/[0-9a-f]{32}/"));
  std::string wrong = root;
  wrong[32] = wrong[32] == '0' ? '1' : '0';
  for (const std::string& start : {std::string("/"), wrong, root.substr(0, 32) + "/"}) {
    EXPECT_EQ(client->Get(start)->status, 403) << start;
    EXPECT_EQ(client->Post(start + "api/project")->status, 403) << start;
  }
  EXPECT_EQ(client->Get(root)->status, 200);
  EXPECT_EQ(client->Get(root + "door.yaml")->status, 404);
}

TEST_F(EditServer, NeedsItsOwnHostAndOrigin) {
  const std::string port = origin.substr(origin.rfind(':'));
  const auto status_with = [&](const httplib::Headers& headers) {
    return client->Get(root, headers)->status;
  };
  EXPECT_EQ(status_with({{"Origin", origin}}), 200);
  EXPECT_EQ(status_with({{"Host", "localhost" + port}}), 200);
  EXPECT_EQ(status_with({{"Host", "example.invalid" + port}}), 403);
  EXPECT_EQ(status_with({{"Origin", "http://example.invalid"}}), 403);
  EXPECT_EQ(status_with({{"Origin", origin + "0"}}), 403);
  EXPECT_EQ(status_with({{"Origin", "null"}}), 403);
}

TEST_F(EditServer, LeadsToThePageOnlyOnceFromTheAddressThatABrowserIsGiven) {
  EXPECT_EQ(client->Get(single_use_path())->get_header_value("Location"), root);
  EXPECT_EQ(client->Get(single_use_path())->status, 404);
  EXPECT_EQ(client->Post(single_use_path() + "/api/project")->status, 403);
}

TEST_F(EditServer, RefusesABodyThatItCannotLimitOrRead) {
  for (const auto& [name, value] :
       {std::pair("Transfer-Encoding", "chunked"), std::pair("Content-Encoding", "gzip")}) {
    const auto reply = client->Post(root + "api/project", {{name, value}}, "", "application/json");
    EXPECT_THAT(reply->body, HasSubstr("must give its length")) << name;
  }
  for (const std::string& body : {std::string("{"), std::string(R"({"file": 3})"),
                                  std::string(5000, '[') + std::string(5000, ']')}) {
    EXPECT_EQ(client->Post(root + "api/read", body, "application/json")->status, 400);
  }
  EXPECT_EQ(status_of("nothing", json::object()), 404);
}

TEST_F(EditServer, KeepsItsPortToItself) {
  const cli::edit::Project same_folder("game/door.yaml");
  cli::edit::Server second(same_folder);
  EXPECT_THAT(second.address(), AllOf(HasSubstr("127.0.0.1"), Not(HasSubstr(origin + "/"))));
}

TEST_F(EditServer, ListsAndReadsTheProjectsFilesAndWhatTheyReferTo) {
  EXPECT_EQ(reply_to("project", json::object())["files"], json::parse(R"([
    {"file": "door.test.yaml", "kind": "scenario"},
    {"file": "door.yaml", "kind": "graph"},
    {"file": "shop.yaml", "kind": "graph"}])"));
  for (const std::string file :
       {"door.yaml", "items.yaml", "fr.json", "../shared/shop.system.yaml"}) {
    EXPECT_EQ(reply_to("read", {{"file", file}})["text"], read_text("game/" + file));
  }
  EXPECT_EQ(status_of("read", {{"file", "gone.yaml"}}), 404);
}

TEST_F(EditServer, RefusesEveryOtherFileOnEveryRoute) {
  fs::create_symlink("../shared/other.yaml", "game/link.yaml");
  fs::create_symlink("../shared/new.yaml", "game/dangling.yaml");
  fs::create_directory_symlink("../shared", "game/linked");
  for (const std::string& file : std::vector<std::string>{
           "../shared/other.yaml", fs::absolute("shared/other.yaml").string(), "../game2/door.yaml",
           "../new.yaml", "link.yaml", "dangling.yaml", "linked/other.yaml", "linked/new.yaml",
           "passwords.yaml", "notes.txt", "run.sh", ".hidden/graph.yaml", "", ".",
           std::string("notes.txt\0.yaml", 15)}) {
    const json request{{"file", file}, {"text", plain_graph}, {"version", nullptr}};
    for (const char* route : {"read", "save", "outline"}) {
      EXPECT_EQ(status_of(route, request), 403) << route << ' ' << file;
    }
    EXPECT_TRUE(reply_to("versions", {{"files", {file}}})["versions"][file].is_null()) << file;
  }
  EXPECT_FALSE(fs::exists("shared/new.yaml"));
}

TEST_F(EditServer, FollowsAPathOutOfTheFolderOnlyOnceItIsSaved) {
  const json source{{"file", "door.yaml"}, {"text", "extends: ../shared/other.yaml"}};
  EXPECT_THAT(post("outline", source)->body,
              AllOf(Not(HasSubstr("hunter2")), HasSubstr("outside the project's folder")));
  save("door.yaml", source["text"], version_of("door.yaml"));
  EXPECT_THAT(post("outline", source)->body, HasSubstr("hunter2"));
}

TEST_F(EditServer, OutlinesTextThatIsNotSaved) {
  const json outline = reply_to("outline", {{"file", "shop.yaml"},
                                            {"text", read_text("game/shop.yaml")},
                                            {"unsaved", {{"items.yaml", "gem: {price: 9}"}}}});
  EXPECT_EQ(outline["tables"][0]["rows"][0]["id"], "gem");
  EXPECT_EQ(outline["reads"], json({"../shared/shop.system.yaml", "items.yaml"}));
}

TEST_F(EditServer, FindsTheMistakesOfAScenarioOnce) {
  for (const char* text :
       {"graph: door.yaml\nsteps: [{send: knock}]", "graph: door.yaml\nsteps: [}"}) {
    const json problems =
        reply_to("outline", {{"file", "door.test.yaml"}, {"text", text}})["problems"];
    ASSERT_EQ(problems.size(), 1) << problems;
    EXPECT_EQ(problems[0]["line"], 2);
    EXPECT_TRUE(problems[0].contains("span"));
  }
}

TEST_F(EditServer, SavesExactBytesAndKeepsPermissions) {
  const std::string text = "\xEF\xBB\xBFsystem: flow\r\n# é 🙂\r\n";
  const fs::perms permissions = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions("game/door.yaml", permissions);
  const json saved = save("door.yaml", text, version_of("door.yaml"));
  EXPECT_EQ(read_text("game/door.yaml"), text);
  EXPECT_EQ(reply_to("read", {{"file", "door.yaml"}}),
            json({{"text", text}, {"version", saved["version"]}}));
  EXPECT_EQ(fs::status("game/door.yaml").permissions(), permissions);
}

TEST_F(EditServer, NeverOverwritesAChangeOnDisk) {
  const json opened = version_of("door.yaml");
  write_text("game/door.yaml", "system: dataflow\n");
  const json changed = reply_to("versions", {{"files", {"door.yaml"}}})["versions"]["door.yaml"];
  EXPECT_NE(changed, opened);
  EXPECT_EQ(save("door.yaml", plain_graph, opened), json({{"conflict", changed}}));
  EXPECT_EQ(save("door.yaml", plain_graph, nullptr), json({{"conflict", changed}}));
  EXPECT_EQ(read_text("game/door.yaml"), "system: dataflow\n");
}

TEST_F(EditServer, MakesOnlyGraphsButKeepsOneThatIsEmptied) {
  EXPECT_THAT(save("settings.json", "{}", nullptr).dump(), HasSubstr("must be a graph"));
  const json made = save("new/wolf.yaml", plain_graph, nullptr);
  const json emptied = save("new/wolf.yaml", "", made["version"]);
  EXPECT_TRUE(save("new/wolf.yaml", plain_graph, emptied["version"]).contains("version"));
}

TEST_F(EditServer, LeavesAloneWhatItCannotSaveBack) {
  fs::permissions("game/door.yaml", fs::perms::owner_read);
  EXPECT_THAT(save("door.yaml", "", version_of("door.yaml")).dump(), HasSubstr("read-only"));
  write_text("game/latin.yaml", "system: flow\n# caf\xE9\n");
  EXPECT_THAT(post("read", {{"file", "latin.yaml"}})->body, HasSubstr("not UTF-8"));
  write_text("game/chart.scxml", "<scxml/>");
  EXPECT_THAT(save("chart.scxml", "", version_of("chart.scxml")).dump(), HasSubstr("only writes"));
}

TEST(Edit, OpensTheFileThatItIsGivenHoweverThatIsNamed) {
  const Workspace workspace;
  write_text("game/DOOR.YAML", "");
  const cli::edit::Project project("game/DOOR.YAML");
  EXPECT_EQ(project.admit(project.opened_file()), fs::canonical("game/DOOR.YAML"));
}

TEST(Edit, SaysWhatIsMissingWithoutThePage) {
  const Workspace workspace;
  write_text("door.yaml", plain_graph);
  setenv("GSG_EDITOR_PAGE", "nowhere", 1);
  const Outcome edit = gsgc({"edit", "--no-browser"});
  const Outcome view = gsgc({"view", "door.yaml", "-o", "door.html"});
  unsetenv("GSG_EDITOR_PAGE");
  for (const Outcome& outcome : {edit, view}) {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("G298"), HasSubstr("editor.js")));
  }
  EXPECT_THAT(gsgc({"edit", "gone.yaml"}).err, HasSubstr("no such file or folder"));
}

TEST_F(EditServer, ARenameReachesTheHolesOfAnXliffFile) {
  const std::string graph = R"(
system: dialogue
variables: {coins: 1}
nodes: {begin: {type: OnStart, Output: {type: Text, id: purse, Text: "You have {coins}."}}}
)";
  write_text("game/inn.yaml", graph);
  ASSERT_EQ(gsgc({"strings", "game/inn.yaml", "-o", "game/ru.xlf", "--language", "ru"}).status, 0);
  const json rename{{"op", "rename"}, {"thing", {"variables", "coins"}}, {"name", "gold"}};
  const json reply = json::parse(post("edit", {{"file", "inn.yaml"},
                                               {"text", graph},
                                               {"unsaved", json::object()},
                                               {"edits", json::array({rename})}})
                                     ->body);
  EXPECT_THAT(reply.dump(), AllOf(HasSubstr("ru.xlf"), HasSubstr("<source>You have {gold}.")));
  EXPECT_EQ(status_of("read", {{"file", "ru.xlf"}}), 200);
}

}  // namespace
}  // namespace gsg::testing
