#include "compiler/ide/json_schema/parts.hpp"

#include <utility>

#include "compiler/import/kit/trees.hpp"

namespace gsg::compiler::json_schema {

Tree text_of(std::string_view text) {
  return import::quoted(std::string(text), {});
}

Tree texts_of(const std::vector<std::string>& texts) {
  Tree list = import::list({});
  for (const std::string& text : texts) {
    list.items.push_back(text_of(text));
  }
  return list;
}

Tree flag_of(bool flag) {
  return import::plain(flag ? "true" : "false", {});
}

Tree object_of(std::string key, Tree value) {
  Tree object = import::mapping({});
  import::add(object, std::move(key), std::move(value));
  return object;
}

Tree one_of_words(const std::vector<std::string>& words) {
  return object_of("enum", texts_of(words));
}

Tree reference_to(std::string_view definition) {
  return object_of("$ref", text_of(std::string("#/definitions/").append(definition)));
}

/// Draft 7 ignores whatever is beside a `$ref`, so the description goes around it.
Tree described(std::string_view doc, std::vector<Tree> choices) {
  Tree schema = object_of("description", text_of(doc));
  // With `allOf`, a validator reports the mistake itself, and not just that no choice fits.
  const char* keyword = choices.size() == 1 ? "allOf" : "anyOf";
  import::add(schema, keyword, import::list({}, std::move(choices)));
  return schema;
}

void add_keys(Tree& properties, Mapping mapping) {
  const auto allow = [&](std::string_view key, Tree schema) {
    if (properties.find(key) == nullptr) {
      import::add(properties, std::string(key), std::move(schema));
    }
  };
  for (const KeyDefinition& key : keys_of(mapping)) {
    allow(key.name, described(key.doc, {reference_to(key.value)}));
  }
  allow("doc", reference_to("doc"));
  allow("editor", reference_to("editor"));
}

}  // namespace gsg::compiler::json_schema
