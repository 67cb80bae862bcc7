#pragma once

// The protocol's requests about a document. Each turns its parameters into a call of the compiler
// library, and the result into the protocol's shapes.

#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

#include "cli/lsp/workspace.hpp"

namespace gsg::cli::lsp {

/// The client shows its message to the author.
struct RequestFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Session {
  Workspace workspace;
  /// The client has said that the project has no saves yet, so no rename needs a `was`.
  bool has_no_saves = false;
};

using Request = nlohmann::json (*)(Session& session, const nlohmann::json& parameters);

/// By method.
const std::map<std::string_view, Request>& requests();

/// The parameters of `textDocument/publishDiagnostics`, for an open document.
nlohmann::json published_diagnostics(const Workspace& workspace, const std::string& path);

}  // namespace gsg::cli::lsp
