#include "compiler/import/gltf/object_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "compiler/import/gltf/behaviour.hpp"
#include "compiler/import/gltf/codes.hpp"
#include "compiler/import/gltf/document.hpp"
#include "compiler/import/kit/trees.hpp"

namespace gsg::compiler::import::gltf {
namespace {

constexpr double no_default = std::numeric_limits<double>::quiet_NaN();
constexpr double endless = std::numeric_limits<double>::infinity();

/// A property that is kept in the file, and can be set.
struct StoredProperty {
  /// The end of its pointer, with `*` for each index.
  std::string_view ending;
  SocketType type = SocketType::Float;
  /// The default value of each component.
  double initial = 0;
};

constexpr auto stored_properties = std::to_array<StoredProperty>({
    {"/nodes/*/translation", SocketType::Vec3, 0},
    {"/nodes/*/rotation", SocketType::Vec4, 0},
    {"/nodes/*/scale", SocketType::Vec3, 1},
    {"/KHR_node_visibility/visible", SocketType::Bool, 1},
    {"/KHR_node_selectability/selectable", SocketType::Bool, 1},
    {"/KHR_node_hoverability/hoverable", SocketType::Bool, 1},
    {"/orthographic/xmag", SocketType::Float, no_default},
    {"/orthographic/ymag", SocketType::Float, no_default},
    {"/orthographic/zfar", SocketType::Float, no_default},
    {"/orthographic/znear", SocketType::Float, no_default},
    {"/perspective/aspectRatio", SocketType::Float, no_default},
    {"/perspective/yfov", SocketType::Float, no_default},
    {"/perspective/zfar", SocketType::Float, no_default},
    {"/perspective/znear", SocketType::Float, no_default},
    {"/lights/*/color", SocketType::Vec3, 1},
    {"/lights/*/intensity", SocketType::Float, 1},
    {"/lights/*/range", SocketType::Float, endless},
    {"/spot/innerConeAngle", SocketType::Float, 0},
    {"/spot/outerConeAngle", SocketType::Float, 0.7853981633974483},
    {"/materials/*/alphaCutoff", SocketType::Float, 0.5},
    {"/materials/*/emissiveFactor", SocketType::Vec3, 0},
    {"/normalTexture/scale", SocketType::Float, 1},
    {"/occlusionTexture/strength", SocketType::Float, 1},
    {"/pbrMetallicRoughness/baseColorFactor", SocketType::Vec4, 1},
    {"/pbrMetallicRoughness/metallicFactor", SocketType::Float, 1},
    {"/pbrMetallicRoughness/roughnessFactor", SocketType::Float, 1},
    {"/KHR_texture_transform/offset", SocketType::Vec2, 0},
    {"/KHR_texture_transform/rotation", SocketType::Float, 0},
    {"/KHR_texture_transform/scale", SocketType::Vec2, 1},
    {"/KHR_materials_anisotropy/anisotropyStrength", SocketType::Float, 0},
    {"/KHR_materials_anisotropy/anisotropyRotation", SocketType::Float, 0},
    {"/KHR_materials_clearcoat/clearcoatFactor", SocketType::Float, 0},
    {"/KHR_materials_clearcoat/clearcoatRoughnessFactor", SocketType::Float, 0},
    {"/clearcoatNormalTexture/scale", SocketType::Float, 1},
    {"/KHR_materials_diffuse_transmission/diffuseTransmissionFactor", SocketType::Float, 0},
    {"/KHR_materials_diffuse_transmission/diffuseTransmissionColorFactor", SocketType::Vec3, 1},
    {"/KHR_materials_dispersion/dispersion", SocketType::Float, 0},
    {"/KHR_materials_emissive_strength/emissiveStrength", SocketType::Float, 1},
    {"/KHR_materials_ior/ior", SocketType::Float, 1.5},
    {"/KHR_materials_iridescence/iridescenceFactor", SocketType::Float, 0},
    {"/KHR_materials_iridescence/iridescenceIor", SocketType::Float, 1.3},
    {"/KHR_materials_iridescence/iridescenceThicknessMinimum", SocketType::Float, 100},
    {"/KHR_materials_iridescence/iridescenceThicknessMaximum", SocketType::Float, 400},
    {"/KHR_materials_sheen/sheenColorFactor", SocketType::Vec3, 0},
    {"/KHR_materials_sheen/sheenRoughnessFactor", SocketType::Float, 0},
    {"/KHR_materials_specular/specularFactor", SocketType::Float, 1},
    {"/KHR_materials_specular/specularColorFactor", SocketType::Vec3, 1},
    {"/KHR_materials_transmission/transmissionFactor", SocketType::Float, 0},
    {"/KHR_materials_volume/thicknessFactor", SocketType::Float, 0},
    {"/KHR_materials_volume/attenuationDistance", SocketType::Float, endless},
    {"/KHR_materials_volume/attenuationColor", SocketType::Vec3, 1},
});

constexpr auto index_properties = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"/scene", "scenes"},
    {"/scenes/*/nodes/*", "nodes"},
    {"/nodes/*/camera", "cameras"},
    {"/nodes/*/children/*", "nodes"},
    {"/nodes/*/mesh", "meshes"},
    {"/nodes/*/parent", "nodes"},
    {"/nodes/*/skin", "skins"},
    {"/nodes/*/extensions/KHR_lights_punctual/light", "lights"},
    {"/meshes/*/primitives/*/material", "materials"},
    {"/skins/*/joints/*", "nodes"},
    {"/skins/*/skeleton", "nodes"},
});

