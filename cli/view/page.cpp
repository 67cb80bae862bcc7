// Users' text reaches the page only as JSON, whose shape the types in page.js describe.

#include "cli/view/page.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

namespace gsg::cli::view {
namespace {

using compiler::Diagram;

PlainValue index_value(std::optional<std::uint32_t> index) {
  return index ? PlainValue{std::int64_t{*index}} : PlainValue{};
}

PlainValue box_value(const Diagram::Box& box) {
  constexpr std::array row_kinds{"pin", "input", "trigger", "output"};
  ValueList rows;
  for (const Diagram::Row& row : box.rows) {
    rows.push_back(
        {NamedValues{{"kind", {std::string(row_kinds.at(static_cast<std::size_t>(row.kind)))}},
                     {"name", {row.name}},
                     {"value", {row.value}}}});
  }
  for (const std::string& error : box.errors) {
    rows.push_back({NamedValues{
        {"kind", {std::string("input")}}, {"name", {std::string("error")}}, {"value", {error}}}});
  }
  ValueList points;
  for (const std::uint32_t point : box.points) {
    points.push_back(index_value(point));
  }
  std::string shows;
  if (box.kind == Diagram::Box::Kind::Variable || box.kind == Diagram::Box::Kind::Output) {
    shows = (box.kind == Diagram::Box::Kind::Output ? "output " : "") + box.title;
  }
  return {NamedValues{{"title", {box.title}},
                      {"type", {box.type}},
                      {"doc", {box.doc}},
                      {"place", {fmt::format("{}:{}", box.file, box.line)}},
                      {"rows", {std::move(rows)}},
                      {"state", index_value(box.state)},
                      {"points", {std::move(points)}},
                      {"shows", {shows}}}};
}

PlainValue graph_value(const Diagram& diagram, const std::string& picture) {
  ValueList boxes;
  for (const Diagram::Box& box : diagram.boxes) {
    boxes.push_back(box_value(box));
  }
  ValueList arrows;
  for (const Diagram::Arrow& arrow : diagram.arrows) {
    arrows.push_back({NamedValues{{"from", index_value(arrow.from.box)},
                                  {"to", index_value(arrow.to.box)},
                                  {"label", {arrow.label}},
                                  {"point", index_value(arrow.point)}}});
  }
  return {NamedValues{{"name", {diagram.name}},
                      {"svg", {picture}},
                      {"boxes", {std::move(boxes)}},
                      {"arrows", {std::move(arrows)}}}};
}

/// With no `<` left, nothing in it can end its element or start a comment.
std::string json_for_script(const PlainValue& value) {
  std::string json;
  for (const char byte : to_json(value)) {
    json += byte == '<' ? std::string("\\u003c") : std::string(1, byte);
  }
  return json;
}

}  // namespace

std::string to_page(const std::string& title, const std::vector<Diagram>& diagrams,
                    const std::vector<std::string>& pictures, const PlainValue& timeline) {
  static const std::map<std::string_view, std::string_view> files{
#include "page_files.inc"
  };
  ValueList graphs;
  for (std::size_t index = 0; index < diagrams.size(); ++index) {
    graphs.push_back(graph_value(diagrams[index], pictures[index]));
  }
  const std::string data = json_for_script(
      {NamedValues{{"title", {title}}, {"graphs", {std::move(graphs)}}, {"timeline", timeline}}});
  return fmt::format(fmt::runtime(files.at("page.html")), fmt::arg("style", files.at("page.css")),
                     fmt::arg("data", data), fmt::arg("script", files.at("page.js")));
}

}  // namespace gsg::cli::view
