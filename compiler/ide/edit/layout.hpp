#pragma once

// The `editor:` block at the end of a file, which keeps where each card is. It knows things by
// name, with one line for each, so that it outlives edits of the text and merges well:
//
//   editor:
//     nodes:
//       swing: {x: 320, y: 0, folded: true}
//     states:
//       Main/Ground: {x: 0, y: 0, width: 400, height: 240}
//     cards:
//       outputs/pitch: {x: 640, y: 80}
//     graphs:
//       bar: {nodes: ...}

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ide/edit/path.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::ide {

/// Whatever the block leaves out, or has a mistake in, is left to the editor.
struct Placement {
  std::optional<double> x;
  std::optional<double> y;
  std::optional<double> width;
  std::optional<double> height;
  bool folded = false;
};

/// The keys under `editor` that lead to a thing's placement. `id` is that of an inline node or an
/// item; without one, such a thing has no keys.
std::vector<std::string> layout_keys(const Path& thing, std::string_view id = "");

class EditorBlock {
 public:
  /// The tree must outlive this.
  explicit EditorBlock(const Tree& file);

  /// Nothing if the block doesn't have it.
  std::optional<Placement> find(const Path& thing, std::string_view id = "") const;

 private:
  void add_sections(const Tree& sections, const std::vector<std::string>& graph);

  std::map<std::vector<std::string>, const Tree*> placements_;
};

}  // namespace gsg::compiler::ide
