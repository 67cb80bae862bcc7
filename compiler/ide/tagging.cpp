// `gsgc tag`: gives an id to everything that translations and saves would otherwise know only by
// its words or its place.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "compiler/analysis/check/check.hpp"
#include "compiler/analysis/check/lines.hpp"
#include "compiler/analysis/check/save_keys.hpp"
#include "compiler/driver/open.hpp"
#include "compiler/ide/edit/splice/splice.hpp"
#include "compiler/import/importers.hpp"
#include "compiler/import/yarn/yarn.hpp"
#include "compiler/translation/codes.hpp"
#include "gsg/import.hpp"
#include "gsg/localisation.hpp"

namespace gsg::compiler {
namespace ide::tagging {
namespace {

/// The nodes and items of one source file that need an id.
struct Untagged {
  std::string path;
  /// By where each starts: the offsets of its keys, and its place for a message.
  struct Thing {
    std::vector<std::size_t> keys;
    Position position;
  };
  std::map<std::size_t, Thing> things;
};

/// By whole path.
using UntaggedFiles = std::map<std::string, Untagged>;

bool has_line(const Tree& mapping, const checking::PortGroup& ports) {
  return std::ranges::any_of(ports.inputs, [&](const checking::InputPort& port) {
    const Tree* value = mapping.find(port.name);
    return value != nullptr && port.type && checking::takes_translation(*port.type, *value);
  });
}

/// A used graph has `once` marks of its own for each use.
bool remembers(const Node& node) {
  return node.once || node.kind == NodeKind::Use || node.kind == NodeKind::Stepper ||
         (node.traits.holds_state && (node.traits.is_gate || node.kind == NodeKind::Host));
}

void find_untagged(const checking::Analysis& analysis, const Sources& sources,
                   UntaggedFiles& files) {
  std::vector<Untagged*> by_index;
  for (const SourceFile& file : sources.files()) {
    by_index.push_back(
        &files.try_emplace(translating::whole_path(file.path), Untagged{file.path}).first->second);
  }
  const auto note = [&](const Tree& mapping, Span span) {
    if (mapping.find("id") == nullptr) {
      Untagged::Thing thing{.position = sources.position(span)};
      for (const Entry& entry : mapping.entries) {
        thing.keys.push_back(entry.key_span.offset);
      }
      by_index[span.file]->things.try_emplace(span.offset, std::move(thing));
    }
  };
  for (NodeId id = 0; id < analysis.drafts.size(); ++id) {
    const checking::Draft& draft = analysis.drafts[id];
    const Node& node = analysis.program.nodes[id];
    if (draft.form == nullptr || !draft.tree->is_mapping()) {
      continue;
    }
    bool needs_id = remembers(node) || has_line(*draft.tree, draft.form->own);
    for (std::size_t index = 0; index < draft.items.size(); ++index) {
      const Item& item = node.items[index];
      if (item.once || has_line(*draft.items[index], draft.form->multiports[item.multiport])) {
        note(*draft.items[index], draft.items[index]->span);
        needs_id = true;
      }
    }
    // A node under `nodes` has its id as its key.
    if (needs_id && node.parent != none) {
      note(*draft.tree, node.span);
    }
  }
}

/// Makes ids that nothing in the file has. They come from the file's name and text, so two writers
/// who tag their own copies are unlikely to make the same one.
class TagMaker {
 public:
  TagMaker(const std::string& path, std::string_view text)
      : seed_(checking::wording_digest(std::filesystem::path(path).filename().string() +
                                       translating::with_single_spaces(text))) {
    const std::size_t length = checking::tag_made_from("").size();
    for (auto at = text.find('t'); at != std::string_view::npos; at = text.find('t', at + 1)) {
      taken_.emplace(text.substr(at, length));
    }
  }

  std::string next() {
    std::string tag;
    do {
      tag = checking::tag_made_from(fmt::format("{} {}", count_++, seed_));
    } while (!taken_.insert(tag).second);
    return tag;
  }

 private:
  std::string seed_;
  std::set<std::string> taken_;
  std::size_t count_ = 0;
};

/// Tags the mappings of a YAML or JSON file, and crosses them off.
class PieceTagger {
 public:
  PieceTagger(Untagged& untagged, std::string_view text)
      : untagged_(untagged), tags_(untagged.path, text) {
    for (const auto& [start, thing] : untagged.things) {
      for (const std::size_t key : thing.keys) {
        starts_by_key_.emplace(key, start);
      }
    }
  }

