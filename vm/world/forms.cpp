#include "vm/world/forms.hpp"

#include <algorithm>
#include <bit>
#include <string_view>

#include "vm/world/messages.hpp"
#include "vm/world/nodes.hpp"
#include "vm/world/notes.hpp"

namespace gsg::vm::world {
namespace {

constexpr std::size_t most_routes = 4096;

/// With its last slash.
std::string_view folder_of(std::string_view name) {
  name.remove_suffix(name.size() - (name.rfind('/') + 1));
  return name;
}

std::string_view last_part_of(std::string_view name) {
  name.remove_prefix(folder_of(name).size());
  return name;
}

/// Whether `path`, followed from the folder of the program `from`, leads to the program `name`.
bool leads_to(std::string_view from, std::string_view path, std::string_view name) {
  constexpr std::string_view up = "../";
  std::string_view folder = folder_of(from);
  while (path.starts_with(up) && !folder.empty() && !folder.ends_with(up)) {
    path.remove_prefix(up.size());
    folder.remove_suffix(1);
    folder = folder_of(folder);
  }
  return name.size() == folder.size() + path.size() && name.starts_with(folder) &&
         name.ends_with(path);
}

/// A game that keeps its bytecode in one folder names its programs by their last parts alone.
Pool* find_created(const World& world, const Pool& maker, const char* path) {
  Pool* namesake = nullptr;
  std::size_t namesakes = 0;
  for (Pool& pool : world.pools) {
    if (leads_to(name_of(maker), path, name_of(pool))) {
      return &pool;
    }
    if (last_part_of(name_of(pool)) == last_part_of(path)) {
      namesake = &pool;
      ++namesakes;
    }
  }
  return namesakes == 1 ? namesake : nullptr;
}

class FormMaker {
 public:
  FormMaker(World& world, const gsg_report* report) : world_(world), notes_(report) {}

  gsg_status run() {
    std::size_t count = 0;
    for (const gsg_program* program : world_.programs) {
      count += program->file.world_nodes.size();
    }
    world_.forms = world_.memory.take<const Form*>(count);
    // Room to spare makes it rare for two routes to share a place.
    const std::size_t routes = 4 * std::min(count, most_routes) * world_.pools.size();
    world_.routes = world_.memory.take<Route>(std::bit_ceil(std::min(routes, most_routes)));
    for (Pool& pool : world_.pools) {
      const File& file = pool.program->file;
      pool.forms = world_.memory.take<Form>(file.world_nodes.size());
      pool.watch_of_call = world_.memory.take<std::uint32_t>(file.host_calls.size());
      if (world_.memory.has_failed()) {
        return GSG_ERROR_MEMORY;
      }
      for (std::size_t index = 0; index < pool.forms.size(); ++index) {
        make_form(pool, index);
      }
      survey_calls(pool);
    }
    return status_;
  }

 private:
  void make_form(const Pool& pool, std::size_t index) {
    const gsg_program& program = *pool.program;
    const fb::WorldNode& described = program.file.world_nodes[index];
    Form& form = pool.forms[index];
    form = {.role = described.role(),
            .subject = program.text(described.subject()),
            .number = next_number_++,
            .fields = program.info.nodes[program.info.node_count + index].own.inputs};
    world_.forms[form.number] = &form;
    if (form.role == fb::WorldRole::Tell) {
      form.fields = {form.fields.at + 1, form.fields.count - 1};
    }
    if (form.role == fb::WorldRole::Tell || form.role == fb::WorldRole::Broadcast) {
      prepare_blank(world_, form);
    } else if (form.role == fb::WorldRole::Create) {
      form.created = find_created(world_, pool, form.subject);
      if (form.created == nullptr) {
        status_ = GSG_ERROR_UNBOUND;
        tell(notes_.about(name_of(pool)), GSG_NOTE_UNBOUND, form.subject,
             "it creates this program, and the world has none of that name, or several");
      }
    }
  }

  void survey_calls(Pool& pool) {
    const gsg_program& program = *pool.program;
    pool.watch_count = static_cast<std::uint32_t>(pool.mirrors.size());
    for (std::size_t call = 0; call < pool.watch_of_call.size(); ++call) {
      const CallSite& site = program.calls[call];
      if (!is_world_call(program, site)) {
        continue;
      }
      const Form& form = form_of(pool, site);
      if (form.role == fb::WorldRole::WaitFinished) {
        pool.watch_of_call[call] = pool.watch_count++;
      } else if (form.created != nullptr) {
        check_given_variables(pool, form, site);
      }
    }
  }

  /// The two programs may have been compiled at different times.
  void check_given_variables(const Pool& pool, const Form& form, const CallSite& site) {
    for (std::uint32_t i = 0; i < form.fields.count; ++i) {
      const char* name = form.fields.at[i].name;
      if (site.arguments.inputs[i].present == 0 &&
          gsg_find_variable(form.created->program, name) == none) {
        status_ = status_ == GSG_OK ? GSG_ERROR_SIGNATURE : status_;
        tell(notes_.about(name_of(pool)), GSG_NOTE_MISMATCHED, name,
             Words({"it gives this to '", name_of(*form.created),
                    "', which has no such variable; compile both again"})
                 .text());
      }
    }
  }

  World& world_;
  NoteFilter notes_;
  std::uint32_t next_number_ = 0;
  gsg_status status_ = GSG_OK;
};

}  // namespace

gsg_status make_forms(World& world, const gsg_report* report) {
  return FormMaker(world, report).run();
}

}  // namespace gsg::vm::world

const char* gsg_program_creates(const gsg_program* program, uint32_t index) {
  for (const gsg::fb::WorldNode& node : program->file.world_nodes) {
    if (node.role() == gsg::fb::WorldRole::Create && index-- == 0) {
      return program->text(node.subject());
    }
  }
  return nullptr;
}
