// All that lies over the field: the bars above and below it, the journal, dialogue and messages.

#include "draw.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

namespace arena {
namespace {

constexpr Colour bright = rgb(0xf2f4ff);
constexpr Colour dim = rgb(0x8d96b8);
constexpr Colour gold = rgb(0xffd257);
constexpr float top_row = -326;

void draw_panel(Canvas& canvas, Vec from, Vec to, Colour edge) {
  canvas.box(from, to, rgb(0x0a0c18, 0.92F));
  canvas.outline({from, {to.x, from.y}, to, {from.x, to.y}}, 1.5F, edge);
}

void draw_health(Canvas& canvas, Vec from, Vec size, const Sprite& of, Colour colour) {
  const float share = static_cast<float>(of.hp) / static_cast<float>(std::max(of.max_hp, 1));
  draw_panel(canvas, from - Vec{3, 3}, from + size + Vec{3, 3}, faded(colour, 0.5F));
  canvas.gradient(from, from + Vec{size.x * std::clamp(share, 0.0F, 1.0F), size.y},
                  mixed(colour, rgb(0), 0.2F), mixed(colour, rgb(0), 0.55F));
}

/// Gives the place to its right.
Vec draw_key(Canvas& canvas, Vec at, std::string_view key) {
  const float width = text_width(key, 10) + 10;
  canvas.box(at - Vec{0, 10}, at + Vec{width, 10}, rgb(0x2a3152));
  canvas.text(at + Vec{6, 0}, 10, bright, key);
  return at + Vec{width + 7, 0};
}

void draw_hero_state(Canvas& canvas, const Sprite& hero) {
  const Colour colour = hero.poisoned ? rgb(0x8fd93a) : rgb(0xff5470);
  draw_health(canvas, {-616, top_row - 10}, {230, 20}, hero, colour);
  const std::string health =
      std::to_string(std::max(hero.hp, 0)) + " / " + std::to_string(hero.max_hp);
  canvas.text({-608, top_row}, 12, bright, health);
  if (hero.poisoned) {
    canvas.text({-392, top_row}, 10, bright, "poisoned", Align::Right);
  }
  if (hero.flashing) {
    canvas.band({}, 420, 800, rgb(0xff2040, 0), rgb(0xff2040, 0.4F));
  }
}

void draw_bag(Canvas& canvas, const Scene& scene) {
  Vec slot{-616, 315};
  Vec kept{612, 315};
  for (const Item& item : scene.items) {
    const Colour tint = item.count > 0 ? item.tint : rgb(0x4a5172);
    const auto draw_icon = [&](Vec at) {
      draw_sprite(canvas, {.look = item.look, .tint = tint, .at = at, .radius = 10}, 0);
    };
    const std::string count = std::to_string(item.count);
    if (item.slot > 0) {
      slot = draw_key(canvas, slot, std::to_string(item.slot));
      draw_icon(slot + Vec{11, 0});
      const std::string words = item.title + " x" + count;
      canvas.text(slot + Vec{29, 0}, 11, item.count > 0 ? bright : dim, words);
      slot.x += text_width(words, 11) + 50;
    } else if (item.look == Look::disc) {
      draw_sprite(canvas, {.look = item.look, .tint = gold, .at = {-352, top_row}, .radius = 15},
                  0);
      canvas.text({-335, top_row}, 15, gold, count);
    } else if (item.count > 0) {
      const std::string words = item.title + (item.count > 1 ? " x" + count : "");
      canvas.text(kept, 10, dim, words, Align::Right);
      kept.x -= text_width(words, 10) + 16;
      draw_icon(kept);
      kept.x -= 26;
    }
  }
}

void draw_keys(Canvas& canvas) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> keys{{
      {"WASD", "move"},
      {"Hold click", "aim"},
      {"Space", "dash"},
      {"E", "talk"},
      {"Enter", "fight"},
      {"Hold R", "rewind"},
      {"F5", "save"},
      {"F9", "load"},
      {"F2", "new game"},
      {"Esc", "pause"},
  }};
  Vec at{-616, 344};
  for (const auto& [key, meaning] : keys) {
    at = draw_key(canvas, at, key);
    canvas.text(at, 11, dim, meaning);
    at.x += text_width(meaning, 11) + 22;
  }
}

void draw_journal(Canvas& canvas, const Scene& scene) {
  Vec at{604, -270};
  for (const JournalEntry& entry : scene.journal) {
    const bool is_over = entry.stage == Stage::rewarded;
    if (is_over && scene.phase == Phase::fighting) {
      continue;
    }
    const Colour task = entry.stage == Stage::achieved ? rgb(0x7df9a1) : bright;
    const float width = std::max(text_width(entry.title, 12), text_width(entry.task, 11));
    canvas.box(at - Vec{width + 10, 13}, at + Vec{8, 32}, rgb(0x080a12, 0.65F));
    canvas.text(at, 12, is_over ? dim : gold, entry.title, Align::Right);
    canvas.text(at + Vec{0, 19}, 11, is_over ? dim : task, entry.task, Align::Right);
    at.y += 50;
  }
}

void draw_dialogue(Canvas& canvas, const Dialogue& dialogue) {
  constexpr float line_height = 28;
  const std::vector<std::string> lines = wrapped(dialogue.text, 57);
  const std::size_t rows = lines.size() + std::max<std::size_t>(dialogue.options.size(), 1);
  const float top = 230 - static_cast<float>(rows) * line_height;
  draw_panel(canvas, {-380, top}, {380, 266}, faded(gold, 0.8F));
  if (!dialogue.speaker.empty()) {
    draw_panel(canvas, {-360, top - 15}, {text_width(dialogue.speaker, 14) - 336, top + 11}, gold);
    canvas.text({-347, top - 2}, 14, gold, dialogue.speaker);
  }
  Vec at{-352, top + 32};
  for (const std::string& line : lines) {
    canvas.text(at, 15, dialogue.options.empty() ? bright : gold, line);
    at.y += line_height;
  }
  at.y += 4;
  int number = 0;
  for (const Dialogue::Option& option : dialogue.options) {
    const bool is_last = &option == &dialogue.options.back();
    const Vec after = draw_key(canvas, at, is_last ? "E" : std::to_string(++number));
    canvas.text(after + Vec{5, 0}, 14, is_last ? dim : bright, option.text);
    at.y += line_height;
  }
  if (dialogue.options.empty()) {
    canvas.text(draw_key(canvas, {285, at.y}, "E"), 11, dim, "go on");
  }
}

void draw_banner(Canvas& canvas, std::string_view title, std::string_view advice, Colour colour) {
  canvas.box({-half_arena.x, -75}, {half_arena.x, 65}, rgb(0x080a12, 0.8F));
  canvas.text({0, -20}, 44, colour, title, Align::Centre);
  canvas.text({0, 36}, 15, bright, advice, Align::Centre);
}

void draw_problem(Canvas& canvas, const std::string& problem) {
  std::vector<std::string> lines = wrapped(problem, 130);
  lines.resize(std::min<std::size_t>(lines.size(), 9));
  const float bottom = static_cast<float>(lines.size()) * 20 - 262;
  draw_panel(canvas, {-606, -280}, {606, bottom}, rgb(0xff5470));
  Vec at{-592, -262};
  for (const std::string& line : lines) {
    canvas.text(at, 11, rgb(0xffc2cc), line);
    at.y += 20;
  }
}

void draw_overlay(Canvas& canvas, const Scene& scene, const Overlay& overlay) {
  if (overlay.is_rewinding) {
    canvas.box(half_arena * -1, half_arena, rgb(0x3f7fff, 0.13F));
    for (int band = 0; band < 6; ++band) {
      const float drift = static_cast<float>(scene.time) * 90 + static_cast<float>(band) * 97;
      const float y = std::fmod(drift, half_arena.y * 2 - 3) - half_arena.y;
      canvas.box({-half_arena.x, y}, {half_arena.x, y + 3}, faded(bright, 0.08F));
    }
    canvas.text({-596, -260}, 22, rgb(0xa9c8ff), "<< Rewinding");
  } else if (overlay.is_paused) {
    draw_banner(canvas, "Paused", "Edit any file in graphs/, or press Esc to go on.", bright);
  } else if (scene.phase == Phase::lost) {
    draw_banner(canvas, scene.headline, "Hold R to turn back time, or press F2.", rgb(0xff5470));
  } else if (scene.phase == Phase::won) {
    draw_banner(canvas, scene.headline, "Press F2 to play again.", gold);
  }
  canvas.text({-600, 281}, 13, rgb(0x7df9a1), overlay.notice);
  if (!overlay.problem.empty()) {
    draw_problem(canvas, overlay.problem);
  }
}

}  // namespace

Canvas draw(const Scene& scene, const Overlay& overlay) {
  Canvas canvas;
  draw_field(canvas, scene);
  if (const Sprite* hero = scene.find(Look::hero)) {
    draw_hero_state(canvas, *hero);
  }
  if (const Sprite* boss = scene.find(Look::boss)) {
    draw_health(canvas, {-260, -278}, {520, 10}, *boss, boss->tint);
  }
  canvas.text({0, top_row}, 18, bright, scene.headline, Align::Centre);
  if (scene.phase == Phase::fighting) {
    canvas.text({616, top_row}, 15, rgb(0xff8fa3), "Foes " + std::to_string(scene.foes),
                Align::Right);
  }
  draw_bag(canvas, scene);
  draw_keys(canvas);
  draw_journal(canvas, scene);
  if (scene.dialogue) {
    draw_dialogue(canvas, *scene.dialogue);
  } else {
    canvas.text({0, 232}, 15, gold, scene.hint, Align::Centre);
  }
  draw_overlay(canvas, scene, overlay);
  return canvas;
}

}  // namespace arena
