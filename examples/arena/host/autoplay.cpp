#include "autoplay.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <string_view>

namespace arena {
namespace {

const Item& item_of(const Scene& scene, Look look) {
  static const Item missing{};
  const auto found = std::ranges::find(scene.items, look, &Item::look);
  return found == scene.items.end() ? missing : *found;
}

/// How bad it would be to stand there in a moment.
float cost_of(Vec place, const Scene& scene) {
  constexpr float soon = 0.25F;
  const bool is_at_wall =
      std::abs(place.x) > half_arena.x - 40 || std::abs(place.y) > half_arena.y - 30;
  float cost = length(place) / 300 + (is_at_wall ? 5.0F : 0.0F);
  for (const Sprite& sprite : scene.sprites) {
    const float gap =
        std::max(length(sprite.at + sprite.velocity * soon - place) - sprite.radius, 8.0F);
    if (sprite.side == Side::horde || sprite.look == Look::orb) {
      cost += sprite.radius * 250 / (gap * gap);
    } else if (sprite.look == Look::gem) {
      cost += gap / 60;
    } else if (sprite.look == Look::keeper && scene.phase == Phase::resting) {
      cost += gap;
    }
  }
  return cost;
}

Commands steer(const Scene& scene, const Sprite& hero) {
  Command best{Action::Move};
  float least = std::numeric_limits<float>::infinity();
  for (const int x : {0, -1, 1}) {
    for (const int y : {0, -1, 1}) {
      const Vec way = normalize({static_cast<float>(x), static_cast<float>(y)});
      if (const float cost = cost_of(hero.at + way * 50, scene); cost < least) {
        least = cost;
        best = {Action::Move, x, y};
      }
    }
  }
  const bool is_same =
      scene.steering == Vec{static_cast<float>(best.x), static_cast<float>(best.y)};
  return is_same ? Commands{} : Commands{best};
}

Commands fight(const Scene& scene, const Sprite& hero) {
  const auto foes_within = [&](float range) {
    return std::ranges::count_if(scene.sprites, [&](const Sprite& sprite) {
      return sprite.side == Side::horde && length(sprite.at - hero.at) < range + sprite.radius;
    });
  };
  Commands commands = steer(scene, hero);
  const auto use = [&](Look look, bool is_needed) {
    if (is_needed && item_of(scene, look).count > 0) {
      commands.push_back({Action::Number, item_of(scene, look).slot});
    }
  };
  use(Look::flask, hero.hp < 45);
  use(Look::bomb, foes_within(200) > 22);
  use(Look::flake, foes_within(150) > 25);
  if (foes_within(30) > 0) {
    commands.push_back({Action::Dash});
  }
  return commands;
}

}  // namespace

// It takes each quest, and then buys whatever it can afford, the best things first.
Command Autoplay::answer(const Scene& scene) {
  constexpr std::array<std::string_view, 7> wishes{"lost",   "work",  "wares", "Ember",
                                                   "Forked", "Quick", "Potion"};
  const auto& options = scene.dialogue->options;
  for (const std::string_view wish : wishes) {
    for (std::size_t index = 0; index < options.size() && !has_shopped_; ++index) {
      const std::string& text = options[index].text;
      const int price = std::atoi(text.c_str() + std::min(text.find(", "), text.size() - 1) + 1);
      if (text.find(wish) != std::string::npos && price <= item_of(scene, Look::disc).count) {
        return {Action::Number, static_cast<int>(index) + 1};
      }
    }
  }
  has_shopped_ = has_shopped_ || !options.empty();
  return {Action::Talk};
}

Commands Autoplay::act(const Scene& scene) {
  const Sprite* hero = scene.find(Look::hero);
  if (hero == nullptr || scene.phase == Phase::won) {
    return {};
  }
  if (scene.phase == Phase::fighting) {
    has_shopped_ = false;
    return fight(scene, *hero);
  }
  if (scene.dialogue) {
    return {answer(scene)};
  }
  if (has_shopped_) {
    return {{Action::Ready}};
  }
  const bool is_gold_on_its_way = scene.find(Look::disc) != nullptr;
  const Sprite* keeper = scene.find(Look::keeper);
  if (keeper != nullptr && length(keeper->at - hero->at) < 120) {
    return is_gold_on_its_way ? Commands{{Action::Move}} : Commands{{Action::Move}, {Action::Talk}};
  }
  return steer(scene, *hero);
}

}  // namespace arena
