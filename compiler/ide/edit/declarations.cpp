#include "compiler/ide/edit/declarations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/ide/edit/mentions.hpp"
#include "compiler/ide/edit/names.hpp"
#include "compiler/ide/edit/operations.hpp"
#include "compiler/ide/edit/starting_values.hpp"
#include "compiler/ide/edit/values.hpp"
#include "compiler/language/system/literals.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::ide::edit {
namespace {

bool literal_fits(const Piece& literal, const Type& type, const System& system) {
  Sources sources;
  sources.add_built_in("literal", "");
  Diagnostics unreported(sources);
  const Tree tree = tree_from(literal);
  return read_literal(tree, fit_capacities(type, tree), system, unreported).has_value();
}

bool literal_has_type(const Piece& literal, const Type& type, const System& system) {
  const std::optional<Type> own = literal_type(tree_from(literal), system);
  return own && own->kind == type.kind && have_same_shape(*own, type);
}

/// Changes the declaration at one spot. It is spelt out in full, changed, and shortened again if it
/// was short.
class Redeclaration {
 public:
  Redeclaration(Editing& editing, Spot spot)
      : editing_(&editing),
        system_(&editing.vocabulary().system()),
        spot_(std::move(spot)),
        was_short_(!spot_.piece->is_mapping()),
        old_type_(find_old_type()) {
    Piece& declaration = *spot_.piece;
    if (was_short_) {
      const bool is_type =
          spot_.role == Role::Field && declaration.is_scalar() && !looks_typed(declaration.text);
      Piece value = take_value(declaration);
      declaration.tag = std::exchange(value.tag, 0);
      declaration.margins.beside = std::exchange(value.margins.beside, "");
      assign(declaration, new_mapping());
      if (!value.is_null()) {
        set_entry(declaration, is_type ? "type" : "default", std::move(value));
      }
    }
    had_type_ = declaration.find("type") != nullptr;
  }

  void change(const Piece& details) {
    for (const Piece& detail : details.members) {
      if (detail.is_null()) {
        remove_entry(*spot_.piece, detail.key);
      } else if (detail.key == "default") {
        set(detail.key, fitted(*editing_, {.role = Role::Other}, detail));
      } else {
        set(detail.key, fitted(*editing_, editing_->child(spot_, detail.key), detail));
      }
    }
    const Piece* new_default = details.find("default");
    const std::string_view written = spot_.piece->text_of("type");
    if (const auto type = written.empty() ? old_type_ : find_type(written, *system_)) {
      if (details.find("type") != nullptr) {
        drop_what_no_longer_applies(*type);
      }
      fit_default(*type, new_default != nullptr, details.find("type") != nullptr);
      settle_type(*type, new_default != nullptr && !new_default->is_null());
    }
    shorten_if_it_was_short();
  }

 private:
  void set(std::string_view key, Piece value) {
    set_entry(*spot_.piece, key, std::move(value), usual_index(spot_, *spot_.piece, key));
  }

  std::optional<Type> find_old_type() const {
    const Piece& declaration = *spot_.piece;
    if (spot_.role == Role::Field || !declaration.text_of("type").empty()) {
      return type_of_field(declaration, *system_);
    }
    for (const Variable* value : editing_->vocabulary().values_in(name_of_graph(spot_))) {
      if (value->name == spot_.key() && value->has_type && spot_.outer(Role::Function) == nullptr) {
        return value->type;
      }
    }
    const Piece* literal = declaration.is_mapping() ? declaration.find("default") : &declaration;
    return literal != nullptr && !is_computed(*literal)
               ? literal_type(tree_from(*literal), *system_)
               : std::nullopt;
  }

  /// Keys that only some types have go with the type.
  void drop_what_no_longer_applies(const Type& type) {
    const TypeKind scalar = component_type(item_type(type)).kind;
    const bool is_number =
        scalar == TypeKind::Int || scalar == TypeKind::Float || scalar == TypeKind::Double;
    const Type held = is_map(type) ? value_type(type) : item_type(type);
    for (const auto& [key, applies] : {std::pair("min", is_number),
                                       {"max", is_number},
                                       {"capacity", is_sequence(type)},
                                       {"item_capacity", has_items(type) && is_sequence(held)},
                                       {"key_capacity", is_map(type) && is_text(key_type(type))}}) {
      if (!applies) {
        remove_entry(*spot_.piece, key);
      }
    }
  }