constexpr std::array<std::string_view, 11> counted_arrays{
    "animations", "cameras", "materials", "meshes",     "nodes", "scenes",
    "skins",      "lights",  "children",  "primitives", "joints"};

Path without_last(Path path) {
  path.pop_back();
  return path;
}

std::string with_stars(const Path& path) {
  std::string pointer;
  for (const std::string& segment : path) {
    pointer += '/' + (as_index(segment) ? "*" : segment);
  }
  return pointer;
}

/// A number, a bool or an array of numbers; otherwise nothing.
std::vector<double> numbers_in(const Tree* value) {
  std::vector<double> numbers;
  if (value != nullptr && value->is_scalar()) {
    numbers.push_back(to_number(*value).value_or(exact_bool(value) == true ? 1 : 0));
  }
  for (std::size_t i = 0; value != nullptr && i < value->items.size(); ++i) {
    numbers.push_back(to_number(value->items[i]).value_or(no_default));
  }
  return numbers;
}

bool is_used(const Tree& asset, const std::string& extension) {
  return std::ranges::count(array_at(asset, "extensionsUsed"), extension, &Tree::text) > 0;
}

Literal initial_value(const StoredProperty& property) {
  Literal value = filled(property.type, property.initial);
  if (property.ending == "/nodes/*/rotation") {
    value.components.back() = 1;
  }
  return value;
}

/// A property that the file leaves out has its default, if the object that would hold it exists.
std::optional<Literal> stored_value(const Tree& asset, const Path& path,
                                    const StoredProperty& property) {
  Literal value{property.type, numbers_in(find_path(asset, path))};
  if (value.components.size() == facts_of(property.type).components) {
    return value;
  }
  Path owner = without_last(path);
  if (owner.back() == "pbrMetallicRoughness") {
    owner.pop_back();
  } else if (owner.size() == 4 && owner[3].starts_with("KHR_node_") && is_used(asset, owner[3])) {
    owner.resize(2);
  }
  if (find_path(asset, owner) == nullptr || std::isnan(property.initial)) {
    return std::nullopt;
  }
  return initial_value(property);
}

/// The first or last keyframe's time, which is NaN if the animation is broken.
double keyframe_bound(const Tree& asset, const Tree& animation, bool is_last) {
  const auto text_at = [](const Tree& root, const Path& path) {
    const Tree* found = find_path(root, path);
    return found != nullptr ? found->text : "";
  };
  std::vector<double> times;
  for (const Tree& channel : array_at(animation, "channels")) {
    const std::string input =
        text_at(animation, {"samplers", text_at(channel, {"sampler"}), "input"});
    const auto bound = numbers_in(find_path(asset, {"accessors", input, is_last ? "max" : "min"}));
    if (bound.empty()) {
      return no_default;
    }
    times.push_back(bound[0]);
  }
  if (times.empty()) {
    return no_default;
  }
  return is_last ? std::ranges::max(times) : std::ranges::min(times);
}

