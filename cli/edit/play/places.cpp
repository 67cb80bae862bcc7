#include "cli/edit/play/places.hpp"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <optional>
#include <utility>

#include "gsg/outline.hpp"

namespace gsg::cli::edit::play {

/// The things of one file's outline that can be lit.
struct Places::FileIndex {
  struct Extent {
    std::size_t from = 0;
    std::size_t to = 0;
    const Place* place = nullptr;
  };

  FileIndex(const std::string& path, const compiler::FileReader& reader, std::string name);

  void add_things(const Json& parent, const char* key);
  void add_thing(const Json& thing);
  const Place* innermost_at(compiler::Position position) const;

  std::string file;
  std::deque<Place> places;
  /// By where they start. One that is inside another comes after it.
  std::vector<Extent> extents;
  /// By their numbers in the program of this file. An imported graph has these and no extents.
  std::map<std::uint32_t, const Place*> points;
  std::map<std::uint32_t, const Place*> states;
  /// Where each line starts, and each character that takes two units, as a span counts them.
  std::vector<std::size_t> line_starts{0};
  std::vector<std::size_t> wide_characters;
};

Places::FileIndex::FileIndex(const std::string& path, const compiler::FileReader& reader,
                             std::string name)
    : file(std::move(name)) {
  compiler::Sources sources(reader);
  const std::optional<std::uint32_t> opened = sources.open(path);
  if (!opened) {
    return;
  }
  const std::string& text = sources.files()[*opened].text;
  std::size_t units = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool continues_character = (byte & 0xC0) == 0x80;
    if (continues_character || text.compare(at, 2, "\r\n") == 0) {
      continue;
    }
    if (byte >= 0xF0) {
      wide_characters.push_back(units++);
    }
    ++units;
    if (byte == '\n' || byte == '\r') {
      line_starts.push_back(units);
    }
  }
  const Json outline = Json::parse(compiler::outline_file(path, reader).json);
  for (const Json& graph : outline.at("graphs")) {
    add_things(graph, "cards");
    add_things(graph, "states");
  }
  std::ranges::stable_sort(extents, {}, &Extent::from);
}

void Places::FileIndex::add_things(const Json& parent, const char* key) {
  if (parent.contains(key)) {
    for (const Json& thing : parent[key]) {
      add_thing(thing);
    }
  }
}

void Places::FileIndex::add_thing(const Json& thing) {
  const Json json{{"file", file}, {"path", thing.at("path")}};
  const Place* place = &places.emplace_back(Place{json, json.dump()});
  if (thing.contains("span")) {
    extents.push_back({thing["span"].at("from"), thing["span"].at("to"), place});
  }
  const Json trace = thing.value("trace", Json::object());
  for (const Json& point : trace.value("points", Json::array())) {
    points[point] = place;
  }
  if (trace.contains("state")) {
    states[trace["state"]] = place;
  }
  add_things(thing, "children");
  add_things(thing, "transitions");
  for (const auto& [lists, members] :
       {std::pair("triggers", "steps"), std::pair("lists", "items")}) {
    if (thing.contains(lists)) {
      for (const Json& list : thing[lists]) {
        add_things(list, members);
      }
    }
  }
}

const Place* Places::FileIndex::innermost_at(compiler::Position position) const {
  if (position.line == 0 || position.line > line_starts.size()) {
    return nullptr;
  }
  const std::size_t line_start = line_starts[position.line - 1];
  std::size_t offset = line_start + position.column - 1;
  for (auto wide = std::ranges::lower_bound(wide_characters, line_start);
       wide != wide_characters.end() && *wide < offset; ++wide) {
    ++offset;
  }
  for (auto next = std::ranges::upper_bound(extents, offset, {}, &Extent::from);
       next != extents.begin(); --next) {
    if (offset < std::prev(next)->to) {
      return std::prev(next)->place;
    }
  }
  return nullptr;
}

Places::Places(compiler::FileReader reader) : reader_(std::move(reader)) {}

Places::~Places() = default;

const Place* Places::of_record(const Program& program, const Record& record) {
  if (const auto* trace = std::get_if<TraceRecord>(&record.what)) {
    return trace->point != GSG_NONE ? of_point(program, trace->point)
                                    : of_site(program, trace->place);
  }
  if (const auto* transition = std::get_if<TransitionRecord>(&record.what)) {
    return of_state(program, gsg_find_state(program.loaded.get(), transition->state.c_str()));
  }
  const auto* fault = std::get_if<FaultRecord>(&record.what);
  return fault != nullptr ? of_site(program, fault->place) : nullptr;
}

const Place* Places::of_state(const Program& program, std::uint32_t state) {
  if (state >= program.state_places.size()) {
    return nullptr;
  }
  const auto& [file, position] = program.state_places[state];
  const FileIndex& index = index_of(file);
  const auto found = file == program.path ? index.states.find(state) : index.states.end();
  return found != index.states.end() ? found->second : index.innermost_at(position);
}

const Place* Places::of_node(const Program& program, const std::string& name,
                             const std::string& graph) {
  const auto [entry, is_new] = points_by_name_.try_emplace(&program);
  for (std::uint32_t point = 0; is_new && point < program.trace_points.size(); ++point) {
    entry->second.emplace(program.trace_points[point].name, point);
  }
  const Place* found = nullptr;
  for (auto [point, end] = entry->second.equal_range(name); point != end; ++point) {
    const Place* place = of_point(program, point->second);
    if (found == nullptr || (place != nullptr && graph_of(*place) == graph)) {
      found = place;
    }
  }
  // The calls of a state's behaviour go by the state's path.
  return found != nullptr ? found
                          : of_state(program, gsg_find_state(program.loaded.get(), name.c_str()));
}

const Places::FileIndex& Places::index_of(const std::string& path) {
  std::unique_ptr<FileIndex>& index = files_[path];
  if (!index) {
    index = std::make_unique<FileIndex>(path, reader_, name_in_page(path));
  }
  return *index;
}

const Place* Places::of_point(const Program& program, std::uint32_t point) {
  const compiler::TracePoint& reached = program.trace_points[point];
  const auto [entry, is_new] = found_.try_emplace(&reached);
  if (is_new) {
    const FileIndex& index = index_of(reached.file);
    const auto found = reached.file == program.path ? index.points.find(point) : index.points.end();
    entry->second =
        found != index.points.end() ? found->second : index.innermost_at(reached.position);
  }
  return entry->second;
}

const Place* Places::of_site(const Program& program, std::uint32_t site) {
  if (site == GSG_NONE) {
    return nullptr;
  }
  const compiler::SourcePlace& written = program.places[site];
  if (const auto known = found_.find(&written); known != found_.end()) {
    return known->second;
  }
  const FileIndex& index = index_of(written.file);
  const Place* place = index.innermost_at(written.position);
  for (std::uint32_t point = 0; index.extents.empty() && point < program.trace_points.size();
       ++point) {
    const compiler::TracePoint& other = program.trace_points[point];
    if (other.file == written.file && other.position.line == written.position.line &&
        other.position.column == written.position.column) {
      place = of_point(program, point);
    }
  }
  return found_[&written] = place;
}

std::string name_in_page(const std::string& path) {
  return std::filesystem::path(path).lexically_normal().generic_string();
}

std::string graph_of(const Place& place) {
  const Json& path = place.json["path"];
  return path.size() > 1 && path[0] == "graphs" ? path[1].dump() : "";
}

}  // namespace gsg::cli::edit::play
