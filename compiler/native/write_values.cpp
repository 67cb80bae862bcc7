// The common cases of the opcodes on lists and whole values: those of small items that are only
// numbers, and joining strings. Any other case is left to the interpreter's handler.

#include "compiler/native/writer.hpp"
#include "schema/format/layout.hpp"

namespace gsg::compiler::native {
namespace {

using Parts = std::vector<Part>;

constexpr Part length_part{0, Scalar::I32};
/// The interpreter's search is quicker for a longer list.
constexpr std::uint32_t longest_searched_list = 64;

std::string length_of(Writer& out, const Place& list) {
  return fmt::format("length_within({}, {})", out.read(list, length_part), list.type->capacity());
}

std::uint32_t item_size(const Writer& out, const Place& list) {
  return out.bytecode.type(list.type->item()).size();
}

void load_parts(Writer& out, const Place& to, const Parts& parts, std::string_view address) {
  out.add("{{ const Byte* const from = {}; ", address);
  for (const Part& part : parts) {
    const std::string loaded = fmt::format("load<{}>(from + {})", name_of(part.type), part.offset);
    out.add("{}", out.write(to, part, loaded));
  }
  out.add("}} ");
}

void store_parts(Writer& out, std::string_view address, const Parts& parts, const Place& from) {
  out.add("{{ Byte* const to = {}; ", address);
  for (const Part& part : parts) {
    out.add("store<{}>(to + {}, {}); ", name_of(part.type), part.offset, out.read(from, part));
  }
  out.add("}} ");
}

/// The address of the item whose index is c.
std::string item_at(Writer& out, const Place& list, std::string_view items) {
  return fmt::format("{} + wide({}) * {}", items, out.value(2), item_size(out, list));
}

void check_index(Writer& out, const Place& list) {
  const std::string length = length_of(out, list);
  out.add("if (!is_under({}, {})) {}", out.value(2), length, out.fail(schema::Fault::Index));
}

/// Faults unless there are `size` bytes at c + d, and gives their address.
std::string checked_part(Writer& out, const Place& whole, std::uint32_t size, bool is_changed) {
  const std::uint32_t more = std::min(out.number(3), whole.type->size());
  out.add("if (wide({}) + {} > {}) {}", out.value(2), std::uint64_t{out.number(3)} + size,
          whole.type->size(), out.fail(schema::Fault::Index));
  const std::string start = is_changed ? out.change(whole, more) : out.inspect(whole, more);
  return fmt::format("{} + wide({})", start, out.value(2));
}

bool write_copy(Writer& out, const Parts& parts) {
  const Place to = out.place(0);
  const Place from = out.place(1);
  if (!from.is_constant && from.range().overlaps(to.range())) {
    return false;
  }
  for (const Part& part : parts) {
    out.add("{}", out.write(to, part, out.read(from, part)));
  }
  return true;
}

void write_insert(Writer& out, const Parts& parts) {
  const Place list = out.place(0);
  const std::string index = out.value(2);
  out.add("if ({0} == {1} && is_under({0}, {2})) {{ ", index, out.read(list, length_part),
          list.type->capacity());
  out.inspect(list, schema::items_start);
  store_parts(out, item_at(out, list, out.change(list, schema::items_start)), parts, out.place(1));
  out.add("{}}} ", out.write(list, length_part, index + " + 1"));
  out.add("else {}", out.step_instead());
}

bool write_remove(Writer& out) {
  const Place list = out.place(0);
  if (out.bytecode.parts_of(out.bytecode.type(list.type->item())).empty()) {
    return false;
  }
  const std::string index = out.value(2);
  out.inspect(list, schema::items_start);
  out.change(list, schema::items_start);
  out.add("if (wide({}) + 1 == {}) ", index, length_of(out, list));
  out.add("{}", out.write(list, length_part, index));
  out.add("else {}", out.step_instead());
  return true;
}

bool write_find(Writer& out) {
  const Place whole = out.place(1);
  const Place wanted = out.place(2);
  const fb::TypeKind kind = wanted.type->kind();
  if ((kind != fb::TypeKind::Int && kind != fb::TypeKind::Enum && kind != fb::TypeKind::Key) ||
      whole.type->capacity() > longest_searched_list) {
    return false;
  }
  // A map's entry begins with its key.
  const std::string length = length_of(out, whole);
  const std::string items = out.inspect(whole, schema::items_start);
  const std::string found = fmt::format("find_word({}, {}, {}, {})", items, item_size(out, whole),
                                        length, out.read(wanted, {0, Scalar::I32}));
  out.add("{}", out.give(0, found));
  return true;
}

bool is_text(const Place& place) {
  return place.type->kind() == fb::TypeKind::String || place.type->kind() == fb::TypeKind::Text;
}

/// Copy or Append, if both operands are strings.
bool write_text(Writer& out) {
  const Place to = out.place(0);
  const Place from = out.place(1);
  if (!is_text(to) || !is_text(from)) {
    return false;
  }
  const std::string length =
      out.op == Op::Append ? fmt::format("load<U32>({})", out.inspect(to)) : "0";
  const std::string source = out.inspect(from);
  out.add("if (!put_text({}, {}, {}, {}, {})) {}", out.change(to), to.type->capacity(), length,
          source, from.type->capacity(), out.step());
  return true;
}

/// The opcodes that move one value, to or from the place that is `operand`.
bool write_move(Writer& out, std::size_t operand) {
  const Place value = out.place(operand);
  const Place other = out.place(1 - operand);
  const Parts parts = out.bytecode.parts_of(*value.type);
  if (parts.empty()) {
    return false;
  }
  switch (out.op) {
    case Op::GetItem:
      check_index(out, other);
      load_parts(out, value, parts, item_at(out, other, out.inspect(other, schema::items_start)));
      return true;
    case Op::SetItem:
      check_index(out, other);
      store_parts(out, item_at(out, other, out.change(other, schema::items_start)), parts, value);
      return true;
    case Op::InsertItem:
      write_insert(out, parts);
      return true;
    case Op::ReadPart:
      load_parts(out, value, parts, checked_part(out, other, value.type->size(), false));
      return true;
    case Op::WritePart:
      store_parts(out, checked_part(out, other, value.type->size(), true), parts, value);
      return true;
    default:
      return write_copy(out, parts);
  }
}

}  // namespace

bool write_values(Writer& out) {
  switch (out.op) {
    case Op::Append:
      return write_text(out);
    case Op::Copy:
      return write_text(out) || write_move(out, 0);
    case Op::GetItem:
    case Op::ReadPart:
      return write_move(out, 0);
    case Op::SetItem:
    case Op::InsertItem:
    case Op::WritePart:
      return write_move(out, 1);
    case Op::RemoveItem:
      return write_remove(out);
    case Op::Find:
      return write_find(out);
    case Op::ItemOffset: {
      const std::string index = out.value(2);
      out.add("if (!is_under({}, as<U32>({}))) {}", index, out.value(3),
              out.fail(schema::Fault::Index));
      out.add("{}", out.give(0, fmt::format("wrapping_multiply({}, {})", index, out.value(1))));
      return true;
    }
    case Op::ReadWord: {
      const std::string word = checked_part(out, out.place(1), 4, false);
      out.add("{}", out.give_bits(0, fmt::format("load<{}>({})", name_of(out.own_type(0)), word)));
      return true;
    }
    case Op::WriteWord: {
      const std::string word = checked_part(out, out.place(0), 4, true);
      out.add("store({}, {}); ", word, out.bits(1, out.own_type(1)));
      return true;
    }
    default:
      return false;
  }
}

}  // namespace gsg::compiler::native
