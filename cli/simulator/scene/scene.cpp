#include "cli/simulator/scene/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace gsg::cli::scene {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
/// A motion within this many seconds of its end is over, or rounding could make it a tick late.
constexpr double time_tolerance = 1e-6;

/// 0 if there is no such kind.
std::size_t components_of(std::string_view kind) {
  constexpr std::array<std::string_view, 9> kinds{"Bool", "Int",  "Float", "Vec2", "Vec3",
                                                  "Vec4", "Mat2", "Mat3",  "Mat4"};
  constexpr std::array<std::size_t, 10> counts{1, 1, 1, 2, 3, 4, 4, 9, 16, 0};
  return counts.at(static_cast<std::size_t>(std::ranges::find(kinds, kind) - kinds.begin()));
}

Numbers numbers_named(const NamedValues& values, std::string_view name) {
  Numbers numbers;
  if (const PlainValue* value = find_value(values, name)) {
    append_numbers(*value, numbers);
  }
  return numbers;
}

double number_named(const NamedValues& values, std::string_view name) {
  const Numbers numbers = numbers_named(values, name);
  return numbers.empty() ? not_a_number : numbers[0];
}

std::int32_t as_int(double number) {
  return number >= -0x1p31 && number < 0x1p31 ? static_cast<std::int32_t>(number) : -1;
}

std::string text_named(const NamedValues& values, std::string_view name) {
  const PlainValue* value = find_value(values, name);
  const auto* text = value != nullptr ? std::get_if<std::string>(&value->content) : nullptr;
  return text != nullptr ? *text : "";
}

std::string effective_pointer(const NamedValues& inputs) {
  std::string pointer = text_named(inputs, "Pointer");
  for (const char* index : {"Index", "Index2", "Index3"}) {
    if (const std::size_t star = pointer.find('*'); star != std::string::npos) {
      pointer.replace(star, 1, std::to_string(as_int(number_named(inputs, index))));
    }
  }
  return pointer;
}

bool is_control_point(const Numbers& point) {
  return point.size() == 2 && point[0] >= 0 && point[0] <= 1 && std::isfinite(point[1]);
}

}  // namespace

std::shared_ptr<Scene> Scene::of(const gsg_program* program) {
  auto scene = std::make_shared<Scene>();
  scene->done_event_ = gsg_find_event(program, "gltf/done");
  if (scene->done_event_ == GSG_NONE) {
    return nullptr;
  }
  const std::uint32_t index = gsg_find_table(program, "scene");
  const gsg_table_info table =
      index != GSG_NONE ? gsg_program_describe(program)->tables[index] : gsg_table_info{};
  for (std::uint32_t row = 0; row < table.rows.count; ++row) {
    const NamedValues cells = decode_ports(table.columns, [&](std::uint32_t at, gsg_value* value) {
      gsg_get_cell(program, index, row, at, value);
    });
    Property property{text_named(cells, "kind"), numbers_named(cells, "value"),
                      number_named(cells, "writable") == 1};
    if (property.kind != "Mat4" || !property.value.empty() || property.is_writable) {
      property.value.resize(components_of(property.kind));
    }
    scene->properties_[table.rows.at[row]] = std::move(property);
  }
  return scene;
}

std::optional<gsg_answer> Scene::answer(gsg_call* call) {
  const NamedValues inputs = decode_inputs(call);
  const std::string_view type = gsg_call_type(call)->own.name;
  const auto output_or_error = [](bool succeeded) { return GSG_TRIGGER(succeeded ? 0 : 1); };
  if (type == "StartAnimation" || type == "StopAnimation" || type == "StopAnimationAt") {
    return output_or_error(control_animation(type, inputs));
  }
  for (const std::string_view verb : {"Get", "Set", "Interpolate"}) {
    const std::string_view kind = type.starts_with(verb) ? type.substr(verb.size()) : "";
    if (components_of(kind) == 0) {
      continue;
    }
    if (verb != "Get") {
      return output_or_error(write(inputs, kind, verb == "Interpolate"));
    }
    get(call, effective_pointer(inputs), kind);
    return GSG_DONE;
  }
  return std::nullopt;
}

