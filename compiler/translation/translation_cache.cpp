#include "compiler/translation/translation_cache.hpp"

#include <optional>
#include <utility>

#include "gsg/localisation.hpp"

namespace gsg::compiler {

std::shared_ptr<const translating::Translation> TranslationCache::read(Sources& sources,
                                                                       std::uint32_t file,
                                                                       Diagnostics& diagnostics) {
  const std::scoped_lock lock(mutex_);
  const SourceFile& source = sources.files()[file];
  if (source.path != path_ || source.text != text_) {
    path_ = source.path;
    text_ = source.text;
    translations_.clear();
  }
  if (const auto known = translations_.find(file); known != translations_.end()) {
    const std::uint32_t spanned = known->second->file;
    if (spanned == file || spanned == sources.add_built_in(path_, converted_)) {
      return known->second;
    }
  }
  std::optional<translating::Translation> fresh =
      translating::read_translation(sources, file, diagnostics);
  if (!fresh) {
    return nullptr;
  }
  converted_ = fresh->file != file ? sources.files()[fresh->file].text : "";
  return translations_[file] = std::make_shared<const translating::Translation>(std::move(*fresh));
}

std::shared_ptr<TranslationCache> make_translation_cache() {
  return std::make_shared<TranslationCache>();
}

}  // namespace gsg::compiler
