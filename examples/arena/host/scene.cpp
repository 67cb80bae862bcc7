#include "scene.hpp"

#include <algorithm>
#include <string_view>

namespace arena {
namespace {

Sprite read_sprite(const gsg::Member& member) {
  const gsg::InstanceView& instance = member.instance;
  return {
      .id = member.id,
      .look = *instance.get(variables::look),
      .side = *instance.get(variables::side),
      .tint = *instance.get(variables::tint),
      .at = *instance.get(variables::at),
      .velocity = *instance.get(variables::velocity),
      .facing = *instance.get(variables::facing),
      .radius = *instance.get(variables::radius),
      .hp = *instance.get(variables::hp),
      .max_hp = *instance.get(variables::max_hp),
      .flashing = *instance.get(variables::flashing),
      .burning = *instance.get(variables::burning),
      .chilled = *instance.get(variables::chilled),
      .poisoned = *instance.get(variables::poisoned),
      .age = *instance.get(variables::age),
      .label = std::string(*instance.get(variables::label)),
  };
}

std::vector<Item> read_items(const gsg::World& world) {
  const gsg::Program& game = world.programs().front().program;
  const gsg_names rows = game.info().tables[gsg_find_table(game.raw(), "items")].rows;
  const auto bag = *world.get(shared::bag);
  std::vector<Item> items;
  for (std::uint32_t row = 0; row < rows.count; ++row) {
    const gsg::Key key = *game.key("items", rows.at[row]);
    items.push_back({*game.cell<std::string>("items", key, "title"),
                     *game.cell<Look>("items", key, "look"),
                     *game.cell<gsg::Color>("items", key, "tint"),
                     *game.cell<int>("items", key, "slot"), bag.find(key).value_or(0)});
  }
  return items;
}

std::vector<JournalEntry> read_journal(const gsg::World& world) {
  const gsg::Program& game = world.programs().front().program;
  std::vector<JournalEntry> journal;
  for (const auto& [key, quest] : *world.get(shared::journal)) {
    journal.push_back({*game.cell<std::string>("quests", key, "title"),
                       std::string(std::string_view(quest.task)), quest.stage});
  }
  return journal;
}

Dialogue describe_wait(const gsg::Call& wait, const gsg::Program& program) {
  Dialogue dialogue;
  dialogue.instance = gsg::id_of(wait.instance());
  dialogue.ticket = wait.ticket();
  if (std::string_view(wait.type().own.name) == "Text") {
    if (const auto speaker = *wait.input<std::optional<gsg::Key>>(0)) {
      dialogue.speaker = *program.cell<std::string>("performers", *speaker, "name");
    }
    dialogue.text = *wait.input<std::string>(1);
    return dialogue;
  }
  dialogue.text = wait.input<std::optional<std::string>>(0)->value_or("");
  for (std::uint32_t item = 0; item < wait.item_count(); ++item) {
    if (wait.is_offered(item)) {
      dialogue.options.push_back({item, *wait.item_input<std::string>(item, 0)});
    }
  }
  return dialogue;
}

}  // namespace

const Sprite* Scene::find(Look look) const {
  const auto found = std::ranges::find(sprites, look, &Sprite::look);
  return found == sprites.end() ? nullptr : &*found;
}

gsg::Status check_tables(const gsg::Program& game) {
  const auto check = [&]<typename T>(const char* table, const char* column, T /*example*/) {
    const gsg::Result<T> cell = game.cell<T>(table, gsg::Key{0}, column);
    const std::string place = std::string("the host reads ") + table + '.' + column + ": ";
    return cell ? gsg::Status() : gsg::Status(cell.code(), place + cell.message());
  };
  for (const gsg::Status& status :
       {check("items", "title", std::string()), check("items", "look", Look()),
        check("items", "tint", gsg::Color()), check("items", "slot", 0),
        check("quests", "title", std::string())}) {
    if (!status) {
      return status;
    }
  }
  return {};
}

void bind_dialogue(gsg::Host& host) {
  using Words = std::optional<std::string_view>;
  host.bind("Text", [](std::optional<gsg::Key> /*speaker*/, std::string_view /*text*/,
                       Words /*portrait*/, Words /*audio*/) { return gsg::waiting; });
  host.bind("Selection", [](Words /*prompt*/) { return gsg::waiting; });
}

// Text and Selection are the only host nodes that wait. Asking which of them does, in place of
// remembering their calls, keeps the dialogue right after a load, a rewind or an edit.
std::optional<Dialogue> read_dialogue(const gsg::World& world) {
  std::optional<Dialogue> dialogue;
  world.for_each([&](const gsg::Member& member) {
    const auto describe = [&](const gsg::Call& wait) {
      const auto from =
          std::ranges::find(world.programs(), member.program, &gsg::WorldProgram::name);
      dialogue = describe_wait(wait, from->program);
    };
    if (member.instance.is_running()) {
      member.instance.for_each_wait(describe).check();
    }
  });
  return dialogue;
}

Scene read_scene(const gsg::World& world) {
  Scene scene;
  scene.time = world.time();
  scene.phase = *world.get(shared::phase);
  scene.foes = *world.get(shared::foes);
  scene.shake = *world.get(shared::shake);
  scene.steering = *world.get(shared::steering);
  if (*world.get(shared::aiming)) {
    scene.pointer = *world.get(shared::pointer);
  }
  scene.headline = *world.get(shared::headline);
  scene.hint = *world.get(shared::hint);
  world.for_each([&](const gsg::Member& member) { scene.sprites.push_back(read_sprite(member)); });
  scene.items = read_items(world);
  scene.journal = read_journal(world);
  scene.dialogue = read_dialogue(world);
  return scene;
}

}  // namespace arena
