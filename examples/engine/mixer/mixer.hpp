#pragma once

// A small mono mixer, which stands in for a game's own. It knows nothing of graphs.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace audio {

inline constexpr int sample_rate = 24000;

using Samples = std::vector<float>;
using Clips = std::map<std::string, Samples, std::less<>>;
/// Never used twice.
using UnitId = std::uint64_t;
inline constexpr UnitId no_unit = 0;
/// Tells one event's units from another's.
using Owner = const void*;

/// One link of a chain.
class Unit {
 public:
  virtual ~Unit() = default;
  /// Replaces a block of input with its output.
  virtual void process(Samples& block) = 0;
  /// Whether it plays something that will end by itself.
  virtual bool has_sound_to_end() const { return false; }
  /// How long it can be heard after its input falls silent.
  virtual double tail_seconds() const { return 0; }
};

struct Playback {
  float volume = 1;
  float pitch = 1;
  float delay = 0;
  bool loop = false;
};

class Voice : public Unit {
 public:
  explicit Voice(std::size_t draw) : draw_(draw) {}
  /// Plays a random one of the clips. It keeps its place for as long as that one is among them.
  void set(const std::vector<const Samples*>& clips, Playback playback);
  void process(Samples& block) override;
  bool has_sound_to_end() const override;

 private:
  float next_sample();

  std::size_t draw_;
  const Samples* clip_ = nullptr;
  Playback playback_;
  double waited_seconds_ = 0;
  double position_ = 0;
};

struct Bus {
  float volume = 1;
  Samples block;
};

/// Adds its input to a bus.
class Send : public Unit {
 public:
  void set(Bus* bus) { bus_ = bus; }
  void process(Samples& block) override;

 private:
  Bus* bus_ = nullptr;
};

class Mixer {
 public:
  explicit Mixer(Clips clips) : clips_(std::move(clips)) {}

  /// Null if there is none of that name.
  const Samples* find_clip(std::string_view name) const;
  Bus& bus(const std::string& name) { return buses_[name]; }

  template <typename Kind>
  UnitId add(Owner owner) {
    Link& link = links_[++last_id_];
    link.owner = owner;
    if constexpr (std::is_same_v<Kind, Voice>) {
      link.unit = std::make_unique<Voice>(random_());
    } else {
      link.unit = std::make_unique<Kind>();
    }
    return last_id_;
  }

  /// Null unless that owner has such a unit.
  template <typename Kind>
  Kind* find(UnitId id, Owner owner) {
    const auto found = links_.find(id);
    const bool is_owned = found != links_.end() && found->second.owner == owner;
    return is_owned ? dynamic_cast<Kind*>(found->second.unit.get()) : nullptr;
  }

  void connect(UnitId from, UnitId to) { links_.at(to).input = from; }
  void remove(UnitId id) { links_.erase(id); }
  void remove_all(Owner owner);
  std::size_t unit_count() const { return links_.size(); }

  bool has_sound_to_end(Owner owner) const;
  double tail_seconds(Owner owner) const;

  /// Appends that many samples.
  void render(std::size_t count, Samples& recording);

 private:
  struct Link {
    std::unique_ptr<Unit> unit;
    Owner owner = nullptr;
    UnitId input = no_unit;
    /// Empty until it is rendered, since several units may read it.
    Samples block;
  };

  const Samples& output_of(Link& link, std::size_t count);

  Clips clips_;
  std::map<std::string, Bus> buses_;
  std::map<UnitId, Link> links_;
  UnitId last_id_ = no_unit;
  std::mt19937 random_;
};

}  // namespace audio
