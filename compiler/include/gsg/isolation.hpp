#pragma once

// Compiling a part of a file by itself, so that a test can run it. The compiler writes a small flow
// graph around that part, called the wrapper. A tool drives the wrapper through ordinary events and
// variables, whose names are given here.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gsg::compiler {

struct Isolation {
  enum class Kind : std::uint8_t {
    /// The whole graph is compiled as usual.
    Nothing,
    /// The functions and variables of a graph or a system, without any nodes or states.
    Functions,
    /// A graph that is run as a node, as if another graph used it.
    UsedGraph,
  };

  Kind kind = Kind::Nothing;
  /// The name by which the file uses that graph, or for Functions, that of a graph in the
  /// container. If it is empty, the file is itself what is meant.
  std::string use;
};

/// What the wrapper adds has a name that starts so, and means nothing to the author. Its nodes have
/// empty names.
inline constexpr std::string_view wrapper_prefix = "gsg_wrapper_";

/// A value that the author knows by `name`, and the variable of the wrapper that holds it.
struct WrappedValue {
  std::string name;
  std::string variable;
};

struct WrappedFunction {
  std::string name;
  /// Sending this calls the function. Its fields are the function's inputs.
  std::string event;
  /// The inputs that have no default.
  std::vector<std::string> required;
};

struct Wrapper {
  Isolation::Kind kind = Isolation::Kind::Nothing;
  std::vector<WrappedFunction> functions;
  /// The used graph reads these whenever it starts.
  std::vector<WrappedValue> inputs;
  /// The last result of each function that has one, or the outputs of the used graph.
  std::vector<WrappedValue> outputs;
  /// The ways in which the used graph can leave.
  std::vector<std::string> triggers;
  /// An int: 0 until it has left, and then the number of its trigger, counting from 1.
  std::string trigger_variable;
  /// The used graph starts with the instance. Sending this starts it again.
  std::string start_event;
};

}  // namespace gsg::compiler
