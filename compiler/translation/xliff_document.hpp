#pragma once

// An XLIFF 1.2 file as XML. Translators' tools write it back with prefixes, groups, inline tags and
// elements of their own, and what is here sees through those.

#include <cstdint>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/diagnostics.hpp"

namespace gsg::compiler::translating {

inline constexpr const char* xliff_namespace = "urn:oasis:names:tc:xliff:document:1.2";

struct XliffDocument {
  pugi::xml_document xml;
  /// The source that the nodes' offsets are in. It is a copy in UTF-8 if the file was not that.
  std::uint32_t file = 0;

  Span span_of(pugi::xml_node node) const;
};

/// Says whether it is XLIFF 1.x, and reports why if not.
bool parse_xliff(Sources& sources, std::uint32_t file, XliffDocument& document,
                 Diagnostics& diagnostics);

/// An element's name without its prefix, or "" if the node is not one of XLIFF's elements.
std::string_view xliff_name(pugi::xml_node node);
std::vector<pugi::xml_node> xliff_children(pugi::xml_node parent, std::string_view name);
/// The first of those, or an empty node.
pugi::xml_node xliff_child(pugi::xml_node parent, std::string_view name);

/// The `trans-unit` elements of a `file`, in order, whatever groups they are in.
std::vector<pugi::xml_node> units_of(pugi::xml_node file);
/// Some tools number the units, and keep their keys in `resname`.
std::string key_of(pugi::xml_node unit);
/// That of a `file`, or else of its first target that has one. It may be empty.
std::string target_language_of(pugi::xml_node file);

struct ElementText {
  std::string text;
  /// An empty inline tag that stands for something which the file doesn't give.
  pugi::xml_node unknown_tag;
};

/// The wording of a `source` or `target`, with each inline tag replaced by what it stands for.
ElementText text_of(pugi::xml_node element);

/// Whether its target holds a translation, and not only a tool's copy of the source.
bool has_translation(pugi::xml_node unit);
bool needs_review(pugi::xml_node unit);

}  // namespace gsg::compiler::translating
