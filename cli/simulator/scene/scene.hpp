#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/simulator/scene/motion.hpp"
#include "cli/value.hpp"
#include "gsg/gsg.h"

namespace gsg::cli::scene {

/// Stands in for the viewer behind a graph of the `gltf` system. Its properties start as the
/// program's table `scene` gives them. An animation keeps time, and moves nothing.
class Scene {
 public:
  /// The event by which the graph hears that something has ended.
  static constexpr const char* done_event = "gltf/done";

  /// Nothing for a program of another system.
  static std::optional<Scene> of(const gsg_program* program);

  /// Nothing if the node is not one of the system's own.
  std::optional<gsg_answer> answer(gsg_call* call, const NamedValues& inputs);
  /// Gives the tokens of the interpolations and animations that have ended.
  std::vector<std::int32_t> advance(double seconds);
  bool is_moving() const { return !interpolations_.empty() || !animations_.empty(); }
  /// Goes on from a saved scene, and keeps the properties that only this one has.
  void restore(Scene saved);

 private:
  struct Property {
    std::string kind;
    /// Empty if it is computed.
    Numbers value;
    bool is_writable = false;
  };

  struct Interpolation {
    Numbers from;
    Numbers to;
    Numbers first_control;
    Numbers second_control;
    double duration = 0;
    std::int32_t token = 0;
    double elapsed = 0;
  };

  struct Animation {
    double start = 0;
    double end = 0;
    double speed = 0;
    std::int32_t token = 0;
    /// Where it stops early, and the token that it then sends.
    std::optional<double> stop;
    std::int32_t stop_token = 0;
    double played = 0;
  };

  const Property* find(const std::string& pointer, std::string_view kind) const;
  Numbers value_or(const std::string& pointer, std::string_view kind,
                   const Numbers& otherwise) const;
  Numbers local_matrix(const std::string& node) const;
  Numbers global_matrix(std::string node) const;
  void get(gsg_call* call, const std::string& pointer, std::string_view kind) const;
  bool write(const NamedValues& inputs, std::string_view kind, bool gradually);
  bool control_animation(std::string_view type, const NamedValues& inputs);
  void show_playing(const std::string& animation, bool is_playing);
  std::optional<std::int32_t> play(const std::string& name, Animation& animation, double seconds);

  std::map<std::string, Property> properties_;
  /// By pointer.
  std::map<std::string, Interpolation> interpolations_;
  /// By the pointer to the animation's state, up to the last segment.
  std::map<std::string, Animation> animations_;
};

}  // namespace gsg::cli::scene
