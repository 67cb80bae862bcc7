#include "vm/save/conversion_memory.hpp"

#include <algorithm>
#include <cstring>

#include "schema/format/outline.hpp"

namespace gsg::vm::save {
namespace {

std::uint64_t key_of(const gsg_type& type) {
  return schema::mix(reinterpret_cast<std::uintptr_t>(&type), 0);
}

}  // namespace

std::uint32_t ConversionMemory::recall(std::uint64_t key) const {
  return known_ ? (*known_)[key].first[newer] : none;
}

bool ConversionMemory::make_room(std::size_t count) {
  if (count_ + count > capacity_) {
    const std::size_t capacity = 2 * (count_ + count);
    const Tally larger(workspace_, capacity);
    if (workspace_.has_failed()) {
      return false;
    }
    known_ = larger;
    capacity_ = capacity;
    count_ = 0;
  }
  count_ += count;
  return true;
}

std::uint32_t ConversionMemory::find_name(const gsg_type& type, const char* name) {
  const gsg_names names = type.values;
  const auto key_of_name = [&](const char* text) {
    return schema::mix(key_of(type), schema::digest(text));
  };
  const bool is_indexed = recall(key_of(type)) != none;
  if (!is_indexed) {
    if (names.count <= most_names_to_search || !make_room(std::size_t{names.count} + 1)) {
      return gsg_find_name(names, name);
    }
    known_->add(key_of(type), newer, 0);
    for (std::uint32_t index = 0; index < names.count; ++index) {
      known_->add(key_of_name(names.at[index]), newer, index);
    }
  }
  const std::uint32_t found = recall(key_of_name(name));
  // Two names may have one digest.
  const bool is_sure =
      found == none || (found < names.count && std::strcmp(names.at[found], name) == 0);
  return is_sure ? found : gsg_find_name(names, name);
}

bool ConversionMemory::has_all_names(const gsg_type& from, const gsg_type& to) {
  const std::uint64_t key = schema::mix(key_of(from) + 1, key_of(to));
  if (const std::uint32_t verdict = recall(key); verdict != none) {
    return verdict != 0;
  }
  const gsg_names names = from.values;
  const bool has_all = std::all_of(names.at, names.at + names.count,
                                   [&](const char* name) { return find_name(to, name) != none; });
  if (names.count > most_names_to_search && make_room(1)) {
    known_->add(key, newer, has_all ? 1 : 0);
  }
  return has_all;
}

}  // namespace gsg::vm::save
