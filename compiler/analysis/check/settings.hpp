#pragma once

// Keys whose values are fixed as they are written. Graphs share most ways to read them with
// systems.

#include <string_view>

#include "compiler/language/system/settings.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::checking {

using descriptor::count_setting;
using descriptor::declarations_in;
using descriptor::names_setting;
using descriptor::number_setting;
using descriptor::offer_choices;
using descriptor::word_setting;

/// Takes the value of `key`, or null if it is left out. Gives "" for that, and after a report. The
/// name points into the tree.
std::string_view read_name(const Tree* value, std::string_view key, Diagnostics& diagnostics);
/// False if it is left out, and after a report.
bool read_flag(const Tree& mapping, std::string_view key, Diagnostics& diagnostics);

/// Null if the mapping has no such key.
const Entry* find_entry(const Tree& mapping, std::string_view key);

}  // namespace gsg::compiler::checking
