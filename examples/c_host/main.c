// Runs a turret for two seconds. Usage: c_host turret.gsgb

#include <gsg/gsg.h>
#include <stdio.h>
#include <stdlib.h>

static void check(gsg_status status) {
  if (status != GSG_OK) {
    fprintf(stderr, "%s\n", gsg_status_text(status));
    exit(EXIT_FAILURE);
  }
}

static gsg_answer fire(gsg_call* call, void* output) {
  int32_t damage = 0;
  check(gsg_input_int(call, 0, &damage));
  fprintf(output, "Fire for %d damage\n", (int)damage);
  return GSG_DONE;
}

static void print_log(const gsg_instance* instance, const char* text, size_t size, void* output) {
  (void)instance;
  fprintf(output, "%.*s\n", (int)size, text);
}

static void print_note(void* output, gsg_note_kind kind, const char* name, const char* detail) {
  (void)kind;
  fprintf(output, "%s: %s\n", name, detail);
}

int main(int argc, char** argv) {
  // The program borrows these bytes, which must be aligned to 8.
  static uint64_t bytes[8192];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) {
    fputs("Give the path of turret.gsgb.\n", stderr);
    return EXIT_FAILURE;
  }
  const size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);

  const gsg_binding bindings[] = {{"Fire", fire, stdout, "action(Damage: int)"}};
  const gsg_host host = {
      .bindings = bindings, .binding_count = 1, .on_log = print_log, .user = stdout};
  const gsg_report report = {print_note, stderr};
  gsg_program* program = NULL;
  check(gsg_program_load(bytes, size, &host, &report, &program));
  const uint32_t ammo = gsg_find_variable(program, "ammo");
  const uint32_t spotted = gsg_find_event(program, "spotted");

  const size_t instance_bytes = gsg_program_describe(program)->instance_bytes;
  void* memory = malloc(instance_bytes);
  gsg_instance turret;
  check(gsg_init(&turret, program, memory, instance_bytes, 0));
  check(gsg_set_int(&turret, ammo, 3));
  check(gsg_start(&turret, 0));
  check(gsg_send(&turret, spotted, NULL, 0));
  for (int frame = 0; frame < 120; ++frame) {
    check(gsg_tick(&turret, 1.0 / 60));
  }

  free(memory);
  gsg_program_free(program);
  return EXIT_SUCCESS;
}