  /// Whether it is made of constants, as `max_hp / 2` is.
  bool is_computed(const Piece& value) const {
    const NameSet constants = editing_->vocabulary().constants_in(name_of_graph(spot_));
    return !value.quoted &&
           std::ranges::any_of(mentions_in(value.text, false), [&](const Mentioned& name) {
             return constants.contains(name.name);
           });
  }

  /// A variant, and a graph that gives a system's variable another value, can't name a type.
  bool only_gives_value() const {
    const auto is_it = [&](const Variable& value) { return value.name == spot_.key(); };
    return spot_.role == Role::Variable && spot_.parent->parent->role == Role::Graph &&
           (editing_->root().find("extends") != nullptr ||
            std::ranges::any_of(system_->variables, is_it) ||
            std::ranges::any_of(system_->constants, is_it));
  }

  void fit_default(const Type& type, bool is_new, bool is_retyped) {
    Piece* value = spot_.piece->find("default");
    if (value == nullptr || !(is_new || is_retyped)) {
      return;
    }
    const bool is_real = type.kind == TypeKind::Float || type.kind == TypeKind::Double;
    const Tree literal = tree_from(*value);
    const bool was_text = old_type_ && is_text(*old_type_);
    if (is_text(type) && value->is_scalar() && (is_new || was_text)) {
      // Without quotes, `int`, `1.5f` and `max_hp` would each be taken for something else.
      const bool is_word = value->text.find_first_of("0123456789(") == std::string::npos &&
                           value->text != "pi" && value->text != "tau";
      if (!is_word || find_type(value->text, *system_) || is_computed(*value) ||
          looks_typed(value->text)) {
        assign(*value, in_quotes(value->text));
      }
    } else if (is_real && !value->quoted &&
               value->text.find_first_not_of("+-0123456789") == std::string::npos &&
               to_integer(literal)) {
      assign(*value, plain(value->text + ".0"));
    } else if (type.kind == TypeKind::Int && !is_new && value->text.ends_with(".0")) {
      assign(*value, plain(value->text.substr(0, value->text.size() - 2)));
    } else if (!is_new && (is_text(type) || was_text || !literal_fits(*value, type, *system_)) &&
               (was_text || !is_computed(*value))) {
      remove_entry(*spot_.piece, "default");
    }
  }

  /// Names the type only if the default doesn't show it, or the author had named it.
  void settle_type(const Type& type, bool has_new_default) {
    Piece& declaration = *spot_.piece;
    if (only_gives_value()) {
      return;
    }
    const bool is_variable = spot_.role == Role::Variable;
    const Piece* value = declaration.find("default");
    if (value == nullptr && is_variable && !had_type_ &&
        literal_has_type(plain_value_of(type, *system_), type, *system_)) {
      set("default", plain_value_of(type, *system_));
      value = declaration.find("default");
    }
    const bool can_imply =
        is_variable ||
        (was_short_ && declaration.members.size() <= 2 && !is_text(item_type(type)) &&
         (declaration.members.size() == 1 || declaration.find("type") != nullptr));
    const bool is_implied = value != nullptr && can_imply &&
                            literal_has_type(*value, type, *system_) && !is_computed(*value);
    // In YAML, a default that is made of constants has the type of its result.
    const bool follows_formula = value != nullptr && has_new_default && is_computed(*value) &&
                                 is_variable && !editing_->is_json() &&
                                 declaration.find("type") == nullptr;
    if (is_implied && (!had_type_ || was_short_)) {
      remove_entry(declaration, "type");
    } else if (declaration.find("type") == nullptr && !follows_formula) {
      set("type", plain(type_name(type, *system_)));
    }
  }

  void shorten_if_it_was_short() {
    Piece& declaration = *spot_.piece;
    if (declaration.members.size() != 1 || has_comments(declaration.members.front())) {
      return;
    }
    const Piece& only = declaration.members.front();
    const bool can_stand_alone = only.key == "default"
                                     ? !only.is_mapping() || (only_gives_value() && was_short_)
                                     : only.key == "type" && spot_.role == Role::Field;
    if (can_stand_alone) {
      Piece value = take(declaration, 0);
      value.tag = declaration.tag;
      replace(declaration, std::move(value));
    }
  }

