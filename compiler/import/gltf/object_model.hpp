#pragma once

// The properties of the scene that pointers can reach, with their starting values.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/import/gltf/values.hpp"

namespace gsg::compiler::import::gltf {

/// The segments of a pointer.
using Path = std::vector<std::string>;

/// The scene's nodes, by their indices.
struct Hierarchy {
  std::vector<std::optional<std::uint32_t>> parents;
  /// Depth first, so that a node's subtree has the places from its own up to its end.
  std::vector<std::uint32_t> places;
  std::vector<std::uint32_t> ends;
};

/// The collection that the property with this pointer holds an index into, or "". The pointer has
/// `*` for its own indices.
std::string_view collection_indexed_by(std::string_view pointer);

class ObjectModel {
 public:
  /// Throws a Mistake unless the scene's nodes form trees.
  explicit ObjectModel(const Tree& asset);

  /// Adds a row for each property that exists at the path, where `*` is any index, and for those
  /// that it is computed from.
  void include(const Path& path);

  const Hierarchy& hierarchy() const { return hierarchy_; }

  /// The table `scene` of the `gltf` system.
  Tree rows;
  /// The value of the property `limits/maxActiveDelays`.
  std::size_t most_delays = 0;

 private:
  struct Property {
    /// Without components if it is computed.
    Literal value;
    bool is_writable = false;
  };

  void include_matching(Path& path, std::size_t from);
  /// False if there is no such property, or it had a row already.
  bool add_row(const Path& path, const std::optional<Property>& property);
  bool add_row(const Path& path) { return add_row(path, resolve(path)); }
  /// A graph can be kept apart from its scene. If the file lacks the whole collection, one row with
  /// `*` in its pointer stands for every item.
  void include_if_absent(const Path& path);
  void include_transforms(std::uint32_t node);
  std::optional<Property> resolve(const Path& path) const;
  std::optional<Property> resolve_in_node(const Path& path) const;
  std::optional<Property> resolve_in_extension(const Path& path) const;
  std::optional<std::size_t> length_of(const Path& array) const;
  std::optional<std::vector<double>> weights_of(const Path& owner) const;

  const Tree& asset_;
  Hierarchy hierarchy_;
  std::set<Path> included_;
  std::set<Path> in_rows_;
};

}  // namespace gsg::compiler::import::gltf
