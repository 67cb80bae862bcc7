#include "compiler/lower/buffers.hpp"

#include "schema/format/layout.hpp"

namespace gsg::compiler {

EventBuffer::EventBuffer(Lowering& lowering, EventId event, ir::BlockId deliver, ir::Operand taken)
    : lowering_(&lowering), event_(event), deliver_(deliver), taken_(taken) {
  const Event& declared = lowering.checked.events[event];
  const std::string earlier = declared.earlier_names.empty() ? "" : declared.earlier_names.front();
  const auto add_field = [&](const std::string& name, ir::Owner owner, const Type& type,
                             const Constant& initial) {
    const std::uint32_t field =
        lowering.builder.add_field({.key = declared.name + name,
                                    .was = earlier.empty() ? "" : earlier + name,
                                    .owner = std::move(owner),
                                    .type = type},
                                   initial);
    return ir::Builder::at(lowering.builder.program().fields[field].address, type);
  };
  is_kept_ = add_field("#buffered", {declared.element, "#buffered", ir::Role::Memory}, bool_type,
                       default_value(bool_type))
                 .scalar();
  expires_ = add_field("#expires", {declared.element, "#expires", ir::Role::Cache}, double_type,
                       default_value(double_type))
                 .scalar();
  // A field that a patch adds while the event is kept has its default.
  for (std::uint32_t index = 0; index < declared.fields.size(); ++index) {
    const Port& field = declared.fields[index];
    const ir::Owner owner{declared.element + 1 + index, "#kept", ir::Role::Memory};
    fields_.push_back(
        add_field("#buffered." + field.name, owner, field.type, declared.defaults[index]));
  }
}

/// Leaves `is_kept_` saying whether the event is still to be taken.
void EventBuffer::offer() {
  clear();
  lowering_->builder.call(deliver_);
  lowering_->builder.emit(ir::Op::Not, is_kept_, taken_);
}

void EventBuffer::deliver_or_keep() {
  ir::Builder& builder = lowering_->builder;
  offer();
  builder.when(is_kept_, [&] {
    const double seconds = lowering_->checked.events[event_].buffer;
    const double tolerance = schema::tolerance_floor + seconds * schema::tolerance_ratio;
    builder.emit(ir::Op::AddF64, expires_, lowering_->storage.clock(),
                 ir::f64(seconds + tolerance));
    for (std::uint32_t field = 0; field < fields_.size(); ++field) {
      builder.store(fields_[field], lowering_->storage.inbox_field(event_, field));
    }
  });
}

void EventBuffer::offer_again() {
  ir::Builder& builder = lowering_->builder;
  builder.when(is_kept_, [&] {
    builder.emit(ir::Op::AtMostF64, is_kept_, lowering_->storage.clock(), expires_);
    builder.when(is_kept_, [&] {
      for (std::uint32_t field = 0; field < fields_.size(); ++field) {
        builder.store(lowering_->storage.inbox_field(event_, field), fields_[field]);
      }
      offer();
    });
  });
}

void EventBuffer::clear() {
  lowering_->set(is_kept_, 0);
}

}  // namespace gsg::compiler
