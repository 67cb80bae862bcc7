#pragma once

// From where a run is in the text to the thing that the page draws there.

#include <cstdint>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <unordered_map>
#include <vector>

#include "cli/simulator/program.hpp"
#include "cli/simulator/record.hpp"

namespace gsg::cli::edit::play {

using Json = nlohmann::json;

/// A card, row, item, state or transition.
struct Place {
  /// The `Place` of play.ts.
  Json json;
  /// The same as text, for comparing.
  std::string key;
};

/// Gives the name by which the page knows the file at a path.
std::string name_in_page(const std::string& path);

/// Finds the places of programs that were compiled with `numbers_places`. Each function gives null
/// where the page has nothing to show, as for a built-in system.
class Places {
 public:
  /// `reader` must give the texts that the programs were compiled from, and they must outlive this.
  explicit Places(compiler::FileReader reader);
  Places(const Places&) = delete;
  Places& operator=(const Places&) = delete;
  ~Places();

  const Place* of_record(const Program& program, const Record& record);
  const Place* of_state(const Program& program, std::uint32_t state);
  /// The graphs of a container may each have a node of that name, so `graph` chooses among them.
  const Place* of_node(const Program& program, const std::string& name, const std::string& graph);

 private:
  struct FileIndex;

  const FileIndex& index_of(const std::string& path);
  const Place* of_point(const Program& program, std::uint32_t point);
  const Place* of_site(const Program& program, std::uint32_t site);

  compiler::FileReader reader_;
  std::map<std::string, std::unique_ptr<FileIndex>> files_;
  /// By the address of a program's site or trace point.
  std::unordered_map<const void*, const Place*> found_;
  std::map<const Program*, std::multimap<std::string, std::uint32_t>> points_by_name_;
};

/// Tells the graphs of a container apart. It is "" for a place that is in none.
std::string graph_of(const Place& place);

}  // namespace gsg::cli::edit::play
