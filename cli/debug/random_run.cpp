#include "cli/debug/random_run.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "cli/simulator/packing.hpp"

namespace gsg::cli {
namespace {

constexpr int steps_per_run = 200;
constexpr std::uint32_t most_random_items = 3;

/// A node with options is only ever answered through one of them.
bool can_be_answered(const CallRecord& wait) {
  return !wait.options.empty() || wait.type->multiport_count == 0 ||
         wait.type->own.triggers.count > 0;
}

}  // namespace

RandomRun::RandomRun(Simulation& simulation, std::uint64_t seed, double dt,
                     std::optional<std::uint32_t> graph)
    : simulation_(simulation), generator_(seed), dt_(dt), graph_(graph) {
  simulation.observe([this](const Record& record) { hear(record); });
}

void RandomRun::hear(const Record& record) {
  has_met_error_ = has_met_error_ || !error_name(record).empty();
  const auto* trace = std::get_if<TraceRecord>(&record.what);
  if (trace == nullptr) {
    return;
  }
  was_unheard_ = was_unheard_ || (trace->kind == GSG_TRACE_UNHEARD && record.instance == receiver_);
  guard_failed_ = guard_failed_ || trace->kind == GSG_TRACE_GUARD;
  // A function always returns, so it is never where a run is stuck.
  const std::vector<compiler::TracePoint>& points =
      simulation_.program(record.instance)->trace_points;
  if (trace->point < points.size() &&
      points[trace->point].kind != compiler::TracePoint::Kind::Function) {
    last_place_ = *trace;
  }
}

/// A seed must give the same run everywhere, and the standard distributions differ between
/// libraries.
std::uint32_t RandomRun::below(std::size_t count) {
  return static_cast<std::uint32_t>(generator_() % count);
}

/// It draws no number if there is no choice.
gsg_id RandomRun::pick(const std::vector<gsg_id>& ids) {
  return ids.size() == 1 ? ids.front() : ids[below(ids.size())];
}

void RandomRun::note(const std::string& step, PlainValue argument, gsg_id at) {
  NamedValues written{{step, std::move(argument)}};
  if (at != first_instance) {
    written.insert(written.begin(), {"at", {simulation_.label(at)}});
  }
  steps_.push_back({std::move(written)});
}

std::uint32_t RandomRun::event_count(gsg_id id) const {
  return simulation_.program(id)->info().event_count;
}

void RandomRun::play() {
  const auto waits_for_inputs = [this](gsg_id id) {
    return simulation_.program(id)->info().topology == GSG_DATAFLOW;
  };
  has_met_error_ = false;
  for (int step = 0; step < steps_per_run && !has_met_error_; ++step) {
    const bool can_start = simulation_.world() == nullptr
                               ? simulation_.status() != GSG_INSTANCE_RUNNING
                               : !simulation_.instances_that_are(GSG_INSTANCE_NEW).empty();
    if (can_start) {
      start();
    } else if (!take_step()) {
      is_stuck_ = !std::ranges::all_of(simulation_.instances_that_are(GSG_INSTANCE_RUNNING),
                                       waits_for_inputs);
      return;
    }
  }
}

void RandomRun::start() {
  const gsg_names graphs = simulation_.program()->info().graphs;
  const std::uint32_t graph = graph_.value_or(below(graphs.count));
  note("start", simulation_.program()->is_container() ? PlainValue{std::string(graphs.at[graph])}
                                                      : PlainValue{});
  simulation_.start(graph);
}

bool RandomRun::send_until_heard(gsg_id id) {
  const std::uint32_t count = event_count(id);
  const std::uint32_t first = below(count);
  for (std::uint32_t tried = 0; tried < count; ++tried) {
    if (send(id, (first + tried) % count)) {
      return true;
    }
  }
  return false;
}

bool RandomRun::take_step() {
  std::vector<CallRecord> waits = simulation_.all_waits();
  std::erase_if(waits, [](const CallRecord& wait) { return !can_be_answered(wait); });
  std::vector<gsg_id> listeners = simulation_.instances_that_are(GSG_INSTANCE_RUNNING);
  std::erase_if(listeners, [this](gsg_id id) { return event_count(id) == 0; });
  const bool has_work = simulation_.has_work();
  if (waits.empty() && !has_work) {
    // Only an event can move the graph on now. If a guard refused one, the graph is not stuck,
    // since other values for its fields may pass.
    guard_failed_ = false;
    while (!listeners.empty()) {
      const gsg_id id = pick(listeners);
      if (send_until_heard(id)) {
        return true;
      }
      std::erase(listeners, id);
    }
    return guard_failed_;
  }
  const std::uint32_t choice = below(4);
  if (choice == 0 && !listeners.empty()) {
    const gsg_id id = pick(listeners);
    send(id, below(event_count(id)));
  } else if (waits.empty() || (choice == 1 && has_work)) {
    pass_time();
  } else {
    answer(waits[below(waits.size())]);
  }
  return true;
}

void RandomRun::pass_time() {
  const double asleep = simulation_.next_deadline() - simulation_.time();
  if (std::isfinite(asleep) && asleep > 1 && below(2) == 0) {
    note("advance", {std::ceil(asleep)});
    simulation_.tick(std::ceil(asleep));
    return;
  }
  constexpr std::array counts{1, 1, 5, 30};
  const int count = counts.at(below(counts.size()));
  note("tick", {std::int64_t{count}});
  for (int tick = 0; tick < count && !simulation_.is_storming(); ++tick) {
    simulation_.tick(dt_);
  }
}

std::optional<Encoded> RandomRun::random_scalar(const gsg_type& type) {
  constexpr std::array numbers{0, 1, 1, 2, 3, 5, 10, 100, -1};
  const std::int32_t number = numbers.at(below(numbers.size()));
  switch (type.kind) {
    case GSG_BOOL:
      return encode_scalar(type.kind, below(2));
    case GSG_INT:
      return encode_scalar(type.kind, number);
    case GSG_FLOAT:
      return encode_scalar(type.kind, static_cast<float>(number) / 2);
    case GSG_DOUBLE:
      return encode_scalar(type.kind, static_cast<double>(number) / 2);
    case GSG_ENUM:
    case GSG_KEY:
      return encode_scalar(type.kind, below(std::max(type.values.count, 1U)));
    case GSG_HANDLE: {
      if (!is_instance_type(type)) {
        return std::nullopt;
      }
      std::vector<gsg_id> ids = simulation_.instances_that_are(GSG_INSTANCE_RUNNING);
      ids.push_back(0);
      return encode_scalar(type.kind, pick(ids));
    }
    default:
      return std::nullopt;
  }
}

std::optional<compiler::Tree> RandomRun::random_literal(const gsg_type& type) {
  using Kind = compiler::Tree::Kind;
  if (type.kind != GSG_STRUCT && type.item == nullptr) {
    const std::optional<Encoded> scalar = random_scalar(type);
    if (!scalar) {
      return std::nullopt;
    }
    const PlainValue value = decode(scalar->view(), type);
    const auto* name = std::get_if<std::string>(&value.content);
    return compiler::Tree{.kind = Kind::Scalar, .text = name != nullptr ? *name : to_text(value)};
  }
  compiler::Tree literal{.kind = type.kind == GSG_LIST ? Kind::List : Kind::Mapping};
  for (const gsg_field& field : fields_of(type)) {
    if (std::optional<compiler::Tree> value = random_literal(*field.type)) {
      literal.entries.push_back({.key = field.name, .value = std::move(*value)});
    }
  }
  const std::uint32_t count =
      type.item == nullptr ? 0 : below(std::min(type.capacity, most_random_items) + 1);
  for (std::uint32_t index = 0; index < count; ++index) {
    std::optional<compiler::Tree> item = random_literal(*type.item);
    if (item && type.kind == GSG_LIST) {
      literal.items.push_back(std::move(*item));
    } else if (item && item->entries.size() == 2) {
      // A map's item is a struct of a key and a value, and its keys must differ.
      const std::string& key = item->entries.front().value.text;
      if (literal.find(key) == nullptr) {
        literal.entries.push_back({.key = key, .value = item->entries.back().value});
      }
    }
  }
  return literal;
}

std::optional<Encoded> RandomRun::random_value(const gsg_type& type) {
  const std::optional<compiler::Tree> literal = random_literal(type);
  Encoded value = zero_of(type);
  value.bytes = literal ? pack(*literal, type) : std::nullopt;
  return value.bytes ? std::optional(value) : std::nullopt;
}

bool RandomRun::send(gsg_id id, std::uint32_t event) {
  const gsg_event_info& info = simulation_.program(id)->info().events[event];
  std::vector<PortValue> fields;
  NamedValues written;
  for (std::uint32_t index = 0; index < info.fields.count; ++index) {
    const gsg_port& field = info.fields.at[index];
    if (const std::optional<Encoded> value = random_value(*field.type)) {
      fields.push_back({index, *value});
      written.push_back({field.name, decode(value->view(), *field.type)});
    }
  }
  const PlainValue name{std::string(info.name)};
  note("send",
       written.empty() ? name : PlainValue{NamedValues{{"event", name}, {"values", {written}}}},
       id);
  const auto hash = [&] {
    const gsg_instance instance = simulation_.instance(id);
    return gsg_hash(&instance);
  };
  const std::uint64_t before = hash();
  receiver_ = id;
  was_unheard_ = false;
  simulation_.send({event, fields}, id);
  return !was_unheard_ || simulation_.status(id) != GSG_INSTANCE_RUNNING || hash() != before;
}

void RandomRun::answer(const CallRecord& wait) {
  const gsg_names triggers = wait.type->own.triggers;
  const std::uint32_t way = below(std::max<std::size_t>(wait.options.size() + triggers.count, 1));
  NamedValues written{{"node", {wait.node}}};
  Resumption resumption;
  if (way < wait.options.size()) {
    resumption.option = &wait.options[way];
    written.push_back({"option", {std::int64_t{way + 1}}});
  } else if (triggers.count > 0) {
    resumption.trigger = static_cast<std::uint32_t>(way - wait.options.size());
    written.push_back({"trigger", {std::string(triggers.at[resumption.trigger])}});
  }
  note(resumption.option != nullptr ? "choose" : "resume", {written}, wait.instance);
  simulation_.resume(wait, resumption);
}

}  // namespace gsg::cli
