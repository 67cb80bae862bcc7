#pragma once

// A study holds the files that one question about a project has read. They share one Sources, so
// a span means the same in the analysis of each.

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/ide/names/offers.hpp"
#include "gsg/project.hpp"

namespace gsg::compiler::naming {

/// Where a span starts. Trees are copied while they are checked, so this is what identifies one.
using Spot = std::pair<std::uint32_t, std::uint32_t>;

inline Spot spot_of(Span span) {
  return {span.file, span.offset};
}

/// A graph, system or scenario, with all that it reads.
struct Reading {
  const Sources* sources = nullptr;
  std::uint32_t file = 0;
  FileRole role = FileRole::Graph;
  /// The empty graph through which a system is analysed.
  Tree stand_in;
  /// For a scenario, and where a file or its system can't be read, it is that of an empty graph.
  checking::Analysis analysis;
  bool is_analysed = false;
  std::vector<Diagnostic> diagnostics;

  Offers declared;
  /// For each name that the checker resolved, and each declaration, its index in `declared`.
  std::map<Spot, std::size_t> meanings;
  /// By the mapping of each node.
  std::map<Spot, NodeId> nodes;
  /// What is in sight in each node, step, transition and function.
  std::map<Spot, checking::Place> places;
  /// By the key of each state.
  std::map<Spot, StateId> states;

  const CheckedProgram& program() const { return analysis.program; }
  const System& system() const { return analysis.program.system; }
  /// What the first name within a key or scalar means, if the checker has resolved it.
  const Offer* meaning_within(Span span) const;
  /// The first copy of the graph that has this body, or else the file's own.
  checking::Unit* unit_of(const Tree* body) const;
  /// The nearest come first, and those that they hide are left out.
  Offers names_in_sight(const checking::Unit& unit) const;
  Offers functions_in_sight(const checking::Unit& unit) const;
};

class Study {
 public:
  explicit Study(FileReader reader) : reader_(reader), sources_(std::move(reader)) {}
  Study(const Study&) = delete;
  Study& operator=(const Study&) = delete;

  const FileReader& reader() const { return reader_; }
  const Sources& sources() const { return sources_; }
  const SourceFile& file(std::uint32_t index) const { return sources_.files()[index]; }
  std::string_view text_at(Span span) const;

  std::optional<std::uint32_t> open(const std::string& path) { return sources_.open(path); }
  /// Opens the file whose path a scalar gives.
  std::optional<std::uint32_t> open(const Tree& path);
  /// It is empty if the file has a mistake of syntax, and for an imported format.
  const Tree& tree_of(std::uint32_t file);
  /// Makes `tree_of` give another tree from now on, whose spans are the file's own.
  void show_instead(std::uint32_t file, Tree tree);

  /// Other, for a file that only has a meaning through the one that names it.
  FileRole role_of(std::uint32_t file);
  /// Each file is analysed once. One whose role is Other is taken for a graph.
  const Reading& read(std::uint32_t file);

 private:
  bool names_our_file(const Tree& reference, std::size_t depth);
  bool looks_like_ours(const Tree& file, std::size_t depth);

  FileReader reader_;
  Sources sources_;
  std::deque<Tree> trees_;
  std::map<std::uint32_t, const Tree*> shown_;
  std::map<std::uint32_t, Reading> readings_;
};

}  // namespace gsg::compiler::naming
