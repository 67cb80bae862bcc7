// The routes of page/src/protocol/play.ts.

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>
#include <random>
#include <set>
#include <string>
#include <utility>

#include "cli/edit/play/run.hpp"
#include "cli/edit/routes.hpp"

namespace gsg::cli::edit {
namespace {

using play::Json;

/// The runs of all the pages that are open. A page that is closed says nothing, so only those that
/// were used last are kept.
class OpenRuns {
 public:
  struct Entry {
    std::uint64_t id = 0;
    std::unique_ptr<play::Run> run;
    std::mutex mutex;
  };

  void add(std::uint64_t id, std::unique_ptr<play::Run> run) {
    constexpr std::size_t most_runs = 8;
    const std::lock_guard lock(mutex_);
    entries_.push_front(std::make_shared<Entry>());
    entries_.front()->id = id;
    entries_.front()->run = std::move(run);
    entries_.resize(std::min(entries_.size(), most_runs));
  }

  std::shared_ptr<Entry> find(std::uint64_t id) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(entries_, id, &Entry::id);
    if (found == entries_.end()) {
      throw Refusal(Refusal::Status::NotFound,
                    "The server no longer has this run. Play again to start another.");
    }
    entries_.splice(entries_.begin(), entries_, found);
    return entries_.front();
  }

  void remove(std::uint64_t id) {
    const std::lock_guard lock(mutex_);
    entries_.remove_if([&](const std::shared_ptr<Entry>& entry) { return entry->id == id; });
  }

 private:
  std::mutex mutex_;
  std::list<std::shared_ptr<Entry>> entries_;
};

/// At random, so that a page which has outlived its server never takes another's run for its own.
std::uint64_t new_run_id() {
  return std::random_device()();
}

PlainValue read_typed_literal(const std::string& text) {
  compiler::Sources sources;
  compiler::Diagnostics diagnostics(sources);
  const auto tree = compiler::read_tree(sources, sources.add_built_in("", text), diagnostics);
  if (!tree) {
    throw Refusal(Refusal::Status::BadRequest, diagnostics.sorted().front().message);
  }
  return play::as_written(*tree);
}

/// Reads an `Input`, or any part of one.
PlainValue read_input(const Json& json, int depth = 0) {
  constexpr int deepest_input = 4;
  if (json.is_null()) {
    return {};
  }
  if (!json.is_object() || depth > deepest_input) {
    return {json.get<std::string>()};
  }
  if (json.contains("$yaml")) {
    return read_typed_literal(json["$yaml"]);
  }
  NamedValues entries;
  for (const auto& [key, value] : json.items()) {
    entries.push_back({key, read_input(value, depth + 1)});
  }
  return {std::move(entries)};
}

NamedValues read_input_mapping(const Json& json) {
  NamedValues entries;
  for (const auto& [key, value] : json.get_ref<const Json::object_t&>()) {
    entries.push_back({key, read_input(value, 1)});
  }
  return entries;
}

/// The other steps of a scenario name files, or would upset the timeline.
NamedValues read_played_step(const Json& json) {
  static const std::set<std::string> allowed{"at",     "set",   "send",  "broadcast", "resume",
                                             "choose", "stubs", "start", "recover"};
  NamedValues step = read_input_mapping(json);
  for (const NamedValue& entry : step) {
    if (!allowed.contains(entry.name)) {
      throw Refusal(Refusal::Status::BadRequest,
                    "A run in the editor takes no step '" + entry.name + "'.");
    }
  }
  return step;
}

std::set<std::string> read_breakpoints(const Json& request) {
  std::set<std::string> keys;
  for (const Json& place : request.at("breakpoints")) {
    keys.insert(Json{{"file", place.at("file")}, {"path", place.at("path")}}.dump());
  }
  return keys;
}

compiler::FileReader reader_with_unsaved(const Project& project, const Json& request) {
  return project.reader(request.at("unsaved").get<UnsavedTexts>());
}

Json start_run(OpenRuns& runs, const Project& project, const Json& request) {
  play::Setup setup;
  setup.variables = read_input_mapping(request.at("variables"));
  setup.stubs = read_input_mapping(request.at("stubs"));
  setup.options.file = request.at("file");
  project.admit(setup.options.file);
  setup.options.graph = request.value("graph", "");
  setup.options.seed = request.at("seed").get<std::uint64_t>();
  setup.options.load.compile.reader = reader_with_unsaved(project, request);
  DiagnosticList diagnostics;
  std::unique_ptr<play::Run> run = play::Run::open(std::move(setup), diagnostics);
  if (!run) {
    return {{"notices", play::describe_notices(diagnostics)}};
  }
  run->set_breakpoints(read_breakpoints(request));
  run->begin();
  Json report = run->take_report();
  const std::uint64_t id = new_run_id();
  report["run"] = id;
  runs.add(id, std::move(run));
  return report;
}

}  // namespace

void add_play_routes(Routes& routes) {
  const auto runs = std::make_shared<OpenRuns>();
  const auto add_command = [&](const std::string& name, auto command) {
    routes.add("play/" + name, [runs, command](const Project& project, const Json& request) {
      const auto entry = runs->find(request.at("run"));
      const std::lock_guard lock(entry->mutex);
      command(*entry->run, request, project);
      Json report = entry->run->take_report();
      report["run"] = entry->id;
      return report;
    });
  };
  routes.add("play/start", [runs](const Project& project, const Json& request) {
    return start_run(*runs, project, request);
  });
  add_command("tick", [](play::Run& run, const Json& request, const Project&) {
    run.tick(request.at("count"), request.value("untilLine", false));
  });
  add_command("input", [](play::Run& run, const Json& request, const Project&) {
    run.give({read_played_step(request.at("step"))}, request.at("label"));
  });
  add_command("seek", [](play::Run& run, const Json& request, const Project&) {
    run.seek(request.at("moment"), request.contains("line")
                                       ? std::optional(request["line"].get<std::size_t>())
                                       : std::nullopt);
  });
  add_command("watch", [](play::Run& run, const Json& request, const Project&) {
    run.watch(request.at("instance"));
  });
  add_command("breakpoints", [](play::Run& run, const Json& request, const Project&) {
    run.set_breakpoints(read_breakpoints(request));
  });
  add_command("reload", [](play::Run& run, const Json& request, const Project& project) {
    run.reload(reader_with_unsaved(project, request));
  });
  routes.add("play/scenario", [runs](const Project&, const Json& request) {
    const auto entry = runs->find(request.at("run"));
    const std::lock_guard lock(entry->mutex);
    return entry->run->save_as_scenario();
  });
  routes.add("play/end", [runs](const Project&, const Json& request) {
    runs->remove(request.at("run"));
    return Json::object();
  });
}

}  // namespace gsg::cli::edit