std::optional<Literal> animation_state(const Tree& asset, const Tree& animation,
                                       const std::string& name) {
  const double time = keyframe_bound(asset, animation, name != "minTime");
  if (name == "minTime" || name == "maxTime") {
    return filled(SocketType::Float, time);
  }
  if (name == "playhead" || name == "virtualPlayhead") {
    return filled(SocketType::Float, std::isnan(time) ? time : 0);
  }
  return name == "isPlaying" ? std::optional(filled(SocketType::Bool, 0)) : std::nullopt;
}

Hierarchy read_hierarchy(const Tree& asset) {
  const std::vector<Tree>& nodes = array_at(asset, "nodes");
  const std::vector<std::uint32_t> zeros(nodes.size());
  Hierarchy hierarchy{std::vector<std::optional<std::uint32_t>>(nodes.size()), zeros, zeros};
  const auto refuse = [](Span span) {
    return Mistake{codes::malformed, span,
                   "the scene's nodes must form trees, but this one has two parents or is its own "
                   "ancestor"};
  };
  std::vector<std::vector<std::uint32_t>> children(nodes.size());
  for (std::uint32_t node = 0; node < nodes.size(); ++node) {
    for (const Tree& child : array_at(nodes[node], "children")) {
      children[node].push_back(index_of(child, nodes.size(), "scene's nodes"));
      if (std::exchange(hierarchy.parents[children[node].back()], node)) {
        throw refuse(child.span);
      }
    }
  }
  std::uint32_t next_place = 0;
  for (std::uint32_t root = 0; root < nodes.size(); ++root) {
    std::vector<std::uint32_t> open;
    if (!hierarchy.parents[root]) {
      hierarchy.places[root] = next_place++;
      open.push_back(root);
    }
    while (!open.empty()) {
      std::vector<std::uint32_t>& unvisited = children[open.back()];
      if (unvisited.empty()) {
        hierarchy.ends[open.back()] = next_place;
        open.pop_back();
      } else {
        hierarchy.places[unvisited.back()] = next_place++;
        open.push_back(unvisited.back());
        unvisited.pop_back();
      }
    }
  }
  if (const auto unreached = std::ranges::find(hierarchy.ends, 0U);
      unreached != hierarchy.ends.end()) {
    throw refuse(nodes[static_cast<std::size_t>(unreached - hierarchy.ends.begin())].span);
  }
  return hierarchy;
}

}  // namespace

std::string_view collection_indexed_by(std::string_view pointer) {
  for (const auto& [property, collection] : index_properties) {
    if (property == pointer) {
      return collection;
    }
  }
  return "";
}

ObjectModel::ObjectModel(const Tree& asset)
    : rows(mapping(asset.span)), asset_(asset), hierarchy_(read_hierarchy(asset)) {}

void ObjectModel::include(const Path& path) {
  if (!path.empty() && included_.insert(path).second) {
    Path concrete = path;
    include_matching(concrete, 0);
    include_if_absent(path);
  }
}

void ObjectModel::include_if_absent(const Path& path) {
  Path pattern = path;
  std::ranges::replace_if(
      pattern, [](const std::string& segment) { return as_index(segment).has_value(); }, "*");
  const Path collection(pattern.begin(), std::ranges::find(pattern, "*"));
  if (collection.empty() || std::ranges::count(counted_arrays, collection.back()) == 0 ||
      find_path(asset_, collection) != nullptr) {
    return;
  }
  for (const StoredProperty& property : stored_properties) {
    if (with_stars(pattern).ends_with(property.ending)) {
      add_row(pattern, Property{initial_value(property), true});
    }
  }
}

