// The part of the Evaluator that joins text, and that assigns strings, lists and maps. In the
// language, `route = append(route, spot)` makes a new list and stores it. Here the list is changed
// where it lies, however the expression comes to it. A fault must still leave it as it was.

#include <algorithm>

#include "compiler/language/functions/library.hpp"
#include "compiler/lower/data/evaluator.hpp"

namespace gsg::compiler::data {
namespace {

bool is_update(const Expression& expression) {
  return expression.kind == ExpressionKind::Function && library::can_update(expression);
}

/// Whether appending to such a list can only fail for lack of room for another item.
bool takes_any_item(const Type& list) {
  return !is_sequence(item_type(list));
}

/// The most items that a list gains from an update and so many appends.
std::int32_t most_growth(const Expression& update, std::size_t appends) {
  const bool adds = is_call_of(update, "append") || is_call_of(update, "insert");
  const bool removes = is_call_of(update, "remove_at");
  return static_cast<std::int32_t>(appends) + (adds ? 1 : 0) - (removes ? 1 : 0);
}

}  // namespace

bool Evaluator::can_look_into(ExpressionId id) const {
  const ExpressionFacts& own = facts_[id];
  return !is_known(id) && !own.is_routine && !own.is_reread && !own.may_be_empty;
}

bool Evaluator::joins_text(ExpressionId id) const {
  const Expression& own = expression(id);
  return is_text(own.type) && !facts_[id].may_be_empty &&
         (is_call_of(own, "add") || is_call_of(own, "text") || is_call_of(own, "string"));
}

/// The values that `a + b + string(c)` shows, so that each is only copied once.
std::vector<ExpressionId> Evaluator::pieces_of_text(ExpressionId id) const {
  std::vector<ExpressionId> pieces;
  for (std::vector<ExpressionId> pending{id}; !pending.empty();) {
    const ExpressionId next = pending.back();
    pending.pop_back();
    if (next == id || (joins_text(next) && can_look_into(next))) {
      const std::span<const ExpressionId> operands = expression(next).operands;
      pending.insert(pending.end(), operands.rbegin(), operands.rend());
    } else {
      pieces.push_back(next);
    }
  }
  return pieces;
}

ir::Value Evaluator::join_text(ExpressionId id, std::span<const ExpressionId> pieces) {
  blame(id);
  return library::lower(library::find_function("text"), *builder_, expression(id).type,
                        known_values(pieces));
}

void Evaluator::assign(ExpressionId id, const Destination& to) {
  if (is_known(id) || !facts_[id].is_routine || !(is_update(expression(id)) || joins_text(id))) {
    run([&] { write(id, to); });
    return;
  }
  // Other readers share this expression, but its routine could only give a copy. So they share its
  // operands instead.
  for (const ExpressionId operand : expression(id).operands) {
    if (facts_[operand].cost > max_copied_cost) {
      make_routine(operand);
    }
  }
  run([&] { write_by_kind(id, to); });
}

void Evaluator::write(ExpressionId id, const Destination& to) {
  const Expression& own = expression(id);
  // A trace shows the result of each call, so that must be a value.
  const bool can_skip_call = facts_[id].is_inlined && !trace_->is_on();
  if (can_look_into(id) &&
      (own.kind == ExpressionKind::Select || can_skip_call || joins_text(id) || is_update(own))) {
    write_by_kind(id, to);
  } else {
    schedule({reading(id), [this, id, &to] { write_value(known(id), to); }});
  }
}

void Evaluator::write_by_kind(ExpressionId id, const Destination& to) {
  const Expression& own = expression(id);
  const std::span<const ExpressionId> operands = own.operands;
  if (own.kind == ExpressionKind::Select) {
    schedule_after(operands.first(1), [this, id, &to] { write_choice(id, to); });
  } else if (own.kind == ExpressionKind::Call) {
    const ExpressionId body = checked_->functions[own.index].result;
    schedule_after(operands, [this, id, body, &to] {
      within_call(id, [this, body, &to] { write(body, to); });
    });
  } else if (joins_text(id)) {
    write_text(id, to);
  } else {
    write_updates(chain_of_updates(id), to);
  }
}

void Evaluator::write_value(const ir::Value& value, const Destination& to) {
  builder_->set_site(to.site);
  to.announce();
  builder_->store(to.memory, value);
}

void Evaluator::write_choice(ExpressionId id, const Destination& to) {
  blame(id);
  const std::span<const ExpressionId> operands = expression(id).operands;
  const ir::BlockId otherwise = builder_->new_block();
  const ir::BlockId after = builder_->new_block();
  builder_->jump_unless(known(operands[0]).scalar(), otherwise);
  const auto end_arm = [this, after, count = computed_.size()](ir::BlockId next) {
    forget_since(count);
    builder_->jump(after);
    builder_->continue_in(next);
  };
  schedule({[this, operands, &to] { write(operands[1], to); }, [=] { end_arm(otherwise); },
            [this, operands, &to] { write(operands[2], to); }, [=] { end_arm(after); }});
}

/// What is added to a string is joined first, so that it fits or faults as a whole.
void Evaluator::write_text(ExpressionId id, const Destination& to) {
  const std::vector<ExpressionId> pieces = pieces_of_text(id);
  schedule_after(pieces, [this, id, pieces, &to] {
    if (pieces.size() < 2 || !is_text(known(pieces[0]).type) ||
        known(pieces[0]).parts != to.memory.parts) {
      write_value(join_text(id, pieces), to);
      return;
    }
    const ir::Operand added = builder_->place(
        pieces.size() == 2 ? known(pieces[1]) : join_text(id, std::span(pieces).subspan(1)));
    builder_->set_site(to.site);
    to.announce();
    builder_->emit(ir::Op::Append, builder_->place(to.memory), added);
  });
}

/// An update and then any appends to its result, as in `append(remove_at(queue, 0), job)`, in the
/// order in which they are made. All their operands are read before the first is made, so it is
/// left out if anything could tell that from a fault of its own.
std::vector<ExpressionId> Evaluator::chain_of_updates(ExpressionId id) const {
  std::vector<ExpressionId> chain{id};
  bool are_items_harmless = true;
  while (is_call_of(expression(chain.back()), "append") && takes_any_item(expression(id).type)) {
    const std::span<const ExpressionId> operands = expression(chain.back()).operands;
    const Expression& inner = expression(operands[0]);
    are_items_harmless = are_items_harmless && facts_[operands[1]].is_harmless;
    if (!can_look_into(operands[0]) || !is_update(inner) ||
        (faults_by_itself(inner) && !are_items_harmless)) {
      break;
    }
    chain.push_back(operands[0]);
  }
  std::ranges::reverse(chain);
  return chain;
}

void Evaluator::write_updates(const std::vector<ExpressionId>& chain, const Destination& to) {
  const std::span<const ExpressionId> first = expression(chain.front()).operands;
  std::vector<ExpressionId> operands(first.begin(), first.end());
  for (const ExpressionId append : std::span(chain).subspan(1)) {
    operands.push_back(expression(append).operands[1]);
  }
  schedule_after(operands, [this, chain, list = first[0], &to] {
    const std::int32_t growth = most_growth(expression(chain.front()), chain.size() - 1);
    if (known(list).parts != to.memory.parts) {
      update_copies(chain, to);
    } else if (chain.size() == 1 || growth == 0) {
      update_in_place(chain, to);
    } else {
      // Near the capacity, only the whole result can say whether it fits.
      const auto limit = ir::i32(static_cast<std::int32_t>(to.memory.type.capacity) - growth);
      const ir::BlockId crowded = builder_->new_block();
      const ir::BlockId after = builder_->new_block();
      builder_->jump_if(builder_->compute(ir::Op::LessI32, limit, to.memory.scalar()), crowded);
      update_in_place(chain, to);
      builder_->jump(after);
      builder_->continue_in(crowded);
      update_copies(chain, to);
      builder_->fall_into(after);
    }
  });
}

void Evaluator::update_copies(const std::vector<ExpressionId>& chain, const Destination& to) {
  blame(chain.front());
  ir::Value list = apply(chain.front(), known_operands(chain.front()));
  for (const ExpressionId append : std::span(chain).subspan(1)) {
    blame(append);
    list = apply(append, {list, known(expression(append).operands[1])});
  }
  write_value(list, to);
}

void Evaluator::update_in_place(const std::vector<ExpressionId>& chain, const Destination& to) {
  std::vector<std::vector<ir::Value>> operands{known_operands(chain.front())};
  operands.front().front() = to.memory;
  for (const ExpressionId append : std::span(chain).subspan(1)) {
    // The item may be the list's own length, which is about to change.
    operands.push_back({to.memory, copy_of(*builder_, known(expression(append).operands[1]))});
  }
  builder_->set_site(to.site);
  to.announce();
  for (std::size_t i = 0; i < chain.size(); ++i) {
    // An append can only fail to fit, which is the assignment's fault.
    is_call_of(expression(chain[i]), "append") ? builder_->set_site(to.site) : blame(chain[i]);
    library::update(expression(chain[i]).index, *builder_, operands[i]);
  }
}

}  // namespace gsg::compiler::data
