#include "compiler/emit/pools.hpp"

#include <algorithm>
#include <cstring>

#include "schema/format/format.hpp"
#include "schema/format/layout.hpp"
#include "schema/format/outline.hpp"
#include "schema/format/world.hpp"

namespace gsg::compiler::emitting {

static_assert(static_cast<int>(TypeKind::List) == static_cast<int>(fb::TypeKind::List) &&
                  static_cast<int>(TypeKind::Map) == static_cast<int>(fb::TypeKind::Map),
              "the model and the format number their kinds of type alike");

Pools::Pools(const ir::Program& program, const MemoryMap& memory)
    : program_(&program), memory_(&memory) {
  string("");
  for (const ir::Line& line : program.lines) {
    const std::string& label = program.outline.elements[line.element].label;
    names_.push_back(string(label) + static_cast<std::uint32_t>(label.size() - line.name_bytes));
  }
}

std::uint32_t Pools::node(const std::string& name, ir::Address line) {
  return line.exists() ? schema::shared_by_lines | memory_->offset_of(line) : string(name);
}

std::uint32_t Pools::string(std::string_view text) {
  const auto [known, is_new] = string_offsets_.emplace(text, count_of(strings_));
  if (is_new) {
    strings_.insert(strings_.end(), text.begin(), text.end());
    strings_.push_back(0);
  }
  return known;
}

fb::Range Pools::names(const std::vector<std::string>& texts) {
  const std::uint32_t first = count_of(names_);
  for (const std::string& text : texts) {
    names_.push_back(string(text));
  }
  return range_since(first, names_);
}

std::uint32_t Pools::type(const Type& type) {
  if (const auto known = type_indices_.find(type); known != type_indices_.end()) {
    return known->second;
  }
  const fb::Type described = describe(type);
  types_.push_back(described);
  return type_indices_[type] = count_of(types_) - 1;
}

fb::Type Pools::describe(const Type& described) {
  std::uint32_t item = none;
  std::uint32_t name = 0;
  fb::Range values;
  if (is_struct(described) || has_items(described)) {
    item = is_struct(described) ? add_struct(described) : type(item_type(described));
  }
  if (described.kind == TypeKind::Key) {
    name = string(program_->system.tables[described.definition].name);
    values = names(program_->system.tables[described.definition].row_names);
  } else if (described == instance_type) {
    name = string(schema::instance_type_name);
  } else if (described.definition != none && is_sequence(described)) {
    name = string(program_->field_names[described.definition]);
  } else if (described.definition != none) {
    name = string(program_->system.types[described.definition].name);
    values =
        is_struct(described) ? values : names(program_->system.types[described.definition].values);
  }
  return {static_cast<fb::TypeKind>(described.kind),
          (has_components(described) || is_struct(described)) && alignment_of(described) == 8,
          static_cast<std::uint32_t>(size_of(described)),
          described.capacity,
          item,
          name,
          values};
}

/// A struct's own digest is worked out once, so this doesn't go inside one.
std::uint64_t Pools::digest_of(const Type& described) {
  std::uint64_t sum = schema::mix(static_cast<std::uint64_t>(described.kind), size_of(described));
  if (is_struct(described)) {
    return schema::mix(sum, structs_[types_[type(described)].item()].digest());
  }
  if (described.kind == TypeKind::Enum) {
    for (const std::string& value : program_->system.types[described.definition].values) {
      sum = schema::mix(sum, schema::digest(value));
    }
  }
  return has_items(described) ? schema::mix(sum, digest_of(item_type(described))) : sum;
}

std::uint32_t Pools::add_struct(const Type& described) {
  std::vector<fb::Member> members;
  std::uint64_t digest = 0;
  for (const Member& member : members_of(described)) {
    const std::uint32_t name = string(member.name);
    const std::uint32_t held = type(member.type);
    members.emplace_back(name, held, static_cast<std::uint32_t>(member.offset),
                         names(member.earlier_names));
    digest = schema::mix(digest + schema::digest(member.name), digest_of(member.type));
    // Two fields may have swapped names, which a snapshot must not hide.
    for (const std::string& earlier : member.earlier_names) {
      digest = schema::mix(digest, schema::digest(earlier));
    }
  }
  const std::uint32_t initial =
      constant(ir::bytes_of(described, default_value(described)), size_of(described));
  structs_.emplace_back(fb::Range(count_of(members_), count_of(members)),
                        initial & ~schema::constant_place, layout_of(described).depth,
                        static_cast<std::uint32_t>(digest));
  members_.insert(members_.end(), members.begin(), members.end());
  return count_of(structs_) - 1;
}

std::uint32_t Pools::bytes_type(std::uint32_t size) {
  const auto [known, is_new] = bytes_type_indices_.try_emplace(size, count_of(types_));
  if (is_new) {
    types_.emplace_back(fb::TypeKind::Bytes, 0, size, size, none, 0, fb::Range{});
  }
  return known->second;
}

std::uint32_t Pools::constant(const std::vector<std::uint8_t>& first_bytes, std::uint64_t size) {
  const auto [known, is_new] = constant_offsets_.try_emplace({size, first_bytes}, 0);
  if (is_new) {
    const std::uint64_t offset = schema::round_up(constants_.size(), size > 4 ? 8 : 4);
    if (offset + size > max_constant_bytes) {
      overflowed_ = true;
      return 0;
    }
    constants_.resize(offset + size);
    std::ranges::copy(first_bytes, constants_.data() + offset);
    known->second = static_cast<std::uint32_t>(offset) | schema::constant_place;
  }
  return known->second;
}

std::uint32_t Pools::offset_of_place(const ir::Operand& operand, const Type& type) {
  if (operand.is_constant()) {
    std::vector<std::uint8_t> bytes(alignment_of(type));
    const std::uint64_t bits = operand.bits();
    std::memcpy(bytes.data(), &bits, bytes.size());
    return constant(bytes, bytes.size());
  }
  const ir::Area& area = program_->areas[operand.address().area];
  if (area.lifetime != ir::Lifetime::Constant) {
    return memory_->offset_of(operand.address());
  }
  const auto [known, is_new] = constant_area_offsets_.try_emplace(operand.address().area, 0);
  if (is_new) {
    known->second = constant(program_->initial_bytes.at(operand.address().area), area.size);
  }
  return known->second + operand.address().offset;
}

std::uint32_t Pools::place(const ir::Operand& operand, const Type& fallback) {
  if (!operand.exists()) {
    return none;
  }
  const Type& held = operand.type() == none ? fallback : program_->types[operand.type()];
  const std::uint32_t offset = offset_of_place(operand, held);
  return place(offset, type(held));
}

std::uint32_t Pools::place(std::uint32_t offset, std::uint32_t type) {
  const auto [known, is_new] =
      place_indices_.emplace(std::uint64_t{offset} << 32 | type, count_of(places_));
  if (is_new) {
    places_.emplace_back(offset, type);
  }
  return known;
}

void Pools::append_constant_place(const Type& held, const Constant& value) {
  const std::uint32_t offset = constant(ir::bytes_of(held, value), size_of(held));
  places_.emplace_back(offset, type(held));
}

Pools::Written Pools::write(flatbuffers::FlatBufferBuilder& builder) const {
  return {builder.CreateVector(strings_),
          builder.CreateVector(names_),
          write_aligned(builder, constants_),
          builder.CreateVectorOfStructs(types_),
          builder.CreateVectorOfStructs(places_),
          structs_.empty() ? 0 : builder.CreateVectorOfStructs(structs_),
          members_.empty() ? 0 : builder.CreateVectorOfStructs(members_)};
}

flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> write_aligned(
    flatbuffers::FlatBufferBuilder& builder, const std::vector<std::uint8_t>& bytes) {
  builder.ForceVectorAlignment(bytes.size(), 1, 8);
  return builder.CreateVector(bytes);
}

}  // namespace gsg::compiler::emitting