  Editing* editing_;
  const System* system_;
  Spot spot_;
  bool was_short_;
  bool had_type_ = false;
  std::optional<Type> old_type_;
};

bool is_declaration(const Spot& spot) {
  return spot.role == Role::Variable || spot.role == Role::Field;
}

/// A variant's value for a struct or map is a mapping, but no declaration.
bool is_bare_value(const Spot& declaration) {
  const Piece& written = *declaration.piece;
  return written.is_mapping() && !written.members.empty() && written.find("type") == nullptr &&
         written.find("default") == nullptr && declaration.role == Role::Variable;
}

void change_declaration(Editing& editing, const Path& path, const Piece& details) {
  const Spot before = editing.locate(path);
  const Piece* value = details.find("default");
  if (before.piece == nullptr && (value == nullptr || value->is_null())) {
    return;
  }
  const Spot spot = editing.open(path);
  const bool loses_value = value != nullptr && value->is_null();
  if (loses_value && (editing.root().find("extends") != nullptr || is_bare_value(spot))) {
    editing.remove(spot);
  } else if (value != nullptr && is_bare_value(spot)) {
    assign(*spot.piece, fitted(editing, {.role = Role::Other}, *value));
  } else {
    Redeclaration(editing, spot).change(details);
  }
}

Piece one_detail(std::string_view key, Piece value) {
  Piece details = new_mapping();
  value.key = key;
  details.members.push_back(std::move(value));
  return details;
}

/// The mapping in which the owner keeps that kind of declaration.
Path section_for(const Spot& owner, const std::string& what) {
  constexpr auto of_graph = std::to_array<std::string_view>(
      {"variable", "constant", "event", "function", "input", "output"});
  if ((owner.role == Role::Graph && std::ranges::count(of_graph, what) > 0) ||
      (owner.role == Role::Function && (what == "input" || what == "local"))) {
    return owner.path() / (what + "s");
  }
  if (what == "field" && (owner.role == Role::Event || owner.role == Role::Type)) {
    return owner.role == Role::Event ? owner.path() : owner.path() / "struct";
  }
  throw Refusal{fmt::format("No {} can be declared there.", what)};
}

std::string name_for_declaration(Editing& editing, const Spot& owner, const Spot& section,
                                 const Request& request) {
  const std::string what = request.text("what");
  const std::string wish = request.text_or("name", "");
  if (owner.role == Role::Graph && what != "event" && what != "output") {
    return fresh_name(editing, owner, wish, what);
  }
  NameSet taken = keys_in(section.piece);
  if (what == "event") {
    const std::vector<std::string_view> events = editing.vocabulary().events();
    std::ranges::for_each(events, [&](std::string_view event) { taken.emplace(event); });
  } else if (owner.role == Role::Function) {
    taken.merge(keys_in(owner.piece->find(what == "input" ? "locals" : "inputs")));
  }
  return claim_name(!wish.empty() ? wish : what == "event" ? "signal" : what, taken);
}

/// A file of rows doesn't say what its columns are. Those that every row has are taken to be
/// needed, and get the last row's values.
Piece row_like_the_others(const Piece& rows) {
  Piece row = new_mapping();
  for (const Piece& cell : rows.members.back().members) {
    const auto has_it = [&](const Piece& other) {
      return is_aside(other) || other.find(cell.key) != nullptr;
    };
    if (!is_aside(cell) && std::ranges::all_of(rows.members, has_it)) {
      set_entry(row, cell.key,
                cell.is_list() && !cell.members.empty() && !cell.members.front().is_scalar()
                    ? new_list()
                    : unwritten(cell));
    }
  }
  return row;
}

}  // namespace

std::optional<Type> type_of_field(const Piece& field, const System& system) {
  if (field.is_mapping() || (field.is_scalar() && !looks_typed(field.text))) {
    return find_type(field.is_mapping() ? field.text_of("type") : field.text, system);
  }
  return literal_type(tree_from(field), system);
}

