#pragma once

// An outline (see `Element` in program.fbs) as a tree that can be compared with another.

#include <cstdint>
#include <span>
#include <string_view>

#include "schema/format/outline.hpp"
#include "vm/program.hpp"
#include "vm/save/workspace.hpp"

namespace gsg::vm::save {

using Indices = std::span<std::uint32_t>;

struct Element {
  fb::Element written;
  std::uint32_t parent;
  /// The member that it is, or is a step of: a named node, a state, a variable and so on.
  std::uint32_t root;
  /// The state, or else the graph, that it is in.
  std::uint32_t home;
  /// The steps and items that are directly in it, by slot and then as written.
  Indices steps;
  /// Its members and all of their steps, since those share one set of names.
  Indices names;

  // Digests of it with all of its steps.
  std::uint32_t whole;
  std::uint32_t without_ids;
  /// Of its steps alone, without ids.
  std::uint32_t within;
  /// Leaves out the inputs of nodes too, so that rewording changes nothing.
  std::uint32_t shape;

  // These three are elements of the other outline, or none.
  /// What it has become, or was.
  std::uint32_t counterpart = none;
  /// The only one that looks like it, if it is also the only one that looks like that.
  std::uint32_t lookalike = none;
  /// The one that has most of its steps.
  std::uint32_t heir = none;
  /// The parent, in the other outline, of most of its steps that are recognised there.
  std::uint32_t steps_parent = none;
  /// Both outlines have the same number of copies of it, so it may have moved.
  bool has_kept_its_number = false;
  /// The edited graph lists it under `removed`. So it is paired with nothing,
  /// and can't be mistaken for a twin.
  bool is_given_up = false;

  fb::ElementKind kind() const { return written.kind(); }
  bool is_named() const { return (written.flags() & schema::element_is_named) != 0; }
  bool is_member() const { return (written.flags() & schema::element_is_member) != 0; }
  bool is_unique() const { return (written.flags() & schema::element_is_unique) != 0; }
  bool is_paired() const { return counterpart != none; }
  std::uint64_t name() const {
    return std::uint64_t{written.name_high()} << 32 | written.name_low();
  }
};

class Outline {
 public:
  /// The outline of a program, which is empty if the first release compiled it.
  Outline(const File& file, Workspace& workspace);
  /// The sections that a save holds, which are numbered anew.
  Outline(std::span<const std::uint8_t> sections, Workspace& workspace);

  bool is_damaged() const { return is_damaged_; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(elements_.size()); }
  Element& operator[](std::uint32_t index) const { return elements_[index]; }

  /// The element that had this index in the program; none if the save doesn't hold it.
  std::uint32_t find(std::uint32_t index_in_program) const;
  /// The graph, or the node that uses one, among whose names an element's is.
  std::uint32_t scope(std::uint32_t index) const { return elements_[elements_[index].root].parent; }
  /// See `stamp_sign` in schema/format/outline.hpp.
  std::uint16_t stamp(std::uint32_t index) const {
    return static_cast<std::uint16_t>(elements_[elements_[index].root].whole);
  }

 private:
  void build_tree(Workspace& workspace);
  template <typename OwnerOf>
  void group(Indices storage, Indices Element::* list, OwnerOf owner_of);
  void add_digests(Element& element) const;

  std::span<Element> elements_;
  Indices indices_in_program_;
  bool is_damaged_ = false;
};

inline constexpr std::string_view hex_digits = "0123456789abcdef";

/// A name under `was` or `removed`, with any stamp taken off.
struct StampedName {
  explicit StampedName(const char* written);

  /// Whether the name can mean that element of a saved outline, as far as the stamp goes.
  bool fits(const Outline& saved, std::uint32_t element) const {
    return stamp == none || element == none || stamp == saved.stamp(element);
  }

  std::string_view text;
  std::uint32_t stamp = none;
};

/// The entries of `earlier_names` for one element.
std::span<const fb::EarlierName> earlier_names_of(const File& file, std::uint32_t element);

}  // namespace gsg::vm::save
