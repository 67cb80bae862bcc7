#include "gsg/import.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>

#include "compiler/driver/float_environment.hpp"
#include "compiler/driver/open.hpp"
#include "compiler/import/importers.hpp"
#include "compiler/import/kit/write_yaml.hpp"
#include "compiler/language/system/load.hpp"

namespace gsg::compiler {
namespace {

/// An importer gives the path of a system from the original's folder.
void move_path_of_system(Tree& holder, const Sources& sources, const std::string& output) {
  for (auto& [key, span, value] : holder.entries) {
    if (key != "system" && key != "extends") {
      continue;
    }
    move_path_of_system(value, sources, output);
    if (value.is_scalar() && std::ranges::count(built_in_system_names(), value.text) == 0) {
      const auto whole = [](const std::string& path) {
        return std::filesystem::absolute(path).lexically_normal();
      };
      value.text = whole(sources.resolve(value.span, value.text))
                       .lexically_proximate(whole(output.empty() ? "." : output).parent_path())
                       .generic_string();
    }
  }
}

}  // namespace

bool is_importable(const std::string& path) {
  return import::find_importer(path) != nullptr;
}

std::string project_of(const std::string& path, const FileReader& reader) {
  const std::string project = import::find_project_of_script(path, reader);
  return project.empty() ? path : project;
}

Import import_file(const std::string& path, const CompileOptions& options,
                   const std::string& output) {
  Import result{.checked = check_file(path, options)};
  if (result.checked.succeeded) {
    const DefaultFloatEnvironment floats;
    Sources sources(floats.outside(options.reader));
    Diagnostics already_reported(sources);
    std::optional<Tree> tree = open_tree(path, sources, already_reported, options.system);
    result.checked.succeeded = tree.has_value();
    if (tree) {
      move_path_of_system(*tree, sources, output);
      result.yaml = import::write_yaml(*tree);
    }
  }
  return result;
}

}  // namespace gsg::compiler
