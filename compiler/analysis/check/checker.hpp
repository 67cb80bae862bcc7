#pragma once

// What the passes of one check share. check.cpp runs them in order.

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "compiler/analysis/check/analysis.hpp"
#include "compiler/analysis/check/outline.hpp"
#include "compiler/analysis/check/save_keys.hpp"
#include "compiler/analysis/expression/resolver.hpp"
#include "compiler/analysis/expression/syntax.hpp"
#include "compiler/language/rewriter.hpp"
#include "compiler/language/system/literals.hpp"
#include "compiler/translation/translation.hpp"

namespace gsg::compiler::checking {

/// A HostCall or Drawn expression.
struct Effect {
  ExpressionId expression = none;
  GraphId graph = 0;
  /// The node whose definition made it, or `none` if it was made after all of those.
  NodeId definition = none;
};

/// What the fields of some events have in common.
struct CommonFields {
  /// The first of the events with the fewest fields.
  EventId fewest = none;
  /// How many fields all of them begin with.
  std::size_t count = 0;
};

struct CellWithHoles {
  const Tree* original = nullptr;
  const Tree* translated = nullptr;
  bool is_being_read = false;
  bool was_read = false;
};

/// What a text's markers said: a list of strings, and a list with a start and an end for each.
struct Markup {
  ExpressionId attributes = none;
  ExpressionId ranges = none;
};

/// An analysis that is being made, with what the passes need until it is done.
struct Checker : Analysis {
  Checker(System system, Sources& files, Diagnostics& reports);

  Sources& sources;
  Diagnostics& diagnostics;
  expression::Parser parser;
  expression::Resolver resolver;
  bool indexes_names = false;

  /// An event whose declaration was reported is `none`. Sorted, so that a prefix finds its events.
  std::map<std::string, EventId> events;
  /// The `done.state` names that transitions may listen for without declaring them.
  std::set<std::string> completions;
  /// For each pattern that a transition has named, of the events that it matches.
  std::map<std::string, CommonFields> fields_of_patterns;
  std::unordered_map<std::string_view, GraphId> graphs;
  /// The functions that are being read, each called by the one before it.
  std::vector<const FunctionDraft*> open_functions;

  /// By flow node and output.
  std::set<std::pair<NodeId, std::uint32_t>> read_outputs;
  /// By OnEvent and field: where its steps first read something else of that name.
  std::map<std::pair<NodeId, std::uint32_t>, Span> hidden_fields;

  /// The Spawns that are activations only because their steps use a `let` from outside.
  std::set<NodeId> spawns_that_use_lets;
  /// By activation, and then by the node and output, the `let` or the field that is captured.
  std::map<std::tuple<ActivationId, NodeId, std::uint32_t>, VariableId> captures;
  /// What gives each activation its own versions of the data nodes that it reads.
  std::map<ActivationId, Rewriter> localisers;

  /// The system's variables before the graph gave any another default, for `other.hp`.
  std::vector<Variable> declared_by_system;
  /// The node types that have been made for the world, by name.
  std::map<std::string, std::uint32_t> world_node_types;
  VariableId self = none;

  std::vector<Effect> effects;
  NodeId defining = none;
  KeyCounts key_counts;
  ClaimedNames claimed_names;

  const translating::Translation* translation = nullptr;
  bool is_partial = false;
  bool is_created = false;
  /// By source file: its `language`, and the parts of the translation that are for it.
  std::map<std::uint32_t, std::string_view> languages;
  std::map<std::uint32_t, std::vector<const translating::TranslatedFile*>> translated_files;
  /// The entries of the translation that are under a key of some text.
  std::unordered_set<const translating::TranslatedText*> known_entries;
  /// Indices into the program's texts, by key and by the input that each was last read as.
  std::unordered_map<std::string, std::uint32_t> text_keys;
  std::unordered_map<ExpressionId, std::uint32_t> texts_of_inputs;
  /// By the input that each text with markers was read as.
  std::unordered_map<ExpressionId, Markup> markup;
  /// For each of the program's texts, its translation or null.
  std::vector<const Tree*> translations;
  /// By table and column, and then by row.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::map<std::uint32_t, CellWithHoles>>
      cells_with_holes;
  /// Defaults are computed from one another in the graph's own language, and translated after.
  bool is_computing_defaults = false;
  /// For each text, how many bytes longer it may be in another language.
  std::unordered_map<ExpressionId, std::size_t> translation_room;
  /// The bytes of each translation that is longer than its original.
  std::unordered_map<ExpressionId, std::size_t> translated_sizes;

  void report(Code code, Span span, std::string message) {
    diagnostics.report(code, span, std::move(message));
  }
  /// Whether to look for a suggestion among that many names. A huge graph with many errors gets
  /// suggestions for only the first few, so that checking it stays near linear.
  bool can_search(std::size_t names) const;
  /// Reports the use of a feature that the system turns off. `what` is what needs it.
  void report_feature(std::string_view feature, std::string_view what, Span span);

  /// The names in a unit that have one of those meanings.
  std::vector<std::string_view> names_in(const Unit& unit,
                                         const std::vector<Meaning>& meanings) const;
  /// Reports a name that is taken, and then leaves it as it was.
  void add_name(Unit& unit, std::string_view name, Name meaning, Span span);
  /// Adds a node and its draft, and sets the draft's place to be in that node.
  NodeId add_node(Node node, Draft draft);
};

}  // namespace gsg::compiler::checking
