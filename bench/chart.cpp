// A panel for each workload, with a bar for each contender. The ratios differ too widely between
// workloads for one linear scale, so each panel has its own, and every bar carries its number.

#include "bench/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "bench/batch_trial.hpp"
#include "bench/lua_peers.hpp"
#include "bench/report.hpp"

namespace gsg::bench {
namespace chart {
namespace {

constexpr int columns = 3;
constexpr int margin = 20;
constexpr int heading_height = 64;
constexpr int panel_width = 280;
constexpr int label_width = 84;
constexpr int longest_bar = 136;
constexpr int row_height = 18;
/// A panel's title, and the space under its bars.
constexpr int spare_rows = 2;

struct Bar {
  std::string label;
  double times_lua = 0;
  const char* colour = nullptr;
};

struct Panel {
  std::string title;
  std::vector<Bar> bars;
};

std::vector<Panel> panels_of(const std::vector<Measurement>& measurements) {
  std::vector<Panel> panels;
  for (const std::string& workload : distinct(measurements, &Measurement::workload)) {
    const Measurement* lua = find_measurement(measurements, workload, lua_name);
    if (lua == nullptr) {
      continue;
    }
    Panel& panel = panels.emplace_back(Panel{workload, {}});
    const auto add = [&](const std::string& name, const std::string& label, const char* colour) {
      if (const Measurement* own = find_measurement(measurements, workload, name)) {
        panel.bars.push_back({label, lua->nanoseconds / own->nanoseconds, colour});
      }
    };
    add(batch_name, "gsg batch", "#0b4fa8");
    add(native_name, "gsg native", "#1f6fd6");
    add(vm_name, vm_name, "#3d8bf2");
    for (const std::string& peer : {cpp_name, luajit_name, luajit_off_name, lua_name}) {
      add(peer, peer, "#a5adb7");
    }
  }
  return panels;
}

std::string draw_panel(const Panel& panel, int left, int top) {
  std::string svg = fmt::format("<text x='{}' y='{}' font-size='13' font-weight='bold'>{}</text>\n",
                                left, top + 12, panel.title);
  const double most = std::ranges::max(panel.bars, {}, &Bar::times_lua).times_lua;
  for (const Bar& bar : panel.bars) {
    top += row_height;
    const int start = left + label_width;
    const double length = std::max(1.0, longest_bar * bar.times_lua / most);
    svg += fmt::format("<text x='{}' y='{}'>{}</text>", left, top + 12, bar.label);
    svg += fmt::format("<rect x='{}' y='{}' width='{:.1f}' height='13' fill='{}'/>", start, top + 1,
                       length, bar.colour);
    svg += fmt::format("<text x='{:.1f}' y='{}'>{:.{}f}&#215;</text>\n", start + length + 5,
                       top + 12, bar.times_lua, bar.times_lua < 10 ? 1 : 0);
  }
  return svg;
}

}  // namespace
}  // namespace chart

std::string draw_chart(const std::vector<Measurement>& measurements) {
  using namespace chart;
  const std::vector<Panel> panels = panels_of(measurements);
  if (panels.empty()) {
    throw std::runtime_error("the chart needs a workload that was run with " + lua_name);
  }
  std::string drawn;
  int top = heading_height;
  int bottom = top;
  for (std::size_t index = 0; index < panels.size(); ++index) {
    const auto column = static_cast<int>(index % columns);
    top = column == 0 ? bottom : top;
    drawn += draw_panel(panels[index], margin + column * panel_width, top);
    const int rows = static_cast<int>(panels[index].bars.size()) + spare_rows;
    bottom = std::max(bottom, top + rows * row_height);
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='Helvetica, Arial, sans-serif' font-size='12' fill='#1f2328'>\n"
      "<rect width='{0}' height='{1}' fill='#fff'/>\n"
      "<text x='{2}' y='28' font-size='16' font-weight='bold'>Times as fast as {3}</text>\n"
      "<text x='{2}' y='46' fill='#59636e'>Longer is faster. Each workload has its own scale."
      "</text>\n{4}</svg>\n",
      2 * margin + columns * panel_width, bottom, margin, lua_name, drawn);
}

}  // namespace gsg::bench
