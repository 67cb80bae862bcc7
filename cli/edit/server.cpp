// The only file that knows cpp-httplib.

#include "cli/edit/server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <atomic>
#include <random>
#include <utility>

#include "cli/edit/page.hpp"
#include "cli/edit/routes.hpp"

namespace gsg::cli::edit {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t most_request_bytes = std::size_t{64} << 20;
/// A browser opens a few connections ahead of need, and each of those holds a thread for a while.
constexpr std::size_t server_threads = 24;

std::string random_token() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

/// It takes as long wherever they differ, so that timing gives nothing of the secret away.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) {
    return false;
  }
  int difference = 0;
  for (std::size_t index = 0; index < secret.size(); ++index) {
    difference |= text[index] ^ secret[index];
  }
  return difference == 0;
}

/// A browser keeps the page's drafts by port, so a folder gets the same one whenever that is free.
int usual_port(const std::filesystem::path& folder) {
  return static_cast<int>(20000 + std::hash<std::string>()(folder.string()) % 10000);
}

/// The library's own options would let a second process listen on the same port.
void keep_port_to_ourselves(socket_t socket) {
#ifdef _WIN32
  constexpr int option = SO_EXCLUSIVEADDRUSE;
#else
  constexpr int option = SO_REUSEADDR;
#endif
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, option, reinterpret_cast<const char*>(&yes), sizeof yes);
}

/// The library compresses a plain body, which takes far longer than sending it over loopback does.
void set_body(httplib::Response& response, std::string body, const char* type) {
  const std::size_t size = body.size();
  response.set_content_provider(
      size, type,
      [body = std::move(body)](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return sink.write(body.data() + offset, length);
      });
}

void set_reply(httplib::Response& response, Reply reply) {
  response.status = reply.status;
  set_body(response, std::move(reply.json), "application/json");
}

}  // namespace

struct Server::State {
  const Project& project;
  const std::filesystem::path started_in = std::filesystem::current_path();
  const Routes routes = all_routes();
  /// Every path but the single-use one starts with this.
  const std::string root = '/' + random_token() + '/';
  const std::string single_use_path = '/' + random_token();
  std::atomic<bool> single_use_is_spent = false;
  int port = -1;
  httplib::Server http;

  /// Why a request is not answered, going by its headers alone.
  std::optional<Refusal> find_refusal(const httplib::Request& request) const {
    // Another site can point a name of its own at loopback, but the browser then sends that name.
    const std::string host = request.get_header_value("Host");
    if (host != fmt::format("{}:{}", loopback, port) && host != fmt::format("localhost:{}", port)) {
      return Refusal(Refusal::Status::Forbidden, "The request is for another host.");
    }
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
      return Refusal(Refusal::Status::Forbidden, "The request comes from another site.");
    }
    if (!starts_with_secret(request.path, root) && !is_single_use(request)) {
      return Refusal(Refusal::Status::Forbidden,
                     "The address is wrong or out of date. Open the one that 'gsgc edit' printed.");
    }
    // The library only limits the size of a plain body whose length is given, and it doesn't check
    // a range against the length of a reply.
    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
        request.has_header("Range") ||
        (request.method != "GET" && !request.has_header("Content-Length"))) {
      return Refusal(Refusal::Status::BadRequest,
                     "A request must give its length, and have no encoding and no range.");
    }
    return std::nullopt;
  }

  bool is_single_use(const httplib::Request& request) const {
    return request.method == "GET" && starts_with_secret(request.path, single_use_path);
  }

  void answer_get(const httplib::Request& request, httplib::Response& response) {
    if (is_single_use(request) && !single_use_is_spent.exchange(true)) {
      response.set_redirect(root);
      return;
    }
    const std::optional<PageBundle> bundle =
        request.path == root ? find_page_bundle(started_in) : std::nullopt;
    if (bundle) {
      set_body(response, served_page(*bundle, random_token()), "text/html; charset=utf-8");
    } else {
      set_reply(response, failure_reply({Refusal::Status::NotFound,
                                         "There is no page here. Open the address that "
                                         "'gsgc edit' printed."}));
    }
  }

  void answer_post(const httplib::Request& request, httplib::Response& response) const {
    const std::string api = root + "api/";
    const std::string name = request.path.starts_with(api) ? request.path.substr(api.size()) : "";
    set_reply(response, routes.answer(project, name, request.body));
  }
};

Server::Server(const Project& project) : state_(new State{project}) {
  State* state = state_.get();
  httplib::Server& http = state->http;
  http.new_task_queue = [] { return new httplib::ThreadPool(server_threads); };
  http.set_socket_options(keep_port_to_ourselves);
  http.set_tcp_nodelay(true);
  http.set_payload_max_length(most_request_bytes);
  // An idle connection would hold a thread, and the unread body of a refused request would be taken
  // for the next request.
  http.set_keep_alive_max_count(1);
  http.set_default_headers({{"Cache-Control", "no-store"},
                            {"Referrer-Policy", "same-origin"},
                            {"X-Content-Type-Options", "nosniff"},
                            {"X-Frame-Options", "DENY"}});
  http.set_pre_routing_handler([state](const auto& request, httplib::Response& response) {
    const std::optional<Refusal> refusal = state->find_refusal(request);
    if (!refusal) {
      return httplib::Server::HandlerResponse::Unhandled;
    }
    response.status = static_cast<int>(refusal->status);
    response.set_content(failure_reply(*refusal).json, "application/json");
    return httplib::Server::HandlerResponse::Handled;
  });
  http.Get(".*", [state](const auto& request, auto& reply) { state->answer_get(request, reply); });
  http.Post(".*",
            [state](const auto& request, auto& reply) { state->answer_post(request, reply); });
  const int usual = usual_port(project.folder());
  state->port = http.bind_to_port(loopback, usual) ? usual : http.bind_to_any_port(loopback);
}

Server::~Server() = default;

std::string Server::address() const {
  return state_->port < 0 ? ""
                          : fmt::format("http://{}:{}{}", loopback, state_->port, state_->root);
}

std::string Server::single_use_address() const {
  return fmt::format("http://{}:{}{}", loopback, state_->port, state_->single_use_path);
}

void Server::serve() {
  state_->http.listen_after_bind();
}

void Server::stop() {
  state_->http.stop();
}

}  // namespace gsg::cli::edit
