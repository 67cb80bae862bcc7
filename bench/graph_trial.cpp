#include "bench/graph_trial.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "bench/host_add.hpp"
#include "gsg/compiler.hpp"

namespace gsg::bench {
namespace {

gsg_answer run_host_add(gsg_call* call, void* /*user*/) {
  float x = 0;
  float y = 0;
  gsg_input_float(call, 0, &x);
  gsg_input_float(call, 1, &y);
  gsg_output_float(call, 0, host_add(x, y));
  return GSG_DONE;
}

float call_host_add(const gsg_instance* /*instance*/, void* /*user*/, float x, float y) {
  return host_add(x, y);
}

/// Set while the native contender makes its trial.
bool loads_natively = false;

}  // namespace

cli::NativeBuild built_natively(const std::vector<std::uint8_t>& bytecode) {
  cli::NativeBuild build = cli::build_native(bytecode);
  if (build.code == nullptr) {
    throw std::runtime_error(build.problem);
  }
  return build;
}

void add_native_contender(Workload& workload) {
  const auto interpreted = std::ranges::find(workload.contenders, vm_name, &Contender::name);
  const auto make_natively = [make = interpreted->make] {
    loads_natively = true;
    std::unique_ptr<Trial> trial = make();
    loads_natively = false;
    return trial;
  };
  workload.contenders.insert(interpreted + 1, {native_name, make_natively});
}

std::vector<std::uint8_t> compile_text(std::string yaml) {
  // The text is handed over, so that the compiler has the only copy, as it does of a file.
  compiler::Compilation compilation = compiler::compile_file(
      "workload.yaml", {.reader = [&](const std::string& /*path*/) { return std::move(yaml); }});
  for (const compiler::Diagnostic& diagnostic : compilation.diagnostics) {
    if (diagnostic.code.severity == compiler::Severity::Error) {
      throw std::runtime_error(compiler::render(diagnostic, false));
    }
  }
  return std::move(compilation.bytecode);
}

void require(gsg_status status) {
  if (status != GSG_OK) {
    throw std::runtime_error(gsg_status_text(status));
  }
}

LoadedGraph::LoadedGraph(const std::string& yaml, Host game) : bytecode_(compile_text(yaml)) {
  game.bindings.push_back({.name = "HostAdd", .function = run_host_add});
  game.direct_bindings.push_back(
      direct_binding("HostAdd", call_host_add, "(float, float) -> (float)"));
  const gsg_host host{.bindings = game.bindings.data(),
                      .binding_count = game.bindings.size(),
                      .on_event = game.on_event,
                      .user = game.user,
                      .native = loads_natively ? built_natively(bytecode_).code : nullptr,
                      .direct_bindings = game.direct_bindings.data(),
                      .direct_binding_count = game.direct_bindings.size()};
  gsg_program* loaded = nullptr;
  require(gsg_program_load(bytecode_.data(), bytecode_.size(), &host, nullptr, &loaded));
  program_.reset(loaded);
}

std::uint32_t LoadedGraph::variable(const std::string& name) const {
  return gsg_find_variable(program(), name.c_str());
}

OwnedProgram LoadedGraph::counting_into(gsg_profile& profile) const {
  gsg_program* counting = nullptr;
  require(gsg_program_profile(program(), &profile, &counting));
  return {counting, gsg_program_free};
}

GraphTrial::GraphTrial(const std::string& yaml, std::size_t count, const Host& game)
    : graph_(yaml, game), instances_(count) {
  const std::size_t bytes = graph_.instance_bytes();
  memory_.resize(count * words_);
  for (std::size_t i = 0; i < count; ++i) {
    require(gsg_init(&instances_[i], graph_.program(), &memory_[i * words_], bytes, 0));
    instances_[i].user = reinterpret_cast<void*>(i);
  }
}

std::uint64_t GraphTrial::count_instructions() {
  gsg_profile profile{};
  const OwnedProgram counting = graph_.counting_into(profile);
  prepare();
  run_on(counting.get());
  run();
  run_on(graph_.program());
  return profile.total;
}

void GraphTrial::run_on(const gsg_program* program) {
  for (gsg_instance& each : instances_) {
    each.program = program;
  }
}

void GraphTrial::reset_all() {
  for (const gsg_instance& each : instances_) {
    require(gsg_reset(&each, 0));
  }
}

void GraphTrial::start_all() {
  for (const gsg_instance& each : instances_) {
    require(gsg_start(&each, 0));
  }
}

double GraphTrial::number(std::size_t index, const std::string& variable) const {
  gsg_value value{};
  require(gsg_get(instance(index), graph_.variable(variable), &value));
  if (value.kind == GSG_INT) {
    return *static_cast<const std::int32_t*>(value.data);
  }
  return *static_cast<const float*>(value.data);
}

bool GraphTrial::in_state(std::size_t index, const std::string& path) const {
  return gsg_in_state(instance(index), gsg_find_state(graph_.program(), path.c_str()));
}

float GraphTrial::output(std::uint32_t index) const {
  gsg_value value{};
  require(gsg_get_output(instance(0), index, &value));
  return *static_cast<const float*>(value.data);
}

}  // namespace gsg::bench