std::vector<SentEvent> Scene::advance(double seconds) {
  std::vector<SentEvent> ended;
  const auto end = [&](std::int32_t token) {
    ended.push_back({done_event_, {{0, encode_scalar(GSG_INT, token)}}});
  };
  for (auto at = animations_.begin(); at != animations_.end();) {
    const std::optional<std::int32_t> token = play(at->first, at->second, seconds);
    if (token) {
      end(*token);
      show_playing(at->first, false);
    }
    at = token ? animations_.erase(at) : std::next(at);
  }
  for (auto at = interpolations_.begin(); at != interpolations_.end();) {
    auto& [pointer, motion] = *at;
    motion.elapsed += seconds;
    const bool is_over = motion.elapsed >= motion.duration - time_tolerance;
    if (is_over) {
      properties_[pointer].value = motion.to;
      end(motion.token);
    } else {
      const double progress =
          eased(motion.first_control, motion.second_control, motion.elapsed / motion.duration);
      const bool is_quaternion = pointer.ends_with("/rotation") && motion.to.size() == 4;
      properties_[pointer].value = blend(motion.from, motion.to, progress, is_quaternion);
    }
    at = is_over ? interpolations_.erase(at) : std::next(at);
  }
  return ended;
}

void Scene::restore(const std::any& saved) {
  if (const auto* scene = std::any_cast<Scene>(&saved)) {
    auto own = std::exchange(properties_, scene->properties_);
    properties_.merge(own);
    interpolations_ = scene->interpolations_;
    animations_ = scene->animations_;
  }
}

const Scene::Property* Scene::find(const std::string& pointer, std::string_view kind) const {
  const auto found = properties_.find(pointer);
  return found != properties_.end() && found->second.kind == kind ? &found->second : nullptr;
}

Numbers Scene::value_or(const std::string& pointer, std::string_view kind,
                        const Numbers& otherwise) const {
  const Property* property = find(pointer, kind);
  return property != nullptr && !property->value.empty() ? property->value : otherwise;
}

/// The translation is applied last, so that setting it also moves a node that has a fixed matrix.
Numbers Scene::local_matrix(const std::string& node) const {
  const Numbers translation = value_or(node + "translation", "Vec3", {0, 0, 0});
  Numbers matrix =
      value_or(node + "matrix", "Mat4",
               compose_matrix(translation, value_or(node + "rotation", "Vec4", {0, 0, 0, 1}),
                              value_or(node + "scale", "Vec3", {1, 1, 1})));
  std::ranges::copy(translation, matrix.begin() + 12);
  return matrix;
}

Numbers Scene::global_matrix(std::string node) const {
  Numbers matrix = local_matrix(node);
  // A table that was edited by hand may have a circle of parents.
  for (std::size_t depth = 0; depth < properties_.size(); ++depth) {
    const Property* parent = find(node + "parent", "Int");
    if (parent == nullptr) {
      break;
    }
    node = fmt::format("/nodes/{}/", as_int(parent->value[0]));
    matrix = multiply_matrices(local_matrix(node), matrix);
  }
  return matrix;
}

void Scene::get(gsg_call* call, const std::string& pointer, std::string_view kind) const {
  const bool is_whole = kind == "Bool" || kind == "Int";
  const bool is_valid = find(pointer, kind) != nullptr;
  Numbers value =
      value_or(pointer, kind, Numbers(components_of(kind), is_whole ? 0 : not_a_number));
  if (is_valid && kind == "Mat4" && pointer.starts_with("/nodes/")) {
    const std::string node = pointer.substr(0, pointer.rfind('/') + 1);
    value = pointer.ends_with("/globalMatrix") ? global_matrix(node) : local_matrix(node);
  }
  const gsg_ports outputs = gsg_call_type(call)->own.outputs;
  const std::int32_t whole = as_int(value[0]);
  gsg_value result{.kind = outputs.count > 0 ? outputs.at[0].type->kind : GSG_INT};
  result.data = is_whole ? static_cast<const void*>(&whole) : value.data();
  result.size = is_whole ? sizeof whole : value.size() * sizeof(double);
  gsg_output(call, 0, result);
  gsg_output_bool(call, 1, is_valid);
}

