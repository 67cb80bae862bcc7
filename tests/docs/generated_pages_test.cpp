// Writes the reference pages when GSG_WRITE_DOCS is set, and otherwise fails if one is stale.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "gsg/catalogue.hpp"
#include "gsg/keys.hpp"
#include "tests/docs/diagnostic_example.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using compiler::PortEntry;

/// Keeps `list<int>` from being read as HTML, and `a | b` from ending a table's cell.
std::string as_markdown(std::string_view text) {
  std::string escaped;
  bool in_code = false;
  for (const char letter : text) {
    in_code = in_code != (letter == '`');
    if (letter == '|' || (!in_code && (letter == '<' || letter == '*'))) {
      escaped += '\\';
    }
    escaped += letter;
  }
  return escaped;
}

std::string as_code(const std::string& text) {
  return text.empty() ? "" : as_markdown('`' + text + '`');
}

std::string port_rows(const compiler::PortGroup& group, const std::string& prefix) {
  std::string rows;
  const auto add = [&](std::string_view role, const PortEntry& port, const std::string& fallback) {
    rows += fmt::format("| `{}{}` | {} | {} | {} | {} |\n", prefix, port.name, role,
                        as_markdown(port.type), fallback, as_markdown(port.doc));
  };
  for (const PortEntry& port : group.inputs) {
    const std::string absent = port.required ? "required" : "optional";
    add("input", port, port.default_value.empty() ? absent : as_code(port.default_value));
  }
  for (const PortEntry& port : group.triggers) {
    add("trigger", port, "");
  }
  for (const PortEntry& port : group.outputs) {
    add("output", port, "");
  }
  return rows;
}

std::string node_section(const compiler::NodeEntry& node) {
  std::string text = fmt::format("\n### {}\n\n{}", node.own.name, as_markdown(node.doc));
  if (!node.system.empty()) {
    text += fmt::format(" Kind: `{}`.", node.kind);
  }
  if (!node.pins.empty()) {
    text += fmt::format(" Pins: `{}`.", fmt::join(node.pins, "`, `"));
  }
  std::string rows = port_rows(node.own, "");
  for (const compiler::PortGroup& list : node.lists) {
    rows += port_rows(list, list.name + "[].");
  }
  if (!rows.empty()) {
    rows.insert(0, "\n| Port | Role | Type | Default | Meaning |\n|---|---|---|---|---|\n");
  }
  return text + '\n' + rows;
}

std::string nodes_page() {
  std::string page =
      "# Node types\n\n"
      "The nodes of the language, and then those of each built-in system. Most\n"
      "[functions](functions.md) are data nodes too. `gsgc nodes SYSTEM WORD` searches the same\n"
      "entries, and your own system's.\n";
  std::string heading;
  for (const compiler::NodeEntry& node : compiler::full_catalogue().nodes) {
    const std::string wanted =
        node.system.empty() ? node.category : fmt::format("The `{}` system", node.system);
    if (std::exchange(heading, wanted) != wanted) {
      page += fmt::format("\n## {}\n", heading);
    }
    page += node_section(node);
  }
  return page;
}

std::string functions_page() {
  std::string page =
      "# Functions\n\n"
      "Call a function in any [expression](values.md). One with a name under Node is also a data\n"
      "node, whose inputs are its parameters and whose output is `Result`.\n";
  std::string heading;
  for (const compiler::FunctionEntry& function : compiler::full_catalogue().functions) {
    if (std::exchange(heading, function.category) != function.category) {
      page += fmt::format("\n## {}\n\n| Function | Node | Takes | Meaning |\n|---|---|---|---|\n",
                          heading);
    }
    page += fmt::format("| {} | {} | {} | {} |\n", as_code(compiler::signature_of(function)),
                        as_code(function.node_type), as_markdown(function.takes),
                        as_markdown(function.doc));
  }
  return page;
}

std::string keys_page() {
  std::string page =
      "# Keys\n\n"
      "Every key of graphs, systems and scenarios. Any mapping may also have `doc` and `editor`,\n"
      "which change nothing, and a node has a key for each of its [ports](nodes.md).\n";
  for (const compiler::MappingDefinition& mapping : compiler::mapping_definitions()) {
    page += fmt::format("\n## {}\n\n| Key | Meaning |\n|---|---|\n", mapping.title);
    for (const compiler::KeyDefinition& key : compiler::keys_of(mapping.mapping)) {
      page += fmt::format("| `{}` | {} |\n", key.name, as_markdown(key.doc));
    }
  }
  return page;
}

std::string diagnostics_page() {
  std::string page =
      "# Diagnostics\n\n"
      "Every error and warning has a code, which never changes its meaning. Under each example is\n"
      "what `gsgc` reports for it. Files under `support/` are in `tests/diagnostics`.\n";
  for (const DiagnosticExample& example : diagnostic_examples()) {
    page += fmt::format("\n## {}\n\n**{}.** {}", example.code, example.title,
                        as_markdown(example.explanation));
    if (!example.expectations.empty()) {
      DiagnosticExample shown = example;
      shown.file_name = "example" + std::filesystem::path(example.file_name).extension().string();
      page += fmt::format("\n```yaml\n{}```\n\n```text\n{}```\n", example.body,
                          report_for(shown, example.body));
    }
  }
  return page;
}

void expect_current(const std::string& path, const std::string& body) {
  const std::string page = "<!-- Written by `./dev docs`. Do not edit. -->\n" + body;
  if (std::getenv("GSG_WRITE_DOCS") != nullptr) {
    write_text(in_repository(path), page);
  }
  EXPECT_TRUE(read_text(in_repository(path)) == page) << path << " is stale; run ./dev docs";
}

TEST(GeneratedPage, Nodes) {
  expect_current("docs/nodes.md", nodes_page());
}

TEST(GeneratedPage, Functions) {
  expect_current("docs/functions.md", functions_page());
}

TEST(GeneratedPage, Keys) {
  expect_current("docs/keys.md", keys_page());
}

TEST(GeneratedPage, Diagnostics) {
  expect_current("docs/diagnostics.md", diagnostics_page());
}

}  // namespace
}  // namespace gsg::testing