void ObjectModel::include_matching(Path& path, std::size_t from) {
  const auto star = std::find(path.begin() + static_cast<std::ptrdiff_t>(from), path.end(), "*");
  if (star == path.end()) {
    const bool is_matrix = path.back() == "matrix" || path.back() == "globalMatrix";
    if (path.size() == 3 && path[0] == "nodes" && is_matrix && resolve(path)) {
      include_transforms(as_index(path[1]).value_or(0));
    }
    add_row(path);
    return;
  }
  const std::size_t count = length_of({path.begin(), star}).value_or(0);
  for (std::size_t index = 0; index < count; ++index) {
    *star = std::to_string(index);
    include_matching(path, static_cast<std::size_t>(star - path.begin()));
  }
  *star = "*";
}

void ObjectModel::include_transforms(std::uint32_t node) {
  std::optional<std::uint32_t> at = node;
  for (; at && add_row({"nodes", std::to_string(*at), "matrix"}); at = hierarchy_.parents[*at]) {
    for (const char* part : {"translation", "rotation", "scale", "parent"}) {
      add_row({"nodes", std::to_string(*at), part});
    }
  }
}

bool ObjectModel::add_row(const Path& path, const std::optional<Property>& property) {
  if (!property || !in_rows_.insert(path).second) {
    return false;
  }
  const Tree* written = find_path(asset_, path);
  const Span span = written != nullptr ? written->span : asset_.span;
  Tree& row = add(rows, fmt::format("/{}", fmt::join(path, "/")), mapping(span));
  add(row, "kind", plain(std::string(facts_of(property->value.type).suffix), span));
  add_unless_empty(row, "value", as_list(property->value, span));
  if (!property->is_writable) {
    add(row, "writable", plain("false", span));
  }
  return true;
}

std::optional<ObjectModel::Property> ObjectModel::resolve(const Path& path) const {
  const std::string pointer = with_stars(path);
  const std::string& last = path.back();
  if (pointer.find("/extensions/KHR_interactivity/") != std::string::npos) {
    return resolve_in_extension(path);
  }
  if (constexpr std::string_view length = ".length"; last.ends_with(length)) {
    Path array = path;
    array.back().resize(last.size() - length.size());
    const std::optional<std::size_t> count = length_of(array);
    return count ? std::optional(Property{filled(SocketType::Int, static_cast<double>(*count))})
                 : std::nullopt;
  }
  if (pointer == "/nodes/*/weights/*" || pointer == "/meshes/*/weights/*") {
    const auto weights = weights_of({path[0], path[1]}).value_or(std::vector<double>{});
    const std::size_t index = as_index(last).value_or(weights.size());
    return index < weights.size()
               ? std::optional(Property{filled(SocketType::Float, weights[index]), true})
               : std::nullopt;
  }
  // A matrix has no one way to be taken apart, so a node that is given one has only a translation.
  if ((pointer == "/nodes/*/rotation" || pointer == "/nodes/*/scale") &&
      find_path(asset_, {"nodes", path[1], "matrix"}) != nullptr) {
    return std::nullopt;
  }
  if (auto special =
          path.size() == 3 && path[0] == "nodes" ? resolve_in_node(path) : std::nullopt) {
    return special;
  }
  if (const auto index = exact_int(find_path(asset_, path));
      index && !collection_indexed_by(pointer).empty()) {
    return Property{filled(SocketType::Int, *index)};
  }
  if (pointer == "/materials/*/doubleSided" && find_path(asset_, without_last(path)) != nullptr) {
    return Property{filled(SocketType::Bool, exact_bool(find_path(asset_, path)) == true ? 1 : 0)};
  }
  for (const StoredProperty& property : stored_properties) {
    if (pointer.ends_with(property.ending)) {
      const std::optional<Literal> value = stored_value(asset_, path, property);
      return value ? std::optional(Property{*value, true}) : std::nullopt;
    }
  }
  return std::nullopt;
}

