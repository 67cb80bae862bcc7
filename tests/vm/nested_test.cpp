// Structs, maps and nested lists through the C API.

#include <gmock/gmock.h>

#include <array>
#include <cstddef>
#include <cstring>

#include "tests/vm/game.hpp"
#include "tests/vm/nested_graph.hpp"

namespace gsg::vm_tests {
namespace {

/// The graph's struct, as gsg_field says that a C program may write it.
struct Pet {
  std::int32_t mood;
  double weight;
  std::uint32_t name_length;
  std::array<char, 8> name;
  std::uint32_t trick_count;
  std::uint32_t unused;
  std::array<std::int32_t, 2> tricks;
  std::int32_t tame;
};

struct Age {
  std::int32_t key;
  std::int32_t value;
};

/// The bytes that mean nothing are all `filler`.
void make_pet(Pet& pet, std::uint8_t filler = 0) {
  std::memset(&pet, filler, sizeof pet);
  pet.mood = 1;
  pet.weight = 2.5;
  pet.name_length = 3;
  std::memcpy(pet.name.data(), "Bob", 3);
  pet.trick_count = 1;
  pet.tricks[0] = 7;
  pet.tame = 1;
}

Pet bob() {
  Pet pet;
  make_pet(pet);
  return pet;
}

constexpr const char* bob_as_text =
    "{mood: angry, weight: 2.5, name: Bob, tricks: [7], tame: true}";

template <typename Item, std::size_t Count>
gsg_value structs_in(gsg_kind kind, const std::array<Item, Count>& items) {
  return {.kind = kind, .item_kind = GSG_STRUCT, .data = items.data(), .size = sizeof items};
}

gsg_status set(const Game& game, const char* name, gsg_value value) {
  return gsg_set(game.instance(), game.variable(name), value);
}

/// A value with its type, from which a part can be taken.
struct Typed {
  const gsg_type* type;
  gsg_value value;

