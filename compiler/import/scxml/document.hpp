#pragma once

// An SCXML file as plain data, holding only the elements and attributes that can be translated.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/diagnostics.hpp"

namespace gsg::compiler::import::scxml {

struct Attribute {
  std::string name;
  std::string value;
  Span span;
};

struct XmlElement {
  /// Without its namespace's prefix.
  std::string name;
  Span span;
  /// Those that it requires are there. The text inside `data` or `assign` is given as an `expr`.
  std::vector<Attribute> attributes;
  std::vector<XmlElement> children;

  /// Null, or "", if it is left out.
  const Attribute* find(std::string_view attribute) const;
  std::string_view value(std::string_view attribute) const;
  std::vector<const XmlElement*> children_named(std::string_view child) const;
  /// At any depth, in document order.
  std::vector<const XmlElement*> descendants_named(std::string_view descendant) const;
};

/// Reports all that it leaves out. Gives nothing if there is no `scxml` element to read.
std::optional<XmlElement> read_document(const Sources& sources, std::uint32_t file,
                                        Diagnostics& diagnostics);

/// Splits at white space.
std::vector<std::string> words_of(std::string_view text);

}  // namespace gsg::compiler::import::scxml
