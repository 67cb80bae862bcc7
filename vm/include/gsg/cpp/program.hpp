#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "gsg/cpp/files.hpp"
#include "gsg/cpp/loaded_program.hpp"

namespace gsg {

/// Verified bytecode, bound to a Host. It never changes, and copies share it, on any thread.
class Program {
 public:
  /// Copies the bytes. `contract` is that of a generated header, whose own `load` passes it.
  static Result<Program> load(const Bytes& bytes, const Host& host = {}, Contract contract = {}) {
    return load_shared(bytes, std::make_shared<const Host>(host), contract);
  }
  static Result<Program> load_file(const std::string& path, const Host& host = {},
                                   Contract contract = {}) {
    return load_shared(path, std::make_shared<const Host>(host), contract);
  }

  const Contract& contract() const { return loaded_->contract; }

  /// Loads an edited graph with this one's host and contract. This one stays as it is, and each
  /// instance moves over with Instance::move_to.
  Result<Program> reload(const Bytes& bytes) const {
    return as_successor(load_shared(bytes, loaded_->host, loaded_->contract));
  }
  Result<Program> reload_file(const std::string& path) const {
    return as_successor(load_shared(path, loaded_->host, loaded_->contract));
  }

  const gsg_program_info& info() const { return *loaded_->info; }
  const gsg_program* raw() const { return loaded_->program; }
  const detail::IdTables& ids() const { return loaded_->ids; }

  // Each of these searches, and checks the type. So call it once, and keep the id.

  template <typename T>
  Result<Variable<T>> variable(std::string_view name) const {
    return find_port<Variable<T>>("variable", name, ids().variables, info().variables,
                                  Traits<T>::shape);
  }
  template <typename T>
  Result<Output<T>> output(std::string_view name) const {
    return find_port<Output<T>>("output", name, ids().outputs, info().outputs, Traits<T>::shape);
  }
  template <typename... Fields>
  Result<Event<Fields...>> event(std::string_view name) const {
    auto id = find<Event<Fields...>>("event", name, ids().events);
    if (id) {
      const gsg_ports fields = info().events[id->likely_index].fields;
      if (!detail::fit_first({Traits<Fields>::shape...}, fields)) {
        return wrong_type("event", name, '(' + detail::spell(fields) + ')');
      }
      remember_orders(*id, fields.at);
    }
    return id;
  }
  Result<State> state(std::string_view path) const {
    return find<State>("state", path, ids().states);
  }
  Result<Graph> graph(std::string_view name) const {
    return find<Graph>("graph", name, ids().graphs);
  }
  Result<Markable> markable(std::string_view name) const {
    return find<Markable>("variable or node", name, ids().markables);
  }

  /// The key of a row, which is good in any program that has that row.
  Result<Key> key(const char* table, const char* row) const {
    const std::uint32_t index = gsg_find_table(raw(), table);
    if (index == GSG_NONE) {
      return missing("table", table);
    }
    const std::uint32_t place = gsg_find_name(info().tables[index].rows, row);
    if (place == GSG_NONE) {
      return missing("row", row);
    }
    return Key::named(table, row, place);
  }

  /// A cell of a `data:` table. A view lasts as long as the program.
  template <typename T>
  Result<T> cell(const char* table, Key key, const char* column) const {
    const std::uint32_t index = gsg_find_table(raw(), table);
    if (index == GSG_NONE) {
      return missing("table", table);
    }
    const gsg_table_info& found = info().tables[index];
    const std::uint32_t place = gsg_find_port(found.columns, column);
    if (place == GSG_NONE) {
      return missing("column", column);
    }
    const std::uint32_t row = detail::Rows{found.name, found.rows}.find(key);
    gsg_value view{};
    const gsg_status status = gsg_get_cell(raw(), index, row, place, &view);
    return detail::read_as<T>(status, view, [&] { return detail::Port::at(found.columns, place); });
  }

  /// Makes a new instance in the caller's memory, of `info().instance_bytes`. The program must
  /// outlive the view.
  Result<InstanceView> init(void* memory, std::size_t size, std::uint64_t seed = 0) const {
    gsg_instance instance{};
    const gsg_status status = gsg_init(&instance, raw(), memory, size, seed);
    if (status != GSG_OK) {
      return Status(status);
    }
    return InstanceView(instance, ids());
  }
  /// The instance that `init` made in that memory, or that has since been moved there.
  InstanceView view(void* memory, void* user = nullptr) const {
    return {{raw(), memory, user}, ids()};
  }

 private:
  friend class World;

  explicit Program(std::shared_ptr<const detail::LoadedProgram> loaded)
      : loaded_(std::move(loaded)) {}

  static Result<Program> load_shared(const Bytes& bytes, const std::shared_ptr<const Host>& host,
                                     Contract contract) {
    auto loaded = std::make_shared<detail::LoadedProgram>(host, contract);
    Status status = loaded->load(bytes.data(), bytes.size());
    if (!status) {
      return status;
    }
    return Program(std::move(loaded));
  }

  static Result<Program> load_shared(const std::string& path,
                                     const std::shared_ptr<const Host>& host, Contract contract) {
    const Result<Bytes> bytes = read_file(path);
    if (!bytes) {
      return Status(bytes.code(), bytes.message());
    }
    Result<Program> program = load_shared(*bytes, host, contract);
    if (!program) {
      return Status(program.code(), path + ": " + program.message());
    }
    return program;
  }

  Result<Program> as_successor(Result<Program> edited) const {
    if (edited) {
      if (Status status = edited->loaded_->keeps_enums_of(*loaded_); !status) {
        return status;
      }
    }
    return edited;
  }

  static Status missing(const std::string& sort, std::string_view name) {
    return {GSG_ERROR_INDEX, "the program has no " + sort + " '" + std::string(name) + '\''};
  }

  static Status wrong_type(const std::string& sort, std::string_view name,
                           const std::string& type) {
    return {GSG_ERROR_TYPE,
            sort + " '" + std::string(name) + "' is " + type + ", which the C++ type does not fit"};
  }

  template <typename AnyId>
  static Result<AnyId> find(const char* sort, std::string_view name, const detail::IdTable& table) {
    const std::uint32_t index = table[AnyId(name)];
    if (index == GSG_NONE) {
      return missing(sort, name);
    }
    return AnyId(name, index);
  }

  template <typename AnyId>
  static Result<AnyId> find_port(const char* sort, std::string_view name,
                                 const detail::IdTable& table, gsg_ports ports, Shape shape) {
    auto id = find<AnyId>(sort, name, table);
    if (id && !shape.fits(*ports.at[id->likely_index].type)) {
      return wrong_type(sort, name, detail::spell(*ports.at[id->likely_index].type));
    }
    if (id) {
      remember_orders(*id, &ports.at[id->likely_index]);
    }
    return id;
  }

  template <typename AnyId>
  static void remember_orders(AnyId& id, const gsg_port* ports) {
    for (EnumOrder& order : id.orders) {
      order = EnumOrder::of(*ports++->type);
    }
  }

  std::shared_ptr<const detail::LoadedProgram> loaded_;
};

}  // namespace gsg
