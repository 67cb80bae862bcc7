#pragma once

// Which field of a struct takes the value of each field that it used to have.

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include "schema/format/outline.hpp"
#include "vm/save/conversion_memory.hpp"
#include "vm/save/format.hpp"

namespace gsg::vm::save {

/// The name that a field had before any rename, which tells it from a later field of its name.
inline const char* first_name_of(const gsg_field& field) {
  return field.earlier_names.count > 0 ? field.earlier_names.at[0] : field.name;
}

// The fields that a struct had, in a save or in another program. `any_of` gives each one's name and
// first name to a test, until that holds.

struct SavedFields {
  ByteReader all;

  template <typename Test>
  bool any_of(Test test) const {
    for (ByteReader rest = all; !rest.at_end();) {
      ByteReader field = rest.block();
      const char* name = field.text();
      const char* first = field.text();
      if (test(name, *first != 0 ? first : name)) {
        return true;
      }
    }
    return false;
  }
};

struct DeclaredFields {
  std::span<const gsg_field> all;

  template <typename Test>
  bool any_of(Test test) const {
    for (const gsg_field& field : all) {
      if (test(field.name, first_name_of(field))) {
        return true;
      }
    }
    return false;
  }
};

/// Fields that have not changed are paired by position. Otherwise they are searched by name, or in
/// a large struct looked up in an index, if `may_allocate` and there is memory for one.
template <typename OldFields>
class FieldPairs {
 public:
  FieldPairs(const gsg_type& type, const OldFields& old_fields, const gsg_allocator& allocator,
             bool may_allocate)
      : fields_(type.fields, type.field_count),
        old_fields_(old_fields),
        is_unchanged_(has_same_fields()),
        workspace_(allocator) {
    if (!is_unchanged_ && may_allocate && fields_.size() > most_names_to_search) {
      make_index();
    }
  }

  /// The field that takes the value of the old one that has this name and position, or null.
  const gsg_field* successor_of(const char* name, std::size_t position) const {
    return is_unchanged_ ? &fields_[position] : successor_by_name(name);
  }

  bool is_new(const gsg_field& field) const {
    return renamed_from(field) == nullptr &&
           (old_first_name(field.name) == nullptr || successor_by_name(field.name) != &field);
  }

 private:
  static bool are_equal(const char* left, const char* right) {
    return std::strcmp(left, right) == 0;
  }

  bool has_same_fields() const {
    std::size_t position = 0;
    const auto differs = [&](const char* name, const char* first_name) {
      const gsg_field* field = position < fields_.size() ? &fields_[position++] : nullptr;
      return field == nullptr || !are_equal(field->name, name) ||
             !are_equal(first_name_of(*field), first_name);
    };
    return !old_fields_.any_of(differs) && position == fields_.size();
  }

  /// Under each old name are that field's position, and the field that takes its value.
  void make_index() {
    std::uint32_t count = 0;
    old_fields_.any_of([&](const char* /*name*/, const char* /*first_name*/) {
      ++count;
      return false;
    });
    old_first_names_ = workspace_.take<const char*>(count);
    const Tally index(workspace_, count + fields_.size());
    if (workspace_.has_failed()) {
      return;
    }
    index_ = index;
    count = 0;
    old_fields_.any_of([&](const char* name, const char* first_name) {
      old_first_names_[count] = first_name;
      index_->add(schema::digest(name), older, count++);
      return false;
    });
    // The first to be added wins, and a `was` beats a namesake.
    for (const bool wants_renamed : {true, false}) {
      for (std::uint32_t field = 0; field < fields_.size(); ++field) {
        const char* earlier = renamed_from(fields_[field]);
        if ((earlier != nullptr) == wants_renamed) {
          index_->add(schema::digest(wants_renamed ? earlier : fields_[field].name), newer, field);
        }
      }
    }
  }

  /// Null for a name that no old field has.
  const char* old_first_name(const char* wanted) const {
    if (index_) {
      const std::uint32_t position = (*index_)[schema::digest(wanted)].first[older];
      return position == none ? nullptr : old_first_names_[position];
    }
    const char* found = nullptr;
    old_fields_.any_of([&](const char* name, const char* first_name) {
      found = are_equal(name, wanted) ? first_name : nullptr;
      return found != nullptr;
    });
    return found;
  }

  /// The earlier name that says which old field this one was; null if it goes by its own name.
  const char* renamed_from(const gsg_field& field) const {
    if (field.earlier_names.count == 0) {
      return nullptr;
    }
    // The save may be newer than the rename, and then an earlier name means some other field.
    const char* first = old_first_name(field.name);
    if (first != nullptr && are_equal(first, first_name_of(field))) {
      return nullptr;
    }
    for (std::uint32_t index = field.earlier_names.count; index-- > 0;) {
      if (old_first_name(field.earlier_names.at[index]) != nullptr) {
        return field.earlier_names.at[index];
      }
    }
    return nullptr;
  }

  const gsg_field* successor_by_name(const char* name) const {
    if (index_) {
      const std::uint32_t field = (*index_)[schema::digest(name)].first[newer];
      return field == none ? nullptr : &fields_[field];
    }
    const gsg_field* namesake = nullptr;
    for (const gsg_field& field : fields_) {
      const char* earlier = renamed_from(field);
      if (earlier != nullptr && are_equal(earlier, name)) {
        return &field;
      }
      if (earlier == nullptr && are_equal(field.name, name)) {
        namesake = &field;
      }
    }
    return namesake;
  }

  std::span<const gsg_field> fields_;
  OldFields old_fields_;
  bool is_unchanged_;
  Workspace workspace_;
  std::optional<Tally> index_;
  std::span<const char*> old_first_names_;
};

}  // namespace gsg::vm::save
