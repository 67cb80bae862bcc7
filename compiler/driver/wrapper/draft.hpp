#pragma once

// A wrapper as it is written, before it is checked like any other graph.

#include <optional>
#include <string>
#include <string_view>

#include "compiler/analysis/check/analysis.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/isolation.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::wrapping {

struct WrapperDraft {
  Tree graph;
  Wrapper wrapper;
};

inline std::string wrapper_name(std::string_view role, std::string_view name = "") {
  return std::string(wrapper_prefix).append(role).append(name);
}

/// The id of the node that runs a used graph.
inline std::string use_node_id() {
  return wrapper_name("use");
}

/// Adds an output to the wrapper, and gives the name of the `let` that must compute it. The type of
/// a result is only known once it has been checked, and a `let` needs none to be written. After
/// checking, the output's variable takes the place of that `let`, and its type.
std::string declare_output(WrapperDraft& draft, const std::string& name, Span span);

/// Each gives nothing after reporting that the analysed file has no such part.
std::optional<WrapperDraft> wrap_functions(const checking::Analysis& file, const std::string& graph,
                                           Sources& sources, Diagnostics& diagnostics);
std::optional<WrapperDraft> wrap_used_graph(const checking::Analysis& file, const std::string& use,
                                            Sources& sources, Diagnostics& diagnostics);

}  // namespace gsg::compiler::wrapping
