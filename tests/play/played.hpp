#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "cli/edit/routes.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {

using Json = nlohmann::json;
using Texts = std::vector<std::string>;

/// Plays graphs in an empty folder through the editor's routes, as the page would.
class Played : public ::testing::Test {
 protected:
  /// Gives the body of the reply, whatever its status.
  Json post(const std::string& route, Json request) {
    if (!project_) {
      project_.emplace(".");
    }
    request["run"] = report.value("run", Json());
    return Json::parse(routes_.answer(*project_, "play/" + route, request.dump()).json);
  }

  void ask(const std::string& route, const Json& request) {
    const Json reply = post(route, request);
    ASSERT_TRUE(reply.contains("frame")) << reply.dump();
    report = reply;
  }

  static Json start_request(const std::string& file, const std::string& more = "{}") {
    Json request = Json::parse(
        R"({"unsaved": {}, "seed": 0, "variables": {}, "stubs": {}, "breakpoints": []})");
    request["file"] = file;
    request.update(Json::parse(more));
    return request;
  }

  void start(const std::string& file, const std::string& more = "{}") {
    ask("start", start_request(file, more));
  }
  void give(const std::string& step) { ask("input", {{"step", Json::parse(step)}, {"label", ""}}); }
  void tick(int count) { ask("tick", {{"count", count}}); }
  void seek(const Json& moment) { ask("seek", {{"moment", moment}}); }
  void edit(const std::string& file, const std::string& text) {
    ask("reload", {{"unsaved", {{file, text}}}});
  }
  void break_at(const std::string& file, const std::string& path) {
    const Json place{{"file", file}, {"path", Json::parse(path)}};
    ask("breakpoints", {{"breakpoints", Json::array({place})}});
  }

  const Json& frame() const { return report.at("frame"); }
  std::string value(const std::string& name) const {
    return frame().at("values").value(name.find(' ') == std::string::npos ? "own " + name : name,
                                      "(none)");
  }

  /// Such as "door.yaml nodes/swing/Done/1".
  static std::string place_text(const Json& place) {
    std::string text = place.at("file");
    for (std::size_t index = 0; index < place.at("path").size(); ++index) {
      const Json& part = place["path"][index];
      text += (index == 0 ? ' ' : '/') + (part.is_string() ? part.get<std::string>() : part.dump());
    }
    return text;
  }

  Texts places(const std::string& member) const {
    Texts texts;
    for (const Json& item : frame().at(member)) {
      texts.push_back(place_text(item.contains("place") ? item["place"] : item));
    }
    return texts;
  }

  /// The lines of one kind in the last report: each one's text, or with `of_places`, its place.
  Texts lines(const std::string& kind, bool of_places = false) const {
    Texts texts;
    for (const Json& moment : report.at("moments")) {
      for (const Json& line : moment.at("lines")) {
        if (line.at("kind") == kind) {
          texts.push_back(of_places ? place_text(line.at("place"))
                                    : line["text"].get<std::string>());
        }
      }
    }
    return texts;
  }

  /// Saves the run as a scenario, requires that it passes, and gives its text.
  std::string passing_scenario(const std::string& path = "saved.test.yaml") {
    const Json reply = post("scenario", Json::object());
    EXPECT_TRUE(reply.contains("text")) << reply.dump();
    const std::string text = reply.value("text", "");
    write_text(path, text);
    const Outcome outcome = gsgc({"test", path});
    EXPECT_EQ(outcome.status, 0) << text << outcome.out << outcome.err;
    return text;
  }

  static void copy_example(const std::string& folder) {
    std::filesystem::copy(in_repository("examples/" + folder), ".",
                          std::filesystem::copy_options::recursive);
  }

  Json report = Json::object();

 private:
  Workspace workspace_;
  cli::edit::Routes routes_ = cli::edit::all_routes();
  std::optional<cli::edit::Project> project_;
};

inline std::string replaced(std::string text, const std::string& old, const std::string& fresh) {
  return text.replace(text.find(old), old.size(), fresh);
}

}  // namespace gsg::testing
