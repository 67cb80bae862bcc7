#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/simulator/host.hpp"
#include "cli/simulator/scene/motion.hpp"

namespace gsg::cli::scene {

/// Stands in for the viewer behind a graph of the `gltf` system. Its properties start as the
/// program's table `scene` gives them. An animation keeps time, and moves nothing.
class Scene : public Host {
 public:
  /// Null for a program of another system.
  static std::shared_ptr<Scene> of(const gsg_program* program);

  std::optional<gsg_answer> answer(gsg_call* call) override;
  /// Gives an event for each interpolation and animation that has ended.
  std::vector<SentEvent> advance(double seconds) override;
  bool has_work() const override { return !interpolations_.empty() || !animations_.empty(); }
  std::any save() const override { return *this; }
  /// Keeps the properties that only this scene has, since an edited graph may use new ones.
  void restore(const std::any& saved) override;

 private:
  struct Property {
    std::string kind;
    /// Empty for a matrix that is computed from a node's translation, rotation and scale.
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

  /// The event `gltf/done`, by which the graph hears that something has ended.
  std::uint32_t done_event_ = GSG_NONE;
  std::map<std::string, Property> properties_;
  /// Keyed by the pointer of the property that moves.
  std::map<std::string, Interpolation> interpolations_;
  /// Keyed by the common start of the pointers to an animation's properties.
  std::map<std::string, Animation> animations_;
};

}  // namespace gsg::cli::scene
