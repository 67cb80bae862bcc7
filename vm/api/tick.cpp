#include "vm/run/tick.hpp"

using namespace gsg;
using namespace gsg::vm;

gsg_status gsg_tick(const gsg_instance* instance, double dt) {
  if (!get_ready(*instance)) [[unlikely]] {
    return why_not_run(*instance);
  }
  const StandardFloatScope floats;
  dt = StandardFloatScope::pin(dt);
  if (!is_valid_dt(dt)) [[unlikely]] {
    return GSG_ERROR_RANGE;
  }
  return run_tick(*instance, dt, floats.game_mode());
}

gsg_status gsg_tick_all(const gsg_instance* first, size_t count, size_t stride, double dt) {
  const StandardFloatScope floats;
  dt = StandardFloatScope::pin(dt);
  if (!is_valid_dt(dt)) {
    return GSG_ERROR_RANGE;
  }
  stride = stride != 0 ? stride : sizeof(gsg_instance);
  gsg_status first_error = GSG_OK;
  const auto* next = reinterpret_cast<const std::uint8_t*>(first);
  for (; count > 0; --count, next += stride) {
    const gsg_status status =
        tick_among_many(*reinterpret_cast<const gsg_instance*>(next), dt, floats.game_mode());
    if (status != GSG_OK && first_error == GSG_OK) [[unlikely]] {
      first_error = status;
    }
  }
  return first_error;
}