  Typed operator[](std::uint32_t index) const {
    Typed part{type->kind == GSG_STRUCT ? type->fields[index].type : type->item, {}};
    EXPECT_EQ(gsg_get_part(type, value, index, &part.value), GSG_OK);
    return part;
  }
  std::uint32_t count() const { return gsg_part_count(type, value); }
  std::int32_t number() const { return *static_cast<const std::int32_t*>(value.data); }
};

Typed variable_of(const Game& game, const char* name) {
  Typed found{game.info().variables.at[game.variable(name)].type, {}};
  EXPECT_EQ(gsg_get(game.instance(), game.variable(name), &found.value), GSG_OK);
  return found;
}

TEST(NestedValues, AreLaidOutAsACompilerWould) {
  const Game game(nested_graph);
  const gsg_type& type = *variable_of(game, "pet").type;
  std::vector<std::size_t> offsets;
  offsets.reserve(type.field_count);
  for (std::uint32_t field = 0; field < type.field_count; ++field) {
    offsets.push_back(type.fields[field].offset);
  }
  EXPECT_THAT(offsets, ::testing::ElementsAre(offsetof(Pet, mood), offsetof(Pet, weight),
                                              offsetof(Pet, name_length),
                                              offsetof(Pet, trick_count), offsetof(Pet, tame)));
  EXPECT_EQ(type.size, sizeof(Pet));
  EXPECT_STREQ(type.name, "Pet");
  const Typed defaults{&type, {.kind = GSG_STRUCT, .data = type.defaults, .size = type.size}};
  EXPECT_EQ(text_of(defaults[2].value), "Rex");
}

TEST(NestedValues, AreSetAndReadPartByPart) {
  const Game game(nested_graph);
  ASSERT_EQ(set(game, "pets", structs_in(GSG_LIST, std::array{bob()})), GSG_OK);
  ASSERT_EQ(set(game, "ages", structs_in(GSG_MAP, std::array{Age{9, 1}, Age{3, 2}})), GSG_OK);
  const Typed pets = variable_of(game, "pets");
  EXPECT_EQ(pets.count(), 1);
  EXPECT_EQ(text_of(pets[0][2].value), "Bob");
  EXPECT_EQ(pets[0][3][0].number(), 7);
  EXPECT_EQ(variable_of(game, "ages")[1][0].number(), 3);

  gsg_value part;
  EXPECT_EQ(gsg_get_part(pets.type, pets.value, 1, &part), GSG_ERROR_INDEX);
  EXPECT_EQ(gsg_get_part(pets[0].type, pets[0].value, 5, &part), GSG_ERROR_INDEX);
  EXPECT_EQ(gsg_part_count(pets[0].type, pets.value), 0);
  EXPECT_EQ(pets[0][2].count(), 0);

  game.start();
  ASSERT_EQ(set(game, "pets", structs_in(GSG_LIST, std::array{bob(), bob()})), GSG_OK);
  ASSERT_EQ(set(game, "ages", {GSG_MAP, GSG_STRUCT, "", 0}), GSG_OK);
  ASSERT_EQ(game.tick(1), GSG_OK);
  EXPECT_EQ(text_of(variable_of(game, "words")[0][1][1].value), "c");
  EXPECT_EQ(variable_of(game, "ages")[0][1].number(), 6);
}

TEST(NestedValues, PassThroughEventsAndHostNodes) {
  Game game(nested_graph);
  game.on_call = [](gsg_call* call) {
    Typed offer{gsg_call_type(call)->own.inputs.at[0].type, {}};
    gsg_input(call, 0, &offer.value);
    EXPECT_EQ(text_of(offer[0][2].value), "Tib");
    EXPECT_EQ(gsg_output(call, 0, offer[0].value), GSG_OK);
    return GSG_DONE;
  };
  ASSERT_EQ(game.start(), GSG_OK);
  EXPECT_EQ(text_of(variable_of(game, "pet")[2].value), "Tib");

  game.heard();
  const Pet pet = bob();
  const gsg_value value = value_of(GSG_STRUCT, pet);
  ASSERT_EQ(gsg_send(game.instance(), game.event("bring"), &value, 1), GSG_OK);
  ASSERT_EQ(game.send("bring"), GSG_OK);
  EXPECT_EQ(game.heard(), (Texts{bob_as_text + std::string(" 1"),
                                 "{mood: calm, weight: 0, name: Rex, tricks: [], tame: false} 1"}));

  const Game waiting(nested_graph);
  waiting.start();
  ASSERT_EQ(gsg_resume(waiting.instance(), waiting.ticket, GSG_NONE, GSG_NONE, &value, 1), GSG_OK);
  EXPECT_EQ(text_of(variable_of(waiting, "pet")[2].value), "Bob");
}

TEST(NestedValues, ReachTheHostInTheLayoutOfThePort) {
  Game game(R"yaml(
system:
  extends: flow
  nodes: {Show: {kind: action, inputs: {Grid: list<list<int>>, Names: "map<string, string>"}}}
variables: {xs: {type: list<int>, capacity: 40, default: [1, 2]}, names: {type: "map<string, string>"}}
nodes:
  begin:
    type: OnStart
    Output:
      - names['a'] = 'b'
      - {type: Show, Grid: [[1], [1, 2]], Names: {a: b}}
      - {type: Show, Grid: "list(xs, xs)", Names: names}
      - {type: Show, Grid: "collect(x in xs, slice(xs, 0, x))", Names: "remove(names, 'z')"}
)yaml");
  game.on_call = [](gsg_call* call) {
    const gsg_port* ports = gsg_call_type(call)->own.inputs.at;
    Typed grid{ports[0].type, {}};
    Typed names{ports[1].type, {}};
    gsg_input(call, 0, &grid.value);
    gsg_input(call, 1, &names.value);
    EXPECT_EQ(grid.value.size, 2 * grid.type->item->size);
    EXPECT_EQ(grid[1][1].number(), 2);
    EXPECT_EQ(text_of(names[0][1].value), "b");
    return GSG_DONE;
  };
  EXPECT_EQ(game.start(), GSG_OK);
  EXPECT_EQ(game.heard().size(), 3);
}

TEST(NestedValues, ThatTheirTypeCannotHaveAreRefusedAtEveryDoor) {
  Game game(nested_graph);
  game.start();
  const Bytes before = game.snapshot();
  const std::array<void (*)(Pet&), 5> faults = {
      [](Pet& pet) { pet.mood = 2; }, [](Pet& pet) { pet.mood = -1; },
      [](Pet& pet) { pet.tame = 2; }, [](Pet& pet) { pet.name_length = 6; },
      [](Pet& pet) { pet.trick_count = 3; }};
  for (const auto spoil : faults) {
    Pet pet = bob();
    spoil(pet);
    const gsg_value value = value_of(GSG_STRUCT, pet);
    EXPECT_EQ(set(game, "pet", value), GSG_ERROR_RANGE);
    EXPECT_EQ(set(game, "pets", structs_in(GSG_LIST, std::array{bob(), pet})), GSG_ERROR_RANGE);
    EXPECT_EQ(gsg_send(game.instance(), game.event("bring"), &value, 1), GSG_ERROR_RANGE);
    EXPECT_EQ(gsg_resume(game.instance(), game.ticket, GSG_NONE, GSG_NONE, &value, 1),
              GSG_ERROR_RANGE);
    Game answering(nested_graph);
    answering.on_call = [&](gsg_call* call) {
      EXPECT_EQ(gsg_output(call, 0, value), GSG_ERROR_RANGE);
      return GSG_DONE;
    };
    EXPECT_EQ(answering.start(), GSG_OK);
  }
  EXPECT_EQ(game.snapshot(), before);

  Pet full = bob();
  full.name_length = 5;
  full.trick_count = 2;
  EXPECT_EQ(set(game, "pet", value_of(GSG_STRUCT, full)), GSG_OK);
}

TEST(NestedValues, OfTheWrongSizeOrWithAKeyTwiceAreRefused) {
  const Game game(nested_graph);
  const Bytes before = game.snapshot();
  const std::array pets{bob(), bob(), bob()};
  EXPECT_EQ(set(game, "pet", {GSG_STRUCT, GSG_STRUCT, pets.data(), sizeof(Pet) - 4}),
            GSG_ERROR_TYPE);
  EXPECT_EQ(set(game, "pet", structs_in(GSG_STRUCT, pets)), GSG_ERROR_TYPE);
  EXPECT_EQ(set(game, "pets", {GSG_LIST, GSG_STRUCT, pets.data(), sizeof(Pet) + 4}),
            GSG_ERROR_TYPE);
  EXPECT_EQ(set(game, "pets", {GSG_LIST, GSG_INT, pets.data(), sizeof(Pet)}), GSG_ERROR_TYPE);
  EXPECT_EQ(set(game, "pets", structs_in(GSG_LIST, pets)), GSG_ERROR_CAPACITY);
  EXPECT_EQ(gsg_set_int(game.instance(), game.variable("pet"), 1), GSG_ERROR_TYPE);

  EXPECT_EQ(set(game, "ages", structs_in(GSG_LIST, std::array{Age{1, 1}})), GSG_ERROR_TYPE);
  EXPECT_EQ(set(game, "ages", structs_in(GSG_MAP, std::array{Age{1, 1}, Age{1, 2}})),
            GSG_ERROR_RANGE);
  EXPECT_EQ(set(game, "ages", structs_in(GSG_MAP, std::array{Age{1, 1}, Age{2, 1}, Age{3, 1}})),
            GSG_ERROR_CAPACITY);
  EXPECT_EQ(game.snapshot(), before);
}

TEST(NestedValues, ThatAreTooLongForAnOutputFaultAndSayHowLong) {
  Game game(R"yaml(
system:
  extends: flow
  nodes: {Count: {kind: query, outputs: {Result: {type: "map<int, int>", capacity: 1}}}}
nodes: {begin: {type: OnStart, Output: {type: Log, Message: "{Count()}"}}}
)yaml");
  game.on_call = [](gsg_call* call) {
    EXPECT_EQ(gsg_output(call, 0, structs_in(GSG_MAP, std::array{Age{1, 1}, Age{2, 1}})),
              GSG_ERROR_CAPACITY);
    return GSG_DONE;
  };
  EXPECT_EQ(game.start(), GSG_ERROR_FAULT);
  EXPECT_THAT(gsg_get_fault(game.instance()).description,
              ::testing::HasSubstr("a capacity of 1 item, and needs 2"));
}

TEST(NestedValues, HashAndSaveTheSameWhateverTheirUnusedBytes) {
  const Game clean(nested_graph);
  const Game dirty(nested_graph);
  std::array<Pet, 1> pets{};
  make_pet(pets[0], 0xAB);
  ASSERT_EQ(set(dirty, "pets", structs_in(GSG_LIST, pets)), GSG_OK);
  ASSERT_EQ(set(clean, "pets", structs_in(GSG_LIST, std::array{bob(), bob()})), GSG_OK);
  ASSERT_EQ(set(clean, "pets", structs_in(GSG_LIST, std::array{bob()})), GSG_OK);
  EXPECT_NE(clean.snapshot(), dirty.snapshot());
  EXPECT_EQ(clean.hash(), dirty.hash());
  EXPECT_EQ(clean.save(), dirty.save());

  pets[0].tricks[0] = 8;
  ASSERT_EQ(set(dirty, "pets", structs_in(GSG_LIST, pets)), GSG_OK);
  EXPECT_NE(clean.hash(), dirty.hash());
}

TEST(NestedValues, HashTheOrderOfAMap) {
  const Game game(nested_graph);
  ASSERT_EQ(set(game, "ages", structs_in(GSG_MAP, std::array{Age{1, 1}, Age{2, 1}})), GSG_OK);
  const std::uint64_t rising = game.hash();
  ASSERT_EQ(set(game, "ages", structs_in(GSG_MAP, std::array{Age{2, 1}, Age{1, 1}})), GSG_OK);
  EXPECT_NE(game.hash(), rising);
}

TEST(NestedValues, GoOnTheSameAfterASnapshotOrASave) {
  const Game game(nested_graph);
  game.start();
  ASSERT_EQ(game.tick(1), GSG_OK);
  const Game restored(nested_graph, false);
  const Game loaded(nested_graph);
  const Bytes snapshot = game.snapshot();
  ASSERT_EQ(gsg_restore(restored.instance(), snapshot.data(), snapshot.size()), GSG_OK);
  ASSERT_EQ(loaded.load(game.save()), GSG_OK);
  for (const Game* copy : {&game, &restored, &loaded}) {
    ASSERT_EQ(copy->tick(1), GSG_OK);
    EXPECT_EQ(copy->hash(), game.hash());
  }
}

TEST(NestedValues, MakeASnapshotFitOnlyItsOwnStructs) {
  const auto graph = [](const std::string& types) {
    return "system: flow\nnodes: {}\nvariables: {v: {type: 'map<int, list<S>>'}}\ntypes: " + types;
  };
  const Bytes snapshot = Game(graph("{E: {enum: [x, y]}, S: {struct: {a: E, b: int}}}")).snapshot();
  for (const char* types : {"{E: {enum: [y, x]}, S: {struct: {a: E, b: int}}}",
                            "{E: {enum: [x, y]}, S: {struct: {b: int, a: E}}}",
                            "{E: {enum: [x, y]}, S: {struct: {a: E, c: int}}}",
                            "{E: {enum: [x, y]}, S: {struct: {a: E, b: float}}}"}) {
    const Game edited(graph(types));
    EXPECT_EQ(gsg_restore(edited.instance(), snapshot.data(), snapshot.size()),
              GSG_ERROR_INCOMPATIBLE)
        << types;
  }
}

TEST(NestedValues, AreNamedInASignature) {
  const Bytes bytecode = compile(nested_graph);
  const auto load_with = [&](const char* signature) {
    const gsg_binding binding{"Adopt", [](gsg_call*, void*) -> gsg_answer { return GSG_DONE; },
                              nullptr, signature};
    const gsg_host host{.bindings = &binding, .binding_count = 1};
    gsg_program* program = nullptr;
    const gsg_status status =
        gsg_program_load(bytecode.data(), bytecode.size(), &host, nullptr, &program);
    gsg_program_free(program);
    return status;
  };
  EXPECT_EQ(load_with("(list<Pet>) -> (struct)"), GSG_OK);
  EXPECT_EQ(load_with("(list<Stack>) -> (Pet)"), GSG_ERROR_SIGNATURE);
  EXPECT_EQ(load_with("(map<int, Pet>) -> (Pet)"), GSG_ERROR_SIGNATURE);
}

TEST(PrivateVariables, ComeLastAndConstantsAreNotListed) {
  const Game game(
      "system: flow\nnodes: {}\nconstants: {c: 1}\n"
      "variables: {secret: {default: 2, private: true}, shown: 3}");
  EXPECT_EQ(game.info().variables.count, 2);
  EXPECT_EQ(game.info().private_variable_count, 1);
  EXPECT_EQ(game.variable("shown"), 0);
  EXPECT_EQ(game.get_int("secret"), 2);
}

}  // namespace
}  // namespace gsg::vm_tests
