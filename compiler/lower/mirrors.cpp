#include "compiler/lower/mirrors.hpp"

#include <set>

#include "schema/format/world.hpp"

namespace gsg::compiler {
namespace {

std::set<VariableId> find_assigned(const CheckedProgram& checked) {
  std::set<VariableId> assigned;
  for (const StepList& list : checked.step_lists) {
    for (const Step& step : list.steps) {
      assigned.insert(step.variable);
    }
  }
  for (const Node& node : checked.nodes) {
    assigned.insert(node.kind == NodeKind::SetVariable ? node.variable : none);
  }
  return assigned;
}

}  // namespace

Mirrors::Mirrors(const CheckedProgram& checked, ir::Builder& builder,
                 const std::vector<bool>& is_read)
    : builder_(&builder) {
  ir::Program& program = builder.program();
  const std::set<VariableId> assigned =
      checked.system.shared.empty() ? std::set<VariableId>() : find_assigned(checked);
  for (VariableId id = 0; id < checked.variables.size(); ++id) {
    const Variable& variable = checked.variables[id];
    if (variable.keeping == Keeping::Self) {
      self_ = id;
      program.layout.self = allocate(variable.type);
    } else if (variable.keeping == Keeping::Shared) {
      const auto index = static_cast<std::uint32_t>(program.shared.size());
      const bool is_written = assigned.contains(id);
      shared_[id] = index;
      program.shared.push_back(
          {index, is_written || is_read[id] ? allocate(variable.type) : ir::Address{}, is_written});
    }
  }
}

ir::Address Mirrors::allocate(const Type& type) const {
  ir::Address& state = builder_->program().layout.mirror_state;
  if (!state.exists()) {
    state = builder_->allocate(ir::Lifetime::Lasting, int_type);
  }
  return builder_->allocate(ir::Lifetime::Lasting, type);
}

ir::Address Mirrors::address_of(VariableId variable) const {
  if (variable == self_) {
    return builder_->program().layout.self;
  }
  const auto found = shared_.find(variable);
  return found != shared_.end() ? builder_->program().shared[found->second].mirror : ir::Address{};
}

std::vector<ir::DirtyBits>* Mirrors::dirties_of(VariableId variable) const {
  const auto found = shared_.find(variable);
  return found != shared_.end() ? &builder_->program().shared[found->second].dirties : nullptr;
}

void Mirrors::announce_write(VariableId variable) const {
  if (shared_.contains(variable)) {
    builder_->emit(ir::Op::Move32, ir::slot(builder_->program().layout.mirror_state),
                   ir::i32(static_cast<std::int32_t>(schema::MirrorState::Written)));
  }
}

}  // namespace gsg::compiler
