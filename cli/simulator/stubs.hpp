#pragma once

// What stands in for the game's host nodes.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/simulator/encoding.hpp"
#include "cli/simulator/names.hpp"

namespace gsg::cli {

/// How a host node answers.
struct Stub {
  std::optional<std::uint32_t> trigger;
  std::vector<Assignment> outputs;
  compiler::Span span;
};

/// Reads the outputs and `trigger` that a scenario gives for a node of this type.
Stub read_stub(const compiler::Tree& written, const gsg_node_info& type,
               compiler::Diagnostics& diagnostics);

/// False for a call that only tells the host of an end.
bool is_answered(const gsg_call* call);

/// A program does not list its nodes' ids, so a stub is kept as written until a node asks for it.
class Stubs {
 public:
  explicit Stubs(compiler::Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// Replaces the stub of that name, which is a node's type or id.
  void set(const compiler::Entry& entry);

  /// Whether the scenario gives a stub for the node or its type.
  bool has(std::string_view node, const gsg_node_info& type) const {
    return written_.contains(node) || written_.contains(type.own.name);
  }

  /// The node's own stub, or else its type's, or else the defaults. It has a value for each output.
  Stub answer_for(std::string_view node, const gsg_node_info& type);

  /// Answers the call with the stub, and reports an output that the VM will not take.
  gsg_answer give(const Stub& stub, gsg_call* call);

  /// Warns of each stub that no node asked for and that is not one of `types`.
  void warn_of_unused(const NameList& types);

 private:
  struct Written {
    compiler::Entry entry;
    bool used = false;
  };

  compiler::Diagnostics& diagnostics_;
  std::map<std::string, Written, std::less<>> written_;
  std::uint64_t last_handle_ = 0;
};

}  // namespace gsg::cli
