#include "cli/lsp/server.hpp"

#include <algorithm>
#include <cstdint>
#include <istream>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "cli/lsp/framing.hpp"
#include "cli/lsp/requests.hpp"
#include "cli/lsp/uri.hpp"

namespace gsg::cli::lsp {
namespace {

using nlohmann::json;

enum class ErrorCode : std::int32_t {
  Parse = -32700,
  InvalidRequest = -32600,
  UnknownMethod = -32601,
  InvalidParameters = -32602,
  Internal = -32603,
  NotInitialized = -32002,
  Failed = -32803,
};

constexpr const char* capabilities = R"({
  "textDocumentSync": {"openClose": true, "change": 2, "save": true},
  "completionProvider": {"triggerCharacters": [".", "{", "<", "/"]},
  "hoverProvider": true,
  "definitionProvider": true,
  "referencesProvider": true,
  "documentSymbolProvider": true,
  "workspaceSymbolProvider": true,
  "codeActionProvider": {"codeActionKinds": ["quickfix"]},
  "renameProvider": {"prepareProvider": true},
  "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
})";

/// What is at a path such as "/capabilities/general". Clients may leave out any part, or send null.
const json& optional_member(const json& holder, const char* path) {
  static const json nothing;
  const json::json_pointer pointer(path);
  return holder.contains(pointer) ? holder.at(pointer) : nothing;
}

class Server {
 public:
  explicit Server(std::ostream& out) : out_(out) {}

  bool has_exited() const { return has_exited_; }
  bool has_shut_down() const { return stage_ == Stage::ShutDown; }

  void take(const Frame& frame) {
    const json message = json::parse(frame.body, nullptr, false);
    if (!frame.mistake.empty() || message.is_discarded()) {
      refuse(nullptr, ErrorCode::Parse,
             frame.mistake.empty() ? "This message is not valid JSON." : frame.mistake);
      return;
    }
    const json& written_id = optional_member(message, "/id");
    const json id = written_id.is_primitive() ? written_id : json();
    const json& method = optional_member(message, "/method");
    const json& parameters = optional_member(message, "/params");
    if (method.is_string() && !message.contains("id")) {
      hear(method, parameters);
    } else if (method.is_string() && (id.is_string() || id.is_number())) {
      answer(id, method, parameters);
    } else if (!message.contains("result") && !message.contains("error")) {
      refuse(id, ErrorCode::InvalidRequest,
             "A request is an object with a method, and an id that is a number or a string.");
    }
  }

  /// Checks the documents that have changed, or that read a file which has.
  void publish_diagnostics() {
    for (auto& [path, document] : workspace().documents) {
      if (!document.needs_check || stage_ != Stage::Serving) {
        continue;
      }
      const bool had_any = !document.diagnostics.empty();
      log_failures("checking " + path, [&, &file = path] { workspace().check(file); });
      // Another tool's file gets no message at all.
      if (document.role != compiler::FileRole::Other || had_any || !document.diagnostics.empty()) {
        notify("textDocument/publishDiagnostics", published_diagnostics(workspace(), path));
      }
    }
  }

 private:
  enum class Stage : std::uint8_t { New, Serving, ShutDown };

  Workspace& workspace() { return session_.workspace; }

  void send(json message) {
    message["jsonrpc"] = "2.0";
    // A message may quote a file that is not UTF-8.
    write_frame(out_, message.dump(-1, ' ', false, json::error_handler_t::replace));
  }

  void notify(const char* method, const json& parameters) {
    send({{"method", method}, {"params", parameters}});
  }

