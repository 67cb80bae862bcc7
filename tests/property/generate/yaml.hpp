#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gsg::property {

/// A generated graph is kept as a tree, so that shrinking can cut any part of it away.
struct Yaml {
  enum class Kind { Scalar, List, Mapping };

  Kind kind = Kind::Scalar;
  /// Its key, if its parent is a mapping.
  std::string key;
  std::string text;
  /// Texts that shrinking may try in the place of `text`.
  std::vector<std::string> simpler;
  /// Shrinking may remove it, but no part of it.
  bool is_whole = false;
  std::vector<Yaml> children;

  Yaml(std::string scalar) : text(std::move(scalar)) {}
  Yaml(const char* scalar) : text(scalar) {}

  static Yaml list(std::initializer_list<Yaml> items = {});
  static Yaml mapping(std::initializer_list<std::pair<const char*, Yaml>> entries = {});

  void add(std::string child_key, Yaml child);
  /// Null if it has no such key.
  Yaml* find(std::string_view child_key);
  void append(Yaml item) { children.push_back(std::move(item)); }
};

std::string to_text(const Yaml& mapping);

}  // namespace gsg::property
