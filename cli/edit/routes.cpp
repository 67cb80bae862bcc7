#include "cli/edit/routes.hpp"

#include <nlohmann/json.hpp>
#include <utility>

namespace gsg::cli::edit {
namespace {

/// A message may quote a file that is not UTF-8.
std::string reply_text(const nlohmann::json& reply) {
  return reply.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Routes walk their requests by recursion, so a request may nest no deeper than a graph.
nlohmann::json parse_request(const std::string& body) {
  constexpr int most_nesting = 256;
  const auto check_depth = [](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
    if (depth > most_nesting) {
      throw Refusal(Refusal::Status::BadRequest, "The request is nested too deeply.");
    }
    return true;
  };
  return nlohmann::json::parse(body, check_depth);
}

}  // namespace

void Routes::add(const std::string& name, Route route) {
  add_text(name, [route = std::move(route)](const Project& project, const nlohmann::json& request) {
    return reply_text(route(project, request));
  });
}

void Routes::add_text(const std::string& name, TextRoute route) {
  routes_[name] = std::move(route);
}

Reply Routes::answer(const Project& project, const std::string& name,
                     const std::string& body) const {
  const auto route = routes_.find(name);
  if (route == routes_.end()) {
    return failure_reply({Refusal::Status::NotFound, "The server has no such route."});
  }
  try {
    return {.json = route->second(project, parse_request(body))};
  } catch (const Refusal& refusal) {
    return failure_reply(refusal);
  } catch (const nlohmann::json::exception& error) {
    return failure_reply(
        {Refusal::Status::BadRequest, std::string("The request is malformed: ") + error.what()});
  } catch (const std::exception& error) {
    return failure_reply(
        {Refusal::Status::Failed, std::string("gsgc had an internal error: ") + error.what()});
  }
}

Reply failure_reply(const Refusal& refusal) {
  return {static_cast<int>(refusal.status), reply_text({{"error", refusal.what()}})};
}

PageSource source_of(const Project& project, const nlohmann::json& request) {
  const std::string file = request.at("file");
  project.admit(file);
  UnsavedTexts texts = request.value("unsaved", UnsavedTexts{});
  texts[file] = request.at("text");
  // The page has no text for a binary file.
  std::erase_if(texts, [](const auto& text) { return text.first.ends_with(".glb"); });
  return {file, project.reader(texts)};
}

Routes all_routes() {
  Routes routes;
  add_file_routes(routes);
  add_language_routes(routes);
  add_play_routes(routes);
  add_edit_routes(routes);
  return routes;
}

}  // namespace gsg::cli::edit
