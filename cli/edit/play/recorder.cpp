#include "cli/edit/play/recorder.hpp"

#include <utility>

#include "cli/edit/play/frame.hpp"
#include "cli/simulator/transcript.hpp"

namespace gsg::cli::edit::play {
namespace {

/// A loop can make millions.
constexpr std::size_t most_lines_in_a_moment = 200;

bool is_guard(const Record& record) {
  const auto* trace = std::get_if<TraceRecord>(&record.what);
  return trace != nullptr && trace->kind == GSG_TRACE_GUARD;
}

/// Whether it is a call that may come on every tick, though nothing has changed.
bool is_routine_call(const Record& record) {
  const auto* call = std::get_if<CallRecord>(&record.what);
  return call != nullptr &&
         (is_data_call(*call) || call->phase == GSG_PHASE_UPDATE || call->phase == GSG_PHASE_TICK);
}

/// Whether the run has come to the record's place, and is not just going on or held back there.
bool is_arrival(const Record& record) {
  if (const auto* trace = std::get_if<TraceRecord>(&record.what)) {
    return trace->point != GSG_NONE || trace->kind == GSG_TRACE_WRITE;
  }
  const auto* transition = std::get_if<TransitionRecord>(&record.what);
  return transition != nullptr && transition->entered;
}

Speech speech_in(const Record& record, const Program& program) {
  const auto* call = std::get_if<CallRecord>(&record.what);
  const bool begins =
      call != nullptr && (call->phase == GSG_PHASE_CALL || call->phase == GSG_PHASE_START);
  return begins ? speech_of(*call, program) : Speech();
}

/// The members `kind`, `text` and `subject` of a line.
Json describe_record(const Record& record, const Program& program) {
  if (const auto [speaker, words] = speech_in(record, program); !words.empty()) {
    return {{"kind", "say"}, {"text", words}, {"subject", speaker}};
  }
  Json line{{"kind", exact_kind(record)}};
  if (const auto* trace = std::get_if<TraceRecord>(&record.what)) {
    line["subject"] = trace->node;
    line["text"] = trace->message;
  } else if (const auto* fault = std::get_if<FaultRecord>(&record.what)) {
    line["subject"] = fault->node;
    line["text"] = fault->message;
  } else if (const auto* log = std::get_if<LogRecord>(&record.what)) {
    line["text"] = log->message;
  } else if (const auto* call = std::get_if<CallRecord>(&record.what)) {
    // The details begin with the node's name and a colon.
    line["subject"] = call->node;
    line["text"] = details_of(record).substr(call->node.size() + 2);
    if (const std::string deed = stage_direction(record, program); !deed.empty()) {
      line["deed"] = deed;
    }
  } else {
    line["text"] = details_of(record);
  }
  return line;
}

}  // namespace

Recorder::Recorder(Simulation& simulation) : simulation_(&simulation) {
  simulation.observe([this](const Record& record) { hear(record); });
}

void Recorder::open(Places& places, bool is_tick, std::optional<std::size_t> line) {
  places_ = &places;
  wanted_line_ = line;
  if (!is_tick) {
    memory_.guards.clear();
    memory_.repeats = {};
  }
}

Heard Recorder::close() {
  places_ = nullptr;
  last_arrival_ = nullptr;
  return std::exchange(heard_, {});
}

void Recorder::watch(gsg_id id) {
  if (id != memory_.watched) {
    memory_ = {.watched = id, .graphs = std::move(memory_.graphs)};
  }
}

void Recorder::restore(const Memory& memory) {
  watch(std::exchange(memory_, memory).watched);
}

Json Recorder::describe_guards() const {
  Json guards = Json::array();
  for (const auto& [key, guard] : memory_.guards) {
    guards.push_back({{"place", guard.place}, {"text", guard.text}});
  }
  return guards;
}

std::string Recorder::graph_of_instance(gsg_id id) const {
  const auto found = memory_.graphs.find(id);
  return found == memory_.graphs.end() ? "" : found->second;
}

void Recorder::hear(const Record& record) {
  if (places_ == nullptr || std::holds_alternative<StateRecord>(record.what)) {
    return;
  }
  const std::size_t index = heard_.record_count++;
  if (is_routine_call(record)) {
    return;
  }
  const bool is_watched = record.instance == watched();
  const Program& program = *simulation_->program(
      simulation_->census().has(record.instance) ? record.instance : first_instance);
  // Finding a place outlines its file, which most instances of a world never need.
  const bool is_error = !error_name(record).empty();
  const bool needs_place =
      is_watched || is_error || program.is_container() || !breakpoints_.empty();
  const Place* place = needs_place ? place_of(record, program) : nullptr;
  if (place != nullptr && is_arrival(record) && !graph_of(*place).empty()) {
    memory_.graphs[record.instance] = graph_of(*place);
  } else if (std::holds_alternative<RemoveRecord>(record.what)) {
    memory_.graphs.erase(record.instance);
  }
  note_stop(record, place, index);
  if (is_watched) {
    note_guard(record, place);
  }
  if (index == wanted_line_) {
    heard_.memory_at_line = describe_memory(*simulation_, watched(), *places_);
  }
  const bool has_line = is_watched ? !memory_.repeats.is_repeat(record)
                                   : is_error || std::holds_alternative<LogRecord>(record.what) ||
                                         !speech_in(record, program).words.empty();
  heard_.is_quiet = heard_.is_quiet && !has_line && is_guard(record);
  if (has_line) {
    add_line(record, program, place, index);
  }
}

const Place* Recorder::place_of(const Record& record, const Program& program) {
  if (const auto* call = std::get_if<CallRecord>(&record.what)) {
    return places_->of_node(program, call->node, graph_of_instance(record.instance));
  }
  if (std::holds_alternative<LogRecord>(record.what)) {
    return record.instance == watched() ? last_arrival_ : nullptr;
  }
  const Place* place = places_->of_record(program, record);
  if (record.instance == watched() && is_arrival(record)) {
    last_arrival_ = place;
  }
  return place;
}

void Recorder::note_stop(const Record& record, const Place* place, std::size_t index) {
  if (heard_.stop || (wanted_line_ && index <= *wanted_line_)) {
    return;
  }
  if (!error_name(record).empty()) {
    heard_.stop = {std::nullopt, error_name(record) == "fault" ? record.instance : watched()};
    return;
  }
  if (place == nullptr || !is_arrival(record) || !breakpoints_.contains(place->key)) {
    return;
  }
  // Someone who watches one wolf of a pack doesn't want to stop for each of the others.
  const Census& census = simulation_->census();
  const bool is_twin = record.instance != watched() && is_present(*simulation_, watched()) &&
                       census.program_of(record.instance) == census.program_of(watched());
  if (!is_twin) {
    heard_.stop = {index, record.instance};
  }
}

void Recorder::note_guard(const Record& record, const Place* place) {
  const auto* trace = std::get_if<TraceRecord>(&record.what);
  const auto* transition = std::get_if<TransitionRecord>(&record.what);
  if (trace != nullptr && place != nullptr) {
    if (trace->kind == GSG_TRACE_GUARD || trace->kind == GSG_TRACE_IGNORED) {
      memory_.guards[place->key] = {place->json, trace->node, trace->message};
    } else if (is_arrival(record) || trace->message == "fires Done") {
      memory_.guards.erase(place->key);
    }
  } else if (transition != nullptr && !transition->entered) {
    std::erase_if(memory_.guards,
                  [&](const auto& entry) { return entry.second.node == transition->state; });
  }
}

void Recorder::add_line(const Record& record, const Program& program, const Place* place,
                        std::size_t index) {
  // However long the moment, the page needs the line at its cursor and the first error.
  const bool is_needed =
      index == wanted_line_ ||
      (!error_name(record).empty() && heard_.lines.size() < 2 * most_lines_in_a_moment);
  if (heard_.lines.size() >= most_lines_in_a_moment && !is_needed) {
    heard_.is_cut = true;
    return;
  }
  Json line = describe_record(record, program);
  line["index"] = index;
  if (place != nullptr) {
    line["place"] = place->json;
  }
  if (record.instance != watched()) {
    line["who"] = record.label;
  }
  heard_.lines.push_back(std::move(line));
}

}  // namespace gsg::cli::edit::play
