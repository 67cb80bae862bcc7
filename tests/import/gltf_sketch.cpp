#include "tests/import/gltf_sketch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <string_view>
#include <utility>

namespace gsg::testing {
namespace {

constexpr std::array<std::string_view, 10> signatures{"bool",     "int",     "ref",    "float",
                                                      "float2",   "float3",  "float4", "float2x2",
                                                      "float3x3", "float4x4"};

using Labels = std::map<std::string, std::size_t>;
using Members = std::vector<std::string>;

std::pair<std::string, std::string> split_at(const std::string& text, char mark) {
  const std::size_t at = text.find(mark);
  return {text.substr(0, at), at == std::string::npos ? "" : text.substr(at + 1)};
}

std::string type_index(const std::string& signature) {
  return std::to_string(std::ranges::find(signatures, signature) - signatures.begin());
}

std::string typed_value(const std::string& text) {
  const auto [type, value] = split_at(text, ':');
  return R"("type": )" + type_index(type) + (value.empty() ? "" : R"(, "value": [)" + value + ']');
}

std::string socket_of(const std::string& text, const Labels& labels) {
  const auto [label, socket] = split_at(text, '.');
  return fmt::format(R"("node": {}{})", labels.at(label),
                     socket.empty() ? "" : R"(, "socket": ")" + socket + '"');
}

/// The members "configuration", "values" and "flows", from the rest of a line.
std::string sockets_of(std::istringstream words, const Labels& labels) {
  Members configuration;
  Members values;
  Members flows;
  for (std::string word; words >> word;) {
    auto [key, value] = split_at(word, '=');
    if (key == "#message") {
      std::ranges::replace(value, '_', ' ');
    }
    if (word[0] == '#') {
      configuration.push_back(fmt::format(R"("{}": {{"value": [{}]}})", key.substr(1),
                                          key == "#type" ? type_index(value) : value));
    } else if (value.empty()) {
      const auto [socket, target] = split_at(word, '>');
      flows.push_back(fmt::format(R"("{}": {{{}}})", socket, socket_of(target, labels)));
    } else {
      const bool is_constant = value.find(':') != std::string::npos;
      values.push_back(fmt::format(R"("{}": {{{}}})", key,
                                   is_constant ? typed_value(value) : socket_of(value, labels)));
    }
  }
  return fmt::format(R"("configuration": {{{}}}, "values": {{{}}}, "flows": {{{}}})",
                     fmt::join(configuration, ", "), fmt::join(values, ", "),
                     fmt::join(flows, ", "));
}

std::string little_endian(std::size_t number) {
  std::string bytes;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    bytes += static_cast<char>(number >> shift & 0xFFU);
  }
  return bytes;
}

}  // namespace

std::string gltf_from_sketch(const std::vector<std::string>& lines) {
  Labels labels;
  for (const std::string& line : lines) {
    const std::string first = split_at(line, ' ').first;
    if (first != "variable" && first != "event" && first != "scene") {
      labels.emplace(first, labels.size());
    }
  }
  std::map<std::string, Members> arrays;
  Labels declarations;
  std::string scene;
  for (const std::string& line : lines) {
    std::istringstream words(line);
    std::string first;
    std::string second;
    words >> first >> second;
    if (first == "scene") {
      scene += split_at(line, ' ').second + ",\n";
    } else if (std::string value; first == "variable" && words >> value) {
      arrays["variables"].push_back(
          fmt::format(R"({{"name": "{}", {}}})", second, typed_value(value)));
    } else if (first == "event") {
      arrays["events"].push_back(
          fmt::format(R"({{"id": "{}", {}}})", second, sockets_of(std::move(words), labels)));
    } else {
      if (declarations.emplace(second, declarations.size()).second) {
        const auto [op, extension] = split_at(second, '@');
        arrays["declarations"].push_back(
            fmt::format(R"({{"op": "{}"{}}})", op,
                        extension.empty() ? "" : R"(, "extension": ")" + extension + '"'));
      }
      arrays["nodes"].push_back(fmt::format(R"({{"declaration": {}, {}}})", declarations[second],
                                            sockets_of(std::move(words), labels)));
    }
  }
  std::string graph = fmt::format(R"("types": [{{"signature": "{}"}}])",
                                  fmt::join(signatures, R"("}, {"signature": ")"));
  for (const auto& [name, items] : arrays) {
    graph += fmt::format(",\n\"{}\": [\n{}]", name, fmt::join(items, ",\n"));
  }
  return R"({"asset": {"version": "2.0"}, )" + scene +
         R"("extensions": {"KHR_interactivity": {"graphs": [{)" + graph + "}]}}}";
}

std::string glb_from_json(std::string json) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const std::string chunks = little_endian(json.size()) + "JSON" + json + little_endian(4) +
                             std::string("BIN\0\xFF\0\n\x80", 8);
  return "glTF" + little_endian(2) + little_endian(12 + chunks.size()) + chunks;
}

}  // namespace gsg::testing
