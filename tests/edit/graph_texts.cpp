#include "tests/edit/graph_texts.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <stdexcept>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using compiler::Tree;

std::optional<Tree> try_to_read(const std::string& file, const std::string& text) {
  compiler::Sources sources([&](const std::string&) { return text; });
  compiler::Diagnostics diagnostics(sources);
  return read_tree(sources, sources.open(file).value_or(0), diagnostics);
}

void mark_scalars(const Tree& tree, const std::string& text, std::vector<bool>& is_scalar) {
  const auto mark = [&](compiler::Span span) {
    // The line of a `|` may have a comment, and the text begins on the next.
    const bool is_block = span.length > 0 && (text[span.offset] == '|' || text[span.offset] == '>');
    const std::size_t start = is_block ? text.find('\n', span.offset) : span.offset;
    for (std::size_t at = start; at < span.offset + span.length; ++at) {
      is_scalar[at] = true;
    }
  };
  if (tree.is_scalar()) {
    mark(tree.span);
  }
  for (const Tree& item : tree.items) {
    mark_scalars(item, text, is_scalar);
  }
  for (const compiler::Entry& entry : tree.entries) {
    mark(entry.key_span);
    mark_scalars(entry.value, text, is_scalar);
  }
}

}  // namespace

std::vector<GraphText> graphs_under(const std::vector<std::string>& folders) {
  std::vector<GraphText> graphs;
  for (const std::string& folder : folders) {
    for (const char* ending : {".yaml", ".json"}) {
      for (const std::string& path : repository_files(folder, ending)) {
        GraphText graph{in_repository(path).string(), read_text(in_repository(path))};
        const auto tree =
            path.ends_with(".test.yaml") ? std::nullopt : try_to_read(path, graph.text);
        if (tree && (tree->find("system") != nullptr || tree->find("extends") != nullptr)) {
          graphs.push_back(std::move(graph));
        }
      }
    }
  }
  return graphs;
}

Tree tree_of(const std::string& file, const std::string& text) {
  std::optional<Tree> tree = try_to_read(file, text);
  if (!tree) {
    throw std::runtime_error("this can't be read:\n" + text);
  }
  return std::move(*tree);
}

std::string canonical(const Tree& tree) {
  if (tree.is_null() || tree.is_scalar()) {
    const bool is_typed =
        !tree.quoted && (to_number(tree) || tree.text == "true" || tree.text == "false");
    return tree.is_null() ? "null" : is_typed ? tree.text : "'" + tree.text + "'";
  }
  std::vector<std::string> members;
  members.reserve(tree.items.size() + tree.entries.size());
  for (const Tree& item : tree.items) {
    members.push_back(canonical(item));
  }
  for (const compiler::Entry& entry : tree.entries) {
    members.push_back(entry.key + ": " + canonical(entry.value));
  }

  std::string text = tree.is_list() ? "[" : "{";
  for (const std::string& member : members) {
    text += member + ", ";
  }
  return text + (tree.is_list() ? "]" : "}");
}

std::string with_crlf(const std::string& text) {
  std::string result;
  for (const char c : text) {
    result += c == '\n' ? "\r\n" : std::string(1, c);
  }
  return result;
}

std::string with_many_comments(const std::string& file, const std::string& text) {
  if (file.ends_with(".json") || text.find_first_of("|%") != std::string::npos ||
      text.find(">\n") != std::string::npos || text.find(">-\n") != std::string::npos) {
    return text;
  }
  std::vector<bool> is_scalar(text.size() + 1);
  mark_scalars(tree_of(file, text), text, is_scalar);
  std::string result;
  std::size_t start = 0;
  std::size_t number = 0;
  for (const std::string& line : lines_of(text)) {
    const std::size_t indent = line.find_first_not_of(' ');
    const bool is_free = indent != std::string::npos && line.find('#') == std::string::npos;
    if (is_free && ++number % 3 == 0 && !is_scalar[start - 1]) {
      result += std::string(indent, ' ') + "# above " + std::to_string(number) + "\n";
    }
    start += line.size() + 1;
    const bool gets_one = is_free && number % 2 == 0 && !is_scalar[start - 1];
    result += line + (gets_one ? "  # beside " + std::to_string(number) : "") + "\n";
  }
  return result;
}

std::map<std::size_t, std::string> comments_in(const std::string& file, const std::string& text) {
  std::vector<bool> is_scalar(text.size());
  mark_scalars(tree_of(file, text), text, is_scalar);
  std::map<std::size_t, std::string> comments;
  std::size_t line = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    line += text[at] == '\n' ? 1 : 0;
    if (text[at] == '#' && !is_scalar[at]) {
      comments.emplace(line, text.substr(at, text.find_first_of("\r\n", at) - at));
    }
  }
  return comments;
}

std::uint32_t seed_for(const GraphText& graph) {
  return std::accumulate(
      graph.text.begin(), graph.text.end(), setting_or("GSG_SEED", 1),
      [](std::uint32_t seed, char c) { return 31 * seed + static_cast<unsigned char>(c); });
}

std::uint32_t setting_or(const char* name, std::uint32_t usual) {
  const char* value = std::getenv(name);
  return value != nullptr ? static_cast<std::uint32_t>(std::stoul(value)) : usual;
}

}  // namespace gsg::testing
