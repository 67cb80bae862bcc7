#include "cli/output_rule.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <set>
#include <system_error>

#include "cli/output_file.hpp"
#include "gsg/sources.hpp"

namespace gsg::cli {
namespace {

namespace fs = std::filesystem;

std::string import_stamp_for(std::string_view yaml) {
  // FNV-1a. It leaves out carriage returns, which git may add when it checks a file out.
  std::uint32_t checksum = 2166136261U;
  for (const char letter : yaml) {
    if (letter != '\r') {
      checksum = (checksum ^ static_cast<unsigned char>(letter)) * 16777619U;
    }
  }
  return fmt::format("# Written by gsgc import ({:08x}), which won't replace it once it is edited.",
                     checksum);
}

bool is_unedited_import(std::string_view text) {
  const std::size_t line_end = text.find('\n');
  return line_end != std::string_view::npos &&
         text.substr(0, text.find_first_of("\r\n")) == import_stamp_for(text.substr(line_end + 1));
}

/// A depfile can't carry a comment, and `system: flow` reads as a rule too. So ours is known by its
/// first target, which is bytecode, and by having no recipes, as a Makefile would.
bool is_depfile_of(std::string_view text, const std::vector<Output>& outputs) {
  if (text.find('\t') != std::string_view::npos) {
    return false;
  }
  std::string target(text.substr(0, text.substr(0, text.find('\n')).rfind(": ")));
  std::erase_if(target, [](char letter) { return letter == '\\' || letter == '$'; });
  for (const Output& output : outputs) {
    std::string path = output.path.generic_string();
    std::erase_if(path, [](char letter) { return letter == '\\' || letter == '$'; });
    if (output.kind == OutputKind::Bytecode && path == target) {
      return true;
    }
  }
  return target.ends_with(".gsgb") && !target.starts_with('#');
}

/// Whether gsgc wrote this text, in this release or an earlier one.
bool is_earlier_output(OutputKind kind, std::string_view text, const std::vector<Output>& outputs) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  switch (kind) {
    case OutputKind::Bytecode:
      return compiler::looks_like_bytecode(text);
    case OutputKind::Depfile:
      return is_depfile_of(text, outputs);
    case OutputKind::Header:
      return text.starts_with("// Written by gsgc compile --header.");
    case OutputKind::Native:
      return text.starts_with("// Written by gsgc compile --native.");
    case OutputKind::JUnit:
      return text.starts_with("<?xml") && has("<testsuite name=\"gsgc\"");
    case OutputKind::Lcov:
      return text.starts_with("SF:") && has("\nend_of_record");
    case OutputKind::Picture:
      return text.starts_with("digraph gsg {") ||
             (text.starts_with("<svg") && has("<title>gsg</title>")) ||
             (text.starts_with("<!DOCTYPE html>") &&
              (has(R"(<meta name="generator" content="gsgc">)") ||
               has("Click a node or state to inspect it.")));
    case OutputKind::Schema:
      return text.starts_with('{') && has(R"("$schema": "http://json-schema.org/)") &&
             has(R"("#/definitions/editor")") && has(". It changes nothing.");
    case OutputKind::ImportedGraph:
      return is_unedited_import(text);
  }
  return false;
}

/// A build must be able to replace its own products even when they are damaged, and nobody writes
/// these two by hand. A file with a second hard link may be a source under its other name.
bool is_named_as_build_product(OutputKind kind, const fs::path& file) {
  std::error_code ignored;
  return ((kind == OutputKind::Bytecode && file.extension() == ".gsgb") ||
          (kind == OutputKind::Depfile && file.extension() == ".d")) &&
         fs::hard_link_count(file, ignored) == 1;
}

std::optional<std::string> find_loss(const Output& output, const fs::path& file,
                                     const std::vector<Output>& outputs) {
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) {
    return fmt::format("'{}' is a folder, so it can't be {}; name a file", output.path.string(),
                       output.role);
  }
  if (!fs::exists(file, ignored) || is_named_as_build_product(output.kind, file)) {
    return std::nullopt;
  }
  const std::optional<std::string> text = compiler::read_from_disk(file.string());
  if (text && (text->empty() || is_earlier_output(output.kind, *text, outputs))) {
    return std::nullopt;
  }
  return fmt::format("{} would replace '{}', which {}; name another file, or delete that one first",
                     output.role, output.path.string(),
                     output.kind == OutputKind::ImportedGraph
                         ? "was written or edited by somebody else"
                         : "is not an earlier output of that kind");
}

}  // namespace

std::optional<std::string> find_output_clash(const std::vector<Output>& outputs,
                                             const std::vector<std::string>& inputs) {
  std::map<fs::path, std::string> roles;
  for (const std::string& input : std::set(inputs.begin(), inputs.end())) {
    roles.emplace(file_behind(input), "a source");
  }
  for (const Output& output : outputs) {
    if (output.path.empty() || is_device_or_pipe(output.path)) {
      continue;
    }
    const fs::path file = file_behind(output.path);
    if (const auto [earlier, is_new] = roles.emplace(file, output.role); !is_new) {
      return fmt::format("'{}' would be both {} and {}; rename one, or give them different folders",
                         output.path.string(), earlier->second, output.role);
    }
    if (auto loss = find_loss(output, file, outputs)) {
      return loss;
    }
  }
  return std::nullopt;
}

std::string with_import_stamp(std::string_view yaml) {
  return fmt::format("{}\n{}", import_stamp_for(yaml), yaml);
}

}  // namespace gsg::cli
