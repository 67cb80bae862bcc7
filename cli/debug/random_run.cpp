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
  simulation.observe([this](const Record& record) {
    const auto* trace = std::get_if<TraceRecord>(&record.what);
    if (trace == nullptr) {
      return;
    }
    was_unheard_ = was_unheard_ || trace->kind == GSG_TRACE_UNHEARD;
    guard_failed_ = guard_failed_ || trace->kind == GSG_TRACE_GUARD;
    // A function always returns, so it is never where a run is stuck.
    const std::vector<compiler::TracePoint>& points = simulation_.program()->trace_points;
    if (trace->point < points.size() &&
        points[trace->point].kind != compiler::TracePoint::Kind::Function) {
      last_place_ = *trace;
    }
  });
}

/// A seed must give the same run everywhere, and the standard distributions differ between
/// libraries.
std::uint32_t RandomRun::below(std::size_t count) {
  return static_cast<std::uint32_t>(generator_() % count);
}

void RandomRun::note(const std::string& step, PlainValue argument) {
  steps_.push_back({NamedValues{{step, std::move(argument)}}});
}

void RandomRun::play() {
  for (int step = 0; step < steps_per_run && simulation_.status() != GSG_INSTANCE_FAULTED; ++step) {
    if (simulation_.status() != GSG_INSTANCE_RUNNING) {
      start();
    } else if (!take_step()) {
      is_stuck_ = simulation_.program()->info().topology != GSG_DATAFLOW;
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

bool RandomRun::take_step() {
  std::vector<CallRecord> waits = simulation_.waits();
  std::erase_if(waits, [](const CallRecord& wait) { return !can_be_answered(wait); });
  const std::uint32_t event_count = simulation_.program()->info().event_count;
  const bool has_work = simulation_.has_work();
  if (waits.empty() && !has_work) {
    // Only an event can move the graph on now. If a guard refused one, the graph is not stuck,
    // since other values for its fields may pass.
    const std::uint32_t first = event_count == 0 ? 0 : below(event_count);
    guard_failed_ = false;
    for (std::uint32_t tried = 0; tried < event_count; ++tried) {
      if (send((first + tried) % event_count)) {
        return true;
      }
    }
    return guard_failed_;
  }
  const std::uint32_t choice = below(4);
  if (choice == 0 && event_count > 0) {
    send(below(event_count));
  } else if (waits.empty() || (choice == 1 && has_work)) {
    pass_time();
  } else {
    answer(waits[below(waits.size())]);
  }
  return true;
}

void RandomRun::pass_time() {
  const double asleep = gsg_next_deadline(&simulation_.instance()) - simulation_.time();
  if (std::isfinite(asleep) && asleep > 1 && below(2) == 0) {
    note("advance", {std::ceil(asleep)});
    simulation_.tick(std::ceil(asleep));
    return;
  }
  constexpr std::array counts{1, 1, 5, 30};
  const int count = counts.at(below(counts.size()));
  note("tick", {std::int64_t{count}});
  for (int tick = 0; tick < count; ++tick) {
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

bool RandomRun::send(std::uint32_t event) {
  const gsg_event_info& info = simulation_.program()->info().events[event];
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
       written.empty() ? name : PlainValue{NamedValues{{"event", name}, {"values", {written}}}});
  const std::uint64_t before = gsg_hash(&simulation_.instance());
  was_unheard_ = false;
  simulation_.send({event, fields});
  return !was_unheard_ || gsg_hash(&simulation_.instance()) != before;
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
  note(resumption.option != nullptr ? "choose" : "resume", {written});
  simulation_.resume(wait, resumption);
}

}  // namespace gsg::cli
