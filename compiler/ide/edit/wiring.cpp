#include "compiler/ide/edit/wiring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "compiler/analysis/expression/tokens.hpp"
#include "compiler/ide/edit/mentions.hpp"
#include "compiler/ide/edit/names.hpp"
#include "compiler/ide/edit/operations.hpp"
#include "compiler/ide/edit/short_forms.hpp"
#include "compiler/ide/edit/starting_values.hpp"
#include "compiler/ide/edit/values.hpp"
#include "compiler/import/kit/expressions.hpp"

namespace gsg::compiler::ide::edit {
namespace {

void expect_same_graph(const Spot& one, const Spot& other) {
  if (other.graph().parent != nullptr && one.graph().piece != other.graph().piece) {
    throw Refusal{"A wire can't lead from one graph to another."};
  }
}

/// A bare id is a jump. Where more steps follow and the node can wait, the language asks for the
/// pin, to show that they won't wait for it.
std::string link_text(Editing& editing, const Spot& from, const Path& to, std::string_view pin,
                      bool has_steps_after) {
  const Spot node = editing.find(to, Role::Node, "a node");
  expect_same_graph(from, node);
  if (from.outer(Role::Function) != nullptr && node.outer(Role::Function) == nullptr) {
    throw Refusal{"A function can't trigger a card. Trigger it after the call."};
  }
  const std::vector<std::string> pins =
      node.ports != nullptr ? node.ports->form->pins : std::vector<std::string>{""};
  if (pins.empty()) {
    throw Refusal{fmt::format("No trigger can lead to {}, which has no pins.", node.ports->name)};
  }
  const bool is_first = pin.empty() || pin == pins.front();
  const bool needs_pin = (has_steps_after || is_waited_for(from)) &&
                         editing.vocabulary().system().features.fan_out && may_wait(editing, node);
  const std::string shown = is_first ? (needs_pin ? pins.front() : "") : std::string(pin);
  return ensure_id(editing, to) + (shown.empty() ? "" : "." + shown);
}

std::size_t count_steps(const Piece* trigger) {
  if (trigger == nullptr || trigger->is_null()) {
    return 0;
  }
  return trigger->is_list() ? trigger->members.size() : 1;
}

std::string source_text(Editing& editing, const Path& source, std::string_view output) {
  const Spot spot = editing.locate(source);
  if (spot.role != Role::Node) {
    if (spot.role != Role::Variable && spot.role != Role::Field) {
      throw Refusal{"Only a node, a variable or a constant can be read."};
    }
    return import::name_in_expression(spot.key());
  }
  const std::vector<Output> outputs =
      spot.ports != nullptr ? spot.ports->form->own.outputs : std::vector<Output>();
  if (spot.ports != nullptr && outputs.empty() && output.empty()) {
    throw Refusal{fmt::format("{} has no output to read.", spot.ports->name)};
  }
  const std::string name(output.empty() && !outputs.empty() ? outputs.front().name : output);
  const std::string id = import::name_in_expression(ensure_id(editing, source));
  const bool is_only = name.empty() || (outputs.size() == 1 && outputs.front().name == name);
  return is_only ? id : id + "." + import::name_in_expression(name);
}

std::string_view name_of_source(const Spot& source) {
  return source.role == Role::Node && source.piece != nullptr ? id_of(source) : source.key();
}

/// The first scalar of an input that mentions the name.
Spot reader_within(Editing& editing, const Spot& input, std::string_view name) {
  std::optional<Spot> reader;
  editing.walk(input, [&](const Spot& spot) {
    if (!reader && spot.has_code() &&
        std::ranges::count(mentions_in(spot.piece->text, spot.role == Role::Text), name,
                           &Mentioned::name) > 0) {
      reader = spot;
    }
    return !reader;
  });
  return reader ? *reader : throw Refusal{fmt::format("This input doesn't read '{}'.", name)};
}

/// The rest of an expression stays, with a plain value where it read the source.
void replace_source_with_value(Editing& editing, const Spot& reader, const Spot& source) {
  const std::string name(name_of_source(source));
  std::string value = "0";
  for (const Variable* variable : editing.vocabulary().values_in(name_of_graph(reader))) {
    value = variable->name == name ? plain_code_of(variable->type, editing.vocabulary().system())
                                   : value;
  }
  std::string text = reader.piece->text;
  const std::vector<Mentioned> mentions = mentions_in(text, reader.role == Role::Text);
  for (const Mentioned& mention : std::views::reverse(mentions)) {
    const bool is_assigned = reader.role == Role::Step && mention.start == 0;
    const bool has_port = source.role == Role::Node && text.substr(mention.end, 1) == ".";
    const std::size_t end =
        has_port ? expression::scan_token(text, mention.end + 1).end() : mention.end;
    if (mention.kind == Mentioned::Kind::Value && mention.name == name && !is_assigned) {
      text.replace(mention.start, end - mention.start, value);
    }
  }
  assign(*reader.piece, plain(text));
}

}  // namespace

std::string ensure_id(Editing& editing, const Path& node) {
  const Spot spot = editing.find(node);
  if (!id_of(spot).empty()) {
    return std::string(id_of(spot));
  }
  std::string id = fresh_name(editing, spot.graph(), "", type_of_node(*spot.piece));
  write_value(editing, node / "id", plain(id));
  return id;
}

bool is_waited_for(const Spot& trigger) {
  const Spot* node = trigger.outer(Role::Node);
  if (node == nullptr || node->ports == nullptr || node->ports->form->kind == NodeKind::Spawn) {
    return false;
  }
  const bool is_case = trigger.parent->role == Role::Item && node->ports->form->traits.runs_others;
  if (is_case || trigger.key() == "Body" || !node->is_step()) {
    return is_case || trigger.key() == "Body";
  }
  return std::get<std::size_t>(node->step) + 1 < count_steps(node->parent->piece) ||
         is_waited_for(*node->parent);
}

bool may_wait(Editing& editing, const Spot& node) {
  bool waits = false;
  editing.walk(node, [&](const Spot& spot) {
    if (spot.role == Role::Node && spot.ports != nullptr) {
      const checking::NodeForm& form = *spot.ports->form;
      waits = waits || form.traits.waits || form.traits.runs_others;
      return !waits && form.kind != NodeKind::Spawn;
    }
    return !waits;
  });
  return waits;
}

Piece& wire_trigger(Editing& editing, const Slot& from, const Path& node, std::string_view pin) {
  const Spot trigger = editing.locate(from.parent);
  if (trigger.role != Role::Steps) {
    throw Refusal{"A wire can only start at a trigger."};
  }
  const std::string text =
      link_text(editing, trigger, node, pin, from.index < count_steps(trigger.piece));
  return editing.insert(from, plain(text));
}

void wire_input(Editing& editing, const Path& input, const Path& source, std::string_view output,
                bool keeps_others) {
  expect_same_graph(editing.locate(input), editing.locate(source));
  const std::string name = source_text(editing, source, output);
  const Spot spot = editing.locate(input);
  if (spot.role != Role::Expression && spot.role != Role::Text) {
    throw Refusal{"A data wire can only end at an input that takes an expression."};
  }
  const Piece value = plain(spot.role == Role::Text ? "{" + name + "}" : name);
  const bool is_multi = spot.key() == "when" || (spot.input != nullptr && spot.input->is_multi);
  // A literal is only what the input had for want of a source.
  const bool has_source =
      spot.piece != nullptr &&
      (spot.piece->is_list() || !mentions_in(spot.piece->text, spot.role == Role::Text).empty());
  if (!keeps_others || !is_multi || !has_source) {
    write_value(editing, input, value);
  } else if (spot.piece->text != value.text &&
             std::ranges::count(spot.piece->members, value.text, &Piece::text) == 0) {
    editing.insert({input}, value);
  }
}

void wire(Editing& editing, const Request& request) {
  editing.mark_as_made(
      wire_trigger(editing, request.slot("from"), request.path("to"), request.text_or("pin", "")));
}

void rewire(Editing& editing, const Request& request) {
  const Path path = request.path("step");
  const Spot step = editing.find(path, Role::Step, "a wire");
  const bool has_steps_after =
      std::get<std::size_t>(step.step) + 1 < count_steps(step.parent->piece);
  const std::string text = link_text(editing, *step.parent, request.path("to"),
                                     request.text_or("pin", ""), has_steps_after);
  assign(editing.mark_as_made(*editing.find(path).piece), plain(text));
}

void wire_data(Editing& editing, const Request& request) {
  const Request source = request.part("source");
  wire_input(editing, request.path("input"), source.path("thing"), source.text_or("output", ""),
             request.flag("add"));
}

void unwire_data(Editing& editing, const Request& request) {
  const Path path = request.path("input");
  Spot input = editing.locate(path);
  if (input.role != Role::Expression && input.role != Role::Text && input.role != Role::Step) {
    throw Refusal{"Only an input can be unwired."};
  }
  if (input.piece == nullptr) {
    // The inputs of a short `for` are a part of one text.
    const bool is_in_loop =
        input.parent->piece != nullptr && input.parent->piece->find("for") != nullptr;
    if (const auto start =
            is_in_loop && input.input != nullptr ? starting_value(editing, input) : std::nullopt) {
      write_value(editing, path, *start);
    }
    return;
  }
  if (request.has("source")) {
    const Spot source = editing.locate(request.path("source"));
    input = reader_within(editing, input, name_of_source(source));
    if (!sole_reference(input.piece->text, input.role == Role::Text)) {
      replace_source_with_value(editing, input, source);
      return;
    }
  }
  if (input.role == Role::Step || input.key() == "when" || input.parent->key() == "when") {
    editing.remove(input);
  } else {
    disconnect(editing, input);
  }
}

}  // namespace gsg::compiler::ide::edit
