#include "vm/load/places.hpp"
#include "vm/load/stages.hpp"

namespace gsg::vm {
namespace {

/// Hashes what gives lasting memory its meaning, by name and never by an index into the file.
class LayoutHasher {
 public:
  explicit LayoutHasher(const gsg_program& program) : program_(program), file_(program.file) {}

  std::uint64_t hash() {
    const fb::Layout& layout = file_.layout;
    add(file_.outline_digest);
    for (const std::uint32_t number :
         {layout.lasting_bytes(), layout.clock(), layout.random(), layout.tickets(),
          layout.schedule(), layout.timer_count(), layout.delayed_capacity()}) {
      add(number);
    }
    add_fields(file_.fields);
    add_fields(file_.mark_fields);
    add_fields(file_.event_fields);
    for (const fb::Shared& shared : file_.shared) {
      add_text(shared.name());
      add(shared.mirror());
    }
    for (const fb::Cursor& cursor : file_.cursors) {
      add(cursor.offset());
      add(cursor.marks().count());
    }
    for (const fb::Mark& mark : file_.marks) {
      add_text(mark.key());
    }
    for (const fb::Event& event : file_.events) {
      add_text(event.name());
    }
    for (const fb::Table& table : file_.tables) {
      add_names(table.rows());
    }
    return sum_;
  }

 private:
  void add(std::uint64_t number) {
    sum_ = schema::checksum(reinterpret_cast<const std::uint8_t*>(&number), sizeof number, sum_);
  }

  void add_text(std::uint32_t offset) {
    const std::size_t size = std::strlen(program_.text(offset)) + 1;
    sum_ = schema::checksum(&file_.strings[offset], size, sum_);
  }

  void add_names(const fb::Range& names) {
    for (const std::uint32_t name : slice(file_.names, names)) {
      add_text(name);
    }
  }

  void add_fields(std::span<const fb::Field> fields) {
    for (const fb::Field& field : fields) {
      add_text(field.key());
      add(field.offset());
      add_type(file_.types[field.type()]);
    }
  }

  /// An enum or key is held as an index, which only has a meaning beside the names. A key's are
  /// those of its table, which are hashed once for all.
  void add_type(const fb::Type& type) {
    const fb::Type& element = has_items(kind_of(type)) ? file_.types[type.item()] : type;
    add(kind_of(element));
    add(type.size());
    add(type.capacity());
    add_text(element.name());
    if (kind_of(element) == GSG_ENUM) {
      add_names(element.values());
    } else if (kind_of(element) == GSG_STRUCT) {
      add(file_.structs[element.item()].digest());
    } else if (has_items(kind_of(element))) {
      add_type(element);
    }
  }

  const gsg_program& program_;
  const File& file_;
  std::uint64_t sum_ = schema::checksum_start;
};

}  // namespace

std::uint64_t hash_layout(const gsg_program& program) {
  return LayoutHasher(program).hash();
}

}  // namespace gsg::vm
