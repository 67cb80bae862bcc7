// The names of languages, and of translators' files.

#include <filesystem>

#include "compiler/language/plural_rules.hpp"
#include "compiler/syntax/scalars.hpp"
#include "gsg/localisation.hpp"

namespace gsg::compiler {

bool is_xliff_path(std::string_view path) {
  const std::string extension = std::filesystem::path(path).extension().string();
  return read::is_word(extension, ".xlf") || read::is_word(extension, ".xliff");
}

bool is_same_language(std::string_view left, std::string_view right) {
  return normal_tag(left) == normal_tag(right);
}

}  // namespace gsg::compiler