  void visit(edit::Piece& piece) {
    // An id in something that an alias repeats would be there twice.
    if (!piece.lead.anchor.empty() || piece.spelling.style == edit::Style::Alias ||
        piece.is_merged || piece.is_merge_key()) {
      return;
    }
    piece.wish = edit::Wish::AsWritten;
    const auto is_wanted = [&](const edit::Piece& entry) {
      const auto start = starts_by_key_.find(entry.lead.offset);
      return !entry.is_merged && start != starts_by_key_.end() &&
             untagged_.things.erase(start->second) > 0;
    };
    if (piece.is_mapping() && std::ranges::any_of(piece.members, is_wanted)) {
      // After the first key, so that the line with the item's dash stays as it is.
      const auto second = std::ranges::find(piece.members.begin() + 1, piece.members.end(), false,
                                            &edit::Piece::is_merged);
      edit::set_entry(piece, "id", edit::plain(tags_.next()),
                      static_cast<std::size_t>(second - piece.members.begin()));
    }
    for (edit::Piece& member : piece.members) {
      visit(member);
    }
  }

 private:
  Untagged& untagged_;
  TagMaker tags_;
  std::map<std::size_t, std::size_t> starts_by_key_;
};

void tag_file(Untagged untagged, const std::string& text, Tagging& result) {
  const std::size_t wanted = untagged.things.size();
  const edit::Spliced spliced = edit::splice(
      untagged.path, text, [&](edit::Piece& root) { PieceTagger(untagged, text).visit(root); });
  if (!spliced.refusal.empty()) {
    result.diagnostics.push_back({.code = translating::codes::left_untagged,
                                  .file = untagged.path,
                                  .message = "no ids were written here. " + spliced.refusal});
    return;
  }
  for (const auto& [start, thing] : untagged.things) {
    result.diagnostics.push_back(
        {.code = translating::codes::left_untagged,
         .file = untagged.path,
         .position = thing.position,
         .message = "this gets no id, since an anchor or alias may repeat it; to give it one, make "
                    "it a named node, or write it out in each place"});
  }
  if (untagged.things.size() < wanted) {
    result.files.push_back({untagged.path, spliced.text, wanted - untagged.things.size()});
  }
}

/// Tags a Yarn script, or all of a project's. An id must differ from all others of the project.
void tag_yarn_story(const std::string& path, const FileReader& reader, Tagging& result) {
  Sources sources(reader);
  Diagnostics diagnostics(sources);
  const std::string story = project_of(path, reader);
  const std::optional<std::uint32_t> file = open_source(story, sources, diagnostics);
  if (!file) {
    std::ranges::copy(diagnostics.sorted(), std::back_inserter(result.diagnostics));
    return;
  }
  const auto untagged = import::yarn::find_untagged_lines(
      sources, *file, !import::is_yarn_script(story), diagnostics);
  std::string all_scripts;
  for (const SourceFile& script : sources.files()) {
    all_scripts += script.text;
  }
  TagMaker tags(story, all_scripts);
  for (const auto& [index, offsets] : untagged) {
    const SourceFile& script = sources.files()[index];
    const std::string written = reader(script.path).value_or("");
    // The offsets don't count a byte order mark.
    TaggedFile tagged{script.path, written.substr(0, written.size() - script.text.size()),
                      offsets.size()};
    std::size_t done = 0;
    for (const std::size_t offset : offsets) {
      tagged.text += script.text.substr(done, offset - done) + " #line:" + tags.next();
      // A comment that touched the line would become part of the tag.
      tagged.text += script.text.compare(offset, 2, "//") == 0 ? " " : "";
      done = offset;
    }
    tagged.text += script.text.substr(done);
    if (story == path || translating::whole_path(script.path) == translating::whole_path(path)) {
      result.files.push_back(std::move(tagged));
    }
  }
  if (diagnostics.has_errors()) {
    std::ranges::copy(diagnostics.sorted(), std::back_inserter(result.diagnostics));
  }
}

}  // namespace
}  // namespace ide::tagging

Tagging tag_files(const std::vector<std::string>& paths, const FileReader& reader) {
  ide::tagging::UntaggedFiles untagged;
  std::map<std::string, std::vector<Diagnostic>> mistakes;
  std::set<std::string> given;
  Tagging result;
  for (const std::string& path : paths) {
    if (import::is_yarn_script(path) || path.ends_with(".yarnproject")) {
      ide::tagging::tag_yarn_story(path, reader, result);
      continue;
    }
    Sources sources(reader);
    Diagnostics diagnostics(sources);
    const std::optional<Tree> tree = open_tree(path, sources, diagnostics);
    const auto analysis =
        tree ? analyse(*tree, sources, {.infers_capacities = false}, diagnostics) : std::nullopt;
    if (!analysis || diagnostics.has_errors()) {
      mistakes[translating::whole_path(path)] = diagnostics.sorted();
    } else if (!is_importable(path)) {
      ide::tagging::find_untagged(*analysis, sources, untagged);
    }
    given.insert(translating::whole_path(path));
  }
  for (const std::string& path : given) {
    // A graph that others use is checked against their systems, so it need not be right by itself.
    const auto found = untagged.find(path);
    if (found == untagged.end()) {
      std::ranges::copy(mistakes[path], std::back_inserter(result.diagnostics));
    } else if (!found->second.things.empty()) {
      ide::tagging::tag_file(found->second, reader(found->second.path).value_or(""), result);
    }
  }
  return result;
}

}  // namespace gsg::compiler
