#include "tests/property/play/twins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>
#include <string_view>
#include <thread>

#include "tests/property/play/vm_values.hpp"

namespace gsg::property {
namespace {

void must_succeed(gsg_status status) {
  if (status != GSG_OK && status != GSG_ERROR_FAULT) {
    throw std::runtime_error(gsg_status_text(status));
  }
}

/// Adds to what the instance's host has heard, and gives a number that depends on all of that.
std::uint64_t hear(const gsg_instance* instance, std::uint64_t news) {
  auto& heard = *static_cast<std::uint64_t*>(instance->user);
  heard = (heard ^ news ^ gsg_hash(instance)) * 0x9E3779B97F4A7C15 + 1;
  return heard >> 33;
}

gsg_answer answer_from_history(gsg_call* call, void* /*user*/) {
  const gsg_instance* instance = gsg_call_instance(call);
  std::int32_t input = 0;
  gsg_input_int(call, 0, &input);
  hear(instance, static_cast<std::uint64_t>(gsg_call_dt(call) * 1024));
  const std::uint64_t roll = hear(instance, std::int64_t{input} * 8 + gsg_call_phase(call));
  gsg_output_int(call, 0, static_cast<std::int32_t>(roll % 7));
  if (roll % 11 == 0) {
    gsg_send(instance, gsg_find_event(instance->program, "ping"), nullptr, 0);
  }
  constexpr std::array<gsg_answer, 3> of_latent = {GSG_DONE, GSG_RUNNING, GSG_WAITING};
  return gsg_call_type(call)->kind == GSG_NODE_LATENT ? of_latent.at(roll % 3) : GSG_DONE;
}

gsg_host host_of_twins(const TwinsOptions& options) {
  const auto hear_number = [](const gsg_instance* instance, std::uint32_t number, void* /*user*/) {
    hear(instance, number);
  };
  gsg_host host{.fallback = answer_from_history, .on_event = hear_number, .budget = options.budget};
  if (options.listens) {
    host.on_enter = host.on_exit = hear_number;
    host.on_log = [](const gsg_instance* instance, const char* message, std::size_t size, void*) {
      hear(instance, std::hash<std::string_view>()({message, size}));
    };
  }
  return host;
}

void resume_last_wait(const gsg_instance* instance) {
  gsg_ticket ticket = 0;
  const auto keep = [](const gsg_call* call, void* user) {
    *static_cast<gsg_ticket*>(user) = gsg_call_ticket(call);
  };
  gsg_list_waits(instance, keep, &ticket);
  gsg_resume(instance, ticket, GSG_NONE, GSG_NONE, nullptr, 0);
}

/// Room for any scalar, so that a column of these has gaps.
union Cell {
  std::int32_t as_int;
  float as_float;
  double as_double;
};

Cell cell_of(gsg_kind kind, double number) {
  if (kind == GSG_FLOAT || kind == GSG_DOUBLE) {
    return kind == GSG_FLOAT ? Cell{.as_float = static_cast<float>(number)}
                             : Cell{.as_double = number};
  }
  return {.as_int = kind == GSG_BOOL ? (number > 0 ? 1 : 0) : static_cast<std::int32_t>(number)};
}

/// Room for any value that a batch can give as a column, which is a number or a vector.
using WideCell = std::array<double, 2>;

bool has_columns(gsg_kind kind) {
  return kind != GSG_STRING && kind != GSG_LIST && kind != GSG_STRUCT && kind != GSG_MAP;
}

/// It compares texts, since which NaN an operation gives is not specified.
bool holds_same(const gsg_value& value, const WideCell& cell) {
  const gsg_value other{.kind = value.kind, .data = cell.data(), .size = value.size};
  const gsg_type type{.kind = value.kind};
  return std::memcmp(value.data, other.data, value.size) == 0 ||
         to_text(unpack(value, type)) == to_text(unpack(other, type));
}

}  // namespace

Twins::Twins(std::vector<std::uint8_t> bytecode, const TwinsOptions& options)
    : bytecode_(std::move(bytecode)),
      options_(options),
      heard_alone_(options.count),
      heard_in_batch_(options.count),
      alone_(options.count) {
  const gsg_host host = host_of_twins(options);
  gsg_program* program = nullptr;
  must_succeed(gsg_program_load(bytecode_.data(), bytecode_.size(), &host, nullptr, &program));
  program_.reset(program);
  const std::size_t bytes = gsg_program_describe(program)->instance_bytes;
  memory_.resize(options.count * bytes / 8);
  for (std::uint32_t i = 0; i < options.count; ++i) {
    must_succeed(gsg_init(&alone_[i], program, &memory_[i * bytes / 8], bytes, i));
    alone_[i].user = &heard_alone_[i];
    heard_alone_[i] = heard_in_batch_[i] = i;
  }
  batch_ = make_batch();
}

Twins::Batch Twins::make_batch() {
  const gsg_batch_options options{.capacity = options_.count,
                                  .workers = options_.count / GSG_BATCH_BLOCK + 1,
                                  .simd = options_.simd,
                                  .users = heard_in_batch_.data(),
                                  .user_stride = sizeof(std::uint64_t)};
  gsg_batch* batch = nullptr;
  must_succeed(gsg_batch_create(program_.get(), &options, &batch));
  for (std::uint32_t i = 0; i < options_.count; ++i) {
    must_succeed(gsg_batch_add(batch, i, nullptr));
  }
  return {batch, gsg_batch_free};
}

void Twins::move_to_new_batch() {
  Batch moved = make_batch();
  std::vector<char> snapshot(gsg_program_describe(program_.get())->most_snapshot_bytes);
  for (std::uint32_t i = 0; i < options_.count; ++i) {
    must_succeed(gsg_batch_snapshot(batch_.get(), i, snapshot.data(), snapshot.size()));
    must_succeed(gsg_batch_restore(moved.get(), i, snapshot.data(), snapshot.size()));
  }
  batch_ = std::move(moved);
}

void Twins::for_all_alone(const Action& action) {
  for (const gsg_instance& instance : alone_) {
    action(&instance);
  }
}

void Twins::for_some(int percent, Action action) {
  const auto act = [](const gsg_instance* instance, void* user) {
    (*static_cast<Action*>(user))(instance);
    return GSG_OK;
  };
  for (std::uint32_t i = 0; i < options_.count; ++i) {
    if (dice_.percent(percent)) {
      action(&alone_[i]);
      must_succeed(gsg_batch_visit(batch_.get(), i, act, &action));
    }
  }
}

void Twins::play(const HostStep& step) {
  switch (step.kind) {
    case HostStep::Kind::Start:
      must_succeed(gsg_batch_start_all(batch_.get(), 0));
      for_all_alone([](auto* each) {
        if (gsg_get_status(each) == GSG_INSTANCE_NEW) {
          gsg_start(each, 0);
        }
      });
      return for_some(50, [&](auto* each) { start_graph(each, step.name); });
    case HostStep::Kind::Stop:
      return for_some(20, gsg_stop);
    case HostStep::Kind::Tick:
      must_succeed(gsg_batch_tick(batch_.get(), step.number));
      return for_all_alone([&](auto* each) { gsg_tick(each, step.number); });
    case HostStep::Kind::Evaluate:
      must_succeed(gsg_batch_evaluate(batch_.get()));
      return for_all_alone(gsg_evaluate);
    case HostStep::Kind::Set:
      return set(step);
    case HostStep::Kind::Send:
      return send(step);
    case HostStep::Kind::Resume:
      return for_some(50, resume_last_wait);
    case HostStep::Kind::MarkDirty:
      return for_some(50, [&](auto* each) {
        gsg_mark_dirty(each, gsg_find_markable(each->program, step.name.c_str()));
      });
    default:  // The other steps are for worlds.
      break;
  }
}

void Twins::send(const HostStep& step) {
  const std::uint32_t event = gsg_match_event(program_.get(), step.name.c_str());
  const auto send_one = [&](const gsg_instance* each) { send_event(each, step.name, step.value); };
  if (event == GSG_NONE || dice_.percent(70)) {
    return for_some(40, send_one);
  }
  const gsg_event_info& info = gsg_program_describe(program_.get())->events[event];
  const PackedValue packed = pack_field(info, step.value);
  const gsg_value field = packed.view();
  must_succeed(gsg_batch_send_all(batch_.get(), event, &field, info.fields.count));
  for_all_alone(send_one);
}

void Twins::set(const HostStep& step) {
  if (step.value.kind == Value::Kind::Number) {
    const double number = step.value.number;
    return set(step.name, {number, number + 1, number - 2, 0});
  }
  for_some(50, [&](auto* each) { must_succeed(set_variable(each, step.name, step.value)); });
}

void Twins::set(const std::string& name, const std::vector<double>& numbers) {
  const std::uint32_t variable = gsg_find_variable(program_.get(), name.c_str());
  if (variable == GSG_NONE) {
    return;
  }
  const gsg_type& type = *gsg_program_describe(program_.get())->variables.at[variable].type;
  const std::uint32_t first = dice_.percent(50) ? 0 : options_.count / 3;
  std::vector<Cell> cells;
  cells.reserve(options_.count);
  for (std::uint32_t i = first; i < options_.count; ++i) {
    cells.push_back(cell_of(type.kind, dice_.pick(numbers)));
    must_succeed(gsg_set(&alone_[i], variable,
                         {.kind = type.kind, .data = &cells.back(), .size = type.size}));
  }
  must_succeed(gsg_batch_set(batch_.get(), variable, first, options_.count - first, type.kind,
                             cells.data(), sizeof(Cell)));
}

void Twins::tick_in_threads(double dt) {
  std::vector<std::jthread> threads;
  for (std::uint32_t first = 0; first < options_.count; first += GSG_BATCH_BLOCK) {
    threads.emplace_back(gsg_batch_tick_range, batch_.get(), first / GSG_BATCH_BLOCK, first,
                         std::min<std::uint32_t>(GSG_BATCH_BLOCK, options_.count - first), dt);
  }
  for_all_alone([&](auto* each) { gsg_tick(each, dt); });
}

bool Twins::have_same_values(std::uint32_t index) const {
  const gsg_program_info& info = *gsg_program_describe(program_.get());
  bool are_same = true;
  gsg_value value{};
  WideCell cell{};
  for (std::uint32_t i = 0; i < info.variables.count; ++i) {
    gsg_get(&alone_[index], i, &value);
    if (has_columns(value.kind)) {
      must_succeed(gsg_batch_get(batch_.get(), i, index, 1, value.kind, &cell, 0));
      are_same = are_same && holds_same(value, cell);
    }
  }
  for (std::uint32_t i = 0; i < info.outputs.count; ++i) {
    bool is_present = false;
    gsg_get_output(&alone_[index], i, &value);
    if (!has_columns(value.kind)) {
      continue;
    }
    must_succeed(
        gsg_batch_get_output(batch_.get(), i, index, 1, value.kind, &cell, 0, &is_present));
    are_same =
        are_same && (value.data == nullptr ? !is_present : is_present && holds_same(value, cell));
  }
  return are_same;
}

const char* Twins::difference_of(std::uint32_t index) const {
  const gsg_instance* alone = &alone_[index];
  // Columns come first, since looking at a whole instance might bring them up to date.
  if (!have_same_values(index)) {
    return "values";
  }
  for (std::uint32_t i = 0; i < gsg_program_describe(program_.get())->state_count; ++i) {
    bool is_active = false;
    must_succeed(gsg_batch_in_state(batch_.get(), index, i, &is_active));
    if (is_active != gsg_in_state(alone, i)) {
      return "states";
    }
  }
  gsg_instance_status status{};
  gsg_fault fault{};
  std::uint64_t hash = 0;
  must_succeed(gsg_batch_get_status(batch_.get(), index, &status));
  must_succeed(gsg_batch_get_fault(batch_.get(), index, &fault));
  must_succeed(gsg_batch_hash(batch_.get(), index, &hash));
  if (status != gsg_get_status(alone) ||
      fault.node != std::string_view(gsg_get_fault(alone).node)) {
    return "status or fault";
  }
  if (heard_in_batch_[index] != heard_alone_[index]) {
    return "calls to the host";
  }
  return hash == gsg_hash(alone) ? nullptr : "hash";
}

std::string Twins::difference() const {
  for (std::uint32_t i = 0; i < options_.count; ++i) {
    if (const char* what = difference_of(i)) {
      return fmt::format("With SIMD {}, instance {} differs in its {}", info().simd, i, what);
    }
  }
  return "";
}

std::uint32_t Twins::count_with(gsg_instance_status status) const {
  return static_cast<std::uint32_t>(std::ranges::count_if(
      alone_, [&](const gsg_instance& each) { return gsg_get_status(&each) == status; }));
}

}  // namespace gsg::property
