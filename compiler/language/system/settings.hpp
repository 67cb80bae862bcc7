#pragma once

// The single values that declarations are made of. Each `..._setting` reads one key of a mapping,
// and gives nothing if the key is absent or it had to report the value.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::descriptor {

std::optional<std::string> text_setting(const Tree& mapping, std::string_view key,
                                        Diagnostics& diagnostics);
std::optional<bool> flag_setting(const Tree& mapping, std::string_view key,
                                 Diagnostics& diagnostics);
std::optional<double> number_setting(const Tree& mapping, std::string_view key,
                                     Diagnostics& diagnostics);
/// A whole number from `least` to `most`.
std::optional<std::uint32_t> count_setting(const Tree& mapping, std::string_view key,
                                           std::uint32_t least, std::uint32_t most,
                                           Diagnostics& diagnostics);
/// A capacity or the length of a queue: a number from 1 to `most`, or `{at_least: NUMBER}`.
std::optional<std::uint32_t> capacity_setting(const Tree& mapping, std::string_view key,
                                              std::uint32_t most, Diagnostics& diagnostics);
/// Whether that is written as a plain number, which the compiler must not raise.
bool is_fixed_capacity(const Tree& mapping, std::string_view key);
/// Gives the word's index.
std::optional<std::size_t> word_setting(const Tree& mapping, std::string_view key,
                                        std::span<const std::string_view> words,
                                        Diagnostics& diagnostics);

/// One name or a list of them. Gives none if the key is absent.
std::vector<std::string> names_setting(const Tree& mapping, std::string_view key,
                                       Diagnostics& diagnostics);

/// The text of `doc`, or "" if that is anything else.
std::string doc_of(const Tree& mapping);

/// The entries of a mapping of names, without `doc` and `editor`. `mapping` may be null.
std::vector<const Entry*> declarations_in(const Tree* mapping, std::string_view what,
                                          Diagnostics& diagnostics);

/// The items of a list of distinct names. `list` may be null.
std::vector<const Tree*> names_in(const Tree* list, std::string_view what,
                                  Diagnostics& diagnostics);

/// Ends a message about a wrong word: the one that is near, or else the choices.
std::string offer_choices(std::string_view written, const std::vector<std::string_view>& choices);

}  // namespace gsg::compiler::descriptor
