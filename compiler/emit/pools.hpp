#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/base/hash_map.hpp"
#include "compiler/emit/memory_map.hpp"
#include "compiler/ir/program.hpp"
#include "program_generated.h"

namespace gsg::compiler::emitting {

inline constexpr std::uint64_t max_constant_bytes = 1U << 28;

template <typename T>
std::uint32_t count_of(const std::vector<T>& elements) {
  return static_cast<std::uint32_t>(elements.size());
}

/// The elements that were added since there were `first`.
template <typename T>
fb::Range range_since(std::uint32_t first, const std::vector<T>& elements) {
  return {first, count_of(elements) - first};
}

/// The vectors of a program that everything else refers into. Each thing is stored once, in the
/// order that it was first asked for.
class Pools {
 public:
  Pools(const ir::Program& program, const MemoryMap& memory);

  std::uint32_t string(std::string_view text);
  /// The `node` of a mark or a call: its name, or where to find the line that is using it.
  std::uint32_t node(const std::string& name, ir::Address line);
  fb::Range names(const std::vector<std::string>& texts);
  std::uint32_t type(const Type& type);
  /// The type of a host node's state.
  std::uint32_t bytes_type(std::uint32_t size);

  /// None for an operand that doesn't exist. `fallback` is the type of one that has none.
  std::uint32_t place(const ir::Operand& operand, const Type& fallback = int_type);
  std::uint32_t place(std::uint32_t offset, std::uint32_t type);
  /// Adds a place even if there is one like it, so that a run of them is consecutive.
  void append_constant_place(const Type& type, const Constant& value);
  std::uint32_t place_count() const { return count_of(places_); }

  /// Whether constants were left out, for going past `max_constant_bytes`.
  bool overflowed() const { return overflowed_; }

  struct Written {
    flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> strings;
    flatbuffers::Offset<flatbuffers::Vector<std::uint32_t>> names;
    flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> constants;
    flatbuffers::Offset<flatbuffers::Vector<const fb::Type*>> types;
    flatbuffers::Offset<flatbuffers::Vector<const fb::Place*>> places;
    flatbuffers::Offset<flatbuffers::Vector<const fb::Struct*>> structs;
    flatbuffers::Offset<flatbuffers::Vector<const fb::Member*>> members;
  };
  Written write(flatbuffers::FlatBufferBuilder& builder) const;

 private:
  fb::Type describe(const Type& type);
  std::uint64_t digest_of(const Type& type);
  std::uint32_t add_struct(const Type& type);
  std::uint32_t constant(const std::vector<std::uint8_t>& first_bytes, std::uint64_t size);
  std::uint32_t offset_of_place(const ir::Operand& operand, const Type& type);

  const ir::Program* program_;
  const MemoryMap* memory_;
  std::vector<std::uint8_t> strings_;
  std::vector<std::uint32_t> names_;
  std::vector<std::uint8_t> constants_;
  std::vector<fb::Type> types_;
  std::vector<fb::Place> places_;
  std::vector<fb::Struct> structs_;
  std::vector<fb::Member> members_;
  bool overflowed_ = false;

  HashMap<std::string, std::uint32_t> string_offsets_;
  std::map<Type, std::uint32_t> type_indices_;
  std::map<std::uint32_t, std::uint32_t> bytes_type_indices_;
  std::map<std::pair<std::uint64_t, std::vector<std::uint8_t>>, std::uint32_t> constant_offsets_;
  std::unordered_map<ir::AreaId, std::uint32_t> constant_area_offsets_;
  HashMap<std::uint64_t, std::uint32_t> place_indices_;
};

/// Writes bytes that hold doubles and handles, which the VM reads in place.
flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> write_aligned(
    flatbuffers::FlatBufferBuilder& builder, const std::vector<std::uint8_t>& bytes);

}  // namespace gsg::compiler::emitting
