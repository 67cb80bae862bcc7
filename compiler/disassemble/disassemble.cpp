#include "gsg/disassemble.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <iterator>
#include <string_view>
#include <vector>

#include "compiler/disassemble/names.hpp"
#include "schema/format/format.hpp"
#include "schema/opcodes/opcode.hpp"

namespace gsg::compiler {
namespace disassembling {
namespace {

using schema::OperandKind;

constexpr std::array opcode_names = {
#define GSG_OP(name, ...) #name,
#include "schema/opcodes/opcodes.inc"
};

constexpr std::array<std::string_view, schema::math_function_count> math_function_names = {
    "sin",   "cos",   "tan",   "asin", "acos", "atan", "sinh",  "cosh", "tanh",
    "asinh", "acosh", "atanh", "exp",  "log",  "log2", "log10", "cbrt"};

constexpr std::array<std::string_view, 8> fault_names = {
    "none", "budget", "depth", "queue", "delayed", "capacity", "index", "division"};

/// An entry shows this many of its names, since thousands of nodes can share one.
constexpr std::ptrdiff_t most_entry_names = 4;

class Listing {
 public:
  explicit Listing(const fb::Program& program) : program_(program), names_(program) {}

  std::string run() {
    const fb::Layout& layout = *program_.layout();
    text_ = fmt::format("; {}: {} instructions, {} lasting and {} scratch bytes, call depth {}\n",
                        fb::EnumNameTopology(program_.topology()), program_.code()->size(),
                        layout.lasting_bytes(), layout.operand_bytes() - layout.lasting_bytes(),
                        layout.call_depth());
    for (std::uint32_t index = 0; index < program_.code()->size(); ++index) {
      add_entry_names(index);
      const std::string line =
          fmt::format("{:>5}  {}", index, instruction(*program_.code()->Get(index)));
      const std::string from = source_starting_at(index);
      text_ += from.empty() ? line + "\n" : fmt::format("{:<64} ; {}\n", line, from);
    }
    return text_;
  }

 private:
  void add_entry_names(std::uint32_t index) {
    const auto [first, last] = names_.entries().equal_range(index);
    std::vector<std::string> shown;
    auto entry = first;
    for (; entry != last && std::ssize(shown) < most_entry_names; ++entry) {
      shown.push_back(entry->second);
    }
    if (entry != last) {
      shown.push_back(fmt::format("{} more", std::distance(entry, last)));
    }
    if (!shown.empty()) {
      text_ += fmt::format("\n{}:\n", fmt::join(shown, ", "));
    }
  }

  std::string source_starting_at(std::uint32_t index) {
    const auto* sources = program_.sources();
    std::string from;
    while (sources != nullptr && next_source_ < sources->size() &&
           sources->Get(next_source_)->first() <= index) {
      const fb::Source& source = *sources->Get(next_source_++);
      from = source.line() == 0 ? "-"
                                : fmt::format("{}:{}", names_.string(source.file()), source.line());
      if (source.node() != 0) {
        from += " " + names_.string(source.node());
      }
    }
    return from;
  }

  std::string instruction(const fb::Instruction& encoded) const {
    const auto op = static_cast<std::uint8_t>(encoded.head());
    const std::array fields{encoded.a(), encoded.b(), encoded.c(), encoded.head() >> 8};
    std::vector<std::string> operands;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const OperandKind kind = schema::operand_kinds[op][i];
      if (kind != OperandKind::None && kind != OperandKind::Count) {
        operands.push_back(operand(kind, fields[i], encoded.c()));
      }
    }
    if (operands.empty()) {
      return opcode_names[op];
    }
    return fmt::format("{:<18} {}", opcode_names[op], fmt::join(operands, ", "));
  }

  /// Operand c holds the high half of a wide constant, and the number of a jump table's targets.
  std::string operand(OperandKind kind, std::uint32_t value, std::uint32_t c) const {
    const std::uint64_t wide = std::uint64_t{c} << 32 | value;
    switch (kind) {
      case OperandKind::ConstantI32:
        return fmt::to_string(static_cast<std::int32_t>(value));
      case OperandKind::ConstantI64:
        return fmt::format("{:#x}", wide);
      case OperandKind::ConstantF32:
        return fmt::to_string(std::bit_cast<float>(value));
      case OperandKind::ConstantF64:
        return fmt::to_string(std::bit_cast<double>(wide));
      case OperandKind::InPlace:
      case OperandKind::OutPlace:
      case OperandKind::UpdatePlace:
        return names_.place(value);
      case OperandKind::Forward:
      case OperandKind::Target:
        return fmt::format("@{}", value);
      case OperandKind::Targets:
        return jump_table(value, c);
      case OperandKind::Reason:
        return value < fault_names.size() ? std::string(fault_names[value]) : fmt::to_string(value);
      case OperandKind::Function:
        return std::string(math_function_names[value]);
      case OperandKind::Timer:
        return fmt::format("timer{}", value);
      case OperandKind::Event:
        return names_.string(program_.events()->Get(value)->name());
      case OperandKind::HostCall:
        return host_call(*program_.host_calls()->Get(value));
      case OperandKind::State:
        return names_.string(program_.states()->Get(value)->path());
      default:
        return names_.slot(value);
    }
  }

  std::string jump_table(std::uint32_t first, std::uint32_t count) const {
    const std::span targets(program_.jump_targets()->data() + first, count);
    return count == 0 ? "[]" : fmt::format("[@{}]", fmt::join(targets, " @"));
  }

  std::string host_call(const fb::HostCall& call) const {
    const fb::PortSet& ports = program_.host_nodes()->Get(call.host_node())->own();
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    for (std::uint32_t i = 0; i < call.arguments().count(); ++i) {
      const std::uint32_t place = program_.arguments()->Get(call.arguments().first() + i)->value();
      (i < ports.inputs().count() ? inputs : outputs)
          .push_back(place == schema::none ? "-" : names_.place(place));
    }
    return fmt::format("{}({}){}{}", names_.string(ports.name()), fmt::join(inputs, ", "),
                       outputs.empty() ? "" : " -> ", fmt::join(outputs, ", "));
  }

  const fb::Program& program_;
  Names names_;
  std::uint32_t next_source_ = 0;
  std::string text_;
};

}  // namespace
}  // namespace disassembling

std::string disassemble(std::span<const std::uint8_t> bytecode) {
  return disassembling::Listing(*fb::GetProgram(bytecode.data())).run();
}

}  // namespace gsg::compiler
