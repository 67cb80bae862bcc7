#include "cli/commands/view.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <optional>
#include <span>
#include <utility>

#include "cli/codes.hpp"
#include "cli/output_file.hpp"
#include "cli/output_rule.hpp"
#include "cli/view/dot.hpp"
#include "cli/view/graphviz.hpp"
#include "cli/view/page.hpp"
#include "cli/view/timeline.hpp"
#include "gsg/diagram.hpp"

namespace gsg::cli {
namespace {

using compiler::Diagram;

/// Graphviz takes far more than linear time, and nobody can read more in one picture.
constexpr std::size_t most_boxes_to_lay_out = 5000;

bool replays(const ScenarioOptions& options) {
  return !options.scenario.empty() || options.ticks.has_value();
}

std::optional<std::string> draw_svg(std::span<const Diagram> diagrams, const std::string& file,
                                    DiagnosticList& diagnostics) {
  std::size_t boxes = 0;
  for (const Diagram& diagram : diagrams) {
    boxes += diagram.boxes.size();
  }
  const view::Picture layout =
      boxes <= most_boxes_to_lay_out
          ? view::lay_out(view::to_dot(diagrams))
          : view::Picture{.problem = fmt::format("this picture would have {} boxes, and the limit "
                                                 "is {}; write a .dot file, which has none",
                                                 boxes, most_boxes_to_lay_out)};
  if (!layout.problem.empty()) {
    diagnostics.push_back(file_error(codes::no_layout, file, layout.problem));
    return std::nullopt;
  }
  return layout.svg;
}

/// A run that faults or fails its expectations is worth looking at, so it still gives a timeline.
std::optional<PlainValue> replay(ScenarioOptions options, DiagnosticList& diagnostics) {
  options.load.compile.trace = true;
  ScenarioReader reader(options.load);
  const std::optional<Scenario> scenario = make_scenario(options, reader);
  std::optional<PlainValue> timeline;
  if (scenario) {
    timeline = view::record_timeline(*scenario, reader.diagnostics());
  }
  append(diagnostics, reader.reports());
  return timeline;
}

std::optional<std::string> draw_page(const std::vector<Diagram>& diagrams,
                                     const ScenarioOptions& options, DiagnosticList& diagnostics) {
  std::vector<std::string> pictures;
  for (const Diagram& diagram : diagrams) {
    std::optional<std::string> svg = draw_svg({&diagram, 1}, options.file, diagnostics);
    if (!svg) {
      return std::nullopt;
    }
    pictures.push_back(std::move(*svg));
  }
  const std::optional<PlainValue> timeline =
      replays(options) && !has_errors(diagnostics) ? replay(options, diagnostics) : PlainValue{};
  if (!timeline) {
    return std::nullopt;
  }
  return view::to_page(std::filesystem::path(options.file).filename().string(), diagrams, pictures,
                       *timeline);
}

}  // namespace

ExitStatus execute(const ViewCommand& command, const Console& console) {
  const std::string& file = command.scenario.file;
  const std::filesystem::path format = std::filesystem::path(command.output).extension();
  if (format != ".dot" && format != ".svg" && format != ".html") {
    return console.usage_error("view writes a .dot, .svg or .html file; name one after -o");
  }
  if (format != ".html" && replays(command.scenario)) {
    return console.usage_error("only an .html page can replay a run");
  }
  if (file.ends_with(".gsgb")) {
    return console.usage_error("bytecode holds no graph to draw; give its source");
  }
  if (const auto clash =
          find_output_clash({{OutputKind::Picture, command.output, "the picture"}}, {file})) {
    return console.usage_error(*clash);
  }
  auto [diagrams, diagnostics] = compiler::draw_file(file);
  std::optional<std::string> picture;
  if (!diagrams.empty()) {
    if (format == ".dot") {
      picture = view::to_dot(diagrams);
    } else {
      picture = format == ".svg" ? draw_svg(diagrams, file, diagnostics)
                                 : draw_page(diagrams, command.scenario, diagnostics);
    }
  }
  if (picture) {
    write_file(command.output, *picture, diagnostics);
  }
  console.report(without_repeats(diagnostics));
  return success_if(!has_errors(diagnostics));
}

}  // namespace gsg::cli
