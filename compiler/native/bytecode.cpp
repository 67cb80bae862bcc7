#include "compiler/native/bytecode.hpp"

#include <algorithm>
#include <cstring>

#include "schema/format/layout.hpp"

namespace gsg::compiler::native {
namespace {

/// A larger value is quicker to copy as bytes.
constexpr std::size_t most_parts = 16;

std::vector<Range> machine_ranges_of(const fb::Layout& layout) {
  const auto schedule = static_cast<std::uint32_t>(schema::schedule_bytes(
      layout.timer_count(), layout.delayed_capacity(), layout.payload_bytes()));
  const auto queue = static_cast<std::uint32_t>(
      schema::queue_bytes(layout.queue_capacity(), layout.payload_bytes()));
  std::vector<Range> ranges = {{layout.delta(), layout.wide() != 0 ? 8U : 4U},
                               {layout.now(), sizeof(double)},
                               {layout.argument(), sizeof(std::int32_t)},
                               {layout.random(), schema::random_bytes},
                               {layout.tickets(), schema::tickets_bytes},
                               {layout.schedule(), schedule},
                               {layout.queue(), queue},
                               {layout.inbox(), layout.payload_bytes()},
                               {layout.outbox(), layout.payload_bytes()}};
  std::erase_if(ranges, [](const Range& range) { return range.offset == 0; });
  return ranges;
}

template <typename Table, typename Visit>
void for_each_row(const Table* table, Visit visit) {
  if (table != nullptr) {
    for (const auto* row : *table) {
      visit(*row);
    }
  }
}

}  // namespace

Bytecode::Bytecode(std::span<const std::uint8_t> bytes)
    : program_(*fb::GetProgram(bytes.data())), machine_ranges_(machine_ranges_of(layout())) {
  for_each_row(program_.code(), [&](const fb::Instruction& encoded) {
    code_.push_back({static_cast<Op>(encoded.head() & 0xFF),
                     {encoded.a(), encoded.b(), encoded.c(), encoded.head() >> 8}});
  });
}

Place Bytecode::place(std::uint32_t index) const {
  const fb::Place& place = *program_.places()->Get(index);
  return {place.offset() & ~schema::constant_place, (place.offset() & schema::constant_place) != 0,
          &type(place.type())};
}

std::uint64_t Bytecode::constant_bits(std::uint32_t offset, std::uint32_t width) const {
  std::uint64_t bits = 0;
  std::memcpy(&bits, program_.constants()->data() + offset, width);
  return bits;
}

Home Bytecode::home_of(std::uint32_t offset) const {
  const auto has_it = [&](const Range& range) { return range.overlaps({offset, 1}); };
  if (std::ranges::any_of(machine_ranges_, has_it)) {
    return Home::Machine;
  }
  return offset < layout().lasting_bytes() ? Home::Lasting : Home::Temporary;
}

bool Bytecode::add_parts(const fb::Type& type, std::uint32_t offset,
                         std::vector<Part>& parts) const {
  Scalar number = type.wide() != 0 ? Scalar::F64 : Scalar::F32;
  switch (type.kind()) {
    case fb::TypeKind::String:
    case fb::TypeKind::Text:
    case fb::TypeKind::List:
    case fb::TypeKind::Map:
    case fb::TypeKind::Bytes:
      return false;
    case fb::TypeKind::Struct: {
      const fb::Range& members = program_.structs()->Get(type.item())->members();
      for (std::uint32_t i = 0; i < members.count(); ++i) {
        const fb::Member& member = *program_.members()->Get(members.first() + i);
        if (!add_parts(this->type(member.type()), offset + member.offset(), parts)) {
          return false;
        }
      }
      return true;
    }
    case fb::TypeKind::Bool:
    case fb::TypeKind::Int:
    case fb::TypeKind::Enum:
    case fb::TypeKind::Key:
      number = Scalar::I32;
      break;
    case fb::TypeKind::Handle:
      number = Scalar::I64;
      break;
    case fb::TypeKind::Float:
      number = Scalar::F32;
      break;
    case fb::TypeKind::Double:
      number = Scalar::F64;
      break;
    default:
      break;
  }
  for (std::uint32_t at = 0; at < type.size(); at += width_of(number)) {
    parts.push_back({offset + at, number});
  }
  return parts.size() <= most_parts;
}

std::vector<Part> Bytecode::parts_of(const fb::Type& type) const {
  std::vector<Part> parts;
  return add_parts(type, 0, parts) ? parts : std::vector<Part>();
}

std::span<const std::uint32_t> Bytecode::targets_of(std::uint32_t site) const {
  const Instruction& instruction = code_[site];
  if (instruction.op != Op::Switch) {
    return {instruction.operands.data(), schema::may_jump(instruction.op) ? 1U : 0U};
  }
  const std::uint32_t count = instruction.operands[2];
  return {count == 0 ? nullptr : program_.jump_targets()->data() + instruction.operands[0], count};
}

bool Bytecode::goes_on(std::uint32_t site) const {
  switch (code_[site].op) {
    case Op::Return:
    case Op::Jump:
    case Op::Loop:
    case Op::Call:
    case Op::Abandon:
    case Op::Fault:
    case Op::Finish:
      return false;
    default:
      return true;
  }
}

bool Bytecode::is_long_skip(std::uint32_t site) const {
  constexpr std::uint32_t long_stretch = 200;
  const Instruction& test = code_[site];
  return schema::operands_of(test.op)[0] == OperandKind::Forward && test.op != Op::Jump &&
         test.operands[0] >= site + long_stretch;
}

std::vector<std::uint32_t> Bytecode::entries() const {
  const fb::Entries& own = *program_.entries();
  std::vector<std::uint32_t> sites = {own.tick(), own.evaluate(), own.stop()};
  if (program_.upkeep() != nullptr) {
    sites.push_back(program_.upkeep()->entry());
  }
  const auto add_entry = [&](const auto& row) { sites.push_back(row.entry()); };
  for_each_row(program_.graphs(), add_entry);
  for_each_row(program_.events(), add_entry);
  for_each_row(program_.markables(), add_entry);
  for_each_row(program_.host_waits(), [&](const fb::HostWait& wait) {
    sites.insert(sites.end(), {wait.resume(), wait.invoke()});
  });
  std::erase(sites, schema::none);
  return sites;
}

}  // namespace gsg::compiler::native
