#pragma once

// What the compiler refuses. Each limit is well above what real graphs need, and is there so that
// a runaway generator or a damaged file gets a quick answer.

#include <cstddef>
#include <cstdint>

namespace gsg::compiler::limits {

/// The bytes of one file. A graph of 100,000 nodes in indented JSON takes about 20 MiB.
inline constexpr std::size_t file_bytes = std::size_t{128} << 20;
/// Lists and mappings inside one another, with aliases expanded. Passes may recurse over a Tree.
inline constexpr std::size_t nesting = 200;
/// The values that all the anchors and aliases of one file copy, and the bytes of text in them.
inline constexpr std::size_t alias_values = 2'000'000;
inline constexpr std::size_t alias_bytes = std::size_t{64} << 20;

/// The length of a chain of `extends` and `include`.
inline constexpr std::size_t system_depth = 32;
/// The `capacity` of a string, in bytes, or of a list, in items.
inline constexpr std::uint32_t capacity = 1U << 20;
/// Lists, maps and structs inside one another.
inline constexpr std::uint32_t type_depth = 15;
/// The fields of a struct, counting those of the structs among them.
inline constexpr std::uint64_t struct_fields = 10'000;
/// The length of a chain of functions that each call the next.
inline constexpr std::size_t function_depth = 64;
/// The `Max` of steps that run in parallel, times that of those around them.
inline constexpr std::uint32_t copies = 256;
/// The nodes, steps and terms in all such copies.
inline constexpr std::size_t copied_values = 2'000'000;
/// The `state_bytes` of a host node.
inline constexpr std::uint32_t state_bytes = 1U << 16;

/// Brackets, calls and prefix operators inside one another. A flat sum may be of any length.
inline constexpr std::size_t expression_depth = 256;
/// The terms that one use of a formula node expands to, and that all uses together do.
inline constexpr std::size_t formula_terms = 100'000;
inline constexpr std::size_t all_formula_terms = 4'000'000;

/// The lists and mappings around a use, added up along a chain of graphs that each use the next.
inline constexpr std::size_t use_nesting = 200;
/// The values, counted as they are written, in all the copies of graphs that uses make.
inline constexpr std::size_t used_values = 2'000'000;
/// Either of a graph's `limits`, which are the lengths of its queues.
inline constexpr std::uint32_t queued_events = 65'535;

/// The bytes that the compiler adds of its own accord to one string, list or queue, and to all the
/// strings and lists of an instance. Every instance pays for them, so more is for the author to
/// decide. A graph that could need more is not refused, and faults if it ever does.
inline constexpr std::uint64_t inferred_bytes = std::uint64_t{256} << 10;
inline constexpr std::uint64_t all_inferred_bytes = std::uint64_t{1} << 20;

}  // namespace gsg::compiler::limits
