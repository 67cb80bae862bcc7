#include "vm/batch/footprints.hpp"

#include <algorithm>

namespace gsg::vm::batch {
namespace {

constexpr Footprint everything{~std::uint64_t{0}, ~std::uint64_t{0}};

/// Each round carries what is known over one more backward jump.
constexpr int most_rounds = 8;

Footprint operator|(const Footprint& a, const Footprint& b) {
  return {a.used | b.used, a.written | b.written};
}

/// False if it may reach memory that its operands don't name, as any callback may.
bool only_uses_slots(const gsg_program& program, const KernelSet& kernels, const KernelCall& step) {
  switch (step.op()) {
    case Op::Return:
    case Op::Jump:
    case Op::JumpIf:
    case Op::JumpIfNot:
    case Op::Switch:
    case Op::Loop:
    case Op::Call:
    case Op::Abandon:
    case Op::Pass:
    case Op::CountUp:
    case Op::CountUpK:
    // The queue is empty, until an instruction that is not one of these adds to it.
    case Op::NextEvent:
      return true;
    default:
      return is_unheard(program.host, step.op()) || kernels[step].listed != nullptr ||
             kernels[step].test != nullptr;
  }
}

Footprint of_operands(const KernelCall& step) {
  Footprint footprint{};
  for (std::size_t i = 0; i < step.operands.size(); ++i) {
    const std::uint64_t words = words_of(step.operands[i], slot_width(step.op(), i));
    // Counting and drawing change their last operand.
    const bool may_write =
        i == 0 ||
        (i == 3 && (step.op() == Op::CountUp || step.op() == Op::CountUpK || draws(step.op())));
    footprint = footprint | Footprint{words, may_write ? words : 0};
  }
  return footprint;
}

/// What the code can reach from an instruction until it returns, by what is known of the others.
Footprint reach_from(const gsg_program& program, const KernelSet& kernels, std::uint32_t at,
                     std::span<const Footprint> known) {
  const KernelCall step = decode(program.file, at);
  if (!only_uses_slots(program, kernels, step)) {
    return everything;
  }
  const Op op = step.op();
  Footprint reach = of_operands(step);
  if (op == Op::Switch) {
    for (std::uint32_t i = 0; i < step.operands[2]; ++i) {
      reach = reach | known[program.file.jump_targets[step.operands[0] + i]];
    }
  } else if (schema::may_jump(op)) {
    reach = reach | known[step.operands[0]];
  }
  const bool goes_on = op != Op::Return && op != Op::Jump && op != Op::Loop && op != Op::Abandon;
  return goes_on ? reach | known[at + 1] : reach;
}

void find_reach(const gsg_program& program, const KernelSet& kernels, std::span<Footprint> known) {
  for (int round = 0; round < most_rounds; ++round) {
    bool has_changed = false;
    for (auto at = static_cast<std::uint32_t>(known.size()); at-- > 0;) {
      const Footprint reach = reach_from(program, kernels, at, known);
      has_changed = has_changed || reach != known[at];
      known[at] = reach;
    }
    if (!has_changed) {
      return;
    }
  }
  std::fill(known.begin(), known.end(), everything);
}

/// Whether sending an event only puts constants or the host's values into scratch memory.
bool has_plain_payload(const File& file, const fb::Event& event) {
  for (std::uint32_t i = 0; i < event.fields().count(); ++i) {
    if ((file.places[event.defaults() + i].offset() & schema::constant_place) == 0) {
      return false;
    }
  }
  return event.fields().count() == 0 || file.layout.inbox() >= file.layout.lasting_bytes();
}

}  // namespace

std::span<Footprint> find_footprints(const gsg_program& program, const KernelSet& kernels,
                                     Arena& arena, Arena& workspace) {
  const File& file = program.file;
  const std::span<Footprint> known = workspace.take<Footprint>(file.code.size());
  const std::span<Footprint> footprints = arena.take<Footprint>(file.events.size());
  if (workspace.has_failed()) {
    return {};
  }
  find_reach(program, kernels, known);

  // Every call copies the clock to `now`, and a fault writes the header.
  const std::uint64_t header = words_of(0, schema::header_bytes);
  const std::uint64_t clock = file.layout.clock() != 0 ? words_of(file.layout.clock(), 8) : 0;
  const std::uint64_t lasting = ~std::uint64_t{0} >> (64 - file.layout.lasting_bytes() / 4);
  for (std::size_t i = 0; i < footprints.size(); ++i) {
    const fb::Event& event = file.events[i];
    Footprint reach =
        has_plain_payload(file, event) ? Footprint{header | clock, header} : everything;
    if (event.entry() != none) {
      reach = reach | known[event.entry()];
    }
    footprints[i] = {reach.used & lasting, reach.written & lasting};
  }
  return footprints;
}

}  // namespace gsg::vm::batch
