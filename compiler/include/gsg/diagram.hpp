#pragma once

// A graph as boxes and arrows, in its author's words, for whatever draws it.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler {

struct Diagram {
  /// A line of a box. Arrows end at pins and inputs, and start at triggers and outputs.
  struct Row {
    enum class Kind : std::uint8_t { Pin, Input, Trigger, Output };

    Kind kind = Kind::Input;
    std::string name;
    /// As written.
    std::string value;
  };

  struct Box {
    enum class Kind : std::uint8_t {
      /// A node that the instance starts, such as OnEvent.
      Entry,
      Flow,
      Host,
      Data,
      /// A graph used as a node.
      Use,
      /// Assignments, calls and `let`s that follow one another.
      Assignments,
      /// A variable or input of a dataflow graph.
      Variable,
      Output,
      Layer,
      State,
      FinalState,
      /// The source of a layer's `any`, or a history pseudo-state.
      PseudoState,
      Function,
      /// A graph's constants, or the values that a variant gives.
      Constants,
    };

    Kind kind = Kind::Flow;
    /// Its id, if it has one.
    std::string title;
    std::string type;
    /// The state, layer or function that it is in, which is an earlier box.
    std::optional<std::uint32_t> parent;
    std::vector<Row> rows;
    /// The messages of the first few errors in it.
    std::vector<std::string> errors;
  };

  struct End {
    std::uint32_t box = 0;
    /// Nothing for the box as a whole.
    std::optional<std::uint32_t> row;
  };

  struct Arrow {
    /// A Failure leads from what can fail to the Selector that then tries its next case.
    enum class Kind : std::uint8_t { Trigger, Data, Transition, Initial, Failure };

    Kind kind = Kind::Trigger;
    End from;
    End to;
    /// A transition's conditions and steps, a line each; or a step's place among several.
    std::string label;
  };

  std::string name;
  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
};

struct Drawing {
  /// The file's graphs, then each that they use, once; then any constants and functions that a
  /// container's graphs share, and the system's functions that are called. Errors are marked on
  /// their boxes. It is only empty if the file can't be read as a graph, or its system can't be
  /// loaded.
  std::vector<Diagram> diagrams;
  std::vector<Diagnostic> diagnostics;
};

Drawing draw_file(const std::string& path, const FileReader& reader = read_from_disk);

}  // namespace gsg::compiler
