// The routes of page/src/protocol/edits.ts.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/edit/routes.hpp"
#include "gsg/edit.hpp"

namespace gsg::cli::edit {

void add_edit_routes(Routes& routes) {
  routes.add_text("edit", [](const Project& project, const nlohmann::json& request) {
    const PageSource source = source_of(project, request);
    const nlohmann::json asked{{"edits", request.at("edits")}};
    const bool renames = std::ranges::any_of(
        request.at("edits"), [](const nlohmann::json& edit) { return edit.at("op") == "rename"; });
    return compiler::apply_edits(source.file, asked.dump(), source.reader,
                                 renames ? project.source_files() : std::vector<std::string>());
  });
  routes.add_text("copy", [](const Project& project, const nlohmann::json& request) {
    const PageSource source = source_of(project, request);
    const nlohmann::json asked{{"things", request.at("things")}};
    return compiler::copy_things(source.file, asked.dump(), source.reader);
  });
  routes.add_text("starter", [](const Project& project, const nlohmann::json& request) {
    const std::string file = request.at("file");
    project.admit(file);
    return compiler::starter_graph(file, request.at("system"), project.reader());
  });
}

}  // namespace gsg::cli::edit
