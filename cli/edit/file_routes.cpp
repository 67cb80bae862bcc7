// The routes of page/src/protocol/files.ts.

#include <fmt/format.h>

#include <mutex>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/edit/routes.hpp"
#include "cli/output_file.hpp"
#include "cli/simulator/scenario/scenario.hpp"
#include "gsg/catalogue.hpp"
#include "gsg/codes.hpp"
#include "gsg/outline.hpp"

namespace gsg::cli::edit {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

json version_of(const std::optional<std::string>& bytes) {
  if (!bytes) {
    return nullptr;
  }
  return fmt::format("{:x}-{:x}", bytes->size(), std::hash<std::string>()(*bytes));
}

/// JSON could not carry any other bytes to the page and back unchanged.
bool is_utf8(const std::string& bytes) {
  try {
    return !json(bytes).dump().empty();
  } catch (const json::type_error&) {
    return false;
  }
}

json describe_project(const Project& project, const json& /*request*/) {
  json reply{{"folder", project.folder().generic_string()}, {"files", json::array()}};
  if (!project.opened_file().empty()) {
    reply["open"] = project.opened_file();
  }
  for (const auto& [file, kind] : project.files()) {
    reply["files"].push_back({{"file", file}, {"kind", kind}});
  }
  for (const auto& [name, topology, doc] : compiler::summarise_built_in_systems()) {
    reply["systems"].push_back({{"name", name}, {"topology", topology}, {"doc", doc}});
  }
  return reply;
}

json read_project_file(const Project& project, const json& request) {
  const std::string file = request.at("file");
  project.admit(file);
  const std::optional<std::string> bytes = project.reader()(file);
  if (!bytes) {
    throw Refusal(Refusal::Status::NotFound, fmt::format("There is no file '{}'.", file));
  }
  if (is_utf8(*bytes)) {
    return {{"text", *bytes}, {"version", version_of(bytes)}};
  }
  if (file.ends_with(".glb")) {
    return {{"text", ""}, {"version", version_of(bytes)}};
  }
  throw Refusal(Refusal::Status::BadRequest,
                fmt::format("'{}' is not UTF-8. Save it as that, and open it again.", file));
}

void check_can_write(const std::string& file, const fs::path& path) {
  if (!is_editable_format(path)) {
    throw Refusal(Refusal::Status::Forbidden,
                  fmt::format("The editor only writes YAML and JSON, and '{}' is neither.", file));
  }
  // Some version control systems keep a file read-only until it is checked out. Renaming a new
  // file over it would get around that.
  std::error_code missing;
  const fs::perms permissions = fs::status(path, missing).permissions();
  if (!missing && (permissions & fs::perms::owner_write) == fs::perms::none) {
    throw Refusal(Refusal::Status::Forbidden,
                  fmt::format("'{}' is read-only. Make it writable, and save again.", file));
  }
}

json save_project_file(const Project& project, const json& request) {
  const std::string file = request.at("file");
  const std::string text = request.at("text");
  const fs::path path = project.admit(file);
  check_can_write(file, path);

  // Two tabs that save at once must not both find the version that they started from.
  static std::mutex saving;
  const std::scoped_lock lock(saving);
  std::error_code ignored;
  const bool exists = fs::exists(path, ignored);
  const json on_disk = exists ? version_of(project.reader()(file)) : json();
  if (exists && on_disk.is_null()) {
    throw Refusal(Refusal::Status::Failed,
                  fmt::format("'{}' can't be read, so it was not replaced.", file));
  }
  if (on_disk != request.at("version")) {
    return {{"conflict", on_disk}};
  }
  if (!exists && kind_of_file(file, project.reader({{file, text}})) == "other") {
    throw Refusal(Refusal::Status::Forbidden,
                  "A new file must be a graph, a system or a scenario. A graph has a 'system'.");
  }
  DiagnosticList problems;
  if (!write_file(path, text, problems)) {
    throw Refusal(Refusal::Status::Failed, fmt::format("{}: {}", file, problems.front().message));
  }
  return {{"version", version_of(text)}};
}

json find_versions(const Project& project, const json& request) {
  json versions = json::object();
  const compiler::FileReader reader = project.reader();
  for (const std::string& file : request.at("files").get<std::vector<std::string>>()) {
    versions[file] = project.allows(file) ? version_of(reader(file)) : json();
  }
  return {{"versions", std::move(versions)}};
}

/// The compiler only says that it can't read such a file, which would suggest a wrong path.
compiler::Diagnostic explain_refusal(const std::string& file, const std::string& refused) {
  return {
      .code = {compiler::unreadable_file.number, compiler::Severity::Warning},
      .file = file,
      .message = fmt::format("'{}' is outside the project's folder, so the editor only reads it "
                             "once a saved file refers to it; if the path is right, save this one",
                             compiler::printable(refused))};
}

std::string outline_source(const Project& project, const json& request) {
  const PageSource source = source_of(project, request);
  std::set<std::string> refused;
  const auto read_or_note = [&](const std::string& file) {
    std::optional<std::string> text = source.reader(file);
    if (!text && is_editable_format(file) && !project.allows(file)) {
      refused.insert(file);
    }
    return text;
  };
  DiagnosticList more;
  if (is_scenario_path(source.file)) {
    LoadOptions options;
    options.compile.reader = read_or_note;
    ScenarioReader scenario(std::move(options));
    scenario.read(source.file, "");
    more = scenario.reports();
  }
  std::string outline = compiler::outline_file(source.file, read_or_note, more).json;
  for (const std::string& file : refused) {
    more.push_back(explain_refusal(source.file, file));
  }
  return refused.empty() ? outline : compiler::outline_file(source.file, source.reader, more).json;
}

}  // namespace

void add_file_routes(Routes& routes) {
  routes.add("project", describe_project);
  routes.add("read", read_project_file);
  routes.add("save", save_project_file);
  routes.add("versions", find_versions);
  routes.add_text("outline", outline_source);
}

}  // namespace gsg::cli::edit
