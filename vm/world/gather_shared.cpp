// The shared variables of a world's programs meet here, by name.

#include <algorithm>

#include "vm/save/conversion.hpp"
#include "vm/value/value.hpp"
#include "vm/world/notes.hpp"
#include "vm/world/shared.hpp"

namespace gsg::vm::world {
namespace {

bool is_same_text(const char* left, const char* right) {
  return std::strcmp(left, right) == 0;
}

bool is_same_type(const gsg_type& left, const gsg_type& right);

bool is_same_field(const gsg_field& left, const gsg_field& right) {
  return left.offset == right.offset && is_same_text(left.name, right.name) &&
         is_same_type(*left.type, *right.type);
}

/// Whether the bytes of one mean the same in the other.
bool is_same_type(const gsg_type& left, const gsg_type& right) {
  if (!kinds_match(left.kind, right.kind) || left.size != right.size ||
      left.capacity != right.capacity) {
    return false;
  }
  if (is_sequence(left.kind)) {
    return !has_items(left.kind) || is_same_type(*left.item, *right.item);
  }
  return is_same_text(left.name, right.name) &&
         std::equal(left.values.at, left.values.at + left.values.count, right.values.at,
                    right.values.at + right.values.count, is_same_text) &&
         std::equal(left.fields, left.fields + left.field_count, right.fields,
                    right.fields + right.field_count, is_same_field);
}

const gsg_type& type_of(const gsg_program& program, const fb::Shared& shared) {
  return program.types[program.file.places[shared.initial()].type()];
}

class Gatherer {
 public:
  Gatherer(World& world, const gsg_report* report)
      : world_(world), report_(report), passing_(world.options.allocator) {
    std::size_t most = 0;
    for (const gsg_program* program : world.programs) {
      most += program->file.shared.size();
    }
    firsts_ = passing_.reserve<Declaration>(most);
  }

  gsg_status run() {
    if (passing_.has_failed()) {
      return GSG_ERROR_MEMORY;
    }
    for (Pool& pool : world_.pools) {
      add_program(pool);
    }
    return status_ == GSG_OK ? lay_out() : status_;
  }

 private:
  struct Declaration {
    const Pool* pool;
    const fb::Shared* shared;

    const char* name() const { return pool->program->text(shared->name()); }
    const gsg_type& type() const { return type_of(*pool->program, *shared); }
  };

  /// Programs of one system have theirs in the same order, so the search begins after the last.
  std::uint32_t find_or_add(const Declaration& declared) {
    for (std::uint32_t steps = 0; steps < count_; ++steps) {
      last_found_ = (last_found_ + 1) % count_;
      if (is_same_text(firsts_[last_found_].name(), declared.name())) {
        return last_found_;
      }
    }
    firsts_[count_] = declared;
    return last_found_ = count_++;
  }

  void report_clash(const Declaration& first, const Declaration& second) {
    status_ = GSG_ERROR_SIGNATURE;
    tell(
        report_, GSG_NOTE_MISMATCHED, first.name(),
        Words({"this shared variable has one type in '", name_of(*first.pool), "' and another in '",
               name_of(*second.pool), "'; they must agree, in capacities, values and rows too, ",
               "so declare it in one file that both include, and compile both again"})
            .text());
  }

  void add_program(Pool& pool) {
    const File& file = pool.program->file;
    const auto is_used = [](const fb::Shared& shared) { return shared.mirror() != 0; };
    pool.mirrors = world_.memory.take<Mirror>(
        static_cast<std::size_t>(std::count_if(file.shared.begin(), file.shared.end(), is_used)));
    auto mirror = pool.mirrors.begin();
    for (const fb::Shared& shared : file.shared) {
      const Declaration declared{&pool, &shared};
      const std::uint32_t variable = find_or_add(declared);
      if (!is_same_type(firsts_[variable].type(), declared.type())) {
        report_clash(firsts_[variable], declared);
      }
      if (is_used(shared) && mirror != pool.mirrors.end()) {
        *mirror++ = {variable, shared.mirror(), shared.is_written() != 0,
                     slice(file.dirty_bits, shared.dirties())};
      }
    }
    std::sort(pool.mirrors.begin(), pool.mirrors.end(),
              [](const Mirror& left, const Mirror& right) { return left.offset < right.offset; });
  }

  gsg_names earlier_names_of(const Declaration& declared) {
    const gsg_program& program = *declared.pool->program;
    const std::span<const std::uint32_t> was = slice(program.file.names, declared.shared->was());
    if (was.empty()) {
      return {};
    }
    const std::span<const char*> names = world_.memory.take<const char*>(was.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
      names[i] = program.text(was[i]);
    }
    return {names.data(), static_cast<std::uint32_t>(names.size())};
  }

  gsg_status lay_out() {
    const std::span<gsg_field> fields = world_.memory.take<gsg_field>(count_);
    std::uint64_t size = 0;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      fields[i] = {firsts_[i].name(), &firsts_[i].type(), static_cast<std::uint32_t>(size),
                   earlier_names_of(firsts_[i])};
      size += schema::round_up(fields[i].type->size, GSG_ALIGNMENT);
    }
    if (size >= schema::constant_place) {
      return GSG_ERROR_MEMORY;
    }
    const auto bytes = static_cast<std::uint32_t>(size);
    std::uint8_t* defaults = world_.memory.take<std::uint8_t>(bytes).data();
    world_.shared_values = world_.memory.take<std::uint8_t>(bytes).data();
    world_.shared_ports = world_.memory.take<gsg_port>(count_);
    world_.shared_states = world_.memory.take<SharedState>(count_);
    if (world_.memory.has_failed()) {
      return GSG_ERROR_MEMORY;
    }
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const gsg_program* program = firsts_[i].pool->program;
      const std::uint32_t initial = program->file.places[firsts_[i].shared->initial()].offset();
      std::memcpy(defaults + fields[i].offset, locate({program}, initial), fields[i].type->size);
      world_.shared_ports[i] = {fields[i].name, fields[i].type, false};
    }
    std::memcpy(world_.shared_values, defaults, bytes);
    world_.shared_type = {.kind = GSG_STRUCT,
                          .size = bytes,
                          .name = save::shared_struct_name.data(),
                          .fields = fields.data(),
                          .field_count = count_,
                          .defaults = defaults};
    return GSG_OK;
  }

  World& world_;
  const gsg_report* report_;
  save::Workspace passing_;
  /// The first declaration of each, whose default counts.
  Declaration* firsts_ = nullptr;
  std::uint32_t count_ = 0;
  std::uint32_t last_found_ = 0;
  gsg_status status_ = GSG_OK;
};

}  // namespace

gsg_status gather_shared(World& world, const gsg_report* report) {
  return Gatherer(world, report).run();
}

}  // namespace gsg::vm::world

gsg_status gsg_program_shared(const gsg_program* program, uint32_t index, gsg_port* port) {
  if (index >= program->file.shared.size()) {
    return GSG_ERROR_INDEX;
  }
  const gsg::fb::Shared& shared = program->file.shared[index];
  *port = {program->text(shared.name()), &gsg::vm::world::type_of(*program, shared), false};
  return GSG_OK;
}
