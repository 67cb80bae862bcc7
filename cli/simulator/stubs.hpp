#pragma once

// Stubs are the fixed answers that a scenario gives in place of the game's host nodes.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/simulator/encoding.hpp"
#include "cli/simulator/names.hpp"

namespace gsg::cli {

/// One way in which a host node answers. A stub is one of these, or a list of them.
struct StubCase {
  /// It only answers a call that has these inputs.
  NamedValues when;
  std::optional<std::uint32_t> trigger;
  std::vector<PortValue> outputs;
  compiler::Span span;
};

/// Reports the mistakes that can be seen without knowing the node's type, and says if it has none.
bool check_stub_shape(const compiler::Tree& written, compiler::Diagnostics& diagnostics);

/// Reads a stub of the right shape for a node of this type. It has at least one case.
std::vector<StubCase> read_stub(const compiler::Tree& written, const gsg_node_info& type,
                                const FindInstance& find, compiler::Diagnostics& diagnostics);

/// A stub may be named by a node's id, and a program doesn't list those. So a stub stays as it was
/// written until its node is called, and only then is it read against the node's type.
class Stubs {
 public:
  struct WrittenStub {
    compiler::Entry entry;
    bool used = false;
    /// A call has matched none of its cases.
    bool has_missed = false;
  };

  /// All that decides the answers that are still to come.
  struct State {
    std::map<std::string, WrittenStub, std::less<>> written;
    std::uint64_t last_handle = 0;
  };

  explicit Stubs(compiler::Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// Lets stubs name instances.
  void find_instances_with(FindInstance find) { find_ = std::move(find); }
  /// Replaces the stub of that name, which is a node's type or id.
  void set(const compiler::Entry& entry);

  /// Whether the scenario gives a stub for the node that is called, or for its type.
  bool has(const gsg_call* call) const {
    return state_.written.contains(gsg_call_node(call)) ||
           state_.written.contains(gsg_call_type(call)->own.name);
  }

  /// A value for each output: from the node's own stub, or else its type's, or else the defaults.
  std::vector<PortValue> outputs_for(std::string_view node, const gsg_node_info& type,
                                     const NamedValues& inputs);
  /// Answers the call likewise. It reports an output that the VM will not take, and a call that
  /// none of the stub's cases matches.
  gsg_answer answer(gsg_call* call);
  /// Call this when another program takes over, since the cache refers to the old one.
  void forget_program() { cache_.clear(); }

  const State& state() const { return state_; }
  void restore(const State& state) {
    state_ = state;
    cache_.clear();
  }

  /// Warns of each stub that no node asked for and that is not one of `types`.
  void warn_of_unused(const NameList& types);

 private:
  /// A stub as it applies to one node.
  struct NodeStub {
    /// Null if the scenario gives none, and then the one case has only defaults.
    WrittenStub* written = nullptr;
    std::vector<StubCase> cases;
    /// Then it is read again for each call, since they may have been made in between.
    bool names_instances = false;
  };

  NodeStub read_node_stub(std::string_view node, const gsg_node_info& type);
  const StubCase& choose_case(const NodeStub& stub, std::string_view node,
                              const NamedValues& inputs);
  Encoded default_output(const gsg_type& type);

  compiler::Diagnostics& diagnostics_;
  FindInstance find_;
  State state_;
  /// Keyed by the addresses of the node's id and type, which last as long as the program.
  std::map<std::pair<const void*, const void*>, NodeStub> cache_;
};

}  // namespace gsg::cli
