#include "cli/debug/trace_filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string_view>

#include "cli/simulator/names.hpp"

namespace gsg::cli {
namespace {

/// Whether `path` names that thing or something inside it. So `swing` covers `swing.Done[1]` and
/// `swing/angle`, and `Idle` covers `Main/Idle` and `Main/Idle/Sit`.
bool is_within(std::string_view path, std::string_view name) {
  for (std::size_t start = path.find(name); start != std::string_view::npos;
       start = path.find(name, start + 1)) {
    const std::string_view rest = path.substr(start + name.size());
    const bool starts_part = start == 0 || path[start - 1] == '/' || path[start - 1] == ':';
    if (starts_part && (rest.empty() || rest.find_first_of("./[") == 0)) {
      return true;
    }
  }
  return false;
}

/// The word that follows `lead`, as `Awake` follows " -> " in "Asleep -> Awake: `when` is false".
std::string_view word_after(std::string_view message, std::string_view lead) {
  const std::size_t start = message.find(lead);
  if (start == std::string_view::npos) {
    return {};
  }
  const std::string_view rest = message.substr(start + lead.size());
  return rest.substr(0, std::min(rest.find(' '), rest.find(": ")));
}

/// A guard's message ends with the values that it read, as in ", with keys = 0, gold = 90".
bool shows_value_of(std::string_view message, std::string_view name) {
  for (std::size_t end = message.find(" = "); end != std::string_view::npos;
       end = message.find(" = ", end + 1)) {
    const std::size_t start = message.rfind(' ', end - 1) + 1;
    if (is_within(message.substr(start, end - start), name)) {
      return true;
    }
  }
  return false;
}

bool concerns(const TraceRecord& trace, std::string_view name) {
  const std::string_view message = trace.message;
  if (is_within(trace.node, name)) {
    return true;
  }
  if (trace.kind == GSG_TRACE_WRITE) {
    return is_within(word_after(message, ""), name);
  }
  if (trace.kind != GSG_TRACE_TRANSITION && trace.kind != GSG_TRACE_GUARD) {
    return false;
  }
  return is_within(word_after(message, " -> "), name) || word_after(message, " on ") == name ||
         shows_value_of(message, name);
}

void add_traced_names(const Program& program, NameList& names) {
  const gsg_program_info& info = program.info();
  for (const compiler::TracePoint& point : program.trace_points) {
    if (point.kind != compiler::TracePoint::Kind::Transition) {
      names.emplace_back(point.name);
    }
  }
  for (const gsg_state_info& state : std::span(info.states, info.state_count)) {
    names.emplace_back(state.path);
  }
  names.insert(names.end(), program.traced_variables.begin(), program.traced_variables.end());
  for (const NameList& more : {names_of(info.outputs), event_names(info)}) {
    names.insert(names.end(), more.begin(), more.end());
  }
}

/// Adds the last part of each path, since that is how authors think of a state.
NameList with_short_names(const NameList& paths) {
  NameList names = paths;
  for (const std::string_view path : paths) {
    names.push_back(path.substr(path.find_last_of("/:") + 1));
  }
  return names;
}

}  // namespace

std::optional<std::string> TraceFilter::find_mistake(
    const std::vector<SharedProgram>& programs) const {
  NameList known;
  for (const SharedProgram& program : programs) {
    if (!program->from_source) {
      return std::nullopt;
    }
    add_traced_names(*program, known);
  }
  std::erase_if(known,
                [](std::string_view name) { return name.starts_with(compiler::wrapper_prefix); });
  for (const std::string& name : names_) {
    if (std::ranges::none_of(known, [&](std::string_view path) { return is_within(path, name); })) {
      const std::string near = compiler::suggest(name, with_short_names(known));
      return fmt::format("--trace: there is no node, state, variable or event '{}' to trace{}",
                         name, near.empty() ? "; data nodes and constants leave no trace" : near);
    }
  }
  return std::nullopt;
}

bool TraceFilter::keeps(const Record& record) const {
  const auto* trace = std::get_if<TraceRecord>(&record.what);
  const auto* message = std::get_if<MessageRecord>(&record.what);
  if (names_.empty() || (trace == nullptr && message == nullptr)) {
    return true;
  }
  return std::ranges::any_of(names_, [&](const std::string& name) {
    return trace != nullptr ? concerns(*trace, name) : is_within(message->event, name);
  });
}

}  // namespace gsg::cli
