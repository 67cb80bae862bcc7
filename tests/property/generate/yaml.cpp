#include "tests/property/generate/yaml.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gsg::property {
namespace {

std::string on_one_line(const Yaml& yaml) {
  if (yaml.kind == Yaml::Kind::Scalar) {
    const bool plain = yaml.text.find_first_of("{}[],:'") == std::string::npos && yaml.text != "*";
    return plain ? yaml.text : '"' + yaml.text + '"';
  }
  const bool is_list = yaml.kind == Yaml::Kind::List;
  std::string line;
  for (const Yaml& child : yaml.children) {
    line += (line.empty() ? "" : ", ") + (is_list ? "" : child.key + ": ") + on_one_line(child);
  }
  return is_list ? '[' + line + ']' : '{' + line + '}';
}

void write_block(const Yaml& yaml, std::size_t indent, std::string& out) {
  for (const Yaml& child : yaml.children) {
    const std::string label = yaml.kind == Yaml::Kind::List ? "-" : child.key + ":";
    const std::string line = on_one_line(child);
    out += std::string(indent, ' ') + label;
    if (child.children.empty() || indent + label.size() + line.size() < 100) {
      out += fmt::format(" {}\n", line);
    } else {
      out += '\n';
      write_block(child, indent + 2, out);
    }
  }
}

}  // namespace

Yaml Yaml::list(std::initializer_list<Yaml> items) {
  Yaml result("");
  result.kind = Kind::List;
  result.children = items;
  return result;
}

Yaml Yaml::mapping(std::initializer_list<std::pair<const char*, Yaml>> entries) {
  Yaml result("");
  result.kind = Kind::Mapping;
  for (const auto& [entry_key, value] : entries) {
    result.add(entry_key, value);
  }
  return result;
}

void Yaml::add(std::string child_key, Yaml child) {
  child.key = std::move(child_key);
  append(std::move(child));
}

Yaml* Yaml::find(std::string_view child_key) {
  const auto found = std::ranges::find(children, child_key, &Yaml::key);
  return found == children.end() ? nullptr : &*found;
}

std::string to_text(const Yaml& mapping) {
  std::string text;
  write_block(mapping, 0, text);
  return text;
}

}  // namespace gsg::property
