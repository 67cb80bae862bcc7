#pragma once

// The keys under which saves and translations know what has no id. They are part of the save
// format: the same content must give the same key in every release.

#include <cstdint>
#include <string>
#include <string_view>

#include "compiler/analysis/check/node_forms.hpp"
#include "compiler/base/hash_map.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::checking {

/// How often each key has been asked for.
using KeyCounts = HashMap<std::string, std::uint32_t>;

std::string wording_digest(std::string_view text);

/// A digest of a node or item without its steps and items. Neither the order of its keys, nor how
/// a value is quoted or a number spelt, nor `doc`, `editor`, `id` or `was` changes it.
std::string content_digest(const Tree& mapping, const PortGroup& ports);

/// An id as `gsgc tag` writes them, made from any text.
std::string tag_made_from(std::string_view seed);
/// What has such an id keeps the key that it had without one, since saves of version 1 have no
/// outline by which to follow it.
bool is_tag(std::string_view id);

/// Gives "" the first time that a key is asked for, and then "~2", "~3" and so on.
std::string twin_suffix(KeyCounts& counts, const std::string& key);

}  // namespace gsg::compiler::checking
