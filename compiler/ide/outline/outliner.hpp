#pragma once

// What the parts of an outline share while they are written. Each function gives one of the shapes
// of cli/edit/page/src/protocol/outline.ts.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/analysis/expression/syntax.hpp"
#include "compiler/ide/edit/layout.hpp"
#include "compiler/ide/outline/meanings.hpp"
#include "compiler/ide/outline/ports.hpp"
#include "compiler/ide/outline/things.hpp"

namespace gsg::compiler::outlining {

using checking::Place;
using FieldPorts = std::vector<FieldPort>;

Choices find_choices(const Meanings& meanings, const checking::Blueprint& graph);

/// What all the graphs of a file share.
struct FileOutliner {
  const Sources& sources;
  const Meanings& meanings;
  Things& things;
  const ide::EditorBlock layout;
  /// Many fields have the same port, which may have many choices, so each is sent only once.
  Json ports = Json::array();
  /// Without the variables and exits that only one graph of a container has.
  const Choices choices = find_choices(meanings, meanings.file);
  /// The graph is null for ports that are the same in every graph.
  std::map<std::pair<const checking::PortGroup*, const checking::Blueprint*>, FieldPorts> inputs;
  std::map<std::vector<Mapping>, FieldPorts> settings;
};

/// Writes one graph, or what the graphs of a container share.
class Outliner {
 public:
  Outliner(FileOutliner& outlined, checking::Unit& graph);

  FileOutliner& file;
  const Meanings& meanings;
  const System& system;
  const checking::Unit& unit;
  const Tree& body;
  const Path path;
  /// For what is in no node or state.
  const Place top;
  /// Everything has been parsed and reported on before.
  Diagnostics ignored;
  const expression::Parser parser;
  Json wires = Json::array();
  /// The paths of the variables and constants at which wires start.
  std::set<Path> wired_values;

  bool is_dataflow() const { return system.topology == Topology::Dataflow; }

  /// Adds a port to the outline's, and gives it with its number.
  FieldPort numbered(FieldPort port);
  /// The inputs of a node, or of one of its multiports.
  const FieldPorts& inputs_of(const checking::NodeForm& form, const checking::PortGroup& group);
  /// The keys of those mappings that hold a value, and then `doc`.
  const FieldPorts& settings_of(const std::vector<Mapping>& mappings);

  /// It leaves out a data wire that would end on the card at which it starts.
  void add_wire(std::string_view kind, const Path& from, const Path& to, const std::string& port);
};

/// Where something is written.
struct Site {
  Path path;
  /// It decides what names mean.
  const Place* place = nullptr;

  Site operator/(ide::PathStep step) const { return {path / std::move(step), place}; }
};

// fields.cpp

/// `value` is null if it is not written.
Json outline_field(Outliner& outliner, const FieldPort& port, const Tree* value,
                   std::optional<Span> span, const Site& site);
/// One for each port, whether the mapping has it or not.
Json outline_fields(Outliner& outliner, const FieldPorts& ports, const Tree& mapping,
                    const Site& site);

// mentions.cpp

struct NameMention {
  /// In bytes of the field's text.
  std::size_t from = 0;
  std::size_t to = 0;
  std::string_view kind;
  /// Empty if it names nothing in the outline.
  Path thing;
  std::string output;
};

/// Gives the same scalar with a span that makes the spans of its terms offsets within its text.
Tree detach_scalar(const Outliner& outliner, const Tree& scalar);
/// Adds the names among the terms of such a scalar, which starts at `offset` in the field's text.
void find_mentions(const Outliner& outliner, const expression::Parsed& parsed, std::size_t offset,
                   const Place& place, std::vector<NameMention>& mentions);
/// Adds a wire to `reader` from each card that is mentioned.
void wire_mentions(Outliner& outliner, const std::vector<NameMention>& mentions,
                   const Path& reader);
Json mentions_json(std::vector<NameMention> mentions, std::string_view text);

// blocks.cpp

struct TriggerKey {
  std::string name;
  std::string_view doc;
  bool is_main = false;
};

/// The keys that a node, item, state or transition can have.
struct BlockShape {
  const FieldPorts* inputs = nullptr;
  const FieldPorts* settings = nullptr;
  std::vector<TriggerKey> triggers;
  /// Those that its caller deals with.
  std::vector<std::string_view> other_keys;
};

/// The members of a `Block`, but for those of a `Thing`. `values` is the mapping that has the
/// inputs and settings, which for a short step is not the one that is written.
Json outline_block(Outliner& outliner, const BlockShape& shape, const Tree& written,
                   const Tree& values, const Site& site);
/// `entry` is null if no steps are written.
Json outline_steps(Outliner& outliner, const TriggerKey& trigger, const Entry* entry,
                   const Site& site);

// cards.cpp

/// A card that has nothing in it yet.
Json empty_card(std::string_view role, const std::string& type);
/// Adds its id, its comment, its placement and the members of a `Thing`.
Json finish_card(Outliner& outliner, Json card, const std::string& id, const Tree& written,
                 const Path& path, std::optional<Span> span);
/// `named` is its entry if it is under `nodes`.
Json outline_node(Outliner& outliner, const Tree& written, const Entry* named, const Site& site);
Json outline_function(Outliner& outliner, const Entry& function);
Json outputs_of_node(const Outliner& outliner, NodeId id);
std::string_view role_of(const BuiltInNode& node);
std::string_view role_of(const NodeType& type);
/// The files under a graph's `uses` and `creates`, by the node type that each is.
std::map<std::string, std::string> linked_files(const Sources& sources, const Tree& graph);

// states.cpp

Json outline_states(Outliner& outliner);

// declarations.cpp

/// `includes_system` is set for the file as a whole, and not for a graph of a container.
Json outline_declarations(Outliner& outliner, bool includes_system);

// tables.cpp

Json outline_tables(Outliner& outliner);

// palette.cpp

Json outline_palette(const Outliner& outliner);

}  // namespace gsg::compiler::outlining
