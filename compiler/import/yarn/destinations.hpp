#pragma once

// What the titles of a story stand for. Each destination becomes a graph.

#include <map>
#include <string>
#include <vector>

#include "compiler/import/yarn/declarations.hpp"
#include "compiler/import/yarn/story.hpp"
#include "gsg/diagnostics.hpp"

namespace gsg::compiler::import::yarn {

/// A node, a group of nodes with one title, or a member of a group that has a subtitle. Such a
/// member is named `Title.Subtitle`, and is a graph of its own so that its visits can be counted.
struct Destination {
  Written name;
  /// All of a group's, or else just one.
  std::vector<const StoryNode*> nodes;
  bool is_group = false;
  /// The story asks whether it was visited, or whether it has any content.
  bool is_tracked = false;
  bool is_queried = false;
};

/// Reports titles and subtitles that clash, and jumps that lead nowhere. `Start` comes first, since
/// that is the graph that tools start.
Named<Destination> find_destinations(const Story& story, Diagnostics& diagnostics);

/// `Title.Subtitle`, or "" if it has no subtitle or is in no group.
std::string name_of_member(const StoryNode& node);

struct TaggedLine {
  const Statement* statement = nullptr;
  /// The name of the destination whose graph it is in.
  std::string graph;
};

using TaggedLines = std::map<std::string, TaggedLine>;

/// Gives each line that has a `#line:` by that id. Reports ids that clash, and shadows that don't
/// match their lines.
TaggedLines find_tagged_lines(const Story& story, const Sources& sources, Diagnostics& diagnostics);

}  // namespace gsg::compiler::import::yarn
