#include <new>

#include "vm/batch/batch.hpp"

using namespace gsg;
using namespace gsg::vm;
using namespace gsg::vm::batch;

namespace {

constexpr std::uint32_t most_instances = 1U << 30;
constexpr std::uint32_t most_workers = 1024;

const KernelSet* kernels_for(gsg_simd simd) {
  if (simd == GSG_SIMD_NONE) {
    return nullptr;
  }
  const KernelSet* best = simd == GSG_SIMD_BEST ? avx2_kernels() : nullptr;
  return best != nullptr ? best : &baseline_kernels();
}

Worker make_worker(const gsg_program& program, const BatchPlan& plan, Arena& arena) {
  const Columns& columns = plan.columns;
  return {
      .row = arena.take<std::uint8_t>(columns.has_rows ? 0 : program.info.instance_bytes).data(),
      .scratch_columns = arena.take<std::uint8_t>(columns.worker_bytes).data(),
      .waiting = arena.take<Mask>(plan.segments.size()).data(),
      .has_waiting = arena.take<bool>(plan.segments.size() / segments_per_group + 1).data(),
      .answers = arena.take<Mask>(plan.answer_count).data(),
      .has_answer = arena.take<bool>(plan.answer_count).data()};
}

bool fill_batch(gsg_batch& made) {
  const gsg_program& program = *made.program;
  Arena& arena = made.arena;
  const KernelSet* kernels = kernels_for(made.options.simd);
  if (kernels != nullptr && !make_plan(program, *kernels, arena, made.plan)) {
    return false;
  }
  const Columns& columns = made.plan.columns;
  const std::uint64_t capacity = made.options.capacity;
  const std::uint64_t block_count = (capacity + block_lanes - 1) / block_lanes;
  made.blocks = arena.take<Block>(block_count);
  made.columns = arena.take<std::uint8_t>(block_count * columns.block_bytes).data();
  if (columns.has_rows) {
    made.rows = arena.take<std::uint8_t>(capacity * program.info.instance_bytes).data();
  } else {
    std::fill(made.blocks.begin(), made.blocks.end(),
              Block{.in_columns = Mask::below(block_lanes)});
  }
  made.workers = arena.take<Worker>(made.options.workers);
  for (Worker& worker : made.workers) {
    worker = make_worker(program, made.plan, arena);
  }
  return !arena.has_failed();
}

}  // namespace

gsg_status gsg_batch_create(const gsg_program* program, const gsg_batch_options* options,
                            gsg_batch** batch) {
  *batch = nullptr;
  if (program->info.needs_world) {
    return GSG_ERROR_NEEDS_WORLD;
  }
  if (options->capacity == 0 || options->capacity > most_instances ||
      options->workers > most_workers || load<std::uint32_t>(&options->simd) > GSG_SIMD_NONE) {
    return GSG_ERROR_RANGE;
  }
  gsg_batch made{.program = program, .options = *options, .arena = Arena(program->host.allocator)};
  made.options.workers = std::max(options->workers, std::uint32_t{1});
  void* memory = made.arena.take<gsg_batch>(1).data();
  if (!fill_batch(made)) {
    made.arena.release();
    return GSG_ERROR_MEMORY;
  }
  *batch = new (memory) gsg_batch(made);
  return GSG_OK;
}

void gsg_batch_free(gsg_batch* batch) {
  if (batch != nullptr) {
    Arena(batch->arena).release();
  }
}

gsg_batch_info gsg_batch_describe(const gsg_batch* batch) {
  const BatchPlan& plan = batch->plan;
  const std::size_t block_bytes = sizeof(Block) + plan.columns.block_bytes;
  const std::size_t row_bytes = plan.columns.has_rows ? batch->program->info.instance_bytes : 0;
  return {.program = batch->program,
          .capacity = batch->options.capacity,
          .workers = batch->options.workers,
          .count = batch->count,
          .end = batch->end,
          .instance_bytes = row_bytes + (block_bytes + block_lanes - 1) / block_lanes,
          .total_bytes = batch->arena.bytes(),
          .simd = plan.kernels != nullptr ? plan.kernels->name : "none"};
}
