#include "compiler/ide/edit/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/analysis/expression/tokens.hpp"
#include "compiler/ide/edit/declarations.hpp"
#include "compiler/ide/edit/mentions.hpp"
#include "compiler/ide/edit/names.hpp"
#include "compiler/ide/edit/operations.hpp"
#include "compiler/ide/edit/positions.hpp"
#include "compiler/ide/edit/short_forms.hpp"
#include "compiler/ide/edit/starting_values.hpp"

namespace gsg::compiler::ide::edit {
namespace {

/// Two words in a row, or a mark at the end, make it a sentence and no expression.
bool may_be_expression(std::string_view text) {
  using expression::TokenKind;
  bool follows_operand = false;
  for (auto token = expression::scan_token(text, 0); token.kind != TokenKind::End;
       token = expression::scan_token(text, token.end())) {
    const bool is_operand =
        token.kind != TokenKind::Symbol || token.is("true") || token.is("false");
    if (token.kind == TokenKind::Error || (is_operand && follows_operand)) {
      return false;
    }
    follows_operand = (is_operand && token.text != "in") || token.is(")") || token.is("]");
    follows_operand = follows_operand && expression::scan_token(text, token.end()).text != "in";
  }
  return follows_operand;
}

/// The checker asks for quotes around text that is also an expression of names that exist. This
/// errs towards quotes, and counts any name that the graph mentions.
bool is_ambiguous_text(Editing& editing, const Spot& spot, std::string_view text) {
  if (!may_be_expression(text)) {
    return false;
  }
  NameSet known = names_taken_in(editing, spot.graph());
  known.merge(names_mentioned_in(editing, spot.graph()));
  known.insert({"time", "dt", "pi", "tau", "self", "event", "none", "__stateTime"});
  known.merge(editing.vocabulary().other_names());
  const std::vector<Mentioned> mentions = mentions_in(text, false);
  return std::ranges::all_of(mentions,
                             [&](const Mentioned& mention) {
                               return mention.kind != Mentioned::Kind::Value ||
                                      known.contains(mention.name);
                             }) &&
         !(mentions.empty() && looks_typed(text));
}

/// Nothing if it is no more than an expression that begins with a bracket.
std::optional<Piece> read_typed_brackets(const std::string& text) {
  if (!(text.starts_with('[') && text.ends_with(']')) &&
      !(text.starts_with('{') && text.ends_with('}'))) {
    return std::nullopt;
  }
  try {
    return unwritten(read_document("value.yaml", text).root);
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

/// `for: i in 0..n` has its inputs within one scalar. False if the path is to none of them.
bool write_loop_input(Editing& editing, const Spot& input, const Piece& value) {
  Piece* head = input.parent->role == Role::Node ? input.parent->piece->find("for") : nullptr;
  std::optional<LoopHead> loop = head != nullptr ? read_loop_head(head->text) : std::nullopt;
  if (!loop || input.input == nullptr || !value.is_scalar() || value.text.empty()) {
    return false;
  }
  loop->list = input.key() == "List" ? value.text : loop->list;
  loop->from = input.key() == "From" ? value.text : loop->from;
  loop->to = input.key() == "To" ? value.text : loop->to;
  write_value(editing, input.parent->path() / "for", plain(loop->text()));
  return true;
}

}  // namespace

Piece fitted(Editing& editing, const Spot& spot, Piece value) {
  for (std::size_t index = 0; index < value.members.size(); ++index) {
    Piece& member = value.members[index];
    const std::string key = member.key;
    Spot unwritten_holder = spot;
    unwritten_holder.piece = nullptr;
    const Spot inner =
        editing.child(unwritten_holder, value.is_list() ? PathStep(index) : PathStep(key));
    member = fitted(editing, inner, std::move(member));
    member.key = key;
  }
  if (!value.is_scalar()) {
    return value;
  }
  if (spot.role == Role::Text || value.quoted) {
    const bool is_number = looks_typed(value.text) && (value.quoted || editing.is_json());
    value.quoted =
        is_number || (spot.role == Role::Text && is_ambiguous_text(editing, spot, value.text));
    return value;
  }
  const bool may_hold_brackets =
      spot.role != Role::Step && spot.role != Role::Steps && spot.key() != "doc";
  return (may_hold_brackets ? read_typed_brackets(value.text) : std::nullopt).value_or(value);
}

void write_value(Editing& editing, const Path& path, Piece value) {
  if (path.empty() || value.is_null()) {
    throw Refusal{"There is no value to set, or nothing to give it to."};
  }
  const Spot spot = editing.locate(path);
  if (write_declared_value(editing, spot, value) || write_loop_input(editing, spot, value)) {
    return;
  }
  value = fitted(editing, spot, std::move(value));
  const bool is_id = spot.parent->role == Role::Node && spot.key() == "id";
  const LayoutKeys old_keys = is_id ? layout_keys_of(*spot.parent) : LayoutKeys();
  const Spot opened = editing.open(path);
  assign(*opened.piece, std::move(value));
  if (!old_keys.empty()) {
    move_placements(editing.root(), old_keys, layout_keys_of(*opened.parent));
  }
}

void write_values(Editing& editing, const Path& mapping, const Piece& values) {
  for (const Piece& entry : values.members) {
    if (!entry.is_null()) {
      write_value(editing, mapping / entry.key, entry);
    }
  }
}

void disconnect(Editing& editing, const Spot& input) {
  const bool is_one_of_many =
      input.key().empty() && input.input != nullptr && input.input->is_multi;
  if (is_one_of_many && !input.is_lone() && input.parent->piece->members.size() > 1) {
    editing.remove(input);
    return;
  }
  if (is_one_of_many) {
    disconnect(editing, *input.parent);
  } else if (input.input == nullptr || input.parent->input != nullptr) {
    const Type type = input.parent->type && has_components(*input.parent->type)
                          ? int_type
                          : input.type.value_or(int_type);
    assign(*input.piece,
           plain_value_of(input.key() == "when" ? bool_type : type, editing.vocabulary().system()));
  } else if (auto start =
                 input.input->is_required ? starting_value(editing, input) : std::nullopt) {
    assign(*input.piece, std::move(*start));
  } else {
    editing.remove(input);
  }
}

void set_value(Editing& editing, const Request& request) {
  write_value(editing, request.path("path"), request.value("value"));
}

void remove_value(Editing& editing, const Request& request) {
  const Path path = request.path("path");
  if (path.empty()) {
    throw Refusal{"The whole file can't be removed."};
  }
  Spot spot = editing.locate(path);
  if (write_declared_value(editing, spot, {})) {
    return;
  }
  const auto* short_form =
      spot.parent->role == Role::Node ? short_form_of(*spot.parent->piece) : nullptr;
  if (short_form != nullptr && spot.key() == "From") {
    write_loop_input(editing, spot, plain("0"));
  } else if (short_form != nullptr && spot.piece != nullptr &&
             spot.piece->key == short_form->steps_key) {
    assign(*spot.piece, new_list());
  } else if (short_form != nullptr && (spot.input != nullptr || spot.key() == "for")) {
    // A short step is nothing without its first key, so it is written in full.
    editing.open(spot.parent->path() / "type");
    remove_value(editing, request);
  } else if (spot.is_lone() && !spot.is_step()) {
    editing.remove(*spot.parent);
  } else if (spot.piece != nullptr) {
    editing.remove(spot);
  }
}

void insert_value(Editing& editing, const Request& request) {
  const Slot slot = request.slot("to");
  Piece value = request.value("value");
  if (value.is_null() || slot.parent.empty()) {
    throw Refusal{"There is no value to insert, or no list for it."};
  }
  Spot list = editing.locate(slot.parent);
  list.piece = nullptr;
  editing.insert(slot, fitted(editing, editing.child(list, std::size_t{0}), std::move(value)));
}

void rename_key(Editing& editing, const Request& request) {
  const Spot entry = editing.find(request.path("path"));
  const std::string key = request.text("key");
  if (entry.key().empty() || key.empty()) {
    throw Refusal{"Only a key can be renamed, and it needs a name."};
  }
  if (key != entry.piece->key && entry.parent->piece->find(key) != nullptr) {
    throw Refusal{fmt::format("There is already a '{}' here.", key)};
  }
  const LayoutKeys old_keys = layout_keys_of(entry);
  const Path renamed = entry.parent->path() / key;
  set_key(editing.mark_as_made(*entry.piece), key);
  move_placements(editing.root(), old_keys, layout_keys_of(editing.locate(renamed)));
}

}  // namespace gsg::compiler::ide::edit
