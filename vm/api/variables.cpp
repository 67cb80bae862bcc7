#include "vm/value/walker.hpp"

using namespace gsg;
using namespace gsg::vm;

namespace {

GSG_NOINLINE gsg_status set_scalar_slowly(const gsg_instance& instance, std::uint32_t index,
                                          gsg_kind kind, std::uint64_t bits) {
  const gsg_ports& variables = instance.program->info.variables;
  if (index >= variables.count) {
    return GSG_ERROR_INDEX;
  }
  return gsg_set(&instance, index, view_scalar(*variables.at[index].type, kind, bits));
}

template <typename T>
GSG_INLINE gsg_status set_scalar(const gsg_instance& instance, std::uint32_t index, T value) {
  const gsg_program& program = *instance.program;
  const typename Scalar<T>::Stored stored = value;
  if (index >= program.info.variables.count || is_busy(instance) ||
      program.variables[index].kind != Scalar<T>::kind) [[unlikely]] {
    return set_scalar_slowly(instance, index, Scalar<T>::kind, bits_of(stored));
  }
  const Variable& variable = program.variables[index];
  std::uint8_t* memory = memory_of(instance);
  store(memory + variable.offset, stored);
  set_dirty_bits(memory, variable.dirties);
  return GSG_OK;
}

template <typename T>
GSG_INLINE gsg_status get_scalar(const gsg_instance& instance, std::uint32_t index, T* value) {
  if (index >= instance.program->info.variables.count) [[unlikely]] {
    return GSG_ERROR_INDEX;
  }
  const Variable& variable = instance.program->variables[index];
  if (!can_read_as(variable.kind, Scalar<T>::kind)) [[unlikely]] {
    return GSG_ERROR_TYPE;
  }
  *value = load_scalar<T>(memory_of(instance) + variable.offset);
  return GSG_OK;
}

GSG_NOINLINE gsg_status set_any_value(const gsg_instance& instance, std::uint32_t variable,
                                      const gsg_value& value) {
  const gsg_program& program = *instance.program;
  const gsg_type& type = *program.info.variables.at[variable].type;
  const gsg_status status = value.data == nullptr ? GSG_ERROR_EMPTY : check_any_value(type, value);
  if (status == GSG_OK) {
    const Variable& found = program.variables[variable];
    set_contents(type, memory_of(instance) + found.offset, value.data, value.size);
    set_dirty_bits(memory_of(instance), found.dirties);
  }
  return status;
}

}  // namespace

gsg_status gsg_set(const gsg_instance* instance, uint32_t variable, gsg_value value) {
  const gsg_program& program = *instance->program;
  if (variable >= program.info.variables.count) {
    return GSG_ERROR_INDEX;
  }
  if (is_busy(*instance)) {
    return GSG_ERROR_BUSY;
  }
  if (value.data == nullptr || !is_just_bits(*program.info.variables.at[variable].type, value)) {
    return set_any_value(*instance, variable, value);
  }
  const Variable& found = program.variables[variable];
  std::uint8_t* memory = memory_of(*instance);
  copy_words(memory + found.offset, value.data, value.size);
  set_dirty_bits(memory, found.dirties);
  return GSG_OK;
}

gsg_status gsg_get(const gsg_instance* instance, uint32_t variable, gsg_value* value) {
  const gsg_program& program = *instance->program;
  if (variable >= program.info.variables.count) {
    return GSG_ERROR_INDEX;
  }
  *value = view_value(*instance, *program.info.variables.at[variable].type,
                      program.variables[variable].offset);
  return GSG_OK;
}

gsg_status gsg_get_output(const gsg_instance* instance, uint32_t output, gsg_value* value) {
  const gsg_program& program = *instance->program;
  const File& file = program.file;
  if (output >= file.outputs.size()) {
    return GSG_ERROR_INDEX;
  }
  const fb::Field& field = file.fields[file.outputs[output].field()];
  *value = view_value(*instance, program.types[field.type()], field.offset());
  const std::uint32_t present = file.outputs[output].present();
  if (present != none && !load_scalar<bool>(memory_of(*instance) + file.fields[present].offset())) {
    value->data = nullptr;
    value->size = 0;
  }
  return GSG_OK;
}

gsg_status gsg_set_bool(const gsg_instance* instance, uint32_t variable, bool value) {
  return set_scalar(*instance, variable, value);
}

gsg_status gsg_set_int(const gsg_instance* instance, uint32_t variable, int32_t value) {
  return set_scalar(*instance, variable, value);
}

gsg_status gsg_set_float(const gsg_instance* instance, uint32_t variable, float value) {
  return set_scalar(*instance, variable, value);
}

gsg_status gsg_set_double(const gsg_instance* instance, uint32_t variable, double value) {
  return set_scalar(*instance, variable, value);
}

gsg_status gsg_set_handle(const gsg_instance* instance, uint32_t variable, uint64_t value) {
  return set_scalar(*instance, variable, value);
}

gsg_status gsg_get_bool(const gsg_instance* instance, uint32_t variable, bool* value) {
  return get_scalar(*instance, variable, value);
}

gsg_status gsg_get_int(const gsg_instance* instance, uint32_t variable, int32_t* value) {
  return get_scalar(*instance, variable, value);
}

gsg_status gsg_get_float(const gsg_instance* instance, uint32_t variable, float* value) {
  return get_scalar(*instance, variable, value);
}

gsg_status gsg_get_double(const gsg_instance* instance, uint32_t variable, double* value) {
  return get_scalar(*instance, variable, value);
}

gsg_status gsg_get_handle(const gsg_instance* instance, uint32_t variable, uint64_t* value) {
  return get_scalar(*instance, variable, value);
}