bool Scene::write(const NamedValues& inputs, std::string_view kind, bool gradually) {
  const std::string pointer = effective_pointer(inputs);
  const Property* property = find(pointer, kind);
  const Property* any_item = find(text_named(inputs, "Pointer"), kind);
  if (any_item != nullptr && property == nullptr && pointer.find("/-") == std::string::npos) {
    property = &properties_.emplace(pointer, *any_item).first->second;
  }
  Numbers value = numbers_named(inputs, "Value");
  if (property == nullptr || !property->is_writable || value.size() != property->value.size()) {
    return false;
  }
  if (!gradually) {
    interpolations_.erase(pointer);
    properties_[pointer].value = std::move(value);
    return true;
  }
  Interpolation motion{property->value,
                       std::move(value),
                       numbers_named(inputs, "P1"),
                       numbers_named(inputs, "P2"),
                       number_named(inputs, "Duration"),
                       as_int(number_named(inputs, "Token"))};
  if (!std::isfinite(motion.duration) || motion.duration < 0 ||
      !is_control_point(motion.first_control) || !is_control_point(motion.second_control)) {
    return false;
  }
  interpolations_[pointer] = std::move(motion);
  return true;
}

bool Scene::control_animation(std::string_view type, const NamedValues& inputs) {
  const std::string name = fmt::format("/animations/{}/extensions/KHR_interactivity/",
                                       as_int(number_named(inputs, "Animation")));
  const Property* length = find(name + "maxTime", "Float");
  const std::int32_t token = as_int(number_named(inputs, "Token"));
  if (length == nullptr) {
    return false;
  }
  if (type == "StopAnimation") {
    animations_.erase(name);
    show_playing(name, false);
    return true;
  }
  if (type == "StopAnimationAt") {
    const double stop = number_named(inputs, "StopTime");
    if (const auto playing = animations_.find(name);
        playing != animations_.end() && !std::isnan(stop)) {
      playing->second.stop = stop;
      playing->second.stop_token = token;
    }
    return !std::isnan(stop);
  }
  const Animation animation{number_named(inputs, "StartTime"), number_named(inputs, "EndTime"),
                            number_named(inputs, "Speed"), token};
  if (!std::isfinite(animation.start) || std::isnan(animation.end) ||
      !std::isfinite(animation.speed) || animation.speed <= 0 || std::isnan(length->value[0])) {
    return false;
  }
  animations_[name] = animation;
  show_playing(name, true);
  return true;
}

void Scene::show_playing(const std::string& animation, bool is_playing) {
  properties_[animation + "isPlaying"] = {"Bool", {is_playing ? 1.0 : 0.0}};
}

std::optional<std::int32_t> Scene::play(const std::string& name, Animation& animation,
                                        double seconds) {
  animation.played += seconds * animation.speed;
  const double direction = animation.start <= animation.end ? 1 : -1;
  const double to_end = (animation.end - animation.start) * direction;
  const double to_stop = (animation.stop.value_or(animation.end) - animation.start) * direction;
  const bool stops_early = to_stop >= 0 && to_stop < to_end;
  const double way = stops_early ? to_stop : to_end;
  const bool is_over = animation.played >= way - time_tolerance;
  const double time = animation.start + (is_over ? way : animation.played) * direction;
  const double length = value_or(name + "maxTime", "Float", {0})[0];
  properties_[name + "virtualPlayhead"] = {"Float", {time}};
  properties_[name + "playhead"] = {"Float", {wrap_playhead(time, length)}};
  if (!is_over) {
    return std::nullopt;
  }
  return stops_early ? animation.stop_token : animation.token;
}

}  // namespace gsg::cli::scene
