#pragma once

// Writing text so that the readers give it back.

#include <string>
#include <string_view>

namespace gsg::compiler::read {

bool is_control_character(char c);

/// Whether YAML reads the text back as it is, without quotes, where it has a line to itself.
bool can_be_plain(std::string_view text);

/// Inside brackets, YAML also ends a plain value at a comma or the like. And our own parser reports
/// an unclosed parenthesis there, taking it for a call that such a comma has split.
bool can_be_plain_in_brackets(std::string_view text);

/// The result is both YAML and JSON.
std::string in_double_quotes(std::string_view text);

}  // namespace gsg::compiler::read
