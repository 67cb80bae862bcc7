#include "cli/view/dot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "cli/view/label.hpp"

namespace gsg::cli::view {
namespace {

using compiler::Diagram;
using Box = Diagram::Box;
using Row = Diagram::Row;
using Arrow = Diagram::Arrow;

constexpr std::string_view dot_preamble = R"(digraph gsg {
graph [rankdir=LR, newrank=true, nodesep=0.3, ranksep=0.45, pad=0.2];
graph [fontname=Helvetica, labeljust=l];
node [shape=plain, fontname=Helvetica, fontsize=11, fontcolor="#1f2933"];
edge [fontname=Helvetica, fontsize=10, fontcolor="#323f4b", arrowsize=0.7];
)";

constexpr std::string_view error_colour = "#d1131f";

struct BoxColours {
  std::string_view fill;
  std::string_view border;
};

/// In the order of Box::Kind.
constexpr std::array<BoxColours, 14> box_colours{{
    {"#fde3e0", "#c4554d"},
    {"#e4ecf7", "#56749f"},
    {"#ece3f8", "#7f5bb0"},
    {"#e0f3e6", "#3f8f5c"},
    {"#dcf1f4", "#2f8794"},
    {"#f7f7f5", "#8a939b"},
    {"#fdf3d7", "#b08a1e"},
    {"#fde6d0", "#c0722a"},
    {"#eceff2", "#8a939b"},
    {"#fdf3d7", "#b08a1e"},
    {"#d5d9de", "#1f2933"},
    {"#ffffff", "#8a939b"},
    {"#fbe4f0", "#b04f82"},
    {"#eef0dc", "#7f8540"},
}};

/// In the order of Arrow::Kind.
constexpr std::array<std::string_view, 5> arrow_styles{
    R"(color="#323f4b", penwidth=1.5)",
    R"(color="#2f9461", style=dashed, arrowhead=odot)",
    R"(color="#3563a8", penwidth=1.3, arrowhead=vee)",
    R"(color="#8a939b", dir=both, arrowtail=dot, arrowhead=vee, weight=4)",
    R"(color="#c4554d", style=dotted, penwidth=1.3, arrowhead=empty, constraint=false)",
};

BoxColours frame_colours(Box::Kind kind) {
  if (kind == Box::Kind::Function) {
    return {"#fffafd", "#d9a9c2"};
  }
  return kind == Box::Kind::Layer ? BoxColours{"#fcfdfe", "#9aa5b1"}
                                  : BoxColours{"#fffcf3", "#d4bf80"};
}

std::string muted(std::string_view text) {
  return fmt::format(R"(<font color="#616e7c">{}</font>)", label_text(text));
}

std::string heading_of(const Box& box) {
  const std::string title =
      fmt::format("<b>{}</b>", label_text(box.title.empty() ? box.type : box.title));
  return box.title.empty() || box.type.empty() ? title : title + "<br/>" + muted(box.type);
}

/// A row is one cell, so that an arrow can meet it on either side.
std::string row_of(const Row& row, std::size_t index) {
  std::string text;
  if (row.kind == Row::Kind::Pin) {
    text = "▸ " + label_text(row.name);
  } else if (row.kind == Row::Kind::Trigger) {
    text = label_text(row.name) + " ▸";
  } else if (row.kind == Row::Kind::Output) {
    text = fmt::format(R"(<font color="#237a4d">{}</font>)", label_text(row.name));
  } else if (row.name.empty() || row.value.empty()) {
    text = label_text(row.name + row.value);
  } else {
    text = fmt::format("{} {}", muted(row.name + ':'), label_text(row.value));
  }
  const bool leads_out = row.kind == Row::Kind::Trigger || row.kind == Row::Kind::Output;
  return fmt::format(R"(<tr><td port="r{0}" align="{1}" balign="{1}">{2}</td></tr>)", index,
                     leads_out ? "right" : "left", text);
}

std::string table_of(const Box& box) {
  const BoxColours& colours = box_colours.at(static_cast<std::size_t>(box.kind));
  std::string rows;
  if (box.kind != Box::Kind::Assignments) {
    rows = fmt::format(R"(<tr><td port="head">{}</td></tr>{})", heading_of(box),
                       box.rows.empty() ? "" : "<hr/>");
  }
  // What comes in is above what goes out.
  for (const Row::Kind kind : {Row::Kind::Pin, Row::Kind::Input, Row::Kind::Output}) {
    for (std::size_t index = 0; index < box.rows.size(); ++index) {
      const Row& row = box.rows[index];
      if ((row.kind == Row::Kind::Trigger ? Row::Kind::Input : row.kind) == kind) {
        rows += row_of(row, index);
      }
    }
  }
  for (const std::string& error : box.errors) {
    rows +=
        fmt::format(R"(<tr><td align="left" balign="left"><font color="{}">✖ {}</font></td></tr>)",
                    error_colour, label_text(error));
  }
  const bool has_errors = !box.errors.empty();
  return fmt::format(R"(<table style="rounded" bgcolor="{}" color="{}" border="{}" cellborder="0" )"
                     R"(cellspacing="0" cellpadding="4">{}</table>)",
                     colours.fill, has_errors ? error_colour : colours.border,
                     has_errors || box.kind == Box::Kind::FinalState ? 3 : 1, rows);
}

class DotWriter {
 public:
  DotWriter(const Diagram& diagram, std::size_t index, std::string& dot)
      : diagram_(&diagram),
        prefix_(fmt::format("g{}", index)),
        children_(diagram.boxes.size()),
        dot_(&dot) {}

  void write() {
    std::vector<std::uint32_t> outermost;
    for (std::uint32_t box = 0; box < diagram_->boxes.size(); ++box) {
      const std::optional<std::uint32_t> parent = diagram_->boxes[box].parent;
      (parent ? children_[*parent] : outermost).push_back(box);
    }
    // Graphviz stacks frames from the bottom up.
    if (!outermost.empty() && diagram_->boxes.front().kind == Box::Kind::Layer) {
      std::ranges::reverse(outermost);
    }
    put_functions_at_the_bottom(outermost);
    for (const std::uint32_t box : outermost) {
      write_box(box);
    }
    for (std::size_t index = 0; index < diagram_->arrows.size(); ++index) {
      write_arrow(diagram_->arrows[index], index);
    }
  }

 private:
  void put_functions_at_the_bottom(std::vector<std::uint32_t>& boxes) const {
    const auto others = std::ranges::stable_partition(
        boxes, [&](std::uint32_t box) { return diagram_->boxes[box].kind == Box::Kind::Function; });
    std::ranges::sort(boxes.begin(), others.begin(), std::greater());
  }

  /// A function, or a state with boxes in it, is a frame, and its own box within that is where its
  /// arrows meet. The depth is that of the states in the file, which reading limits.
  void write_box(std::uint32_t index) {
    const Box& box = diagram_->boxes[index];
    const bool is_frame = !children_[index].empty() || box.kind == Box::Kind::Function;
    if (is_frame) {
      const BoxColours colours = frame_colours(box.kind);
      *dot_ += fmt::format(
          "subgraph cluster_{0}f{1} {{\n"
          "graph [id={0}f{1}, label=\"\", margin=12, style=\"rounded,filled{2}\", "
          "color=\"{3}\", fillcolor=\"{4}\"];\n",
          prefix_, index, box.kind == Box::Kind::Layer ? ",dashed" : "", colours.border,
          colours.fill);
    }
    *dot_ += fmt::format("{0}b{1} [id={0}b{1}, label=<{2}>];\n", prefix_, index, table_of(box));
    for (const std::uint32_t child : children_[index]) {
      write_box(child);
    }
    *dot_ += is_frame ? "}\n" : "";
  }

  std::string name_of(const Diagram::End& end, char side) const {
    const std::string name = fmt::format("{}b{}", prefix_, end.box);
    return end.row ? fmt::format("{}:r{}:{}", name, *end.row, side) : name;
  }

  void write_arrow(const Arrow& arrow, std::size_t index) {
    std::string to = name_of(arrow.to, 'w');
    if (arrow.kind == Arrow::Kind::Trigger && !arrow.to.row) {
      to += diagram_->boxes[arrow.to.box].kind == Box::Kind::Assignments ? ":w" : ":head:w";
    }
    const std::string label =
        arrow.label.empty() ? "" : fmt::format(", label=<{}>", label_text(arrow.label));
    // A failure goes back against the flow, so it leaves by the near side.
    const bool goes_back = arrow.kind == Arrow::Kind::Failure;
    to += goes_back ? ":head" : "";
    *dot_ +=
        fmt::format("{} -> {} [id={}a{}, {}{}];\n", name_of(arrow.from, goes_back ? 'w' : 'e'), to,
                    prefix_, index, arrow_styles.at(static_cast<std::size_t>(arrow.kind)), label);
  }

  const Diagram* diagram_;
  std::string prefix_;
  std::vector<std::vector<std::uint32_t>> children_;
  std::string* dot_;
};

}  // namespace

std::string to_dot(std::span<const Diagram> diagrams) {
  std::string dot(dot_preamble);
  const bool frames_each = diagrams.size() > 1;
  // The frame that is written last comes out on top.
  for (std::size_t index = diagrams.size(); index-- > 0;) {
    if (frames_each) {
      dot += fmt::format(
          "subgraph cluster_g{} {{\n"
          "graph [label=<<b>{}</b>>, margin=16, style=rounded, color=\"#9aa5b1\"];\n",
          index, label_text(diagrams[index].name));
    }
    DotWriter(diagrams[index], index, dot).write();
    dot += frames_each ? "}\n" : "";
  }
  return dot + "}\n";
}

}  // namespace gsg::cli::view
