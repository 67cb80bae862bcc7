#include "compiler/language/system/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <unordered_set>
#include <utility>

#include "compiler/base/embedded_files.hpp"
#include "compiler/base/limits.hpp"
#include "compiler/language/system/codes.hpp"
#include "compiler/language/system/load.hpp"
#include "compiler/language/system/settings.hpp"

namespace gsg::compiler {
namespace descriptor {
namespace {

constexpr std::string_view built_in_folder = "systems/";
constexpr std::string_view built_in_extension = ".yaml";

/// Each function says whether it found all that it went for.
class PartGatherer {
 public:
  PartGatherer(Sources& sources, Diagnostics& diagnostics)
      : sources_(sources), diagnostics_(diagnostics) {}

  std::vector<Part> take_parts() { return std::move(parts_); }

  bool follow(const Tree& reference, bool included) {
    if (reference.is_mapping()) {
      return add(reference, included);
    }
    if (!reference.is_scalar()) {
      diagnostics_.report(codes::unknown_system, reference.span,
                          fmt::format("this needs the path of a system's file, or one of {}",
                                      fmt::join(built_in_system_names(), ", ")));
      return false;
    }
    const std::optional<std::uint32_t> file = open(reference);
    return file && check_chain(*file, reference) && add_file(*file, included);
  }

  bool add_file(std::uint32_t file, bool included) {
    if (!visited_.insert(file).second) {
      return true;
    }
    std::optional<Tree> tree = read_tree(sources_, file, diagnostics_);
    chain_.push_back(file);
    const bool found_all = tree && add(std::move(*tree), included);
    chain_.pop_back();
    return found_all;
  }

 private:
  bool add(Tree tree, bool included) {
    if (!expect_mapping(tree, "a system", diagnostics_)) {
      return false;
    }
    if (const Tree* system = tree.find("system")) {
      diagnostics_.report(codes::unknown_system, system->span,
                          "this is read as a system, but it has a 'system' key as a graph does; a "
                          "system builds on another with 'extends'");
      return false;
    }
    bool found_all = true;
    if (const Tree* base = tree.find("extends"); base != nullptr && !included) {
      found_all = follow(*base, false);
    }
    if (const Tree* include = tree.find("include"); include != nullptr && !include->is_null()) {
      for (const Tree& item :
           include->is_list() ? std::span(include->items) : std::span(include, 1)) {
        found_all = follow(item, true) && found_all;
      }
    }
    parts_.push_back({std::move(tree), included});
    return found_all;
  }

  std::optional<std::uint32_t> open(const Tree& reference) {
    if (const auto built_in = open_built_in(reference.text, sources_)) {
      return built_in;
    }
    const std::string path = sources_.resolve(reference.span, reference.text);
    const std::optional<std::uint32_t> file = sources_.open(path);
    if (!file) {
      const bool is_path = reference.text.find_first_of("./\\") != std::string::npos;
      diagnostics_.report(
          codes::unknown_system, reference.span,
          is_path
              ? fmt::format("can't read '{}'; a path is relative to the file that holds it", path)
              : fmt::format("there is no built-in system '{}'{}", reference.text,
                            offer_choices(reference.text, built_in_system_names())));
    }
    return file;
  }

  bool check_chain(std::uint32_t file, const Tree& reference) {
    if (auto link = std::ranges::find(chain_, file); link != chain_.end()) {
      std::string cycle;
      for (; link != chain_.end(); ++link) {
        cycle += sources_.files()[*link].path + " -> ";
      }
      diagnostics_.report(codes::system_cycle, reference.span,
                          fmt::format("a system can't extend or include itself: {}{}", cycle,
                                      sources_.files()[file].path));
      return false;
    }
    if (chain_.size() == limits::system_depth) {
      diagnostics_.report(codes::system_cycle, reference.span,
                          fmt::format("'extends' and 'include' go more than {} files deep; "
                                      "include the files side by side instead",
                                      limits::system_depth));
      return false;
    }
    return true;
  }

  Sources& sources_;
  Diagnostics& diagnostics_;
  std::vector<Part> parts_;
  std::vector<std::uint32_t> chain_;
  std::unordered_set<std::uint32_t> visited_;
};

}  // namespace

std::optional<std::vector<Part>> gather_parts(const Tree& reference, Sources& sources,
                                              Diagnostics& diagnostics) {
  PartGatherer gatherer(sources, diagnostics);
  return gatherer.follow(reference, false) ? std::optional(gatherer.take_parts()) : std::nullopt;
}

std::optional<std::vector<Part>> gather_parts_of_file(std::uint32_t file, Sources& sources,
                                                      Diagnostics& diagnostics) {
  PartGatherer gatherer(sources, diagnostics);
  return gatherer.add_file(file, false) ? std::optional(gatherer.take_parts()) : std::nullopt;
}

std::optional<std::uint32_t> open_built_in(std::string_view name, Sources& sources) {
  if (std::ranges::count(built_in_system_names(), name) == 0) {
    return std::nullopt;
  }
  const std::string path = fmt::format("{}{}{}", built_in_folder, name, built_in_extension);
  return sources.add_built_in("<built-in>/" + path, std::string(embedded_text(path)));
}

}  // namespace descriptor

std::vector<std::string_view> built_in_system_names() {
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : embedded_files()) {
    std::string_view name = file.path;
    if (name.starts_with(descriptor::built_in_folder)) {
      name.remove_prefix(descriptor::built_in_folder.size());
      name.remove_suffix(descriptor::built_in_extension.size());
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace gsg::compiler
