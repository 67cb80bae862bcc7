// The only file that knows CLI11. To add a command, give it a file in commands/ with a plain struct
// of options, write a `declare` for that struct here, and add a line to `add_commands`.

#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>

#include "cli/commands/bench.hpp"
#include "cli/commands/check.hpp"
#include "cli/commands/compat.hpp"
#include "cli/commands/compile.hpp"
#include "cli/commands/disasm.hpp"
#include "cli/commands/edit.hpp"
#include "cli/commands/import.hpp"
#include "cli/commands/lsp.hpp"
#include "cli/commands/nodes.hpp"
#include "cli/commands/run.hpp"
#include "cli/commands/schema.hpp"
#include "cli/commands/strings.hpp"
#include "cli/commands/tag.hpp"
#include "cli/commands/test.hpp"
#include "cli/commands/view.hpp"
#include "cli/simulator/numbers.hpp"

namespace gsg::cli {
namespace {

constexpr std::uint64_t most_threads = 1024;

/// CLI11's own numbers let -1 wrap and read 010 as eight.
void add_count(CLI::App& command, const std::string& name, const std::string& help,
               std::uint64_t least, std::uint64_t most,
               const std::function<void(std::uint64_t)>& store) {
  const auto parse = [=](const std::string& text) {
    const auto count = parse_count(text);
    if (!count || *count < least || *count > most) {
      throw CLI::ValidationError(name, "takes a whole number from " + std::to_string(least) +
                                           " to " + std::to_string(most) + ", not '" + text + "'");
    }
    store(*count);
  };
  command.add_option_function<std::string>(name, parse, help)->type_name("N");
}

void add_count(CLI::App& command, const std::string& name, std::optional<std::uint64_t>& count,
               const std::string& help) {
  add_count(command, name, help, 0, std::numeric_limits<std::uint64_t>::max(),
            [&count](std::uint64_t given) { count = given; });
}

void add_path(CLI::App& command, const std::string& name, std::string& path,
              const std::string& help) {
  command.add_option(name, path, help)->type_name("FILE");
}

/// CLI11's own lists take `[a,b]` apart, and let a repeated option swallow the positionals.
CLI::Option* add_repeated(CLI::App& command, const std::string& name,
                          std::vector<std::string>& values, const std::string& help) {
  const auto store = [&values](const CLI::results_t& given) {
    values = given;
    return true;
  };
  return command.add_option(name, store, help)->take_all()->allow_extra_args(false);
}

template <typename Paths>
void add_positional(CLI::App& command, const std::string& name, Paths& paths,
                    const std::string& help) {
  command.add_option(name, paths, help)->type_name("")->required();
}

void add_threads(CLI::App& command, unsigned& threads, const std::string& help) {
  add_count(command, "-j,--jobs", help, 1, most_threads,
            [&threads](std::uint64_t given) { threads = static_cast<unsigned>(given); });
}

void add_system(CLI::App& command, std::string& system) {
  add_path(command, "--system", system, "The system that has a Yarn story's functions");
}

void declare(CLI::App& command, compiler::CompileOptions& options) {
  add_count(command, "-O", "-O0 turns the optimiser off, which changes no behaviour", 0, 3,
            [&options](std::uint64_t level) { options.optimise = level > 0; });
  add_path(command, "--strings", options.translation, "Apply this XLIFF or JSON translation");
  options.translation_cache = compiler::make_translation_cache();
  command.add_flag("--partial", options.is_partial,
                   "Keep the source wording where a translation is missing or stale");
  add_system(command, options.system);
}

void declare(CLI::App& command, LoadOptions& options) {
  declare(command, options.compile);
  add_count(command, "--budget", "The passes that one call may spend (10000000)", 1,
            std::numeric_limits<std::uint32_t>::max(), [&options](std::uint64_t given) {
              options.budget = static_cast<std::uint32_t>(given);
            });
}

void add_native(CLI::App& command, LoadOptions& options) {
  command.add_flag("--native", options.native, "Run native code, built by $CXX or c++");
}

void declare(CLI::App& command, ScenarioOptions& options) {
  add_positional(command, "FILE", options.file, "A graph or a .gsgb file");
  add_path(command, "--scenario", options.scenario, "Play this scenario's steps");
  add_count(command, "--ticks", options.ticks, "Tick this often, after the scenario's steps");
  const auto parse_dt = [&options](const std::string& text) {
    options.dt = parse_seconds(text);
    if (options.dt.value_or(0) == 0) {
      throw CLI::ValidationError("--dt", "takes seconds above zero, such as 0.25 or 1/60");
    }
  };
  command.add_option_function<std::string>("--dt", parse_dt, "The length of a tick (1/60)")
      ->type_name("SECONDS");
  add_repeated(command, "--set", options.assignments, "Set a variable before the start")
      ->type_name("NAME=VALUE")
      ->check([](const std::string& text) {
        return text.find('=') == std::string::npos ? "write it as NAME=VALUE" : "";
      });
  add_count(command, "--seed", options.seed, "Seed the random functions (0)");
  command.add_option("--graph", options.graph, "Start this graph of a container")
      ->type_name("NAME");
  declare(command, options.load);
}

void declare(CLI::App& command, CrowdOptions& options) {
  add_count(
      command, "--instances", "Run this many as a batch, and print a summary", 1, most_instances,
      [&options](std::uint64_t given) { options.instances = static_cast<std::uint32_t>(given); });
  command
      .add_option("--index", options.index_variable,
                  "Put each instance's number in this int variable")
      ->type_name("VAR")
      ->needs("--instances");
  add_threads(command, options.threads, "Run the instances on this many threads (1)");
  command.get_option("--jobs")->needs("--instances");
}

void declare(CLI::App& command, CompileCommand& options) {
  add_positional(command, "FILE", options.files, "Graphs, or folders of them");
  command
      .add_option("-o,--output", options.output,
                  "The file to write, or a folder (beside each graph)")
      ->type_name("OUT");
  add_path(command, "--depfile", options.depfile, "List the files read, for make or ninja");
  add_path(command, "--header", options.header, "Also write a C++ header of typed ids");
  command.add_option("--namespace", options.name_space, "The header's namespace (NAME_graph)")
      ->type_name("NAME")
      ->needs("--header");
  add_path(command, "--native", options.native, "Also write native code, as a C++ source");
  command.add_flag("--created", options.compiles_created,
                   "Also compile the graphs that these create");
  command.add_flag("--strip", options.compile.strip, "Leave out the source map");
  command.add_flag("--trace", options.compile.trace, "Add the code that calls a game's on_trace");
  command.add_flag("--werror", options.warnings_are_errors, "Treat warnings as errors");
  add_threads(command, options.threads, "Compile this many files at once (1)");
  declare(command, options.compile);
}

void declare(CLI::App& command, CheckCommand& options) {
  add_positional(command, "FILE", options.files,
                 "Graphs, systems, *.test.yaml scenarios or folders");
  command.add_flag("--json", options.json, "Print each diagnostic as a line of JSON");
  command.add_flag("--werror", options.warnings_are_errors, "Treat warnings as errors");
  declare(command, options.compile);
}

/// It is a flag that may be given a value after `=`, so that it never swallows the graph's path.
void add_trace(CLI::App& command, RunCommand& options) {
  const auto store = [&options](const CLI::results_t& given) {
    options.scenario.load.compile.trace = true;
    for (const std::string& name : given) {
      // CLI11 gives "true" for the bare flag.
      if (name != "true") {
        options.traced_names.push_back(name);
      }
    }
    return true;
  };
  command
      .add_option("--trace", store,
                  "Also print each trigger, transition and write, and what did not happen. "
                  "--trace=A,B keeps to those nodes, states or variables")
      ->expected(0)
      ->delimiter(',')
      ->take_all();
}

void declare(CLI::App& command, RunCommand& options) {
  declare(command, options.scenario);
  add_native(command, options.scenario.load);
  command.add_flag("--json", options.json, "Print each record as a line of JSON");
  add_trace(command, options);
  add_count(command, "--explore", "Play this many random runs, to find faults and dead ends", 1,
            std::numeric_limits<std::uint32_t>::max(),
            [&options](std::uint64_t given) { options.explore = given; });
  command.add_flag("--watch", options.watch, "Run in real time, and hot-reload on each save")
      ->excludes("--explore");
  command.get_option("--explore")->excludes("--json")->excludes("--trace");
  command.add_flag("--records", options.records,
                   "Print records, even for a dialogue on a terminal");
  command.add_flag("--play", options.play, "Play it as a game, reading choices from the input")
      ->excludes("--json", "--records", "--trace", "--explore", "--watch");
  declare(command, options.crowd);
  command.get_option("--instances")
      ->excludes("--explore", "--watch", "--trace", "--play", "--records");
}

void declare(CLI::App& command, BenchCommand& options) {
  declare(command, options.scenario);
  add_native(command, options.scenario.load);
  command.add_flag("--json", options.json, "Print the cost as JSON");
  add_path(command, "--baseline", options.baseline,
           "Fail if instructions or bytes grew since --json printed this");
}

void declare(CLI::App& command, TestCommand& options) {
  add_positional(command, "PATH", options.paths, "Scenarios, or folders to search for *.test.yaml");
  add_path(command, "--junit", options.junit, "Also write the results as JUnit XML");
  command.add_flag("--coverage", options.coverage,
                   "List the nodes, options and transitions that no scenario reached");
  add_path(command, "--lcov", options.lcov, "Also write the coverage as an lcov tracefile");
  declare(command, options.load);
  add_native(command, options.load);
}

void declare(CLI::App& command, DisasmCommand& options) {
  add_positional(command, "FILE", options.file, "A graph or a .gsgb file");
  declare(command, options.compile);
}

void declare(CLI::App& command, ViewCommand& options) {
  declare(command, options.scenario);
  command.get_option("FILE")->description("A graph");
  add_path(command, "-o,--output", options.output, "The .dot, .svg or .html file to write");
}

void declare(CLI::App& command, SchemaCommand& options) {
  command.add_option("SYSTEM", options.system, "A built-in system, a system's file or a graph")
      ->type_name("");
  command.add_option("--for", options.file_kind, "The kind of file that it describes (graph)")
      ->type_name("KIND")
      ->check(CLI::IsMember({"graph", "system", "scenario"}));
  add_path(command, "-o,--output", options.output, "The .json file to write (standard output)");
}

void declare(CLI::App& command, EditCommand& options) {
  command.add_option("PATH", options.path, "A graph, or a folder of them (the current one)")
      ->type_name("");
  command.add_flag("--no-browser", options.no_browser, "Only print the editor's address");
}

void declare(CLI::App& command, NodesCommand& options) {
  command.add_option("SYSTEM", options.system, "A built-in system, a system's file or a graph")
      ->type_name("");
  command.add_option("WORD", options.word, "Show in full what mentions this")->type_name("");
}

void declare(CLI::App& command, ImportCommand& options) {
  add_positional(command, "FILE", options.file,
                 "A .gltf, .glb, .scxml, .yarn or .yarnproject file");
  add_system(command, options.system);
  add_path(command, "-o,--output", options.output, "The YAML file to write (standard output)");
}

void declare(CLI::App& command, StringsCommand& options) {
  add_positional(command, "PATH", options.paths, "Graphs, or folders of them");
  add_path(command, "-o,--output", options.output,
           "The .xlf file to write or update (JSON on standard output)");
  command.add_option("--language", options.language, "The language to translate into")
      ->type_name("CODE");
  add_path(command, "--from", options.earlier_translation,
           "Fill the empty targets from this translation");
  command.get_option("--from")->needs("--output");
  add_system(command, options.system);
}

void declare(CLI::App& command, TagCommand& options) {
  add_positional(command, "PATH", options.paths, "Graphs, or folders of them");
}

void declare(CLI::App& command, CompatCommand& options) {
  add_positional(command, "OLD", options.older, "The graph or .gsgb file that made the saves");
  add_positional(command, "NEW", options.newer, "The one that must load them");
  add_system(command, options.system);
}

void declare(CLI::App& command, LspCommand& /*options*/) {
  command.add_flag("--stdio")->description("Changes nothing; some editors always give it");
}

struct CommandTable {
  CLI::App& app;
  const Console& console;
  const std::vector<std::string>& arguments;
  ExitStatus status = ExitStatus::Success;

