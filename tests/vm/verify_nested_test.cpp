// What the verifier demands of structs, maps and the instructions for them.

#include <gtest/gtest.h>

#include <algorithm>

#include "program_generated.h"
#include "schema/opcodes/opcode.hpp"
#include "tests/vm/game.hpp"
#include "tests/vm/nested_graph.hpp"

namespace gsg::vm_tests {
namespace {

using schema::Op;

/// Bytecode whose tables can be changed in place.
class Forgery {
 public:
  const fb::Program& file() const { return *fb::GetProgram(bytes_.data()); }

  /// Every table is a vector of structs of words.
  template <typename Row>
  static void set_word(const Row& row, std::size_t word, std::uint32_t value) {
    reinterpret_cast<std::uint32_t*>(const_cast<Row*>(&row))[word] = value;
  }

  std::uint32_t find_type(fb::TypeKind kind) const {
    std::uint32_t index = 0;
    while (file().types()->Get(index)->kind() != kind) {
      ++index;
    }
    return index;
  }
  const fb::Type& type(fb::TypeKind kind) const { return *file().types()->Get(find_type(kind)); }
  const fb::Struct& first_struct() const {
    return *file().structs()->Get(type(fb::TypeKind::Struct).item());
  }
  const fb::Member& member(std::uint32_t index) const {
    return *file().members()->Get(first_struct().members().first() + index);
  }

  gsg_status load() {
    repair_checksum(bytes_);
    const gsg_host host{.fallback = [](gsg_call*, void*) -> gsg_answer { return GSG_DONE; }};
    gsg_program* program = nullptr;
    const gsg_status status =
        gsg_program_load(bytes_.data(), bytes_.size(), &host, nullptr, &program);
    gsg_program_free(program);
    return status;
  }

 private:
  static const Bytes& original() {
    static const Bytes bytecode = compile(nested_graph, false);
    return bytecode;
  }

  Bytes bytes_ = original();
};

// Where each member of a row is, in words.
constexpr std::size_t type_size = 2;
constexpr std::size_t type_capacity = 3;
constexpr std::size_t type_item = 4;
constexpr std::size_t member_name = 0;
constexpr std::size_t member_type = 1;
constexpr std::size_t member_offset = 2;
constexpr std::size_t member_was_count = 4;
constexpr std::size_t struct_member_count = 1;
constexpr std::size_t struct_initial = 2;
constexpr std::size_t struct_depth = 3;

constexpr std::uint32_t far_too_large = 1 << 20;

template <typename Row>
void expect_refusal(const char* what, const Row& (*row)(const Forgery&), std::size_t word,
                    std::uint32_t value) {
  Forgery forgery;
  Forgery::set_word(row(forgery), word, value);
  EXPECT_EQ(forgery.load(), GSG_ERROR_DAMAGED) << what;
}

TEST(Verifier, RefusesAStructThatMakesNoSense) {
  Forgery honest;
  ASSERT_EQ(honest.load(), GSG_OK);
  const auto type = +[](const Forgery& f) -> auto& { return f.type(fb::TypeKind::Struct); };
  expect_refusal("no such struct", type, type_item, far_too_large);
  expect_refusal("members past its end", type, type_size, 8);

  const auto row = +[](const Forgery& f) -> auto& { return f.first_struct(); };
  expect_refusal("no members", row, struct_member_count, 0);
  expect_refusal("too many members", row, struct_member_count, far_too_large);
  expect_refusal("defaults outside the constants", row, struct_initial, far_too_large);
  expect_refusal("shallower than its members", row, struct_depth, 0);
  expect_refusal("too deep", row, struct_depth, 33);

  const auto member = +[](const Forgery& f) -> auto& { return f.member(1); };
  expect_refusal("no such name", member, member_name, far_too_large);
  expect_refusal("no such earlier names", member, member_was_count, far_too_large);
  expect_refusal("inside itself", member, member_type, honest.find_type(fb::TypeKind::Struct));
  expect_refusal("overlapping", member, member_offset, 0);
  expect_refusal("misaligned", member, member_offset, honest.member(1).offset() - 2);
}

TEST(Verifier, RefusesAMapThatMakesNoSense) {
  const Forgery honest;
  const auto map = +[](const Forgery& f) -> auto& { return f.type(fb::TypeKind::Map); };
  expect_refusal("entries past its end", map, type_capacity, far_too_large);
  expect_refusal("inside itself", map, type_item, honest.find_type(fb::TypeKind::Map));
  expect_refusal("entries that are no structs", map, type_item,
                 honest.find_type(fb::TypeKind::Int));
}

TEST(Verifier, RefusesMorePrivateVariablesThanVariables) {
  Bytes bytecode = compile("{system: flow, nodes: {}, variables: {a: {type: int, private: true}}}");
  flatbuffers::GetMutableRoot<flatbuffers::Table>(bytecode.data())
      ->SetField<std::uint32_t>(fb::Program::VT_PRIVATE_VARIABLES, 2);
  repair_checksum(bytecode);
  EXPECT_THROW(Game{bytecode}, std::runtime_error);
}

TEST(Verifier, RefusesAnInstructionWhosePlaceIsOfTheWrongKind) {
  for (const Op op : {Op::Slice, Op::Sort, Op::Reverse, Op::Shuffle, Op::Split, Op::Join,
                      Op::Replace, Op::Trim, Op::AppendFixed}) {
    for (const std::size_t operand : {1, 2}) {
      Forgery forgery;
      const auto& places = *forgery.file().places();
      const auto pet = std::find_if(places.begin(), places.end(), [&](const fb::Place* place) {
        return place->type() == forgery.find_type(fb::TypeKind::Struct);
      });
      const auto& code = *forgery.file().code();
      const auto found = std::find_if(code.begin(), code.end(), [&](const fb::Instruction* each) {
        return static_cast<Op>(each->head() & 0xFF) == op;
      });
      ASSERT_TRUE(pet != places.end() && found != code.end()) << static_cast<int>(op);
      Forgery::set_word(**found, operand, static_cast<std::uint32_t>(pet - places.begin()));
      EXPECT_EQ(forgery.load(), GSG_ERROR_DAMAGED) << static_cast<int>(op);
    }
  }
}

TEST(Verifier, LeavesAPartPastItsValueToFaultWhenItRuns) {
  for (const Op op : {Op::ReadWord, Op::WriteWord, Op::ReadPart, Op::WritePart}) {
    Bytes bytecode = compile(nested_graph, false);
    for (const fb::Instruction* instruction : *fb::GetProgram(bytecode.data())->code()) {
      if (static_cast<Op>(instruction->head() & 0xFF) == op) {
        Forgery::set_word(*instruction, 0, static_cast<std::uint32_t>(op) | far_too_large << 8);
      }
    }
    repair_checksum(bytecode);
    const Game game(bytecode);
    game.start();
    // A map's value is only read once its key is there, which takes a second tick.
    game.tick(1);
    game.tick(1);
    EXPECT_EQ(gsg_get_fault(game.instance()).reason, GSG_FAULT_INDEX) << static_cast<int>(op);
  }
}

}  // namespace
}  // namespace gsg::vm_tests
