#pragma once

// What the page can ask of the server. Each route takes JSON and gives JSON, whose shapes are in
// page/src/protocol. To add some, write an `add_*_routes` and call it from `all_routes`.

#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "cli/edit/project.hpp"

namespace gsg::cli::edit {

struct Reply {
  int status = 200;
  std::string json;
};

/// A route may be called on several threads at once. It may throw a Refusal, and needn't catch what
/// nlohmann/json throws for a member that is missing or has the wrong type.
class Routes {
 public:
  using Route = std::function<nlohmann::json(const Project&, const nlohmann::json& request)>;
  using TextRoute = std::function<std::string(const Project&, const nlohmann::json& request)>;

  /// The page finds it at `api/NAME`.
  void add(const std::string& name, Route route);
  /// The same, for a route whose reply is already written out as JSON.
  void add_text(const std::string& name, TextRoute route);

  Reply answer(const Project& project, const std::string& name, const std::string& body) const;

 private:
  std::map<std::string, TextRoute> routes_;
};

/// The `Failure` of files.ts.
Reply failure_reply(const Refusal& refusal);

/// The `Source` of files.ts: a file as the page has it.
struct PageSource {
  std::string file;
  /// Gives the request's `text` for that file, and its `unsaved` texts for others.
  compiler::FileReader reader;
};

/// Throws a Refusal if the project doesn't allow the file.
PageSource source_of(const Project& project, const nlohmann::json& request);

void add_file_routes(Routes& routes);
void add_edit_routes(Routes& routes);
void add_language_routes(Routes& routes);

void add_play_routes(Routes& routes);

Routes all_routes();

}  // namespace gsg::cli::edit
