#include "tests/fuzz/player.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "gsg/batch.h"
#include "schema/format/format.hpp"

namespace gsg::fuzz {
namespace {

constexpr std::size_t largest_playable_bytes = 1 << 16;
constexpr int steps_in_a_play = 10;
/// More than a batch would run one at a time, and no multiple of a vector's width.
constexpr std::uint32_t crowd_size = 11;

void resume_a_wait(const gsg_instance* instance, Dice& dice) {
  struct Wait {
    gsg_ticket ticket = 1;
    gsg_ports outputs{};
  } wait;
  const auto remember = [](const gsg_call* call, void* user) {
    read_call(call);
    *static_cast<Wait*>(user) = {gsg_call_ticket(call), gsg_call_type(call)->own.outputs};
  };
  gsg_list_waits(instance, remember, &wait);
  const Values outputs(wait.outputs, dice);
  // One less than zero is GSG_NONE.
  const std::uint32_t item = dice.below(3) - 1;
  gsg_resume(instance, wait.ticket, item, dice.below(3) - 1, outputs.data(), outputs.size());
}

/// The instance, and a batch of copies of it or null, which take the same steps.
struct Cast {
  const gsg_instance* instance;
  gsg_batch* batch;
};

void tick_cast(Cast cast, Dice& dice) {
  static constexpr std::array lengths = {0.0, 0.016, 0.1, 0.5, 1.0, 60.0};
  const double dt = lengths[dice.below(lengths.size())];
  gsg_tick(cast.instance, dt);
  if (cast.batch != nullptr) {
    gsg_batch_tick(cast.batch, dt);
  }
}

void send_to_cast(Cast cast, const gsg_program_info& info, Dice& dice) {
  const std::uint32_t event = dice.below(info.event_count);
  const Values fields(info.events[event].fields, dice);
  gsg_send(cast.instance, event, fields.data(), fields.size());
  if (cast.batch != nullptr) {
    gsg_batch_send_all(cast.batch, event, fields.data(), fields.size());
  }
}

/// Half of the batch takes the step, so that its instances come to differ.
void step_half_of_cast(Cast cast, Dice dice) {
  take_own_step(cast.instance, dice);
  const auto visit = [](const gsg_instance* instance, void* user) {
    take_own_step(instance, *static_cast<Dice*>(user));
    return GSG_OK;
  };
  for (std::uint32_t index = 0; cast.batch != nullptr && index < crowd_size; index += 2) {
    gsg_batch_visit(cast.batch, index, visit, &dice);
  }
  gsg_evaluate(cast.instance);
  if (cast.batch != nullptr) {
    gsg_batch_evaluate(cast.batch);
  }
}

void take_steps(Cast cast, Dice dice, int steps) {
  const gsg_program_info& info = *gsg_program_describe(cast.instance->program);
  if (gsg_get_status(cast.instance) == GSG_INSTANCE_NEW) {
    gsg_start(cast.instance, 0);
  }
  if (cast.batch != nullptr) {
    gsg_batch_start_all(cast.batch, 0);
  }
  for (int step = 0; step < steps; ++step) {
    const std::uint32_t choice = dice.below(3);
    if (choice == 0) {
      step_half_of_cast(cast, Dice(dice.below(UINT32_MAX)));
    } else if (choice == 1 && info.event_count > 0) {
      send_to_cast(cast, info, dice);
    } else {
      tick_cast(cast, dice);
    }
  }
}

gsg_batch* make_crowd(const Instance& instance, Dice& dice) {
  const gsg_batch_options options{.capacity = crowd_size,
                                  .simd = dice.below(2) == 0 ? GSG_SIMD_BEST : GSG_SIMD_BASELINE};
  gsg_batch* batch = nullptr;
  require(gsg_batch_create(instance.get()->program, &options, &batch) == GSG_OK, "a batch is made");
  const Bytes snapshot = instance.snapshot();
  for (std::uint32_t index = 0; index < crowd_size; ++index) {
    gsg_batch_add(batch, 0, nullptr);
    gsg_batch_restore(batch, index, snapshot.data(), snapshot.size());
  }
  return batch;
}

void move_columns(gsg_batch* batch, const gsg_program_info& info) {
  for (std::uint32_t variable = 0; variable < info.variables.count; ++variable) {
    const gsg_type& type = *info.variables.at[variable].type;
    Bytes column(std::size_t{crowd_size} * type.size);
    gsg_batch_get(batch, variable, 0, crowd_size, type.kind, column.data(), 0);
    gsg_batch_set(batch, variable, 0, crowd_size, type.kind, column.data(), 0);
  }
  for (std::uint32_t output = 0; output < info.outputs.count; ++output) {
    const gsg_type& type = *info.outputs.at[output].type;
    Bytes column(std::size_t{crowd_size} * type.size);
    std::array<bool, crowd_size> present{};
    gsg_batch_get_output(batch, output, 0, crowd_size, type.kind, column.data(), 0, present.data());
  }
}

void read_tables(const gsg_program* program) {
  gsg_value value;
  const gsg_program_info& info = *gsg_program_describe(program);
  for (std::uint32_t table = 0; table < info.table_count; ++table) {
    const std::uint32_t last_row = info.tables[table].rows.count - 1;
    for (std::uint32_t column = 0; gsg_get_cell(program, table, last_row, column, &value) == GSG_OK;
         ++column) {
      read_value(info.tables[table].columns.at[column], value);
    }
  }
}

}  // namespace

void require(bool holds, const char* promise) {
  if (!holds) {
    std::fprintf(stderr, "It is not true that %s.\n", promise);
    std::abort();
  }
}

std::uint64_t repair_checksum(std::span<std::uint8_t> bytes) {
  std::uint64_t replaced = 0;
  if (bytes.size() >= schema::checksum_bytes) {
    const std::size_t body = bytes.size() - schema::checksum_bytes;
    const std::uint64_t sum = schema::checksum(bytes.data(), body);
    std::memcpy(&replaced, &bytes[body], sizeof replaced);
    std::memcpy(&bytes[body], &sum, sizeof sum);
  }
  return replaced;
}

Program::Program(Bytes bytecode) : bytecode_(std::move(bytecode)) {
  const gsg_host host = make_host();
  const gsg_report report = make_report();
  gsg_program_load(bytecode_.data(), bytecode_.size(), &host, &report, &program_);
}

bool Program::is_playable() const {
  return program_ != nullptr && info().instance_bytes <= largest_playable_bytes;
}

Instance::Instance(const Program& program) : memory_(program.info().instance_bytes) {
  require(gsg_init(&view_, program.get(), memory_.data(), memory_.size(), 1) == GSG_OK,
          "a loaded program makes an instance");
}

Bytes Instance::snapshot() const {
  Bytes bytes(gsg_program_describe(view_.program)->most_snapshot_bytes);
  require(gsg_snapshot(&view_, bytes.data(), bytes.size()) == GSG_OK, "a snapshot is taken");
  return bytes;
}

Bytes Instance::save() const {
  std::size_t size = 0;
  gsg_save(&view_, nullptr, 0, &size);
  Bytes bytes(size);
  require(gsg_save(&view_, bytes.data(), size, &size) == GSG_OK, "a save fits the size it gave");
  return bytes;
}

void take_own_step(const gsg_instance* instance, Dice dice) {
  const gsg_program_info& info = *gsg_program_describe(instance->program);
  const std::uint32_t choice = dice.below(8);
  if (choice < 4 && info.variables.count > 0) {
    const std::uint32_t variable = dice.below(info.variables.count);
    const Values value({&info.variables.at[variable], 1}, dice);
    gsg_set(instance, variable, *value.data());
  } else if (choice == 4) {
    gsg_mark_dirty(instance, dice.below(info.markables.count));
  } else if (choice == 5) {
    gsg_start(instance, dice.below(info.graphs.count));
  } else {
    resume_a_wait(instance, dice);
  }
}

void look_at(const gsg_instance* instance) {
  const gsg_program* program = instance->program;
  const gsg_program_info& info = *gsg_program_describe(program);
  gsg_value value;
  for (std::uint32_t variable = 0; gsg_get(instance, variable, &value) == GSG_OK; ++variable) {
    read_value(info.variables.at[variable], value);
  }
  for (std::uint32_t output = 0; gsg_get_output(instance, output, &value) == GSG_OK; ++output) {
    read_value(info.outputs.at[output], value);
  }
  for (std::uint32_t state = 0; state < info.state_count; ++state) {
    gsg_in_state(instance, state);
  }
  std::array<const char*, 2> running = {"", ""};
  gsg_list_running(instance, running.data(), running.size());
  const gsg_fault fault = gsg_get_fault(instance);
  for (const char* text :
       {running[0], running[1], fault.message, &fault.description[0], fault.node, fault.file}) {
    read_text(text);
  }
  gsg_next_deadline(instance);
  for (const auto find : {gsg_match_event, gsg_find_variable, gsg_find_output, gsg_find_state,
                          gsg_find_graph, gsg_find_table, gsg_find_markable}) {
    find(program, "no.such.name");
  }
  read_tables(program);
}

void advance(const Instance& instance, std::uint64_t seed, int steps) {
  take_steps({instance.get(), nullptr}, Dice(seed), steps);
}

void play(const Instance& instance, std::uint64_t seed, Origin origin) {
  const bool is_forged = origin == Origin::Forged;
  Dice dice(seed);
  look_at(instance.get());
  // A batch takes most of the time, so some forgeries go without one.
  gsg_batch* batch = is_forged && dice.below(2) == 0 ? nullptr : make_crowd(instance, dice);
  take_steps({instance.get(), batch}, dice, steps_in_a_play);
  look_at(instance.get());
  const std::uint64_t hash = gsg_hash(instance.get());
  if (batch != nullptr) {
    std::uint64_t hash_in_batch = 0;
    gsg_batch_hash(batch, 0, &hash_in_batch);
    require(is_forged || hash_in_batch == hash, "an instance ends the same in a batch");
    move_columns(batch, *gsg_program_describe(instance.get()->program));
    gsg_batch_free(batch);
  }
  if (gsg_get_status(instance.get()) == GSG_INSTANCE_FAULTED) {
    const gsg_status status = gsg_recover(instance.get());
    require(is_forged || status == GSG_OK || status == GSG_ERROR_FAULT, "a fault can be recovered");
  } else {
    const Bytes save = instance.save();
    const gsg_report report = make_report();
    const gsg_status status = gsg_load_save(instance.get(), save.data(), save.size(), &report);
    // The hash can't show this, since it counts an OnLoad that is now due.
    require(is_forged || (status == GSG_OK && instance.save() == save),
            "a save and load changes nothing");
  }
  gsg_stop(instance.get());
}

}  // namespace gsg::fuzz