  template <typename Command>
  void add(const std::string& name, const std::string& summary, const std::string& example) {
    CLI::App* command = app.add_subcommand(name, summary)->group("Commands");
    // Declaring every command's options would take longer than compiling a small graph.
    if (std::ranges::count(arguments, name) == 0) {
      return;
    }
    command->footer("Example:\n  gsgc " + name + ' ' + example);
    const auto options = std::make_shared<Command>();
    declare(*command, *options);
    command->callback([this, options] { status = execute(*options, console); });
  }
};

void add_commands(CommandTable& table) {
  table.add<CompileCommand>("compile", "Write bytecode", "door.yaml -o door.gsgb");
  table.add<CheckCommand>("check", "Report every error and warning", "door.yaml guard.yaml");
  table.add<RunCommand>("run", "Simulate a graph, with its host nodes stubbed",
                        "door.yaml --set has_key=true --scenario door.test.yaml");
  table.add<TestCommand>("test", "Run scenarios", "graphs --junit results.xml");
  table.add<BenchCommand>("bench", "Measure a graph's time, instructions and memory",
                          "door.yaml --scenario door.test.yaml --baseline door.cost.json");
  table.add<DisasmCommand>("disasm", "List bytecode, with node ids and source lines", "door.yaml");
  table.add<EditCommand>("edit", "Open the visual editor in a browser", "door.yaml");
  table.add<ViewCommand>("view", "Draw a graph, as a picture or as a page that replays a run",
                         "door.yaml -o door.html --scenario door.test.yaml");
  table.add<LspCommand>("lsp", "Be a language server, for a text editor to start", "--stdio");
  table.add<SchemaCommand>("schema", "Print a JSON Schema, for completion in editors",
                           "flow -o flow.schema.json");
  table.add<NodesCommand>("nodes", "List and search node types and functions", "flow tween");
  table.add<ImportCommand>("import",
                           "Convert glTF behaviour, an SCXML chart or a Yarn story to YAML",
                           "door.glb -o door.yaml");
  table.add<StringsCommand>("strings", "List the text for translators, as XLIFF or JSON",
                            "story -o fr.xlf --language fr");
  table.add<TagCommand>("tag", "Write a lasting id on each line and option that has none", "story");
  table.add<CompatCommand>("compat", "Say whether every save made with OLD loads in NEW",
                           "shipped/quest.gsgb quest.yaml");
}

ExitStatus refuse_command(const std::string& word, CLI::App& app, const Console& console) {
  std::vector<std::string_view> names;
  for (const CLI::App* command : app.get_subcommands({})) {
    names.emplace_back(command->get_name());
  }
  return console.usage_error("there is no command '" + word + "'" + compiler::suggest(word, names) +
                             "\nRun 'gsgc --help' for the commands.");
}

}  // namespace

ExitStatus run_command_line(std::vector<std::string> arguments, const Console& console) {
  CLI::App app("Compiles node graphs to bytecode, and runs and tests them.", "gsgc");
  app.set_version_flag("--version", "gsgc " GSG_VERSION);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.require_subcommand(1);
  CommandTable table{app, console, arguments};
  add_commands(table);
  app.footer("Run 'gsgc COMMAND --help' for a command's options and an example.");
  if (arguments.empty()) {
    console.err << app.help();
    return ExitStatus::Usage;
  }
  const std::string command = arguments.front();
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version, console.out, console.err);
  } catch (const CLI::ParseError& error) {
    if (app.get_subcommands().empty()) {
      return refuse_command(command, app, console);
    }
    return console.usage_error(std::string(error.what()) + "\nRun 'gsgc " +
                               app.get_subcommands().front()->get_name() +
                               " --help' for the options.");
  }
  if (!console.out.flush()) {
    console.err << "gsgc: can't write to standard output\n";
    return ExitStatus::Failure;
  }
  return table.status;
}

}  // namespace gsg::cli
