#include "cli/commands/view.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <optional>
#include <span>
#include <utility>

#include "cli/codes.hpp"
#include "cli/edit/page.hpp"
#include "cli/edit/play/recording.hpp"
#include "cli/output_file.hpp"
#include "cli/output_rule.hpp"
#include "cli/view/dot.hpp"
#include "cli/view/graphviz.hpp"
#include "gsg/diagram.hpp"
#include "gsg/outline.hpp"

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
          : view::Picture{.problem =
                              fmt::format("this picture would have {} boxes, and the limit "
                                          "is {}; write an .html or .dot file, which has none",
                                          boxes, most_boxes_to_lay_out)};
  if (!layout.problem.empty()) {
    diagnostics.push_back(file_error(codes::no_layout, file, layout.problem));
    return std::nullopt;
  }
  return layout.svg;
}

/// The `files` of a Snapshot: the graph, and then each that it leads to.
std::string snapshot_files(const std::string& first, compiler::FileOutline outline) {
  std::vector<std::string> files{first};
  std::vector<std::string> entries;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const std::string file = files[index];
    if (index > 0) {
      outline = compiler::outline_file(file);
    }
    // A wrong path under `uses` must not put some other file in a page that is passed around.
    if (!outline.has_graphs) {
      continue;
    }
    const std::string text =
        file.ends_with(".glb") ? "" : compiler::read_from_disk(file).value_or("");
    entries.push_back(fmt::format(R"({{"file":{},"text":{},"outline":{}}})", to_json({file}),
                                  to_json({text}), outline.json));
    std::ranges::copy_if(
        outline.linked_files, std::back_inserter(files),
        [&](const std::string& linked) { return std::ranges::count(files, linked) == 0; });
  }
  return fmt::format("[{}]", fmt::join(entries, ","));
}

std::optional<std::string> draw_page(ScenarioOptions options, DiagnosticList& diagnostics) {
  // The page must know a file by one name, whichever graph refers to it.
  options.file = std::filesystem::path(options.file).lexically_normal().generic_string();
  const std::optional<edit::PageBundle> bundle = edit::find_page_bundle();
  if (!bundle) {
    diagnostics.push_back(file_error(codes::no_editor, options.file, edit::why_no_page()));
    return std::nullopt;
  }
  compiler::FileOutline outline = compiler::outline_file(options.file);
  // A file that is no graph has an outline too, and only drawing it says why it has no picture.
  diagnostics =
      outline.has_graphs ? outline.diagnostics : compiler::draw_file(options.file).diagnostics;
  if (!outline.has_graphs) {
    return std::nullopt;
  }
  std::string recording;
  if (replays(options) && !has_errors(diagnostics)) {
    const std::optional<std::string> timeline = edit::play::record(options, diagnostics);
    if (!timeline) {
      return std::nullopt;
    }
    recording = R"(,"recording":)" + *timeline;
  }
  const std::string files = snapshot_files(options.file, std::move(outline));
  return edit::snapshot_page(*bundle, fmt::format(R"({{"files":{}{}}})", files, recording));
}

std::optional<std::string> draw_picture(const std::string& file, bool is_svg,
                                        DiagnosticList& diagnostics) {
  compiler::Drawing drawing = compiler::draw_file(file);
  diagnostics = std::move(drawing.diagnostics);
  if (drawing.diagrams.empty()) {
    return std::nullopt;
  }
  return is_svg ? draw_svg(drawing.diagrams, file, diagnostics) : view::to_dot(drawing.diagrams);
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
  DiagnosticList diagnostics;
  const std::optional<std::string> picture =
      format == ".html" ? draw_page(command.scenario, diagnostics)
                        : draw_picture(file, format == ".svg", diagnostics);
  if (picture) {
    write_file(command.output, *picture, diagnostics);
  }
  console.report(without_repeats(diagnostics));
  return success_if(!has_errors(diagnostics));
}

}  // namespace gsg::cli
