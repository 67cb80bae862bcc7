#include "compiler/lower/machine/deferrals.hpp"

#include <algorithm>
#include <limits>

#include "compiler/lower/dispatch.hpp"
#include "schema/format/outline.hpp"

namespace gsg::compiler::machine {
namespace {

/// A list of strings can't hold a zero byte, but an event's string can. So a string is kept as a
/// struct of one field, which has the same bytes.
Type kept_type(const Type& field) {
  return is_text(field) ? struct_of(none, {{"value", field, default_value(field)}}) : field;
}

ir::Operand length_of_list(const ir::Value& list) {
  return list.scalar();
}

}  // namespace

Deferrals::Deferrals(Lowering& lowering) : lowering_(&lowering), builder_(&lowering.builder) {
  if (lowering.checked.deferred_events.empty()) {
    return;
  }
  lowering.has_moved = lowering.new_flag();
  arrival_ = lowering.new_scratch_double();
  const std::uint32_t counter =
      builder_->add_field({.key = "#deferrals",
                           .owner = {program_element, "#deferrals", ir::Role::Cache},
                           .type = double_type},
                          default_value(double_type));
  last_arrival_ = ir::slot(builder_->program().fields[counter].address);
  for (const DeferredEvent& deferred : lowering.checked.deferred_events) {
    add_store(deferred);
  }
}

void Deferrals::add_store(const DeferredEvent& deferred) {
  const Event& event = lowering_->checked.events[deferred.event];
  Store store{.deferred = &deferred,
              .arrivals = add_list(deferred.name, {deferred.element, "#arrivals", ir::Role::Memory},
                                   double_type, deferred.capacity),
              .is_used = add_mark(deferred),
              .position = lowering_->new_scratch_int()};
  for (std::uint32_t index = 0; index < event.fields.size(); ++index) {
    const Port& field = event.fields[index];
    store.fields.push_back(add_list(deferred.name + "#" + field.name,
                                    {event.element + 1 + index, "#deferred", ir::Role::Memory},
                                    kept_type(field.type), deferred.capacity));
  }
  stores_.push_back(std::move(store));
}

ir::Value Deferrals::add_list(const std::string& key, ir::Owner owner, const Type& item,
                              std::uint32_t capacity) {
  const Type type = list_of(item, capacity);
  const std::uint32_t field = builder_->add_field(
      {.key = key, .owner = std::move(owner), .type = type}, default_value(type));
  return ir::Builder::at(builder_->program().fields[field].address, type);
}

/// A load drops a list that has no place in the new graph, but refuses to lose a wait. So a store
/// that is in use counts as waiting at a mark, and removing its `defer` can't lose events unseen.
///
/// If an edit changes which states defer the event, the next call must offer it again. The mark has
/// a field that is named after those states, which such a save lacks, so its load leaves a chore.
ir::Operand Deferrals::add_mark(const DeferredEvent& deferred) {
  std::uint64_t states = 0;
  for (const StateId id : deferred.states) {
    const State& state = lowering_->checked.states[id];
    states += schema::digest(state.was, schema::digest(state.key));
  }
  const std::string part = "#by" + std::to_string(states);
  const ir::Field witness{
      .key = deferred.name + part,
      .owner = {deferred.element, part, ir::Role::Plain, lowering_->chores.add()},
      .address = builder_->allocate(ir::Lifetime::Lasting, bool_type),
      .type = bool_type};
  const ir::Address cursor = builder_->allocate(ir::Lifetime::Lasting, int_type);
  builder_->program().cursors.push_back({.address = cursor,
                                         .marks = {{.key = deferred.name,
                                                    .owner = {deferred.element},
                                                    .node = deferred.name,
                                                    .fields = {witness}}}});
  return ir::slot(cursor);
}

bool Deferrals::includes(EventId event) const {
  return std::ranges::binary_search(lowering_->checked.deferred_events, event, {},
                                    &DeferredEvent::event);
}

/// After a load into an edited graph, a store's lists may differ in length. A field that is new
/// gets its default, and what `removed` has given up is forgotten in every list.
void Deferrals::write_mending(const Store& store) {
  const Event& event = lowering_->checked.events[store.deferred->event];
  const ir::Operand count = length_of_list(store.arrivals);
  builder_->emit(ir::Op::MulI32, count, count, store.is_used);
  for (std::size_t index = 0; index < store.fields.size(); ++index) {
    const ir::Value& list = store.fields[index];
    const ir::Operand length = length_of_list(list);
    builder_->emit(ir::Op::MinI32, length, length, count);
    const ir::BlockId test = builder_->new_block();
    builder_->fall_into(test);
    const ir::BlockId pad = lowering_->block([&] {
      ir::Value item = builder_->constant(event.fields[index].type, event.defaults[index]);
      item.type = item_type(list.type);
      const ir::Operand place = builder_->place(item);
      builder_->emit(ir::Op::InsertItem, builder_->place(list), place,
                     builder_->compute(ir::Op::Move32, length));
      builder_->exit(ir::ExitKind::Loop, {}, {test});
    });
    builder_->jump_if(builder_->compute(ir::Op::LessI32, length, count), pad);
  }
}

ir::Operand Deferrals::inbox_item(const Store& store, std::uint32_t field) {
  ir::Value value = lowering_->storage.inbox_field(store.deferred->event, field);
  value.type = item_type(store.fields[field].type);
  return builder_->place(value);
}

/// The list of arrivals comes first, so that it is the one that a fault names.
void Deferrals::insert(const Store& store) {
  const DeferredEvent& deferred = *store.deferred;
  const ir::SiteId site = builder_->site();
  builder_->blame(lowering_->checked.states[deferred.limiting_state].path, deferred.span);
  builder_->emit(ir::Op::InsertItem, builder_->place(store.arrivals),
                 builder_->place({double_type, {arrival_}}), store.position);
  for (std::uint32_t field = 0; field < store.fields.size(); ++field) {
    builder_->emit(ir::Op::InsertItem, builder_->place(store.fields[field]),
                   inbox_item(store, field), store.position);
  }
  builder_->set_site(site);
  builder_->emit(ir::Op::AddI32, store.position, store.position, ir::i32(1));
  builder_->emit(ir::Op::MaxF64, last_arrival_, last_arrival_, arrival_);
  lowering_->set(store.is_used, 1);
}

/// An event leaves its store before it is offered. So if its steps fault or Jump, it has been
/// delivered, like any other.
void Deferrals::take_out(const Store& store) {
  for (std::uint32_t field = 0; field < store.fields.size(); ++field) {
    const ir::Operand list = builder_->place(store.fields[field]);
    builder_->emit(ir::Op::GetItem, inbox_item(store, field), list, store.position);
    builder_->emit(ir::Op::RemoveItem, list, {}, store.position);
  }
  builder_->emit(ir::Op::RemoveItem, builder_->place(store.arrivals), {}, store.position);
  builder_->emit(ir::Op::MinI32, store.is_used, length_of_list(store.arrivals), ir::i32(1));
}

Deferrals::Store& Deferrals::store_of(EventId event) {
  return *std::ranges::lower_bound(stores_, event, {},
                                   [](const Store& store) { return store.deferred->event; });
}

void Deferrals::keep_unless_taken(EventId event, ir::Operand taken) {
  const Store& store = store_of(event);
  const ir::BlockId after = builder_->new_block();
  const ir::BlockId keep = lowering_->block([&] {
    insert(store);
    lowering_->set(taken, 1);
    builder_->jump(after);
  });
  builder_->jump_if(taken, after);
  for (const StateId state : store.deferred->states) {
    builder_->jump_if(lowering_->storage.in_state(state), lowering_->block([&] {
      lowering_->trace.deferred(event, state);
      builder_->jump(keep);
    }));
  }
  lowering_->trace.unheard(event);
  builder_->fall_into(after);
}

ir::BlockId Deferrals::write_arrival(EventId event, ir::BlockId offer_or_keep) {
  Store& store = store_of(event);
  store.offer_or_keep = offer_or_keep;
  store.mend = lowering_->block([&] { write_mending(store); });
  return lowering_->block([&] {
    builder_->call(store.mend);
    builder_->emit(ir::Op::Move32, store.position, length_of_list(store.arrivals));
    builder_->emit(ir::Op::AddF64, arrival_, last_arrival_, ir::f64(1));
    builder_->jump(offer_or_keep);
  });
}

/// Sets `oldest` to the index of the store whose next event came first, or to -1, and `arrival_` to
/// the number of that event.
void Deferrals::find_oldest(ir::Operand oldest) {
  lowering_->set(oldest, -1);
  builder_->emit(ir::Op::Move64, arrival_, ir::f64(std::numeric_limits<double>::infinity()));
  for (std::size_t index = 0; index < stores_.size(); ++index) {
    const Store& store = stores_[index];
    const ir::Operand has_next =
        builder_->compute(ir::Op::LessI32, store.position, length_of_list(store.arrivals));
    builder_->when(has_next, [&] {
      const ir::Value next = builder_->temporary(double_type);
      builder_->emit(ir::Op::GetItem, builder_->place(next), builder_->place(store.arrivals),
                     store.position);
      builder_->when(builder_->compute(ir::Op::LessF64, next.scalar(), arrival_), [&] {
        builder_->emit(ir::Op::Move64, arrival_, next.scalar());
        lowering_->set(oldest, static_cast<std::int32_t>(index));
      });
    });
  }
}

void Deferrals::offer_again() {
  if (!are_any()) {
    return;
  }
  const ir::BlockId from_the_start = builder_->new_block();
  const ir::BlockId next = builder_->new_block();
  const ir::BlockId after = builder_->new_block();
  builder_->branch(lowering_->has_moved, from_the_start, after);

  builder_->continue_in(from_the_start);
  lowering_->set(lowering_->has_moved, 0);
  for (const Store& store : stores_) {
    builder_->when(length_of_list(store.arrivals), [&] { builder_->call(store.mend); });
    lowering_->set(store.position, 0);
  }
  builder_->fall_into(next);
  const ir::Operand oldest = lowering_->new_scratch_int();
  find_oldest(oldest);

  // A transition may have made way for an event that was passed over, and that one is older.
  const ir::BlockId offered = lowering_->block([&] {
    builder_->when(lowering_->has_moved, [&] {
      builder_->exit(ir::ExitKind::Loop, {}, {from_the_start});
      builder_->continue_in(builder_->new_block());
    });
    builder_->exit(ir::ExitKind::Loop, {}, {next});
  });
  std::vector<Choice> choices;
  choices.reserve(stores_.size());
  for (const Store& store : stores_) {
    choices.push_back({static_cast<std::int32_t>(choices.size()), lowering_->block([&] {
                         take_out(store);
                         lowering_->trace.offered_again(store.deferred->event);
                         builder_->call(store.offer_or_keep);
                         builder_->jump(offered);
                       })});
  }
  dispatch(*builder_, oldest, std::move(choices), after);
  builder_->continue_in(after);
}

void Deferrals::request_offers() {
  if (are_any()) {
    lowering_->set(lowering_->has_moved, 1);
  }
}

void Deferrals::clear() {
  if (!are_any()) {
    return;
  }
  for (const Store& store : stores_) {
    lowering_->set(store.is_used, 0);
    lowering_->set(length_of_list(store.arrivals), 0);
    for (const ir::Value& list : store.fields) {
      lowering_->set(length_of_list(list), 0);
    }
  }
  builder_->emit(ir::Op::Move64, last_arrival_, ir::f64(0));
  lowering_->set(lowering_->has_moved, 0);
}

}  // namespace gsg::compiler::machine