  void refuse(const json& id, ErrorCode code, const std::string& reason) {
    send({{"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", reason}}}});
  }

  /// What has no answer can only fail into the client's log.
  template <typename Action>
  void log_failures(const std::string& what, const Action& action) {
    try {
      action();
    } catch (const std::exception& error) {
      notify("window/logMessage", {{"type", 1}, {"message", what + " failed: " + error.what()}});
    }
  }

  void answer(const json& id, const std::string& method, const json& parameters) {
    const auto request = requests().find(method);
    try {
      if (method == "initialize" && stage_ == Stage::New) {
        send({{"id", id}, {"result", initialize(parameters)}});
      } else if (stage_ == Stage::New) {
        refuse(id, ErrorCode::NotInitialized, "The first request must be 'initialize'.");
      } else if (method == "initialize" || stage_ == Stage::ShutDown) {
        refuse(id, ErrorCode::InvalidRequest, "It is too late for that request.");
      } else if (method == "shutdown") {
        publish_diagnostics();
        stage_ = Stage::ShutDown;
        send({{"id", id}, {"result", nullptr}});
      } else if (request == requests().end()) {
        refuse(id, ErrorCode::UnknownMethod, "There is no request '" + method + "'.");
      } else {
        // Completion is what the author waits for, and the rest may need the diagnostics.
        if (method != "textDocument/completion") {
          publish_diagnostics();
        }
        send({{"id", id}, {"result", request->second(session_, parameters)}});
      }
    } catch (const RequestFailed& failure) {
      refuse(id, ErrorCode::Failed, failure.what());
    } catch (const json::exception& error) {
      refuse(id, ErrorCode::InvalidParameters, error.what());
    } catch (const std::invalid_argument& error) {
      refuse(id, ErrorCode::InvalidParameters, error.what());
    } catch (const std::exception& error) {
      refuse(id, ErrorCode::Internal, error.what());
    }
  }

  json initialize(const json& parameters) {
    json offered = json::parse(capabilities);
    // The client lists them in the order that it likes.
    const std::map<std::string, Encoding> encodings{
        {"utf-8", Encoding::Utf8}, {"utf-16", Encoding::Utf16}, {"utf-32", Encoding::Utf32}};
    for (const json& name :
         optional_member(parameters, "/capabilities/general/positionEncodings")) {
      if (encodings.contains(name) && !offered.contains("positionEncoding")) {
        workspace().encoding = encodings.at(name);
        offered["positionEncoding"] = name;
      }
    }
    if (const json& root = optional_member(parameters, "/rootUri"); root.is_string()) {
      workspace().folders.insert(path_of_uri(root.get<std::string>()));
    }
    for (const json& folder : optional_member(parameters, "/workspaceFolders")) {
      workspace().folders.insert(path_of_uri(folder.at("uri").get<std::string>()));
    }
    workspace().folders.erase("");
    session_.has_no_saves = optional_member(parameters, "/initializationOptions/noSaves") == true;
    stage_ = Stage::Serving;
    return {{"capabilities", offered}, {"serverInfo", {{"name", "gsgc"}}}};
  }

  void hear(const std::string& method, const json& parameters) {
    has_exited_ = method == "exit";
    if (stage_ != Stage::Serving) {
      return;
    }
    log_failures(method, [&] {
      if (method == "textDocument/didOpen" || method == "textDocument/didChange" ||
          method == "textDocument/didClose") {
        follow_document(method, parameters);
      } else if (method == "workspace/didChangeWorkspaceFolders") {
        follow_folders(parameters.at("event"));
      } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
        workspace().note_changes_on_disk();
      }
    });
  }

  void follow_folders(const json& event) {
    for (const json& folder : event.at("removed")) {
      workspace().folders.erase(path_of_uri(folder.at("uri").get<std::string>()));
    }
    for (const json& folder : event.at("added")) {
      workspace().folders.insert(path_of_uri(folder.at("uri").get<std::string>()));
    }
    workspace().folders.erase("");
    workspace().note_changes_on_disk();
  }

  void follow_document(const std::string& method, const json& parameters) {
    const json& named = parameters.at("textDocument");
    const std::string uri = named.at("uri");
    const std::string path = Workspace::file_of(uri);
    auto& documents = workspace().documents;
    if (path.empty()) {
      return;
    }
    workspace().note_change(path);
    if (method == "textDocument/didOpen") {
      documents[path] = {
          .uri = uri, .text = named.at("text"), .version = named.value("version", 0)};
    } else if (method == "textDocument/didChange") {
      Document& document = documents.at(path);
      for (const json& change : parameters.at("contentChanges")) {
        apply_change(document.text, change);
      }
      document.version = named.value("version", 0);
    } else if (auto closed = documents.extract(path);
               closed && !closed.mapped().diagnostics.empty()) {
      notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", json::array()}});
    }
  }

  void apply_change(std::string& text, const json& change) {
    const json& range = optional_member(change, "/range");
    const Lines lines(text, workspace().encoding);
    const std::size_t from = range.is_null() ? 0 : lines.offset_of(range.at("start"));
    const std::size_t to = range.is_null() ? text.size() : lines.offset_of(range.at("end"));
    text.replace(from, std::max(from, to) - from, change.at("text").get<std::string>());
  }

  std::ostream& out_;
  Session session_;
  Stage stage_ = Stage::New;
  bool has_exited_ = false;
};

}  // namespace

bool serve(std::istream& in, std::ostream& out) {
  Server server(out);
  while (!server.has_exited()) {
    // While keys are pressed faster than a large graph is checked, only the last text is.
    if (in.rdbuf()->in_avail() <= 0) {
      server.publish_diagnostics();
    }
    const std::optional<Frame> frame = read_frame(in);
    if (!frame) {
      break;
    }
    server.take(*frame);
  }
  return server.has_shut_down();
}

}  // namespace gsg::cli::lsp
