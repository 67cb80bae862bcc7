#pragma once

// Ordinary words that well-known headers define as macros, such as Xlib's `None` and Unreal's
// `check`. A graph's name that is one of them keeps its spelling in the generated header, and gets
// a second spelling for the files in which the macro makes the first unusable.

#include <string>
#include <string_view>
#include <vector>

namespace gsg::cli::header {

/// For each of a scope's identifiers, a second one that ends in `_`, or "" if it is no such word.
std::vector<std::string> second_spellings(const std::vector<std::string>& words);

/// The code, between lines that undefine each such macro that it names and that restore it.
std::string with_macros_hidden(std::string_view code);

}  // namespace gsg::cli::header
