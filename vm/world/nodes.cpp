#include "vm/world/nodes.hpp"

#include "vm/run/host_call.hpp"
#include "vm/world/members.hpp"
#include "vm/world/messages.hpp"

namespace gsg::vm::world {
namespace {

GSG_INLINE gsg_id first_input(const gsg_call& call) {
  return load<gsg_id>(locate(*call.instance, call.site->arguments.inputs.front().value));
}

ValueView view_of(const gsg_instance& instance, const Argument& input) {
  return view_at(*input.type, locate(instance, input.value));
}

std::uint8_t* first_output(const gsg_call& call) {
  return call.memory + call.site->arguments.outputs.front().value;
}

Fault unless_posted(bool is_posted) {
  return is_posted ? Fault::None : Fault::MessagesFull;
}

Fault give_variables(World& world, const gsg_call& call, const Form& form, Slot& made) {
  const gsg_program& program = *form.created->program;
  for (std::uint32_t i = 0; i < form.fields.count; ++i) {
    const Argument& input = call.site->arguments.inputs[i];
    if (!is_given(*call.instance, input)) {
      continue;
    }
    const std::uint32_t variable = gsg_find_variable(&program, form.fields.at[i].name);
    const Fault fault = variable == none
                            ? Fault::Misfit
                            : transfer(world, view_of(*call.instance, input), program,
                                       *program.info.variables.at[variable].type,
                                       made.memory() + program.variables[variable].offset);
    if (fault != Fault::None) {
      return fault;
    }
    set_dirty_bits(made.memory(), program.variables[variable].dirties);
  }
  return Fault::None;
}

GSG_NOINLINE Fault create(World& world, const gsg_call& call, const Form& form, gsg_id maker) {
  if (form.created->count == form.created->capacity) {
    return Fault::WorldFull;
  }
  const StandardFloatScope floats;
  Slot& made = add_member(world, *form.created, world.next_id++, 0);
  Fault fault = give_variables(world, call, form, made);
  if (fault == Fault::None) {
    fault = unless_posted(world.mailbox.post(Errand::Start, maker, made.id));
  }
  if (fault != Fault::None) {
    remove_member(world, made);
    return fault;
  }
  store(first_output(call), made.id);
  if (world.options.on_create != nullptr) {
    const gsg_member member = member_of(world, made);
    const GameFloatScope game_floats(floats.game_mode());
    world.options.on_create(&member, maker, world.options.user);
  }
  return Fault::None;
}

GSG_NOINLINE Fault read_variable(World& world, const gsg_call& call, const Form& form) {
  ValueView value = view_of(*call.instance, call.site->arguments.inputs[1]);
  if (Slot* other = find_slot(world, first_input(call))) {
    const gsg_program& program = *other->pool().program;
    if (const std::uint32_t variable = route_of(world, form.number, other->pool()).target;
        variable != none) {
      value = view_at(*program.info.variables.at[variable].type,
                      other->memory() + program.variables[variable].offset);
    }
  }
  return transfer(world, value, *call.instance->program, *call.site->arguments.outputs.front().type,
                  first_output(call));
}

Watch& watch_of(Slot& slot, const CallSite& site) {
  const Pool& pool = slot.pool();
  return watches_of(
      slot)[pool.watch_of_call[static_cast<std::size_t>(&site - pool.program->calls)]];
}

/// Has a WaitFinished watch one of its instances that runs. False if none does.
bool watch_next(World& world, Slot& slot, const CallSite& site) {
  const Bytes ids =
      view_of({slot.pool().program, slot.memory()}, site.arguments.inputs.front()).bytes;
  const auto count = static_cast<std::uint32_t>(ids.size() / sizeof(gsg_id));
  Watch& watch = watch_of(slot, site);
  // Going on from the last keeps a long list linear. It comes round to those that it has passed,
  // since one that had faulted may be running again.
  for (std::uint32_t step = 0; step < count; ++step) {
    const std::uint32_t position = (watch.position + step) % count;
    const auto id = load<gsg_id>(&ids[position * sizeof(gsg_id)]);
    if (is_running(world, id)) {
      watch.position = position;
      watch.join(find_slot(world, id)->watchers);
      return true;
    }
  }
  return false;
}

GSG_NOINLINE gsg_answer wait_until_finished(World& world, Slot& slot, const gsg_call& call) {
  const bool waits =
      gsg_call_phase(&call) < GSG_PHASE_CANCEL && watch_next(world, slot, *call.site);
  return waits ? GSG_WAITING : GSG_DONE;
}

GSG_INLINE Fault send(World& world, const gsg_call& call, const Form& form, const Letter& header,
                      const Argument* fields) {
  return unless_posted(post_message(world, form, header, *call.instance, fields));
}

GSG_INLINE gsg_answer done_or_faulted(const gsg_call& call, Fault fault) {
  if (fault != Fault::None) [[unlikely]] {
    call.memory[header::fault] = static_cast<std::uint8_t>(fault);
  }
  return GSG_DONE;
}

GSG_NOINLINE gsg_answer answer_other_node(World& world, Slot& slot, const gsg_call& call,
                                          const Form& form) {
  switch (form.role) {
    case fb::WorldRole::Broadcast: {
      const Letter header{.errand = Errand::Broadcast, .from = slot.id, .to = world.next_id};
      return done_or_faulted(call,
                             send(world, call, form, header, call.site->arguments.inputs.data()));
    }
    case fb::WorldRole::Create:
      return done_or_faulted(call, create(world, call, form, slot.id));
    case fb::WorldRole::Halt:
      return done_or_faulted(
          call, unless_posted(world.mailbox.post(Errand::Halt, slot.id, first_input(call))));
    case fb::WorldRole::WaitFinished:
      return wait_until_finished(world, slot, call);
    case fb::WorldRole::IsRunning:
      store<std::int32_t>(first_output(call), is_running(world, first_input(call)) ? 1 : 0);
      break;
    case fb::WorldRole::Read:
      return done_or_faulted(call, read_variable(world, call, form));
    case fb::WorldRole::Tell:
      break;
  }
  return GSG_DONE;
}

}  // namespace

gsg_answer answer_node(gsg_call& call) {
  Slot& slot = slot_of(call.memory);
  World& world = *slot.pool().world;
  const Form& form = form_of(slot.pool(), *call.site);
  if (form.role != fb::WorldRole::Tell) {
    return answer_other_node(world, slot, call, form);
  }
  const Letter header{.errand = Errand::Tell, .from = slot.id, .to = first_input(call)};
  return done_or_faulted(call,
                         send(world, call, form, header, call.site->arguments.inputs.data() + 1));
}

gsg_ticket find_ended_wait(World& world, Slot& slot) {
  const gsg_program& program = *slot.pool().program;
  const gsg_instance instance{&program, slot.memory(), nullptr};
  for (const fb::Cursor& cursor : program.file.cursors) {
    const CallSite* site = waiting_site(program, selected_mark(instance, cursor));
    if (site != nullptr && is_world_call(program, *site) &&
        form_of(slot.pool(), *site).role == fb::WorldRole::WaitFinished &&
        !watch_next(world, slot, *site)) {
      return load_or_zero<gsg_ticket>(instance, site->ticket);
    }
  }
  return 0;
}

}  // namespace gsg::vm::world
