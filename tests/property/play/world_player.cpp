#include "tests/property/play/world_player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "tests/property/play/vm_values.hpp"

namespace gsg::property {
namespace {

gsg_world_options random_limits(std::uint64_t seed) {
  Dice dice(seed);
  return {.seed = seed,
          .message_bytes = dice.pick<std::size_t>({400, 2000, 20000, 20000}),
          .message_budget = dice.pick<std::uint32_t>({1, 2, 3, 7, 40, 40}),
          // A tag is the address of the instance's host.
          .user_stride = 1};
}

std::vector<char> written_by(const gsg_world* world, decltype(gsg_world_save) write) {
  std::size_t size = 0;
  write(world, nullptr, 0, &size);
  std::vector<char> bytes(size);
  write(world, bytes.data(), bytes.size(), &size);
  return bytes;
}

std::string message_text(const gsg_message& message) {
  std::string text =
      fmt::format("message {} from {} to {}, delivery {} {}", message.event, message.from,
                  message.to, static_cast<int>(message.delivery), message.field);
  if (message.receiver != nullptr) {
    text += event_text(message.receiver, message.receiver_event);
  }
  return text;
}

}  // namespace

WorldPrograms::WorldPrograms(const Trial& trial, bool optimise) {
  Dice dice(trial.seed);
  for (const auto& [file, text] : files_of(trial)) {
    list_.push_back({.name = names_.emplace_back(file.substr(0, file.rfind('.'))).c_str(),
                     .program = programs_.emplace_back(trial, optimise, file).get(),
                     .capacity = dice.pick<std::uint32_t>({2, 4, 6, 9})});
  }
}

bool WorldPrograms::compiled() const {
  return std::ranges::all_of(programs_, &TrialProgram::compiled);
}

std::string WorldPrograms::errors() const {
  std::string all;
  for (const TrialProgram& program : programs_) {
    all += program.errors();
  }
  return all;
}

ScriptedHost& HostsById::add(gsg_id id, const gsg_program* program) {
  const bool is_dataflow = gsg_program_describe(program)->topology == GSG_DATAFLOW;
  ScriptedHost& host = hosts_.try_emplace(id, seed_ + id, is_dataflow).first->second;
  host.on_record = [id, records = records_](const std::string& line) {
    records->push_back(fmt::format("{}: {}", id, line));
  };
  return host;
}

gsg_status perform_on_lent(const gsg_instance* instance, const HostStep& step) {
  ScriptedHost& host = *static_cast<ScriptedHost*>(instance->user);
  switch (step.kind) {
    case HostStep::Kind::Resume: {
      const auto resumed = host.resume(static_cast<int>(step.number));
      return resumed ? resume_node(instance, resumed->first, resumed->second) : GSG_OK;
    }
    case HostStep::Kind::Evaluate:
      return gsg_evaluate(instance);
    case HostStep::Kind::MarkDirty:
      host.change_world(step.name);
      return gsg_mark_dirty(instance, gsg_find_markable(instance->program, step.name.c_str()));
    default:
      return gsg_recover(instance);
  }
}

gsg_id target_among(const std::vector<gsg_id>& ids, const HostStep& step) {
  return ids.empty() ? 0 : ids[(ids.size() + step.target) % ids.size()];
}

WorldPlayer::WorldPlayer(const WorldPrograms& programs, std::uint64_t seed, bool never_sleeps)
    : programs_(&programs), options_(random_limits(seed)), hosts_(seed, host_records_) {
  options_.never_sleeps = never_sleeps;
  listen(options_);
  world_ = make_world(programs.list(), seed);
}

WorldPlayer::OwnedWorld WorldPlayer::make_world(std::vector<gsg_world_program> programs,
                                                std::uint64_t seed) {
  gsg_world_options options = options_;
  options.programs = programs.data();
  options.program_count = static_cast<std::uint32_t>(programs.size());
  options.seed = seed;
  gsg_world* world = nullptr;
  if (const gsg_status status = gsg_world_create(&options, nullptr, &world); status != GSG_OK) {
    throw std::runtime_error(gsg_status_text(status));
  }
  return {world, gsg_world_free};
}

void WorldPlayer::listen(gsg_world_options& options) {
  options.user = this;
  options.on_create = [](const gsg_member* member, gsg_id maker, void* user) {
    static_cast<WorldPlayer*>(user)->record(fmt::format("{} creates {}", maker, member->id));
    static_cast<WorldPlayer*>(user)->give_host(member->id);
  };
  options.on_remove = [](const gsg_member* member, void* user) {
    static_cast<WorldPlayer*>(user)->record(fmt::format("removed {}", member->id));
  };
  options.on_fault = [](const gsg_member* member, void* user) {
    const gsg_fault fault = gsg_get_fault(&member->instance);
    static_cast<WorldPlayer*>(user)->record(
        fmt::format("faulted {}: {}", member->id, fault.message));
  };
  options.on_message = [](const gsg_message* message, void* user) {
    static_cast<WorldPlayer*>(user)->record(message_text(*message));
  };
}

void WorldPlayer::give_host(gsg_id id) {
  gsg_member member{};
  expect_ok(gsg_world_get_member(world(), id, &member), "gsg_world_get_member");
  const ScriptedHost& host = hosts_.add(id, member.instance.program);
  gsg_world_set_tag(world_.get(), id, reinterpret_cast<std::uintptr_t>(&host));
}

void WorldPlayer::record(std::string line) {
  for (; host_records_copied_ < host_records_.size(); ++host_records_copied_) {
    records_.push_back(host_records_[host_records_copied_]);
  }
  records_.push_back(std::move(line));
}

void WorldPlayer::expect_ok(gsg_status status, const char* call) {
  if (status != GSG_OK) {
    record(fmt::format("BROKEN: {} gave: {}", call, gsg_status_text(status)));
  }
}

std::vector<gsg_id> WorldPlayer::ids() const {
  std::vector<gsg_id> all;
  for (gsg_member member{}; gsg_world_next(world(), member.id, &member);) {
    all.push_back(member.id);
  }
  return all;
}

bool WorldPlayer::has_faulted_instance() const {
  for (gsg_member member{}; gsg_world_next(world(), member.id, &member);) {
    if (gsg_get_status(&member.instance) == GSG_INSTANCE_FAULTED) {
      return true;
    }
  }
  return false;
}

NamedValues WorldPlayer::shared_values() const {
  const gsg_world_info info = gsg_world_describe(world());
  NamedValues shared;
  for (std::uint32_t i = 0; i < info.shared.count; ++i) {
    gsg_value value{};
    gsg_world_get_shared(world(), i, &value);
    shared.emplace_back(info.shared.at[i].name, unpack(value, *info.shared.at[i].type));
  }
  std::ranges::sort(shared, {}, &NamedValues::value_type::first);
  return shared;
}

void WorldPlayer::play(const HostStep& step) {
  record(fmt::format("> {} to {}", to_text(step), target_among(ids(), step)));
  record(fmt::format("gives {}", gsg_status_text(perform(step))));
  record_all_in_sight();
}

void WorldPlayer::record_all_in_sight() {
  for (gsg_member member{}; gsg_world_next(world(), member.id, &member);) {
    record(fmt::format("{} is {}", member.id, to_text(observe_instance(&member.instance))));
  }
  const gsg_world_info info = gsg_world_describe(world());
  record(fmt::format("at {} with {} bytes waiting,{}", info.time, info.waiting_bytes,
                     to_text(shared_values())));
  record(fmt::format("hash {:x}", gsg_world_hash(world())));
}

gsg_status WorldPlayer::perform(const HostStep& step) {
  using enum HostStep::Kind;
  if (step.kind == Tick || step.kind == Add) {
    return step.kind == Tick ? gsg_world_tick(world_.get(), step.number) : add(step);
  }
  gsg_member member{};
  if (gsg_world_get_member(world(), target_among(ids(), step), &member) != GSG_OK) {
    return GSG_ERROR_GONE;
  }
  switch (step.kind) {
    case Start:
      return gsg_world_start(world_.get(), member.id,
                             graph_named(member.instance.program, step.name));
    case Stop:
      return gsg_world_stop(world_.get(), member.id);
    case Set:
      return set(member, step);
    case Send:
    case Broadcast:
      return send(member, step);
    case Recover:
      for (const gsg_id id : ids()) {
        record(fmt::format("recovering {} gives {}", id, gsg_status_text(lend(id, step))));
      }
      return GSG_OK;
    default:
      return lend(member.id, step);
  }
}

gsg_status WorldPlayer::add(const HostStep& step) {
  const std::vector<gsg_world_program>& programs = programs_->list();
  const char* name = programs[step.target % programs.size()].name;
  gsg_id id = 0;
  const gsg_status status =
      gsg_world_add(world_.get(), gsg_world_find_program(world(), name), 0, &id);
  if (status == GSG_OK) {
    give_host(id);
  }
  return status;
}

gsg_status WorldPlayer::set(const gsg_member& member, const HostStep& step) {
  const gsg_ports own = gsg_program_describe(member.instance.program)->variables;
  if (const std::uint32_t index = gsg_find_port(own, step.name.c_str()); index != GSG_NONE) {
    return gsg_world_set(world_.get(), member.id, index,
                         PackedValue(step.value, *own.at[index].type).view());
  }
  const gsg_ports shared = gsg_world_describe(world()).shared;
  const std::uint32_t index = gsg_find_port(shared, step.name.c_str());
  return index == GSG_NONE
             ? GSG_ERROR_INDEX
             : gsg_world_set_shared(world_.get(), index,
                                    PackedValue(step.value, *shared.at[index].type).view());
}

gsg_status WorldPlayer::send(const gsg_member& member, const HostStep& step) {
  const std::uint32_t event = gsg_match_event(member.instance.program, step.name.c_str());
  if (event == GSG_NONE) {
    return GSG_ERROR_INDEX;
  }
  const gsg_event_info& info = gsg_program_describe(member.instance.program)->events[event];
  const PackedValue packed = pack_field(info, step.value);
  const gsg_value field = packed.view();
  return step.kind == HostStep::Kind::Send
             ? gsg_world_send(world_.get(), member.id, event, &field, info.fields.count)
             : gsg_world_broadcast(world_.get(), member.program, event, &field, info.fields.count);
}

gsg_status WorldPlayer::lend(gsg_id id, HostStep step) {
  const auto visit = [](const gsg_instance* instance, void* user) {
    return perform_on_lent(instance, *static_cast<const HostStep*>(user));
  };
  return gsg_world_visit(world_.get(), id, visit, &step);
}

void WorldPlayer::move_by_snapshot() {
  const std::vector<char> snapshot = written_by(world(), gsg_world_snapshot);
  if (left_ == nullptr) {
    left_ = make_world(programs_->list(), 0);
  }
  std::swap(world_, left_);
  expect_ok(gsg_world_restore(world_.get(), snapshot.data(), snapshot.size()), "gsg_world_restore");
}

void WorldPlayer::move_by_save() {
  const std::vector<char> save = written_by(world(), gsg_world_save);
  if (left_ == nullptr) {
    left_ = make_world({programs_->list().rbegin(), programs_->list().rend()}, 0);
  }
  std::swap(world_, left_);
  expect_ok(gsg_world_load(world_.get(), save.data(), save.size(), nullptr), "gsg_world_load");
}

void WorldPlayer::reload(const WorldPrograms& programs) {
  programs_ = &programs;
  const auto count = static_cast<std::uint32_t>(programs.list().size());
  expect_ok(gsg_world_reload(world_.get(), programs.list().data(), count, nullptr),
            "gsg_world_reload");
}

}  // namespace gsg::property