std::optional<ObjectModel::Property> ObjectModel::resolve_in_node(const Path& path) const {
  const std::size_t index = as_index(path[1]).value_or(hierarchy_.parents.size());
  if (index >= hierarchy_.parents.size()) {
    return std::nullopt;
  }
  std::vector<double> matrix = numbers_in(find_path(asset_, {"nodes", path[1], "matrix"}));
  matrix.resize(matrix.size() == 16 ? 16 : 0);
  if (path[2] == "matrix" || path[2] == "globalMatrix") {
    return Property{{SocketType::Mat4, path[2] == "matrix" ? matrix : std::vector<double>{}}};
  }
  if (path[2] == "translation" && !matrix.empty()) {
    return Property{{SocketType::Vec3, {matrix[12], matrix[13], matrix[14]}}, true};
  }
  const std::optional<std::uint32_t> parent = hierarchy_.parents[index];
  return path[2] == "parent" && parent ? std::optional(Property{filled(SocketType::Int, *parent)})
                                       : std::nullopt;
}

std::optional<ObjectModel::Property> ObjectModel::resolve_in_extension(const Path& path) const {
  const std::string& last = path.back();
  const Tree* animation = find_path(asset_, {"animations", path[1]});
  if (path.size() == 5 && path[0] == "animations" && animation != nullptr) {
    const std::optional<Literal> state = animation_state(asset_, *animation, last);
    return state ? std::optional(Property{*state}) : std::nullopt;
  }
  const std::string name = with_stars({path.begin() + 2, path.end()});
  std::optional<Literal> value;
  if (name == "/asset/majorVersion" || name == "/asset/minorVersion") {
    value = filled(SocketType::Int, last == "majorVersion" ? 2 : 0);
  } else if (path.size() == 6 && name == "/asset/extensions/" + path[4] + "/enabled" &&
             is_known_extension(path[4]) && is_used(asset_, path[4])) {
    value = filled(SocketType::Bool, 1);
  } else if (name == "/limits/maxActiveDelays") {
    value = filled(SocketType::Int, static_cast<double>(most_delays));
  } else if (name == "/limits/maxActiveAnimations" ||
             name == "/limits/maxActivePropertyInterpolations" ||
             name == "/limits/maxActiveVariableInterpolations") {
    value = filled(SocketType::Int, std::numeric_limits<std::int32_t>::max());
  } else if (name == "/activeCamera/position" || name == "/activeCamera/rotation") {
    value = type_default(last == "position" ? SocketType::Vec3 : SocketType::Vec4);
  } else if (std::ranges::any_of(stored_properties, [&](const StoredProperty& property) {
               return std::isnan(property.initial) &&
                      name == fmt::format("/activeCamera{}", property.ending);
             })) {
    value = type_default(SocketType::Float);
  }
  return value ? std::optional(Property{*value}) : std::nullopt;
}

std::optional<std::size_t> ObjectModel::length_of(const Path& array) const {
  if (array.size() == 3 && array.back() == "weights") {
    const std::optional<std::vector<double>> weights = weights_of(without_last(array));
    return weights ? std::optional(weights->size()) : std::nullopt;
  }
  if (array.empty() || std::ranges::count(counted_arrays, array.back()) == 0 ||
      find_path(asset_, without_last(array)) == nullptr) {
    return std::nullopt;
  }
  const Tree* items = find_path(asset_, array);
  return items != nullptr ? items->items.size() : 0;
}

/// A node's weights default to its mesh's, and those to a zero for each morph target.
std::optional<std::vector<double>> ObjectModel::weights_of(const Path& owner) const {
  const Tree* mesh_index = find_path(asset_, {"nodes", owner[1], "mesh"});
  const Tree* mesh = nullptr;
  if (owner[0] == "meshes" || (owner[0] == "nodes" && mesh_index != nullptr)) {
    mesh = find_path(asset_, {"meshes", owner[0] == "meshes" ? owner[1] : mesh_index->text});
  }
  if (mesh == nullptr) {
    return std::nullopt;
  }
  for (const Tree* given :
       {find_path(asset_, {owner[0], owner[1], "weights"}), mesh->find("weights")}) {
    if (given != nullptr) {
      return numbers_in(given);
    }
  }
  const Tree* targets = find_path(*mesh, {"primitives", "0", "targets"});
  return std::vector<double>(targets != nullptr ? targets->items.size() : 0);
}

}  // namespace gsg::compiler::import::gltf
