#include "gsg/import.hpp"

#include <optional>

#include "compiler/driver/float_environment.hpp"
#include "compiler/driver/open.hpp"
#include "compiler/import/importers.hpp"
#include "compiler/import/kit/write_yaml.hpp"

namespace gsg::compiler {

bool is_importable(const std::string& path) {
  return import::find_importer(path) != nullptr;
}

Import import_file(const std::string& path, const CompileOptions& options) {
  Import result{.checked = check_file(path, options)};
  if (result.checked.succeeded) {
    const DefaultFloatEnvironment floats;
    Sources sources(floats.outside(options.reader));
    Diagnostics already_reported(sources);
    const std::optional<Tree> tree = open_tree(path, sources, already_reported);
    result.checked.succeeded = tree.has_value();
    result.yaml = tree ? import::write_yaml(*tree) : "";
  }
  return result;
}

}  // namespace gsg::compiler
