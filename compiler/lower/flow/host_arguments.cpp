#include "compiler/lower/flow/host_arguments.hpp"

#include <algorithm>

namespace gsg::compiler::flow {
namespace {

/// A text that is kept while its node waits must fit in every translation of the program, since a
/// reload carries it over. So its room doesn't follow the length of one wording.
constexpr std::uint32_t kept_text_step = 1024;

/// Whether a latent node can work an input out again for each call. The markup of a text goes with
/// that text, so that the two always agree.
bool can_be_remade(const Lowering& lowering, const std::vector<Input>& inputs, const PortSet& ports,
                   std::size_t index) {
  const Port& port = ports.inputs[index];
  const bool is_markup = is_list(port.type) && !port.from_input.empty();
  const ExpressionId origin = is_markup ? find_input(inputs, port.from_input) : none;
  const ExpressionId value = origin != none ? origin : inputs[index].value;
  return lowering.checked.expressions[value].kind == ExpressionKind::Constant ||
         ((origin != none || port.type.kind == TypeKind::Text) &&
          lowering.expressions.is_harmless(value));
}

}  // namespace

bool HostArguments::keeps_inputs(const Lowering& lowering, const Node& node) {
  const PortSet& ports = lowering.checked.system.node_types[node.node_type].own;
  for (std::size_t index = 0; index < node.inputs.size(); ++index) {
    if (node.inputs[index].value != none && !can_be_remade(lowering, node.inputs, ports, index)) {
      return true;
    }
  }
  return false;
}

void HostArguments::replace(std::size_t input, const ir::Value& value) {
  inputs_[input].is_remade = false;
  inputs_[input].value = value;
}

HostArguments::HostArguments(Steps& steps, NodeId node_id, Frame* frame)
    : steps_(&steps), node_(node_id), frame_(frame) {
  inputs_ = describe(node().inputs, type().own, nullptr);
  for (const Item& item : node().items) {
    ItemArguments arguments{.inputs =
                                describe(item.inputs, type().multiports[item.multiport], &item)};
    if (item.when != none || item.once) {
      arguments.offered = frame != nullptr
                              ? keep(&item, "offered", bool_type, arguments.chore).scalar()
                              : steps.builder.temporary(bool_type).scalar();
    }
    items_.push_back(std::move(arguments));
  }
  Storage& storage = steps.lowering.storage;
  for (std::uint32_t port = 0; port < node().outputs.size(); ++port) {
    const Output& output = node().outputs[port];
    if (storage.is_read(node_, port)) {
      outputs_.push_back(storage.node_output(node_, port));
    } else if (frame != nullptr) {
      outputs_.push_back(frame->add_unsaved(output.type));
    } else {
      outputs_.push_back(steps.builder.temporary(output.type));
    }
  }
}

const NodeType& HostArguments::type() const {
  return steps_->lowering.checked.system.node_types[node().node_type];
}

/// Adds a value of the node, or of one of its items, to the frame, with a chore that reads it.
ir::Value HostArguments::keep(const Item* item, const std::string& name, const Type& kind,
                              std::uint32_t& chore) {
  chore = steps_->cursors.chore(steps_->plan.node_strands[node_], chore_count_++);
  if (item == nullptr) {
    return frame_->add(name, kind, {.detail = chore});
  }
  // What an item offered under other conditions or inputs is no record of what it offers now.
  const Element& element = steps_->lowering.checked.outline.elements[item->element];
  const std::string part = name + "#" + std::to_string(element.content - element.words);
  return frame_->add(item->key + "." + name, kind,
                     {.element = item->element, .part = part, .detail = chore});
}

std::vector<HostArguments::Argument> HostArguments::describe(const std::vector<Input>& inputs,
                                                             const PortSet& ports,
                                                             const Item* item) {
  const Lowering& lowering = steps_->lowering;
  std::vector<Argument> arguments;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    Argument argument{.expression = inputs[index].value, .type = ports.inputs[index].type};
    if (argument.expression != none) {
      const Expression& expression = lowering.checked.expressions[argument.expression];
      argument.type = expression.type;
      argument.is_remade = frame_ != nullptr ? can_be_remade(lowering, inputs, ports, index)
                                             : expression.kind == ExpressionKind::Constant;
      argument.is_kept = frame_ != nullptr && !argument.is_remade;
    }
    if (argument.is_kept) {
      if (ports.inputs[index].type.kind == TypeKind::Text) {
        const std::uint32_t steps = argument.type.capacity / kept_text_step + 1;
        argument.type.capacity = steps * kept_text_step;
      }
      argument.value = keep(item, inputs[index].name, argument.type, argument.chore);
    }
    arguments.push_back(std::move(argument));
  }
  return arguments;
}

/// An item's `when` may be what keeps its inputs from faulting.
bool HostArguments::needs_offer(const ItemArguments& item, const Argument& argument) const {
  return item.offered.exists() && argument.expression != none &&
         !steps_->lowering.expressions.is_harmless(argument.expression);
}

