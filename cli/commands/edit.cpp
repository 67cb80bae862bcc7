#include "cli/commands/edit.hpp"

#include <filesystem>
#include <ostream>
#include <thread>

#include "cli/codes.hpp"
#include "cli/edit/page.hpp"
#include "cli/edit/server.hpp"
#include "cli/folders.hpp"
#include "cli/simulator/process.hpp"
#include "gsg/codes.hpp"
#include "gsg/import.hpp"

namespace gsg::cli {
namespace {

void open_in_browser(const std::string& address, const Console& console) {
#ifdef __APPLE__
  const char* opener = "open";
#else
  const char* opener = "xdg-open";
#endif
  if (!run_process({opener, address}, "").succeeded) {
    console.err << "gsgc: can't start a browser; open that address in one\n";
  }
}

ExitStatus refuse_to_edit(const compiler::Diagnostic& error, const Console& console) {
  console.report({error});
  return ExitStatus::Failure;
}

}  // namespace

ExitStatus execute(const EditCommand& command, const Console& console) {
  const std::string& path = command.path;
  std::error_code ignored;
  if (!is_folder(path) && !std::filesystem::is_regular_file(path, ignored)) {
    return refuse_to_edit(file_error(compiler::unreadable_file, path,
                                     "there is no such file or folder; to make a new graph, open "
                                     "its folder"),
                          console);
  }
  if (!is_folder(path) && !edit::is_editable_format(path) && !compiler::is_importable(path)) {
    return console.usage_error("edit opens a folder, or a YAML, JSON, glTF or SCXML file");
  }
  if (!edit::find_page_bundle()) {
    return refuse_to_edit(file_error(codes::no_editor, path, edit::why_no_page()), console);
  }
  const edit::Project project(path);
  edit::Server server(project);
  if (server.address().empty()) {
    return refuse_to_edit(
        file_error(codes::no_editor, path, "can't listen on any port of 127.0.0.1"), console);
  }
  // The compiler knows files by their paths from the project's folder. It reads them through the
  // project, but an importer may list a folder for itself.
  std::filesystem::current_path(project.folder(), ignored);
  console.out << "The editor runs until you press Ctrl+C, at " << server.address() << std::endl;
  if (!command.no_browser) {
    // Starting a browser may not return until that is closed.
    std::thread(open_in_browser, server.single_use_address(), console).detach();
  }
  server.serve();
  return ExitStatus::Success;
}

}  // namespace gsg::cli
