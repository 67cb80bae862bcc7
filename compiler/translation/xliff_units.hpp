#pragma once

// Writing one `trans-unit`. Whatever a translator or a tool has added to it stays.

#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "compiler/translation/unit_matching.hpp"
#include "gsg/localisation.hpp"

namespace gsg::compiler::translating {

/// Adds an element of XLIFF's at the end of one, with the same prefix as that.
pugi::xml_node add_element(pugi::xml_node parent, std::string_view name);
void set_attribute(pugi::xml_node element, const char* name, const std::string& value);
void set_key(pugi::xml_node unit, const std::string& key);

/// Fills in all but what concerns its file.
EarlierUnit describe_unit(pugi::xml_node unit);

/// Makes a unit, which may be empty, that of this line. A translation of other words, or of another
/// speaker's, is marked for review. `original` is the line's file as the document names it.
void write_unit(pugi::xml_node unit, const KeyedText& line, const std::string& original);

/// Tells translators to pass over a unit whose line is gone.
void mark_obsolete(pugi::xml_node unit);

}  // namespace gsg::compiler::translating