void HostArguments::read() {
  steps_->lowering.expressions.begin_reader();
  for (Argument& argument : inputs_) {
    read_argument(argument);
  }
  for (std::size_t index = 0; index < items_.size(); ++index) {
    ItemArguments& item = items_[index];
    if (item.offered.exists()) {
      const ir::Operand offered = steps_->is_offered(node_, node().items[index]);
      steps_->builder.emit(ir::Op::Move32, item.offered, offered);
    }
    for (Argument& argument : item.inputs) {
      if (!needs_offer(item, argument)) {
        read_argument(argument);
      }
    }
  }
  for (ItemArguments& item : items_) {
    for (Argument& argument : item.inputs) {
      if (needs_offer(item, argument)) {
        read_if_offered(item, argument);
      }
    }
  }
  steps_->lowering.trace.blame(node());
}

ir::Operand HostArguments::offers_anything() const {
  ir::Operand any = ir::i32(0);
  for (std::size_t index = 0; index < items_.size(); ++index) {
    if (node().items[index].triggers.empty()) {
      continue;
    }
    if (!items_[index].offered.exists()) {
      return ir::i32(1);
    }
    any = steps_->builder.compute(ir::Op::OrI32, any, items_[index].offered);
  }
  return any;
}

void HostArguments::do_chores() {
  Lowering& lowering = steps_->lowering;
  const auto if_due = [&](std::uint32_t chore, const auto& read) {
    if (chore != none) {
      lowering.chores.if_due(chore, [&] {
        lowering.expressions.begin_reader();
        read();
      });
    }
  };
  for (Argument& argument : inputs_) {
    if_due(argument.chore, [&] { read_argument(argument); });
  }
  for (std::size_t index = 0; index < items_.size(); ++index) {
    ItemArguments& item = items_[index];
    if_due(item.chore, [&] {
      steps_->builder.emit(ir::Op::Move32, item.offered,
                           steps_->is_offered(node_, node().items[index]));
    });
    for (Argument& argument : item.inputs) {
      if_due(argument.chore, [&] {
        if (needs_offer(item, argument)) {
          read_if_offered(item, argument);
        } else {
          read_argument(argument);
        }
      });
    }
  }
}

void HostArguments::read_argument(Argument& argument) {
  if (argument.expression == none || argument.is_remade) {
    return;
  }
  const ir::Value value = steps_->lowering.expressions.value(argument.expression);
  const auto overlaps = [&](const ir::Value& output) {
    return std::ranges::any_of(value.parts, [&](const ir::Operand& part) {
      return part.address().area == output.scalar().address().area;
    });
  };
  if (!argument.is_kept && !std::ranges::any_of(outputs_, overlaps)) {
    argument.value = value;
    return;
  }
  if (!argument.is_kept) {
    argument.value = steps_->builder.temporary(argument.type);
  }
  steps_->builder.store(argument.value, value);
}

void HostArguments::read_if_offered(const ItemArguments& item, Argument& argument) {
  ir::Builder& builder = steps_->builder;
  if (!argument.is_kept) {
    argument.value = builder.temporary(argument.type);
  }
  builder.store(argument.value, builder.constant(argument.type, default_value(argument.type)));
  builder.when(item.offered,
               [&] { builder.store(argument.value, steps_->lowering.read(argument.expression)); });
}

ir::Operand HostArguments::int_place(ir::Operand value, const Type& kind) {
  return value.exists() ? steps_->builder.place({kind, {value}}) : value;
}

std::vector<ir::Argument> HostArguments::pass_inputs(const std::vector<Argument>& arguments) {
  ir::Builder& builder = steps_->builder;
  std::vector<ir::Argument> passed;
  for (const Argument& argument : arguments) {
    if (argument.expression == none) {
      const ir::Value zero = builder.constant(argument.type, default_value(argument.type));
      passed.push_back({builder.place(zero), int_place(ir::i32(0), bool_type)});
    } else if (argument.is_remade) {
      passed.push_back({builder.place(steps_->lowering.expressions.value(argument.expression))});
    } else {
      passed.push_back({builder.place(argument.value)});
    }
  }
  return passed;
}

std::vector<ir::Argument> HostArguments::pass_outputs(std::uint32_t& port, std::size_t count) {
  std::vector<ir::Argument> passed;
  passed.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    passed.push_back({steps_->builder.place(outputs_[port++])});
  }
  return passed;
}

std::uint32_t HostArguments::call(ir::Operand request, ir::Operand answer, ir::Operand ticket) {
  ir::Builder& builder = steps_->builder;
  steps_->lowering.expressions.begin_reader();
  std::uint32_t port = 0;
  ir::HostCall made{.node_type = node().node_type,
                    .node = node().name,
                    .inputs = pass_inputs(inputs_),
                    .outputs = pass_outputs(port, type().own.outputs.size()),
                    .request = int_place(request, int_type),
                    .answer = int_place(answer, int_type),
                    .ticket = int_place(ticket, int_type),
                    .state = steps_->lowering.storage.host_state(node_)};
  for (std::size_t index = 0; index < items_.size(); ++index) {
    const Item& item = node().items[index];
    made.items.push_back(
        {.id = item.id,
         .multiport = item.multiport,
         .offered = int_place(items_[index].offered, bool_type),
         .inputs = pass_inputs(items_[index].inputs),
         .outputs = pass_outputs(port, type().multiports[item.multiport].outputs.size())});
  }
  const auto index = static_cast<std::uint32_t>(builder.program().host_calls.size());
  builder.program().host_calls.push_back(std::move(made));
  steps_->lowering.trace.blame(node());
  builder.emit(ir::Op::CallHost, ir::raw(index));
  return index;
}

}  // namespace gsg::compiler::flow
