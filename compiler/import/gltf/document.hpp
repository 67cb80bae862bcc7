#pragma once

// The JSON of a .gltf or .glb file, and reading its properties.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::import::gltf {

/// The spans count from the start of the file, in a .glb too.
std::optional<Tree> read_document(const Sources& sources, std::uint32_t file,
                                  Diagnostics& diagnostics);

/// Thrown to give up on one node or declaration. An empty message means that it follows from a
/// mistake that is already reported.
struct Mistake {
  Code code;
  Span span;
  std::string message;
};

/// Reports the Mistake that `work` throws, if any.
template <typename Work>
void attempt(Diagnostics& diagnostics, Work work) {
  try {
    work();
  } catch (Mistake& mistake) {
    if (!mistake.message.empty()) {
      diagnostics.report(mistake.code, mistake.span, std::move(mistake.message));
    }
  }
}

// These throw a Mistake for a value of the wrong shape. An array or object that is left out is
// empty.

const Tree& required(const Tree& object, std::string_view key);
const std::vector<Tree>& array_at(const Tree& object, std::string_view key);
const std::vector<Entry>& object_at(const Tree& object, std::string_view key);
const std::string& string_of(const Tree& value);
std::string string_at(const Tree& object, std::string_view key, std::string_view otherwise);
/// An index into `count` things, which `what` names in the plural.
std::uint32_t index_of(const Tree& value, std::size_t count, std::string_view what);

// These take quoted values too, as exporters write them.

std::optional<std::int32_t> exact_int(const Tree* value);
std::optional<bool> exact_bool(const Tree* value);

}  // namespace gsg::compiler::import::gltf