bool write_declared_value(Editing& editing, const Spot& spot, const Piece& value) {
  if (is_declaration(spot) && !value.is_null()) {
    change_declaration(editing, spot.path(), one_detail("default", value));
    return true;
  }
  if (spot.parent != nullptr && is_declaration(*spot.parent) && !spot.key().empty() &&
      (spot.parent->piece == nullptr || spot.key() == "default" || !is_bare_value(*spot.parent))) {
    change_declaration(editing, spot.parent->path(), one_detail(spot.key(), value));
    return true;
  }
  return false;
}

void declare(Editing& editing, const Request& request) {
  const Spot owner = editing.find(request.path("owner"));
  const Path section = section_for(owner, request.text("what"));
  const std::string name = name_for_declaration(editing, owner, editing.locate(section), request);
  const Path path = section / name;
  const Role role = editing.locate(path).role;
  Piece value = request.value("value");
  Piece entry = role == Role::Event || role == Role::Function ? new_mapping() : Piece();
  entry.key = name;
  editing.mark_as_made(editing.insert({section}, std::move(entry)));
  if (role == Role::Expression) {
    write_value(editing, path, value.is_null() ? plain("0") : value);
  } else if (role == Role::Function) {
    const std::optional<Type> type =
        find_type(request.text_or("type", ""), editing.vocabulary().system());
    if (type || !value.is_null()) {
      write_value(
          editing, path / "result",
          value.is_null() ? plain(plain_code_of(*type, editing.vocabulary().system())) : value);
      if (type && !literal_has_type(plain_value_of(*type, editing.vocabulary().system()), *type,
                                    editing.vocabulary().system())) {
        write_value(editing, path / "type", plain(request.text("type")));
      }
    } else {
      set_entry(*editing.find(path).piece, "steps", new_list());
    }
  } else if (role != Role::Event) {
    const auto implied = literal_type(tree_from(fitted(editing, {.role = Role::Other}, value)),
                                      editing.vocabulary().system());
    const std::string type = implied ? type_name(*implied, editing.vocabulary().system()) : "int";
    Piece details = one_detail("type", plain(request.text_or("type", type)));
    if (!value.is_null()) {
      set_entry(details, "default", std::move(value));
    }
    Redeclaration(editing, editing.find(path)).change(details);
  }
}

void redeclare(Editing& editing, const Request& request) {
  const Path path = request.path("declaration");
  const Piece details = request.value("details");
  const Role role = editing.locate(path).role;
  if (role == Role::Variable || role == Role::Field) {
    change_declaration(editing, path, details);
    return;
  }
  for (const Piece& detail : details.members) {
    const Path place = role == Role::Expression ? path : path / detail.key;
    if (role == Role::Expression && detail.key != "default") {
      throw Refusal{"An output has nothing but its expression."};
    }
    if (!detail.is_null()) {
      write_value(editing, place, detail);
    } else if (const Spot written = editing.locate(place); written.piece != nullptr) {
      role == Role::Expression ? disconnect(editing, written) : void(editing.remove(written));
    }
  }
}

void add_row(Editing& editing, const Request& request) {
  const Path rows = request.path("rows");
  const Piece* written = editing.locate(rows).piece;
  if (written != nullptr && written->is_scalar()) {
    throw Refusal{fmt::format("The rows of this table are in {}.", written->text)};
  }
  NameSet taken = keys_in(written);
  const System& system = editing.vocabulary().system();
  const auto table = std::ranges::find(system.tables, key_at(rows, 1), &TableDefinition::name);
  Piece row = new_mapping();
  if (table != system.tables.end()) {
    taken.insert(table->row_names.begin(), table->row_names.end());
    for (const Port& column : table->columns) {
      if (!column.default_value) {
        set_entry(row, column.name, plain_value_of(column.type, system));
      }
    }
  } else if (written != nullptr && !written->members.empty()) {
    row = row_like_the_others(*written);
  }
  row.key = claim_name(request.text_or("id", "row"), taken);
  const Path path = rows / row.key;
  editing.mark_as_made(editing.insert({rows}, std::move(row)));
  editing.find(rows).piece->wish = Wish::Lines;
  if (!rows.empty()) {
    editing.find({rows.front()}).piece->wish = Wish::Lines;
  }
  write_values(editing, path, request.value("values"));
}

}  // namespace gsg::compiler::ide::edit
